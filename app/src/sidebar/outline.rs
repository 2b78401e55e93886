//! What the file in the editor declares, and who calls the template under the cursor.

use foresail_protocol::language::Symbol;
use foresail_protocol::{Answer, Caller, Query};
use leptos::prelude::*;

use super::{indent, keep_in_view};
use crate::bench::Bench;

/// The editor's own list of symbols has them all.
const LISTED: usize = 300;

#[component]
pub(super) fn Outline() -> impl IntoView {
    let bench = Bench::get();
    let answer = bench.answer(move || bench.workspace.active.get().map(Query::Outline));
    let rows = Memo::new(move |_| {
        let mut rows = Vec::new();
        if let Some(Answer::Outline(symbols)) = answer.get() {
            flatten(symbols, 0, &mut rows);
        }
        rows
    });
    let current = Memo::new(move |_| {
        let cursor = bench.cursor.get()?;
        rows.read().iter().rposition(|(_, symbol)| symbol.range.touches(&cursor))
    });
    let list = NodeRef::new();
    keep_in_view(list, current);
    let row = move |(index, (depth, Symbol { name, detail, kind, name_range, .. })): (usize, (usize, Symbol))| {
        view! {
            <li>
                <button class="row" data-kind=kind style:padding-left=indent(depth) aria-current=move || (current.get() == Some(index)).to_string() on:click=move |_| bench.visit(&name_range)>
                    <span class="name">{name}</span>
                    <span class="hint">{detail}</span>
                </button>
            </li>
        }
    };
    view! {
        <Show when=move || !rows.read().is_empty()>
            <section class="outline">
                <h2>"Outline"</h2>
                <ul node_ref=list aria-label="Outline">{move || rows.get().into_iter().take(LISTED).enumerate().map(row).collect_view()}</ul>
            </section>
        </Show>
    }
}

fn flatten(symbols: Vec<Symbol>, depth: usize, rows: &mut Vec<(usize, Symbol)>) {
    for mut symbol in symbols {
        let children = std::mem::take(&mut symbol.children);
        rows.push((depth, symbol));
        flatten(children, depth + 1, rows);
    }
}

#[component]
pub(super) fn Callers() -> impl IntoView {
    let bench = Bench::get();
    let answer = bench.answer(move || bench.cursor.get().map(Query::Callers));
    let row = move |Caller { resource, via, range }| {
        view! {
            <li>
                <button class="row" title=range.file.to_string() on:click=move |_| bench.visit(&range)>
                    <span class="name">{via} <small>{resource}</small></span>
                </button>
            </li>
        }
    };
    move || {
        let Some(Answer::Callers(template, callers)) = answer.get() else { return None };
        Some(view! {
            <section class="callers">
                <h2>"Callers of " <code>{template}</code></h2>
                {callers.is_empty().then(|| view! { <p class="hint">"Nothing here calls it."</p> })}
                <ul aria-label="Callers">{callers.into_iter().take(LISTED).map(row).collect_view()}</ul>
            </section>
        })
    }
}
