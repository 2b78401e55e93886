//! One box of the graph.

use std::sync::Arc;

use foresail_protocol::{Piece, Rich, Role};
use leptos::prelude::*;

use super::Graph;
use super::scene::{Form, Item, Rect, fold_key, is_node};
use crate::icons;
use crate::widgets::{rich, rich_prose};
use crate::words::without_backticks;

/// About two thirds of what a box has room for.
const LONGEST_TAIL: usize = 14;

#[component]
pub(super) fn ItemView(graph: Graph, index: usize) -> impl IntoView {
    let item = Memo::new(move |_| graph.drawing.read().scene.items.get(index).cloned());
    let place = Memo::new(move |_| {
        let Rect { x, y, width, height } = graph.rect(index).unwrap_or_default();
        format!("left: {x}px; top: {y}px; width: {width}px; height: {height}px")
    });
    let class = move || {
        let item = item.read();
        let Item { part, form, holds } = item.as_ref()?;
        let is_found =
            graph.found.read().iter().any(|&part| graph.drawing.read().scene.item_of.get(part) == Some(&index));
        let traits = [
            (true, "box"),
            (*form == Form::Frame, "frame"),
            (*form == Form::Dot, "dot"),
            (*form == Form::Card && *holds > 0, "folded"),
            (part.role == Role::Hook, "hook"),
            (!part.node.is_certain, "doubtful"),
            (part.may_not_run, "optional"),
            (part.node.kind == "Unknown", "placeholder"),
            (is_found, "found"),
        ];
        Some(traits.into_iter().filter(|(holds, _)| *holds).map(|(_, name)| name).collect::<Vec<_>>().join(" "))
    };
    let toggle = move || {
        if let Some(item) = item.get_untracked() {
            graph.folds.write().insert(fold_key(&item.part), item.form == Form::Frame);
        }
    };
    let select = move |_| match item.get_untracked() {
        Some(Item { part, .. }) if is_node(&part) => graph.on_select.run(part.node.clone()),
        _ => toggle(),
    };
    let has = move |test: fn(&Item) -> bool| Memo::new(move |_| item.read().as_ref().is_some_and(test));
    let (is_box, can_fold, is_open) =
        (has(|item| item.form != Form::Dot), has(|item| item.holds > 0), has(|item| item.form == Form::Frame));
    let fold_label = move || {
        Some(format!("{} {}", if is_open.get() { "Fold" } else { "Unfold" }, plain(&item.get()?.part.node.label)))
    };
    // A press must not move the graph from under the pointer, so only the keyboard's focus does.
    let on_focus = move |event: web_sys::FocusEvent| {
        if event_target::<web_sys::Element>(&event).matches(":focus-visible").unwrap_or_default() {
            graph.reveal(index);
        }
    };
    view! {
        <div class=class style=place style:z-index=index.to_string() data-phase=move || item.get().map(|item| item.part.node.phase.clone()) on:focusin=on_focus>
            <Show when=move || is_box.get()>
                <button class="face" aria-current=move || (graph.selected.get() == Some(index)).to_string() title=move || item.get().map(|item| tooltip(&item)) on:click=select>
                    {move || item.get().map(face)}
                </button>
            </Show>
            <Show when=move || can_fold.get()>
                <button class="icon fold" aria-label=fold_label aria-expanded=move || is_open.get().to_string() on:click=move |_| toggle()>{icons::CHEVRON.view()}</button>
            </Show>
        </div>
    }
}

fn face(Item { part, form, holds }: Item) -> impl IntoView {
    let part = Arc::unwrap_or_clone(part);
    let (head, tail) = split_label(part.node.label);
    let retries = part.retries.map(|limit| view! { <span class="retries" role="img" aria-label=format!("retry limit {limit}")>"↻" {limit.clone()}</span> });
    view! {
        <span class="phase" role="img" aria-label=part.node.phase></span>
        <span class="label"><span>{rich(head)}</span><span class="tail">{rich(tail)}</span></span>
        {retries}
        <span class="caption">{rich_prose(part.caption)} {(form == Form::Card && holds > 0).then(|| if part.role == Role::Loop || part.node.kind == "TaskGroup" { format!(" of {holds}") } else { format!(" · {holds} inside") })}</span>
    }
}

/// Siblings differ in their item, attempt or last words. So those stay in view, and what precedes them is cut short.
fn split_label(mut head: Rich) -> (Rich, Rich) {
    let Some(Piece::Known(name)) = head.first_mut() else { return (head, Vec::new()) };
    let last_words = name.match_indices('-').map(|(at, _)| at).find(|at| name.len() - at <= LONGEST_TAIL);
    let end = Piece::Known(name.split_off(name.find('(').or(last_words).unwrap_or(name.len())));
    let tail = [end].into_iter().chain(head.drain(1..)).collect();
    (head, tail)
}

fn tooltip(Item { part, .. }: &Item) -> String {
    let lines =
        [plain(&part.node.label), format!("{} · {}", part.node.kind, part.node.phase), plain(&part.node.remark)];
    without_backticks(lines.join("\n").trim_end())
}

fn plain(text: &[Piece]) -> String {
    text.iter().map(|(Piece::Known(text) | Piece::Unknown(text))| text.as_str()).collect()
}
