//! A pod as YAML, with each field's origin.

use foresail_protocol::{NodeKey, PodLine, ValueKey};
use leptos::prelude::*;

use super::provenance::Provenance;
use crate::bench::Bench;
use crate::long_list::LongList;
use crate::widgets::rich;

#[component]
pub(super) fn PodYaml(
    node: Memo<Option<NodeKey>>,
    lines: Memo<Vec<PodLine>>,
    with_plumbing: RwSignal<bool>,
) -> impl IntoView {
    let bench = Bench::get();
    let selected = RwSignal::new(None::<ValueKey>);
    let row = Callback::new(move |index: usize| {
        let key =
            move || Some(ValueKey::PodLine { node: node.get()?, with_plumbing: with_plumbing.get(), line: index });
        let own = Memo::new(move |_| lines.read().get(index).cloned());
        let open = Memo::new(move |_| selected.get().filter(|selected| Some(selected) == key().as_ref()));
        let toggle = Callback::new(move |()| selected.set(untrack(|| key().filter(|_| open.read().is_none()))));
        view! {
            <div>
                {move || own.get().map(|own| line(bench, own, open.read().is_some(), toggle))}
                {move || open.get().map(|key| view! { <Provenance key /> })}
            </div>
        }
        .into_any()
    });
    view! {
        <header class="section-header">
            <h4>"Pod"</h4>
            <label class="switch">
                <input type="checkbox" bind:checked=with_plumbing />
                "Show Argo's own plumbing"
            </label>
        </header>
        <LongList tag="div" attr:class="yaml" attr:role="group" attr:aria-label="Pod" row_height=19 length=move || lines.read().len() row />
    }
}

fn line(
    bench: Bench,
    PodLine { lead, value, origin, overrides, range }: PodLine,
    is_open: bool,
    toggle: Callback<()>,
) -> AnyView {
    let text = view! { <span class="lead">{lead}</span><span class="value">{rich(value)}</span> };
    if origin.is_empty() {
        return view! { <div class="line">{text}</div> }.into_any();
    }
    let on_click = move |_| {
        toggle.run(());
        if let Some(range) = &range {
            bench.reveal(range);
        }
    };
    view! {
        <button class="line" class:own=origin == "Argo" aria-expanded=is_open.to_string() on:click=on_click>
            {text}
            <span class="origin" class:overrides=overrides>{origin.clone()} {overrides.then_some(" · overrides")}</span>
        </button>
    }
    .into_any()
}
