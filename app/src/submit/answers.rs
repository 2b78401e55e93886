//! What the server says: to the dry run, and to the real call.

use foresail_client::Kind;
use foresail_protocol::ObjectKey;
use leptos::prelude::*;

use super::sending::{Call, Sending};
use crate::bench::kind_of;
use crate::widgets::note;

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

pub(super) fn outcome(sending: Sending, is_update: bool) -> Option<AnyView> {
    let cluster = sending.bench.cluster;
    let object = match sending.call.get() {
        Call::NotMade | Call::Pending => return None,
        Call::Failed(error) => {
            return Some(view! { <div role="alert">{note("note failure", &cluster.advice(&error))}</div> }.into_any());
        }
        Call::Done(object) => object,
    };
    let key = sending.submission.get()?.object;
    let link = cluster.endpoint()?.link(kind_of(&key), &key.namespace, &key.name);
    let ObjectKey { kind, name, .. } = key;
    Some(
        view! {
            <p class="note success" role="status" aria-label="Submission">
                {if is_update { "Updated " } else { "Created " }} {kind} " " <code>{name}</code> ". "
                <a href=link target="_blank" rel="noopener noreferrer">"Open it in Argo"</a>
            </p>
            <details>
                <summary>"The object as it is stored"</summary>
                <pre class="value" tabindex="0">{format!("{object:#}")}</pre>
            </details>
        }
        .into_any(),
    )
}
