//! A box in which to try an expression on the selected node's variables.

use foresail_protocol::{Answer, Experiment, NodeKey, Query};
use leptos::prelude::*;

use crate::bench::Bench;
use crate::widgets::{Select, prose, rich};

const IN_CALL: &str = "call";

#[component]
pub(super) fn TryExpression(node: Memo<Option<NodeKey>>) -> impl IntoView {
    let (text, vantage) = (RwSignal::new(String::new()), RwSignal::new(String::new()));
    let (lists_variables, set_lists_variables) = signal(false);
    let has_text = Memo::new(move |_| !text.read().trim().is_empty());
    let answer = Bench::get().answer(move || {
        let asked = Experiment { node: node.get()?, is_in_call: vantage.get() == IN_CALL, text: text.get() };
        (has_text.get() || lists_variables.get()).then_some(Query::Experiment(asked))
    });
    let seen = move || if let Some(Answer::Observation(seen)) = answer.get() { Some(seen) } else { None };
    let value = move || {
        Some(match seen().filter(|_| has_text.get())?.value {
            Ok(value) if value.is_empty() => view! { <span class="hint">"empty"</span> }.into_any(),
            Ok(value) => view! { <span class="value">{rich(value)}</span> }.into_any(),
            Err(fault) => view! { <span class="fault">{prose(&fault)}</span> }.into_any(),
        })
    };
    let variables = move || {
        let variable = |(name, value)| view! { <dt class="value">{name}</dt><dd class="value">{rich(value)}</dd> };
        let variables = seen().filter(|_| lists_variables.get())?.variables;
        Some(
            view! { <dl class="variables" aria-label="Variables in scope">{variables.into_iter().map(variable).collect_view()}</dl> },
        )
    };
    let vantages = [("", "in its template"), (IN_CALL, "in its step or task")]
        .map(|(value, caption)| (value.to_owned(), caption.to_owned()));
    view! {
        <div class="experiment">
            <div class="question">
                <input aria-label="Try an expression" placeholder="Try an expression, or a text with {{tags}}" spellcheck="false" autocomplete="off" bind:value=text />
                <Select label="Scope" options=vantages.to_vec() value=vantage on_change=move |chosen| vantage.set(chosen) />
                <button class="link" aria-expanded=move || lists_variables.get().to_string() on:click=move |_| *set_lists_variables.write() ^= true>"Variables"</button>
            </div>
            <output aria-label="Value of the expression">{value}</output>
            {variables}
        </div>
    }
}
