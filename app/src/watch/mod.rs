//! A real run, on the same graph as its preview.

mod node;
mod stream;

use foresail_client::{Error, Kind};
use foresail_protocol::{Answer, NodeKey, NodeRow, ObjectKey, Progress, Query, Run};
use leptos::prelude::*;
use leptos::task::spawn_local;

use self::node::{NodeView, Unforeseen};
use self::stream::Feed;
use crate::bench::{Bench, Tab};
use crate::graph::GraphPanel;
use crate::icons;
use crate::task::{put, restarting};
use crate::widgets::{Empty, filled, note};

#[component]
pub(crate) fn WatchView(workflow: ObjectKey) -> impl IntoView {
    let (bench, feed, key) = (Bench::get(), Feed::default(), StoredValue::new(workflow));
    restarting(move || feed.follow(bench.cluster, key.get_value()));
    let answer = bench.answer(move || filled(feed.json.get()).map(Query::Run));
    let run = Memo::new(move |_| if let Some(Answer::Run(run)) = answer.get() { *run } else { Run::default() });
    Effect::new(move || put(bench.sought_by_watch, run.read().wanted.clone()));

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

#[component]
fn Headline(key: StoredValue<ObjectKey>, run: Memo<Run>) -> impl IntoView {
    let bench = Bench::get();
    let ObjectKey { namespace, name, .. } = key.get_value();
    let link = untrack(|| bench.cluster.endpoint()).map(|endpoint| endpoint.link(Kind::Workflow, &namespace, &name));
    let state = move || {
        let Progress { phase, message, is_finished, is_stopping } = run.read().progress.clone();
        let phase = match &*phase {
            _ if *run.read() == Run::default() => "",
            _ if is_stopping && !is_finished => "Stopping",
            "" => "No controller has taken it up yet",
            phase => phase,
        };
        [phase, &message].join(if message.is_empty() { "" } else { " · " })
    };
    let report = move |outcome: Result<(), Error>| {
        if let Err(error) = outcome {
            bench.cluster.report(&error, bench.workspace.notices);
        }
    };
    let is_asking = RwSignal::new(false);
    let stop = move |_| {
        let ObjectKey { namespace, name, .. } = key.get_value();
        is_asking.set(false);
        spawn_local(async move { report(bench.cluster.argo().stop(&namespace, &name).await) });
    };
    let assume = move |_| {
        let key = key.get_value();
        spawn_local(async move { report(bench.assume_outputs(&key).await.map(|()| bench.show_view(Tab::Graph))) });
    };
    let can_stop =
        move || run.with(|run| *run != Run::default() && !run.progress.is_finished && !run.progress.is_stopping);
    view! {
        <div class="run watched">
            <p role="status" aria-label="Watched run"><a href=link target="_blank" rel="noopener noreferrer" title="Open it in Argo"><code>{name}</code></a> " " <span class="hint">{state}</span></p>
            <Show when=move || run.read().progress.is_finished>
                <button class="link" on:click=assume>"Assume its outputs"</button>
            </Show>
            <Show when=move || can_stop() && is_asking.get()>
                <button class="small danger" on:click=stop>"Stop the run"</button>
            </Show>
            <Show when=can_stop>
                <button class="small" on:click=move |_| *is_asking.write() ^= true>{move || if is_asking.get() { "Keep it running" } else { "Stop…" }}</button>
            </Show>
            <button class="icon" aria-label="Close this view" title="Close this view. The run goes on" on:click=move |_| bench.watched.set(None)>{icons::CLOSE.view()}</button>
        </div>
    }
}
