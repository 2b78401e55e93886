//! What the file in the editor declares, and who calls the template under the cursor.

use foresail_protocol::language::Symbol;
use foresail_protocol::{Answer, Caller, Query};
use leptos::prelude::*;

use super::{ROW_HEIGHT, indent};
use crate::bench::Bench;
use crate::long_list::{LongList, redrawn};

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
    let row = redrawn(move |index| {
        let (depth, Symbol { name, detail, kind, name_range, .. }) = rows.read().get(index)?.clone();
        let row = view! {
            <li>
                <button class="row" data-kind=kind style:padding-left=indent(depth) aria-current=(current.get() == Some(index)).to_string() on:click=move |_| bench.visit(&name_range)>
                    <span class="name">{name}</span>
                    <span class="hint">{detail}</span>
                </button>
            </li>
        };
        Some(row.into_any())
    });
    view! {
        <Show when=move || !rows.read().is_empty()>
            <section class="outline">
                <h2>"Outline"</h2>
                <LongList attr:aria-label="Outline" row_height=ROW_HEIGHT length=move || rows.read().len() row current />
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
    let template = Memo::new(move |_| match &*answer.read() {
        Some(Answer::Callers(template, _)) => Some(template.clone()),
        _ => None,
    });
    let length = move || if let Some(Answer::Callers(_, callers)) = &*answer.read() { callers.len() } else { 0 };
    let row = redrawn(move |index| {
        let Some(Answer::Callers(_, callers)) = &*answer.read() else { return None };
        let Caller { resource, via, range } = callers.get(index)?.clone();
        let row = view! {
            <li>
                <button class="row" title=range.file.to_string() on:click=move |_| bench.visit(&range)>
                    <span class="name">{via} <small>{resource}</small></span>
                </button>
            </li>
        };
        Some(row.into_any())
    });
    view! {
        <Show when=move || template.read().is_some()>
            <section class="callers">
                <h2>"Callers of " <code>{template}</code></h2>
                <Show when=move || length() == 0><p class="hint">"Nothing here calls it."</p></Show>
                <LongList attr:aria-label="Callers" row_height=42 length row />
            </section>
        </Show>
    }
}
