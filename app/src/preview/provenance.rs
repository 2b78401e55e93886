//! Where a value came from, what it overrode, and the chain of substitutions that made it.

use foresail_protocol::{self as protocol, Answer, Query, Source, Step, ValueKey};
use leptos::prelude::*;

use crate::bench::Bench;
use crate::widgets::rich;

#[component]
pub(super) fn Provenance(key: ValueKey) -> impl IntoView {
    let bench = Bench::get();
    let answer = bench.answer(move || Some(Query::Provenance(key.clone())));
    move || {
        let Some(Answer::Provenance(provenance)) = answer.get() else { return None };
        Some(
            view! { <div class="provenance" role="group" aria-label="How this value is made">{chain(bench, provenance)}</div> },
        )
    }
}

fn chain(bench: Bench, protocol::Provenance { written, overrode, steps }: protocol::Provenance) -> AnyView {
    let variable =
        move |(name, provenance)| view! { <li><code class="variable">{name}</code> {chain(bench, provenance)}</li> };
    let step = move |Step { pass, variables, result }| {
        view! {
            <li>
                <p class="hint">{pass} " inserts"</p>
                <ul>{variables.into_iter().map(variable).collect_view()}</ul>
                <p class="value result">{rich(result)}</p>
            </li>
        }
    };
    view! {
        {source(bench, "", written)}
        {overrode.into_iter().map(|loser| source(bench, "overrides ", loser)).collect_view()}
        {(!steps.is_empty()).then(|| view! { <ol>{steps.into_iter().map(step).collect_view()}</ol> })}
    }
    .into_any()
}

fn source(bench: Bench, relation: &'static str, Source { origin, text, range }: Source) -> impl IntoView {
    let place = match range {
        Some(written) => {
            let line = written.start.line;
            view! { <button class="link" title=written.file.to_string() on:click=move |_| bench.go_to(&written)>{relation} {origin} ", line " {line}</button> }.into_any()
        }
        None => view! { <span class="hint">{relation} {origin}</span> }.into_any(),
    };
    view! { <p class="source-line" class:overridden=!relation.is_empty()><span class="value">{rich(text)}</span> {place}</p> }
}
