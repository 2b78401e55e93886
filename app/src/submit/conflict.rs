//! Holds back an update that would undo a change made in the cluster.

use foresail_protocol::Seen;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::sending::{Call, Sending};
use crate::changes::differences;

#[component]
pub(super) fn Conflict(sending: Sending) -> impl IntoView {
    let (bench, undone) = (sending.bench, sending.part(|submission| submission.undone.clone()));
    let key = move || Some(sending.submission.get_untracked()?.object);
    let open_theirs = move |_| {
        spawn_local(async move {
            let Some(key) = key() else { return };
            match bench.open_stored(&key).await {
                Ok(()) => bench.dialog.set(None),
                Err(error) => drop(sending.call.try_set(Call::Failed(error))),
            }
        });
    };
    // It writes nothing: the review then lists the undoing among the edits.
    let overrule = move |_| {
        if let Some(key) = key() {
            let (object, manifest) =
                untrack(|| (bench.objects.json(&key), bench.seen(&key).and_then(|seen| seen.manifest)));
            bench.note_seen(&bench.selected.get_untracked().file, &key, Seen { object, manifest });
            sending.call.set(Call::NotMade);
        }
    };
    move || {
        (!undone.read().is_empty()).then(|| view! {
            <section class="callout failure" aria-label="Changed in the cluster">
                <p><strong>"It has changed in the cluster since you opened it."</strong> " Your text would undo this, so it is not sent. Make the same change in your text, or start from theirs."</p>
                {differences(bench, "Their changes", undone.get())}
                <div class="button-row">
                    <button class="small" on:click=open_theirs>"Open the cluster's copy"</button>
                    <button class="small" on:click=overrule>"I mean to undo this"</button>
                </div>
            </section>
        })
    }
}
