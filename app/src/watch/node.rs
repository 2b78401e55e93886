//! The nodes of a real run, as the controller reports them.

use foresail_protocol::{NodeKey, ObjectKey, Run, RunNode};
use leptos::prelude::*;

use crate::bench::Bench;
use crate::widgets::{left_out, summary};
use crate::words::count;

const UNFORESEEN_LISTED: usize = 100;

#[component]
pub(super) fn NodeView(key: StoredValue<ObjectKey>, run: Memo<Run>, selected: Memo<Option<NodeKey>>) -> impl IntoView {
    let cluster = Bench::get().cluster;
    move || {
        let (run, selected) = (run.read(), selected.get()?);
        let Some(node) = run.nodes.iter().find(|node| node.key == selected) else {
            return Some(view! { <p class="hint">"The controller has not made this node."</p> }.into_any());
        };
        let RunNode { id, label, kind, phase, message, facts, .. } = node.clone();
        let ObjectKey { namespace, name, .. } = key.get_value();
        let [logs, artifacts] = cluster.endpoint()?.node_links(&namespace, &name, &id);
        let link = |caption: &'static str, href: String| view! { <a href=href target="_blank" rel="noopener noreferrer">{caption}</a> };
        let class = if matches!(&*phase, "Failed" | "Error") { "note failure" } else { "note" };
        Some(view! {
            <header>
                <h3>{label}</h3>
                <span class="hint">{kind.clone()} " · " {phase}</span>
                <span class="button-row">{(kind == "Pod").then(|| link("Logs", logs))} {link("Artifacts", artifacts)}</span>
            </header>
            {(!message.is_empty()).then(|| view! { <p class=class>{message}</p> })}
            {summary("Summary", facts)}
        }.into_any())
    }
}

/// The nodes of the run where the preview falls short.
#[component]
pub(super) fn Unforeseen(run: Memo<Run>, chosen: RwSignal<Option<NodeKey>>) -> impl IntoView {
    move || {
        let run = run.read();
        let nodes: Vec<_> = run.nodes.iter().filter(|node| !node.is_foreseen).collect();
        let row = |node: &&RunNode| {
            let RunNode { key, label, phase, .. } = (*node).clone();
            view! {
                <li><button class="node" data-phase=phase.clone() on:click=move |_| chosen.set(Some(key.clone()))>
                    <span class="phase" role="img" aria-label=phase.clone()></span><span class="label">{label}</span>
                </button></li>
            }
        };
        (!nodes.is_empty()).then(|| {
            view! {
                <h4>{count(nodes.len(), "node")} " that the graph has no place for"</h4>
                <ul aria-label="Other nodes">{nodes.iter().take(UNFORESEEN_LISTED).map(row).collect_view()}</ul>
                {left_out(nodes.len(), UNFORESEEN_LISTED, "node")}
            }
        })
    }
}
