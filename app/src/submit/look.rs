//! The last look: where it goes, what it is given, and what the server thinks of it.

use foresail_client::{Endpoint, Kind};
use leptos::prelude::*;

use super::sending::{Call, Sending};
use crate::bench::Bench;
use crate::cluster::Link;
use crate::preview::{ParameterFields, SubmissionOverrides};
use crate::widgets::{Field, copy, filled, note, summary};

#[component]
pub(super) fn LastLook(sending: Sending) -> impl IntoView {
    let cluster = sending.bench.cluster;
    move || {
        let server = match cluster.link.get() {
            Link::Proxy(Endpoint { is_sandbox: true, .. }) => {
                "The sandbox, which stores workflows and runs none".to_owned()
            }
            Link::Proxy(endpoint) | Link::Hosted(endpoint) => endpoint.address,
            Link::Offline(reason) => format!("None. {}", reason.replace('`', "")),
            Link::Connecting => "Connecting…".to_owned(),
        };
        let user = cluster.identity.get().and_then(|identity| identity.user).unwrap_or_default();
        let (key, settings) = sending.submission.get().map(|shown| (shown.object, shown.settings)).unwrap_or_default();
        let target = [("Server", server), ("User", user), ("Namespace", key.namespace), ("Name", key.name)];
        summary(
            "What is sent",
            target.into_iter().map(|(caption, text)| (caption.to_owned(), text)).chain(settings).collect(),
        )
    }
}

/// These are the preview's own overrides, so what is sent stays what is previewed.
#[component]
pub(super) fn Adjustments(is_run: bool) -> impl IntoView {
    let run_name = Bench::get().run_name;
    let name = is_run.then(|| {
        view! {
            <Field
                label="Name of the run"
                placeholder="As above"
                value=Signal::derive(move || run_name.get().unwrap_or_default())
                on_input=move |text: String| run_name.set(filled(text.trim().to_owned()))
            />
        }
    });
    view! {
        <details class="adjustments">
            <summary>"Change these"</summary>
            {name}
            <SubmissionOverrides />
            <ParameterFields />
        </details>
    }
}

#[component]
pub(super) fn CommandLine(sending: Sending) -> impl IntoView {
    let command = sending.part(|submission| submission.command.clone().unwrap_or_default());
    let verdict = RwSignal::<String>::default();
    let copy = move |_| {
        copy(&command.read_untracked(), move |has_copied| {
            verdict.try_set(
                if has_copied {
                    "Copied."
                } else {
                    "The browser does not let the page copy. Select the text and copy it."
                }
                .to_owned(),
            );
        });
    };
    view! {
        <Show when=move || !command.read().is_empty()>
            <details>
                <summary>"The same as an " <code>"argo submit"</code> " command"</summary>
                <pre class="value" tabindex="0" role="group" aria-label="Command line">{command}</pre>
                <div class="button-row"><button class="small" on:click=copy>"Copy the command"</button> <span class="hint" role="status">{verdict}</span></div>
            </details>
        </Show>
    }
}

#[component]
pub(super) fn DryRun(sending: Sending) -> impl IntoView {
    let is_workflow = sending.part(|submission| submission.object.kind == Kind::Workflow.name());
    let verdict = move || {
        let check = if is_workflow.get() { "The server's dry run" } else { "The server's lint" };
        match sending.dry_run.get() {
            // The real call's outcome says more.
            _ if matches!(*sending.call.read(), Call::Done(_) | Call::Failed(_)) => None,
            Call::NotMade => None,
            Call::Pending => Some(note("note", &format!("{check} is under way…"))),
            Call::Done(_) => Some(note("note success", &format!("{check} has passed."))),
            Call::Failed(error) => {
                Some(note("note failure", &format!("{check} has failed. {}", sending.bench.cluster.advice(&error))))
            }
        }
    };
    view! { <div role="status" aria-label="Dry run">{verdict}</div> }
}
