//! The menu for a new file: empty, or from an example.

use leptos::prelude::*;

use super::menu::item;
use crate::bench::Bench;
use crate::commands::NEW_FILE;
use crate::examples::{EXAMPLES, Example};
use crate::ids;

#[component]
pub(super) fn Gallery() -> impl IntoView {
    let bench = Bench::get();
    let entry = move |example: &'static Example| {
        view! {
            <li>
                <button popovertarget="new-menu" popovertargetaction="hide" on:click=move |_| start(bench, example)>
                    <strong>{example.title}</strong>
                    <span>{example.blurb}</span>
                </button>
            </li>
        }
    };
    view! {
        {item(ids::NEW, NEW_FILE)}
        <ul aria-label="Examples">{EXAMPLES.iter().map(entry).collect_view()}</ul>
    }
}

fn start(bench: Bench, example: &Example) {
    bench.open(&bench.workspace.add(example.files()));
    bench.show_view(example.tab);
    bench.fires_from.set(String::new());
    if example.clock.is_some() {
        bench.set(|settings| settings.clock = example.clock);
    }
}
