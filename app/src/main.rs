//! The editor's page.
#![expect(unreachable_pub, reason = "`#[component]` generates `pub` items")]

mod draft;
mod engine;
mod marks;
mod monaco;
mod page;
mod panel;
mod server;

fn main() {
    console_error_panic_hook::set_once();
    leptos::mount::mount_to_body(page::Page);
}
