//! What an update changes, against the object as the cluster has it now.

use foresail_protocol::{Changes, Seen, Update};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::sending::{Call, Sending};

use crate::changes::differences;
use crate::schedule::{Comparison, Verdict};
use crate::widgets::{count, note};

#[component]
pub(super) fn Review(sending: Sending) -> impl IntoView {
    let (bench, update) = (sending.bench, sending.part(|submission| submission.update.clone()));
    move || {
        let Update { edits, changes: Changes { summary, changes, notes, .. }, manager } = update.get()?;
        if edits.is_empty() {
            return Some(note("note", "The cluster has it like this already."));
        }
        let manager = manager.map(|manager| {
            note("note warning", &format!("{manager} manages this object, and may put it back as it was. To make the change last, make it in {manager}'s source."))
        });
        Some(
            view! {

                {manager}
                <Verdict />
                <Comparison />
                <section class="changes" aria-label="Changes against the cluster">
                    <p class="headline">{summary}</p>
                    {differences(bench, "Changes to the runs", changes.clone())}
                    {notes.iter().map(|text| note("hint", text)).collect_view()}
                    <details open=changes.is_empty()>
                        <summary>{count(edits.len(), "edit")} " to the manifest"</summary>
                        {differences(bench, "Edits to the manifest", edits)}
                    </details>
                </section>
            }
            .into_any(),
        )
    }
}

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
