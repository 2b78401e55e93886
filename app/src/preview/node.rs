//! The selected node: its summary, its inputs, what is assumed of it, and its pod.

use foresail_protocol::{Answer, NodeDetail, NodeKey, Query, Range};
use leptos::prelude::*;

use super::assume::Assume;
use super::experiment::TryExpression;
use super::parameters::{Headings, input_rows};
use super::pod::PodYaml;
use crate::bench::Bench;
use crate::widgets::{prose, rich, rich_prose};

#[component]
pub(super) fn NodeView(key: Memo<Option<NodeKey>>) -> impl IntoView {
    let bench = Bench::get();
    let with_plumbing = RwSignal::new(false);
    let answer = bench.prompt_answer(move || Some(Query::Node { key: key.get()?, with_plumbing: with_plumbing.get() }));
    let heading = part(answer, |node| Some((node.name.clone(), node.row.clone())));
    let summary = part(answer, |node| node.summary.clone());
    let inputs =
        part(answer, |node| Some((node.row.key.clone(), node.inputs.clone())).filter(|(_, inputs)| !inputs.is_empty()));
    let assumable = part(answer, |node| node.assumable.clone());
    let shown = part(answer, |node| Some(node.row.key.clone()));
    // Until the answer for another node has come, the form is still that of the last one.
    let is_outdated = move || *shown.read() != *key.read();
    let pod = part(answer, |node| node.pod.clone());
    let priority_note = bench.of_preview(|preview| preview.priority_note.clone());
    let configuration_note = bench.of_preview(|preview| preview.configuration_note.clone());
    let selected = RwSignal::new(None);

    let heading = move || {
        let (name, row) = heading.get()?;
        let link = move |written: Range| {
            let line = written.start.line;
            view! { <button class="link" on:click=move |_| bench.go_to(&written)>"line " {line}</button> }
        };
        let state = if row.kind == row.phase { row.kind } else { format!("{} · {}", row.kind, row.phase) };
        Some(view! {
            <header>
                <h3>{rich(name)}</h3>
                <span class="hint">{state}</span>
                {row.range.map(link)}
            </header>
            {(!row.remark.is_empty()).then(|| view! { <p class="note remark">{rich_prose(row.remark)}</p> })}
        })
    };
    let summary = move || {
        summary
            .get()
            .into_iter()
            .map(|(label, text)| view! { <dt>{label}</dt><dd class="value">{rich(text)}</dd> })
            .collect_view()
    };
    let inputs = move || {
        let (node, inputs) = inputs.get()?;
        Some(view! {
            <table class="values" aria-label="Inputs">
                <Headings written="Input, as written" />
                <tbody>{input_rows(&node, inputs, selected)}</tbody>
            </table>
        })
    };
    view! {
        <section class="scroll padded node-view" aria-label="Selected node" tabindex="0">
            {heading}
            <dl class="summary" aria-label="Summary">{summary}</dl>
            <Show when=move || !pod.read().is_empty()>
                {move || priority_note.get().map(|note| view! { <p class="note warning">{prose(&note)}</p> })}
            </Show>
            {move || assumable.get().map(|node| view! { <Assume node attr:disabled=is_outdated /> })}
            <TryExpression node=key />
            <Show when=move || !pod.read().is_empty()>
                <PodYaml node=key lines=pod with_plumbing />
                <p class="hint">{move || configuration_note.get().map(|note| prose(&note))}</p>
            </Show>
            {inputs}
        </section>
    }
}

/// Each part is drawn again only when it changes, so that a field keeps the focus while it is typed in.
fn part<T>(answer: Memo<Option<Answer>>, pick: fn(&NodeDetail) -> T) -> Memo<T>
where
    T: Default + PartialEq + Send + Sync + 'static,
{
    Memo::new(move |_| if let Some(Answer::Node(node)) = &*answer.read() { pick(node) } else { T::default() })
}
