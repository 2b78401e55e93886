//! The run's nodes as a tree, above the selected one.

use foresail_protocol::NodeRow;
use leptos::prelude::*;

use super::alone::Alone;
use super::node::NodeView;
use crate::bench::Bench;
use crate::long_list::{LongList, redrawn};
use crate::widgets::{Empty, rich, rich_prose};
use crate::words::count;

#[component]
pub(crate) fn Pods() -> impl IntoView {
    let bench = Bench::get();
    let (nodes, selected) = (bench.of_preview(|preview| preview.nodes.clone()), bench.node());
    let current = Memo::new(move |_| nodes.read().iter().position(|node| Some(&node.key) == selected.read().as_ref()));
    let row = redrawn(move |index| {
        Some(row(bench, nodes.read().get(index)?.clone(), current.get() == Some(index)).into_any())
    });
    view! {
        <RunLine />
        <Show when=move || selected.read().is_some() fallback=NoNodes>
            <LongList attr:class="nodes" attr:aria-label="Nodes" row_height=22 length=move || nodes.read().len() row current />
            <NodeView key=selected />
        </Show>
    }
}

#[component]
pub(super) fn NoNodes() -> impl IntoView {
    view! { <Empty title="This run has no nodes"><p>"The problems under the text say why."</p></Empty> }
}

#[component]
pub(super) fn RunLine() -> impl IntoView {
    let bench = Bench::get();
    let run = bench.of_preview(|preview| {
        let ending = match preview.phase.as_str() {
            _ if preview.is_truncated => "shown in part",
            "Succeeded" => "succeeds",
            "Failed" => "fails",
            "Error" => "ends in an error",
            "Stuck" => "never ends",
            _ => "how it ends is unknown",
        };
        let schedule = preview.schedule.as_ref().filter(|_| preview.alone.is_none());
        let fire = schedule.map(|schedule| format!("{} · ", schedule.previewed_in_zone)).unwrap_or_default();
        (preview.run_name.clone(), format!("{fire}{} · {ending}", preview.pods_in_words))
    });
    let assumed = move || bench.choices.read().assumptions.len();
    view! {
        <div class="run">
            <p role="status" aria-label="Run"><code>{move || run.get().0}</code> " " <span class="hint">{move || run.get().1}</span></p>
            <Show when=move || assumed() != 0>
                <button class="link" on:click=move |_| bench.choose(|choices| choices.assumptions.clear())>
                    "Clear " {move || count(assumed(), "assumption")}
                </button>
            </Show>
        </div>
        <Alone />
    }
}

fn row(bench: Bench, node: NodeRow, is_selected: bool) -> impl IntoView {
    let NodeRow { key, label, depth, kind, phase, is_certain, remark, range, .. } = node;
    view! {
        <li>
            <button
                class="node"
                class:doubtful=!is_certain
                data-phase=phase.clone()
                style:padding-left=format!("calc(var(--space-3) + {}em)", depth.min(12))
                aria-current=is_selected.to_string()
                on:click=move |_| bench.select_node(key.clone(), range.as_ref())
            >
                <span class="phase" role="img" aria-label=phase.clone() title=phase.clone()></span>
                <span class="label" class:group=kind != "Pod">{rich(label)}</span>
                <span class="remark">{rich_prose(remark)}</span>
                <span class="kind">{kind.clone()}</span>
            </button>
        </li>
    }
}
