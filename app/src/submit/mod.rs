//! Submitting: a last look, the server's lint, and then the object itself.

mod dialog;
mod send;

use foresail_protocol::{Answer, Purpose, Query};
use leptos::prelude::*;
use leptos::task::spawn_local;

use self::dialog::SubmitDialog;
use crate::bench::Bench;

#[component]
pub(crate) fn SubmitButton(purpose: Purpose) -> impl IntoView {
    let bench = Bench::get();
    let is_previewed =
        bench.of_analysis(|analysis| analysis.preview.is_some() && !analysis.is_stale && !analysis.is_held);
    // Taken once, so that what is sent is what the dialog shows.
    let submission = RwSignal::new(None);
    let open = move |_| {
        bench.cluster.refresh();
        // What is sent is the run, and never a template by itself.
        bench.select(bench.selected.get_untracked());
        spawn_local(async move {
            if let Some(Answer::Submission(answer)) = bench.engine.ask(Query::Submission(purpose)).await {
                submission.set(Some(answer));
            }
        });
    };
    view! {
        <button id=(purpose == Purpose::Create).then_some("submit") class=if purpose == Purpose::Create { "primary" } else { "small" } disabled=move || !is_previewed.get() on:click=open>
            {if purpose == Purpose::Create { "Submit" } else { "Run now" }}
        </button>
        {move || submission.get().map(|shown| view! { <SubmitDialog submission=shown purpose on_close=move || submission.set(None) /> })}
    }
}
