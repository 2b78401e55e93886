//! Submitting: a last look, the server's dry run, and then the object itself.

mod answers;
mod cautions;
mod conflict;
mod dialog;
mod look;
mod review;
mod sending;

use foresail_protocol::Purpose;
use leptos::prelude::*;

pub(crate) use self::dialog::SubmitDialog;
use crate::bench::Bench;

#[component]
pub(crate) fn SubmitButton(purpose: Purpose) -> impl IntoView {
    let bench = Bench::get();
    let is_previewed =
        bench.of_analysis(|analysis| analysis.preview.is_some() && !analysis.is_stale && !analysis.is_held);
    let (id, class, caption) = match purpose {
        Purpose::Store => (Some("submit"), "primary", "Submit"),
        Purpose::Run => (None, "small", "Run now"),
    };
    view! { <button id=id class=class disabled=move || !is_previewed.get() on:click=move |_| bench.submit(purpose)>{caption}</button> }
}
