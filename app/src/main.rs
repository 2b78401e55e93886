//! The editor's page.
#![expect(unreachable_pub, reason = "`#[component]` generates `pub` items")]

mod bench;
mod draft;
mod engine;
mod examples;
mod header;
mod marks;
mod monaco;
mod page;
mod preview;
mod problems;
mod schedule;
mod server;
mod submit;
mod widgets;

fn main() {
    console_error_panic_hook::set_once();
    leptos::mount::mount_to_body(page::Page);
}
