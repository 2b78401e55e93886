//! A real run, on the same graph as its preview.

mod feed;
mod headline;
mod node;

use foresail_protocol::{Answer, NodeKey, NodeRow, ObjectKey, Query, Run};
use leptos::prelude::*;

use self::feed::Feed;
use self::headline::Headline;
use self::node::{NodeView, Unforeseen};
use crate::bench::Bench;
use crate::graph::GraphPanel;
use crate::task::{put, restarting};
use crate::widgets::{Empty, note};
use crate::words::filled;

#[component]
pub(crate) fn WatchView(workflow: ObjectKey) -> impl IntoView {
    let (bench, feed, key) = (Bench::get(), Feed::default(), StoredValue::new(workflow));
    restarting(move || feed.follow(bench.cluster, key.get_value()));
    let answer = bench.answer(move || filled(feed.json.get()).map(Query::Run));
    let run = Memo::new(move |_| if let Some(Answer::Run(run)) = answer.get() { *run } else { Run::default() });
    Effect::new(move || put(bench.sought_by_watch, run.read().wanted.clone()));
    on_cleanup(move || put(bench.sought_by_watch, Vec::new()));

    let chosen = RwSignal::new(None::<NodeKey>);
    let selected = Memo::new(move |_| chosen.get().or_else(|| most_telling(&run.read())));
    let parts = Memo::new(move |_| run.read().parts.clone());
    let waiting = move || {
        (feed.trouble.read().is_empty() && answer.read().is_none())
            .then(|| view! { <Empty title="Connecting…">""</Empty> })
    };
    view! {
        <Headline key run />
        {move || filled(feed.trouble.get()).map(|text| view! { <div class="padded-line" role="alert">{note("note warning", &text)}</div> })}
        <Show when=move || !parts.read().is_empty() fallback=waiting>
            <GraphPanel parts selected on_select=move |node: NodeRow| chosen.set(Some(node.key)) />
        </Show>
        <section class="scroll padded node-view" aria-label="Selected node" tabindex="0">
            <NodeView key run selected />
            <Unforeseen run chosen />
        </section>
    }
}

/// Until the user picks a node: a pod that has failed, or else one that runs, or else the entrypoint.
fn most_telling(run: &Run) -> Option<NodeKey> {
    let pod = |phases: &[&str]| run.nodes.iter().find(|node| node.kind == "Pod" && phases.contains(&&*node.phase));
    let telling = pod(&["Failed", "Error"]).or_else(|| pod(&["Running", "Pending"])).map(|node| &node.key);
    telling.or(run.parts.first().map(|part| &part.node.key)).cloned()
}
