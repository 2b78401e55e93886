//! The run as a graph, above the selected node.

use foresail_protocol::{Answer, NodeRow, Query};
use leptos::prelude::*;

use super::node::NodeView;
use super::nodes::{NoNodes, RunLine};
use crate::bench::Bench;
use crate::graph::GraphPanel;

#[component]
pub(crate) fn GraphView() -> impl IntoView {
    let bench = Bench::get();
    let selected = bench.node();
    let answer = bench.prompt_answer(|| Some(Query::Chart));
    let parts = Memo::new(move |_| if let Some(Answer::Chart(parts)) = answer.get() { parts } else { Vec::new() });
    let run = bench.of_preview(|preview| Some((preview.subject.key.clone(), preview.alone.is_some())));
    let (alone, another_run) =
        (Memo::new(move |_| bench.alone.get().map(|alone| (alone.owner, alone.index))), Trigger::new());
    Effect::watch(move || (run.track(), alone.track()), move |_, _, _| another_run.notify(), false);
    let on_select = move |node: NodeRow| bench.select_node(node.key, node.range.as_ref());
    view! {
        <RunLine />
        <Show when=move || selected.read().is_some() fallback=NoNodes>
            <GraphPanel parts selected on_select another_run />
            <NodeView key=selected />
        </Show>
    }
}
