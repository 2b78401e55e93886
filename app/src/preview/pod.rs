//! A pod as YAML, with each field's origin.

use foresail_protocol::{NodeKey, PodLine, ValueKey};
use leptos::prelude::*;

use super::provenance::Provenance;
use crate::bench::Bench;
use crate::widgets::{ROWS_AT_ONCE, ShowMore, rich};

#[component]
pub(super) fn PodYaml(
    node: Memo<Option<NodeKey>>,
    lines: Memo<Vec<PodLine>>,
    with_plumbing: RwSignal<bool>,
) -> impl IntoView {
    let bench = Bench::get();
    let limit = RwSignal::new(ROWS_AT_ONCE);
    let selected = RwSignal::new(None::<ValueKey>);
    let line = move |(index, PodLine { lead, value, origin, overrides, range })| {
        let key =
            move || Some(ValueKey::PodLine { node: node.get()?, with_plumbing: with_plumbing.get(), line: index });
        let is_open = Memo::new(move |_| selected.read().is_some() && *selected.read() == key());
        let toggle = move |_| {
            selected.set(untrack(|| key().filter(|_| !is_open.get())));
            if let Some(range) = &range {
                bench.reveal(range);
            }
        };
        let has_origin = !origin.is_empty();
        let text = view! { <span class="lead">{lead}</span><span class="value">{rich(value)}</span> };
        if !has_origin {
            return view! { <div class="line">{text}</div> }.into_any();
        }
        view! {
            <button class="line" class:own=origin == "Argo" aria-expanded=move || is_open.get().to_string() on:click=toggle>
                {text}
                <span class="origin" class:overrides=overrides>{origin.clone()} {overrides.then_some(" · overrides")}</span>
            </button>
            {move || key().filter(|_| is_open.get()).map(|key| view! { <Provenance key /> })}
        }
        .into_any()
    };
    view! {
        <header class="section-header">
            <h4>"Pod"</h4>
            <label class="switch">
                <input type="checkbox" bind:checked=with_plumbing />
                "Show Argo's own plumbing"
            </label>
        </header>
        <div class="yaml" role="group" aria-label="Pod">{move || lines.get().into_iter().take(limit.get()).enumerate().map(line).collect_view()}</div>
        <ShowMore limit total=Signal::derive(move || lines.read().len()) />
    }
}
