//! The editor's page.
#![expect(unreachable_pub, reason = "`#[component]` generates `pub` items")]

mod appearance;
mod bench;
mod browse;
mod browser;
mod changes;
mod cluster;
mod commands;
mod draft;
mod engine;
mod examples;
mod graph;
mod header;
mod icons;
mod ids;
mod long_list;
mod marks;
mod modal;
mod monaco;
mod namespaces;
mod notice;
mod page;
mod preview;
mod preview_pane;
mod schedule;
mod server;
mod sidebar;
mod source;
mod splitter;
mod submit;
mod submit_button;
mod tab;
mod task;
mod watch;
mod widgets;
mod words;
mod workspace;

fn main() {
    console_error_panic_hook::set_once();
    leptos::mount::mount_to_body(page::Page);
}
