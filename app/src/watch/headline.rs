//! The line above a watched run: its state, and what can be done with it.

use foresail_client::{Error, Kind};
use foresail_protocol::{ObjectKey, Progress, Run};
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::bench::Bench;
use crate::icons;
use crate::tab::Tab;

#[component]
pub(super) fn Headline(key: StoredValue<ObjectKey>, run: Memo<Run>) -> impl IntoView {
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
