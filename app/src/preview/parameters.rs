//! The workflow's parameters and each step's inputs, as written and as resolved.

use foresail_protocol::{Call, NodeKey, Value, ValueKey};
use leptos::prelude::*;

use super::alone::AloneLine;
use super::overrides::{ParameterOverride, SubmissionOverrides};
use super::provenance::Provenance;
use crate::bench::Bench;
use crate::widgets::{ROWS_AT_ONCE, ShowMore, rich};

#[component]
pub(super) fn Parameters() -> impl IntoView {
    let bench = Bench::get();
    let (limit, total) = (RwSignal::new(ROWS_AT_ONCE), bench.of_preview(|preview| preview.parameters.len()));
    let names = bench.of_preview(move |preview| {
        preview.parameters.iter().take(limit.get()).map(|parameter| parameter.value.name.clone()).collect::<Vec<_>>()
    });
    let calls = bench.of_preview(|preview| preview.calls.clone());
    let more = bench.of_preview(|preview| preview.more_calls);
    let selected = RwSignal::new(None);
    let call = move |Call { node, label, template, inputs }| {
        view! {
            <tbody>
                <tr><th colspan="3" scope="rowgroup">{rich(label)} <span class="hint">{template}</span></th></tr>
                <InputRows node inputs selected />
            </tbody>
        }
    };
    view! {
        <AloneLine />
        <div class="scroll padded">
            <h3>"Workflow parameters"</h3>
            <Show when=move || !names.read().is_empty() fallback=|| view! { <p class="hint">"It has none."</p> }>
                <table class="values" aria-label="Workflow parameters">
                    <Headings written="As written, or your override" />
                    <tbody>
                        <For each=move || names.get() key=Clone::clone let:name>
                            <ParameterRow name selected />
                        </For>
                    </tbody>
                </table>
                <ShowMore limit total />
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
    let own = name.clone();
    let parameter = Bench::get()
        .of_preview(move |preview| preview.parameters.iter().find(|parameter| parameter.value.name == own).cloned());
    let is_missing = move || parameter.read().as_ref().is_some_and(|parameter| parameter.is_missing);
    let key = ValueKey::Parameter(name.clone());
    let resolved = {
        let key = key.clone();
        move || parameter.get().map(|parameter| view! { <Resolved value=parameter.value key=key.clone() selected /> })
    };
    view! {
        <tr>
            <th scope="row">
                <code>{name.clone()}</code>
                <Show when=is_missing><span class="tag missing">"needs a value"</span></Show>
                <p class="hint">{move || parameter.get().map(|parameter| parameter.description)}</p>
            </th>
            <td><ParameterOverride name parameter /></td>
            <td>{resolved}</td>
        </tr>
        <ProvenanceRow key selected />
    }
}

#[component]
pub(super) fn InputRows(node: NodeKey, inputs: Vec<Value>, selected: RwSignal<Option<ValueKey>>) -> impl IntoView {
    let row = move |value: Value| {
        let key = ValueKey::Input { node: node.clone(), name: value.name.clone() };
        let (name, written, own) = (value.name.clone(), value.written.clone(), key.clone());
        view! {
            <tr>
                <th scope="row"><code>{name}</code></th>
                <td class="value written">{rich(written)}</td>
                <td><Resolved value key=own selected /></td>
            </tr>
            <ProvenanceRow key selected />
        }
    };
    inputs.into_iter().map(row).collect_view()
}

/// A resolved value, which opens the chain of substitutions that made it.
#[component]
fn Resolved(value: Value, key: ValueKey, selected: RwSignal<Option<ValueKey>>) -> impl IntoView {
    let own = key.clone();
    let is_open = Memo::new(move |_| selected.read().as_ref() == Some(&own));
    view! {
        <button
            class="value resolved"
            title="Show how this value is made"
            aria-expanded=move || is_open.get().to_string()
            on:click=move |_| selected.set((!is_open.get_untracked()).then(|| key.clone()))
        >
            {if value.resolved.is_empty() { view! { <span class="hint">"empty"</span> }.into_any() } else { rich(value.resolved).into_any() }}
        </button>
    }
}

#[component]
fn ProvenanceRow(key: ValueKey, selected: RwSignal<Option<ValueKey>>) -> impl IntoView {
    move || {
        let key = selected.get().filter(|selected| *selected == key)?;
        Some(view! { <tr><td colspan="3"><Provenance key /></td></tr> })
    }
}
