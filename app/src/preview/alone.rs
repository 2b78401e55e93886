//! Says that a template is shown by itself, and asks for its inputs.

use leptos::prelude::*;

use super::overrides::ParameterOverride;
use crate::bench::Bench;

#[component]
pub(super) fn Alone() -> impl IntoView {
    let bench = Bench::get();
    let inputs = bench.of_preview(|preview| preview.open_inputs.clone());
    let field = move |name: String| {
        let own = name.clone();
        let parameter = bench.of_preview(move |preview| {
            preview.parameters.iter().find(|parameter| parameter.value.name == own).cloned()
        });
        view! { <div class="field"><span>{name.clone()}</span><ParameterOverride name parameter /></div> }
    };
    view! {
        <AloneLine />
        <Show when=move || !inputs.read().is_empty()>
            <fieldset class="fields open-inputs" aria-label="Inputs of the template">
                <For each=move || inputs.get() key=Clone::clone children=field />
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
