use foresail_client::{Connection, Error, Kind};
use foresail_protocol::{Marker, Purpose, Severity, Submission};
use leptos::html::Dialog;
use leptos::prelude::*;
use serde_json::Value;

use super::send::send;
use crate::bench::Bench;
use crate::schedule::Verdict;
use crate::widgets::count;

#[component]
pub(super) fn SubmitDialog(
    submission: Submission,
    purpose: Purpose,
    #[prop(into)] on_close: Callback<()>,
) -> impl IntoView {
    let (bench, kind) = (Bench::get(), Kind::named(&submission.kind).unwrap_or(Kind::Workflow));
    let submission = StoredValue::new(submission);
    let is_same = move |live: &Value| live["metadata"]["name"] == submission.read_value().name;
    let live = move || bench.cluster.live().filter(|live| kind == Kind::CronWorkflow && is_same(live));
    let sending = Action::new_local(move |live: &Option<Value>| {
        let live = live.clone();
        async move {
            let stored = send(kind, &submission.get_value(), live.as_ref()).await;
            bench.cluster.refresh();
            stored.map(|object| (if live.is_some() { "Updated" } else { "Created" }, object))
        }
    });
    let is_stored = Memo::new(move |_| matches!(*sending.value().read(), Some(Ok(_))));
    let is_blocked = move || {
        sending.pending().get() || bench.cluster.endpoint().is_none() || submission.read_value().obstacle.is_some()
    };
    let confirm = move |_| {
        if !untrack(is_blocked) {
            sending.dispatch(untrack(live));
        }
    };
    let action = move || match (sending.pending().get(), live(), kind) {
        (true, ..) => "Sending…",
        (_, Some(_), _) => "Update",
        (_, _, Kind::Workflow) => "Start the run",
        _ => "Create",
    };

    let dialog = NodeRef::<Dialog>::new();
    dialog.on_load(|dialog| request_animation_frame(move || dialog.show_modal().unwrap_or_default()));
    let closed = move |_| {
        if is_stored.get_untracked() {
            bench.renew_name();
        }
        on_close.run(());
    };
    let outcome = move || {
        sending.value().get().filter(|_| !sending.pending().get()).map(|outcome| outcome_view(bench, kind, outcome))
    };
    view! {
        <dialog node_ref=dialog aria-labelledby="submit-title" on:close=closed on:cancel=move |event: web_sys::Event| if sending.pending().get_untracked() { event.prevent_default(); }>
            <h2 id="submit-title">{if purpose == Purpose::RunNow { "Run this fire now".to_owned() } else { format!("Submit this {}", kind.name()) }}</h2>
            <LastLook submission=submission.get_value() kind />
            <Show when=move || !is_stored.get()>
                <Cautions submission=submission.get_value() purpose />
                <Show when=move || live().is_some()><Verdict /></Show>
            </Show>
            {outcome}
            <form method="dialog">
                <button disabled=sending.pending()>{move || if is_stored.get() { "Close" } else { "Cancel" }}</button>
                <Show when=move || !is_stored.get()>
                    <button class="primary" type="button" autofocus disabled=is_blocked on:click=confirm>{action}</button>
                </Show>
            </form>
        </dialog>
    }
}

#[component]
fn LastLook(submission: Submission, kind: Kind) -> impl IntoView {
    let Submission { name, namespace, overrides, .. } = submission;
    let cluster = Bench::get().cluster;
    let server = move || match cluster.connection.get() {
        Some(Connection::Server(server)) => server.address,
        Some(Connection::Sandbox(_)) => "The sandbox, which stores workflows and runs none".to_owned(),
        Some(Connection::Offline { reason }) => format!("None. {reason}"),
        None => "Connecting…".to_owned(),
    };
    view! {
        <dl class="summary">
            <dt>"Server"</dt><dd>{server}</dd>
            {kind.is_namespaced().then(|| view! { <dt>"Namespace"</dt><dd class="value">{namespace}</dd> })}
            <dt>"Name"</dt><dd class="value">{name}</dd>
            {(!overrides.is_empty()).then(|| view! { <dt>"Overrides"</dt><dd class="value">{overrides.join("\n")}</dd> })}
        </dl>
    }
}

/// Where what the cluster does will differ from the preview.
#[component]
fn Cautions(submission: Submission, purpose: Purpose) -> impl IntoView {
    let bench = Bench::get();
    let is_error =
        move |marker: &&Marker| marker.severity == Severity::Error && marker.range.file == bench.selected.read().file;
    let errors = bench.of_analysis(move |analysis| analysis.markers.iter().filter(is_error).count());
    let Submission { templates_used, obstacle, .. } = submission;
    let cautions = move || {
        [
            obstacle.clone(),
            (errors.get() > 0).then(|| format!("Its file has {}. The server may accept it all the same.", count(errors.get(), "error"))),
            (!templates_used.is_empty()).then(|| {
                format!("The preview takes {} from your files, and the server uses its own. If it has none, select that resource and submit it first.", templates_used.join(" and "))
            }),
            (purpose == Purpose::RunNow).then(|| "It gets a name of its own, and so other pod names, so that the fire itself still runs.".to_owned()),
        ]
    };
    move || {
        cautions().into_iter().flatten().map(|caution| view! { <p class="note warning">{caution}</p> }).collect_view()
    }
}

fn outcome_view(bench: Bench, kind: Kind, outcome: Result<(&'static str, Value), Error>) -> AnyView {
    let (verb, object) = match outcome {
        Ok(stored) => stored,
        Err(refusal) => return view! { <p class="note failure" role="alert">{refusal.to_string()}</p> }.into_any(),
    };
    let field = |key: &str| object["metadata"][key].as_str().unwrap_or_default().to_owned();
    let link = bench.cluster.endpoint().map(|server| server.link(kind, &field("namespace"), &field("name")));
    view! {
        <p class="note success" role="status" aria-label="Submission">
            {verb} " " {kind.name()} " " <code>{field("name")}</code> ". "
            <a href=link target="_blank" rel="noopener noreferrer">"Open it in Argo"</a>
        </p>
        <details>
            <summary>"The object as it is stored"</summary>
            <pre class="value" tabindex="0">{format!("{object:#}")}</pre>
        </details>
    }
    .into_any()
}
