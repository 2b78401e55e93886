//! Says that a template is shown by itself, and asks for its inputs.

use leptos::prelude::*;

use super::overrides::parameter_field;
use crate::bench::Bench;

#[component]
pub(super) fn Alone() -> impl IntoView {
    let inputs = Bench::get().of_preview(|preview| preview.open_inputs.clone());
    view! {
        <AloneLine />
        <Show when=move || !inputs.read().is_empty()>
            <fieldset class="fields open-inputs" aria-label="Inputs of the template">
                <For each=move || inputs.get() key=Clone::clone children=parameter_field />
            </fieldset>
        </Show>
    }
}

#[component]
pub(super) fn AloneLine() -> impl IntoView {
    let bench = Bench::get();
    let template = bench.of_preview(|preview| preview.alone.clone());
    let back = move |_| bench.select(bench.selected.get_untracked());
    view! {
        <Show when=move || template.read().is_some()>
            <div class="alone" role="status" aria-label="Template by itself">
                <p>"Template " <code>{template}</code> " by itself. What is not filled in is unknown."</p>
                <button class="link" on:click=back>"Back to the run"</button>
            </div>
        </Show>
    }
}
