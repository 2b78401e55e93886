//! The run's nodes as a tree, above the selected one.

use foresail_protocol::{NodeKey, NodeRow};
use leptos::prelude::*;

use super::alone::Alone;
use super::node::NodeView;
use crate::bench::Bench;
use crate::widgets::{Empty, ROWS_AT_ONCE, ShowMore, count, rich, rich_prose};

#[component]
pub(super) fn Pods() -> impl IntoView {
    let bench = Bench::get();
    let limit = RwSignal::new(ROWS_AT_ONCE);
    let rows = bench.of_preview(move |preview| preview.nodes.iter().take(limit.get()).cloned().collect::<Vec<_>>());
    let total = bench.of_preview(|preview| preview.nodes.len());
    let selected = bench.node();
    view! {
        <RunLine />
        <Show when=move || selected.read().is_some() fallback=NoNodes>
            <ul class="nodes" aria-label="Nodes">
                {move || rows.get().into_iter().map(|node| row(bench, node, selected)).collect_view()}
                <Show when=move || { total.get() > limit.get() }><li><ShowMore limit total /></li></Show>
            </ul>
            <NodeView key=selected />
        </Show>
    }
}

#[component]
pub(crate) fn NoNodes() -> impl IntoView {
    view! { <Empty title="This run has no nodes"><p>"The problems under the text say why."</p></Empty> }
}

#[component]
pub(crate) fn RunLine() -> impl IntoView {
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
        (preview.run_name.clone(), format!("{fire}{} · {ending}", count(preview.pod_count, "pod")))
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

fn row(bench: Bench, node: NodeRow, selected: Memo<Option<NodeKey>>) -> impl IntoView {
    let NodeRow { key, label, depth, kind, phase, is_certain, remark, range, .. } = node;
    let own = key.clone();
    let is_selected = move || (selected.read().as_ref() == Some(&own)).to_string();
    view! {
        <li>
            <button
                class="node"
                class:doubtful=!is_certain
                data-phase=phase.clone()
                style:padding-left=format!("calc(var(--space-3) + {}em)", depth.min(12))
                aria-current=is_selected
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
