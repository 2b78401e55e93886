//! The editor's page.
#![expect(unreachable_pub, reason = "`#[component]` generates `pub` items")]

mod appearance;
mod bench;
mod browser;
mod changes;
mod commands;
mod draft;
mod engine;
mod examples;
mod graph;
mod header;
mod icons;
mod marks;
mod monaco;
mod notice;
mod page;
mod preview;
mod schedule;
mod server;
mod sidebar;
mod source;
mod splitter;
mod submit;
mod widgets;
mod workspace;

fn main() {
    console_error_panic_hook::set_once();
    leptos::mount::mount_to_body(page::Page);
}
