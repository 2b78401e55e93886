//! What an update changes, against the object as the cluster has it now.

use foresail_protocol::{Changes, Update};
use leptos::prelude::*;

use super::sending::Sending;
use crate::changes::differences;
use crate::schedule::{Comparison, Verdict};
use crate::widgets::note;
use crate::words::count;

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
