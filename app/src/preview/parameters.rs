//! The workflow's parameters and each step's inputs, as written and as resolved.

use foresail_protocol::{Call, NodeKey, Value, ValueKey};
use leptos::prelude::*;

use super::alone::AloneLine;
use super::overrides::{ParameterOverride, SubmissionOverrides, parameter_named};
use super::provenance::Provenance;
use crate::bench::Bench;
use crate::long_list::LongList;
use crate::widgets::rich;

#[component]
pub(crate) fn Parameters() -> impl IntoView {
    let bench = Bench::get();
    let names = bench.of_preview(|preview| {
        preview.parameters.iter().map(|parameter| parameter.value.name.clone()).collect::<Vec<_>>()
    });
    let calls = bench.of_preview(|preview| preview.calls.clone());
    let more = bench.of_preview(|preview| preview.more_calls);
    let selected = RwSignal::new(None);
    // A row stays while its name does, so that its field keeps the focus.
    let row = Callback::new(move |index: usize| {
        let name = Memo::new(move |_| names.read().get(index).cloned());
        (move || name.get().map(|name| view! { <ParameterRow name selected /> })).into_any()
    });
    let call = move |Call { node, label, template, inputs }| {
        view! {
            <tbody>
                <tr><th colspan="3" scope="rowgroup">{rich(label)} <span class="hint">{template}</span></th></tr>
                {input_rows(&node, inputs, selected)}
            </tbody>
        }
    };
    view! {
        <AloneLine />
        <div class="scroll padded">
            <h3>"Workflow parameters"</h3>
            <Show when=move || !names.read().is_empty() fallback=|| view! { <p class="hint">"It has none."</p> }>
                <LongList tag="table" attr:class="values" attr:aria-label="Workflow parameters" row_height=38 length=move || names.read().len() row>
                    <Headings written="As written, or your override" />
                </LongList>
            </Show>
            <Show when=move || bench.alone.read().is_none()>
                <h3>"At submission"</h3>
                <SubmissionOverrides />
            </Show>
            <h3>"Inputs"</h3>
            <Show when=move || !calls.read().is_empty() fallback=|| view! { <p class="hint">"No step takes any."</p> }>
                <table class="values" aria-label="Inputs">
                    <Headings written="As written" />
                    {move || calls.get().into_iter().map(call).collect_view()}
                </table>
            </Show>
            <Show when=move || more.get() != 0>
                <p class="hint">{more} " more nodes have inputs. Select one under Pods to see them."</p>
            </Show>
        </div>
    }
}

#[component]
pub(super) fn Headings(written: &'static str) -> impl IntoView {
    view! { <thead><tr><th>"Name"</th><th>{written}</th><th>"Resolved"</th></tr></thead> }
}

#[component]
fn ParameterRow(name: String, selected: RwSignal<Option<ValueKey>>) -> impl IntoView {
    let parameter = parameter_named(name.clone());
    let is_missing = move || parameter.read().as_ref().is_some_and(|parameter| parameter.is_missing);
    let key = ValueKey::Parameter(name.clone());
    let own = key.clone();
    let resolved = move || parameter.get().map(|parameter| resolved(parameter.value, own.clone(), selected));
    view! {
        <tbody>
            <tr>
                <th scope="row">
                    <code>{name.clone()}</code>
                    <Show when=is_missing><span class="tag missing">"needs a value"</span></Show>
                    <p class="hint">{move || parameter.get().map(|parameter| parameter.description)}</p>
                </th>
                <td><ParameterOverride name parameter /></td>
                <td>{resolved}</td>
            </tr>
            {move || provenance_row(&key, selected)}
        </tbody>
    }
}

/// Like the two below, this has the closure that calls it follow `selected`.
pub(super) fn input_rows(
    node: &NodeKey,
    inputs: Vec<Value>,
    selected: RwSignal<Option<ValueKey>>,
) -> impl IntoView + use<> {
    let row = |value: Value| {
        let key = ValueKey::Input { node: node.clone(), name: value.name.clone() };
        let (name, written, provenance) = (value.name.clone(), value.written.clone(), provenance_row(&key, selected));
        view! {
            <tr>
                <th scope="row"><code>{name}</code></th>
                <td class="value written">{rich(written)}</td>
                <td>{resolved(value, key, selected)}</td>
            </tr>
            {provenance}
        }
    };
    inputs.into_iter().map(row).collect_view()
}

/// A resolved value, which opens the chain of substitutions that made it.
fn resolved(value: Value, key: ValueKey, selected: RwSignal<Option<ValueKey>>) -> impl IntoView {
    let is_open = selected.read().as_ref() == Some(&key);
    view! {
        <button
            class="value resolved"
            title="Show how this value is made"
            aria-expanded=is_open.to_string()
            on:click=move |_| selected.set((!is_open).then(|| key.clone()))
        >
            {if value.resolved.is_empty() { view! { <span class="hint">"empty"</span> }.into_any() } else { rich(value.resolved).into_any() }}
        </button>
    }
}

fn provenance_row(key: &ValueKey, selected: RwSignal<Option<ValueKey>>) -> impl IntoView + use<> {
    let open = selected.get().filter(|selected| selected == key);
    open.map(|key| view! { <tr><td colspan="3"><Provenance key /></td></tr> })
}
