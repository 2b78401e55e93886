//! What opens the last look at the previewed resource.

use foresail_protocol::Purpose;
use leptos::prelude::*;

use crate::bench::Bench;
use crate::ids;

#[component]
pub(crate) fn SubmitButton(purpose: Purpose) -> impl IntoView {
    let bench = Bench::get();
    let is_previewed =
        bench.of_analysis(|analysis| analysis.preview.is_some() && !analysis.is_stale && !analysis.is_held);
    let (id, class, caption) = match purpose {
        Purpose::Store => (Some(ids::SUBMIT), "primary", "Submit"),
        Purpose::Run => (None, "small", "Run now"),
    };
    view! { <button id=id class=class disabled=move || !is_previewed.get() on:click=move |_| bench.submit(purpose)>{caption}</button> }
}
