//! The form for what `argo submit` takes as flags.

use foresail_protocol::{Parameter, Piece};
use leptos::prelude::*;

use crate::bench::Bench;
use crate::widgets::{Field, Select, left_out, plain_options};
use crate::words::filled;

/// Shows the value as it is written until it is changed.
#[component]
pub(super) fn ParameterOverride(name: String, parameter: Memo<Option<Parameter>>) -> impl IntoView {
    let (bench, name) = (Bench::get(), StoredValue::new(name));
    let chosen = Memo::new(move |_| bench.choices.read().parameters.get(&*name.read_value()).cloned());
    let written = Memo::new(move |_| {
        let pieces = parameter.get().map(|parameter| parameter.value.written).unwrap_or_default();
        pieces
            .into_iter()
            .map(|piece| if let Piece::Known(text) = piece { text } else { String::new() })
            .collect::<String>()
    });
    let allowed = Memo::new(move |_| parameter.get().map(|parameter| parameter.choices).unwrap_or_default());
    let value = Signal::derive(move || chosen.get().unwrap_or_else(|| written.get()));
    let set = move |text: Option<String>| {
        bench.choose(|choices| match text.filter(|text| *text != *written.read_untracked()) {
            Some(text) => drop(choices.parameters.insert(name.get_value(), text)),
            None => drop(choices.parameters.remove(&*name.read_value())),
        });
    };
    let options = Signal::derive(move || plain_options(&allowed.read()));
    let text_field = move || {
        view! {
            <textarea
                rows="1"
                spellcheck="false"
                aria-label=name.get_value()
                placeholder=move || parameter.read().as_ref().is_some_and(|parameter| parameter.is_missing).then_some("Unknown")
                prop:value=value
                on:input=move |event| set(Some(event_target_value(&event)))
            ></textarea>
        }
    };
    view! {
        <div class="override" class:changed=move || chosen.read().is_some()>
            <Show when=move || !allowed.read().is_empty() fallback=text_field>
                <Select label=name.get_value() options value on_change=move |text| set(Some(text)) />
            </Show>
            <Show when=move || chosen.read().is_some()>
                <p class="hint">
                    <button class="link" aria-label=format!("Reset {}", name.get_value()) on:click=move |_| set(None)>"Reset"</button>
                    {move || filled(written.get()).map(|written| view! { " to " <code>{written}</code> })}
                </p>
            </Show>
        </div>
    }
}

/// The Parameters view has them all.
const MOST_FIELDS: usize = 300;

#[component]
pub(crate) fn ParameterFields() -> impl IntoView {
    let bench = Bench::get();
    let length = bench.of_preview(|preview| preview.parameters.len());
    let names = bench.of_preview(|preview| {
        preview.parameters.iter().take(MOST_FIELDS).map(|parameter| parameter.value.name.clone()).collect::<Vec<_>>()
    });
    view! {
        <For each=move || names.get() key=Clone::clone children=parameter_field />
        {move || left_out(length.get(), MOST_FIELDS, "parameter")}
    }
}

pub(super) fn parameter_named(name: String) -> Memo<Option<Parameter>> {
    Bench::get()
        .of_preview(move |preview| preview.parameters.iter().find(|parameter| parameter.value.name == name).cloned())
}

/// A parameter's override under its name.
pub(super) fn parameter_field(name: String) -> impl IntoView {
    let (parameter, caption) = (parameter_named(name.clone()), name.clone());
    view! { <div class="field"><span>{caption}</span><ParameterOverride name parameter /></div> }
}

#[component]
pub(crate) fn SubmissionOverrides() -> impl IntoView {
    let bench = Bench::get();
    let choices = bench.choices;
    let templates = bench.of_preview(move |preview| {
        let own = if choices.read().entrypoint.is_some() {
            "As written".to_owned()
        } else {
            format!("{} (as written)", preview.entrypoint)
        };
        [vec![(String::new(), own)], plain_options(&preview.templates)].concat()
    });
    view! {
        <div class="fields">
            <label class="field">
                <span>"Entrypoint"</span>
                <Select
                    label="Entrypoint"
                    options=templates
                    value=Signal::derive(move || choices.get().entrypoint.unwrap_or_default())
                    on_change=move |name| bench.choose(|choices| choices.entrypoint = filled(name))
                />
            </label>
            <Field
                label="Priority"
                kind="number"
                placeholder="As written"
                value=Memo::new(move |_| choices.read().priority.map(|priority| priority.to_string()).unwrap_or_default())
                on_input=move |text: String| bench.choose(|choices| choices.priority = text.parse().ok())
            />
            <Field
                label="Service account"
                placeholder="As written"
                value=Signal::derive(move || choices.get().service_account.unwrap_or_default())
                on_input=move |text| bench.choose(|choices| choices.service_account = filled(text))
            />
            <Field
                label="Pod priority class"
                placeholder="As written"
                value=Signal::derive(move || choices.get().pod_priority_class.unwrap_or_default())
                on_input=move |text| bench.choose(|choices| choices.pod_priority_class = filled(text))
            />
            <Field
                label="Labels"
                placeholder="key=value,key=value"
                value=Signal::derive(move || choices.get().labels)
                on_input=move |text| bench.choose(|choices| choices.labels = text)
            />
        </div>
    }
}
