use leptos::prelude::*;

use crate::bench::Bench;
use crate::examples::{EXAMPLES, Example};

#[component]
pub(super) fn Gallery() -> impl IntoView {
    let bench = Bench::get();
    let entry = move |example: &'static Example| {
        view! {
            <li>
                <button popovertarget="gallery" popovertargetaction="hide" on:click=move |_| bench.open(example)>
                    <strong>{example.title}</strong>
                    <span>{example.blurb}</span>
                </button>
            </li>
        }
    };
    view! {
        <button class="quiet" popovertarget="gallery">"Examples"</button>
        <div id="gallery" class="menu gallery" popover="auto">
            <ul aria-label="Examples">{EXAMPLES.iter().map(entry).collect_view()}</ul>
            <p class="hint">"An example replaces your text. Undo in the editor brings it back."</p>
        </div>
    }
}
