//! Small pieces that several views use. Text only ever becomes text nodes.

use foresail_protocol::{Piece, Rich};
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen_futures::JsFuture;

use crate::browser;
use crate::words::{count, without_backticks};

/// A value, with its unknown parts set apart.
pub(crate) fn rich(text: Rich) -> impl IntoView {
    let piece = |piece| match piece {
        Piece::Known(text) => text.into_any(),
        Piece::Unknown(source) => {
            view! { <mark class="unknown" title="Unknown until the run">{source}</mark> }.into_any()
        }
    };
    text.into_iter().map(piece).collect_view()
}

/// A sentence whose code is in backticks.
pub(crate) fn prose(text: &str) -> impl IntoView + use<> {
    let part = |(index, part): (usize, &str)| match (index % 2, part.to_owned()) {
        (0, words) => words.into_any(),
        (_, code) => view! { <code>{code}</code> }.into_any(),
    };
    text.split('`').enumerate().map(part).collect_view()
}

/// A sentence with unknowns in it, which can lie inside its backticks.
pub(crate) fn rich_prose(text: Rich) -> impl IntoView {
    let plain = |piece| match piece {
        Piece::Known(text) => Piece::Known(without_backticks(&text)),
        unknown @ Piece::Unknown(_) => unknown,
    };
    rich(text.into_iter().map(plain).collect())
}

/// A paragraph of [`prose`].
pub(crate) fn note(class: &'static str, text: &str) -> AnyView {
    view! { <p class=class>{prose(text)}</p> }.into_any()
}

/// What follows a list of `length` that was cut off at `listed`.
pub(crate) fn left_out(length: usize, listed: usize, noun: &str) -> Option<AnyView> {
    (length > listed).then(|| note("hint", &format!("And {}.", count(length - listed, &format!("more {noun}")))))
}

/// Captions and their values. An empty value is left out.
pub(crate) fn summary(label: &'static str, rows: Vec<(String, String)>) -> AnyView {
    let rows = rows.into_iter().filter(|(_, value)| !value.is_empty());
    let rows = rows.map(|(caption, value)| view! { <dt>{caption}</dt><dd class="value">{value}</dd> });
    view! { <dl class="summary wide" aria-label=label>{rows.collect_view()}</dl> }.into_any()
}

/// `then` hears whether the browser allowed it.
pub(crate) fn copy(text: &str, then: impl FnOnce(bool) + 'static) {
    let copying = JsFuture::from(browser::copy(text));
    spawn_local(async { then(copying.await.is_ok_and(|has_copied| has_copied.is_truthy())) });
}

/// A one-line field under its label.
#[component]
pub(crate) fn Field(
    #[prop(into)] label: String,
    #[prop(into)] value: Signal<String>,
    #[prop(into)] on_input: Callback<String>,
    #[prop(into, optional)] placeholder: Signal<String>,
    #[prop(default = "text")] kind: &'static str,
    #[prop(optional)] autofocus: bool,
) -> impl IntoView {
    view! {
        <label class="field">
            <span>{label}</span>
            <input
                type=kind
                autofocus=autofocus
                spellcheck="false"
                autocomplete="off"
                placeholder=placeholder
                prop:value=value
                on:input=move |event| on_input.run(event_target_value(&event))
            />
        </label>
    }
}

/// A drop-down of values and their captions. A value that is not among them is an option of its own.
#[component]
pub(crate) fn Select(
    #[prop(into)] label: String,
    #[prop(into)] options: Signal<Vec<(String, String)>>,
    #[prop(into)] value: Signal<String>,
    #[prop(into)] on_change: Callback<String>,
) -> impl IntoView {
    let option = move |(own, caption): (String, String)| {
        view! { <option value=own.clone() prop:selected=move || *value.read() == own>{caption}</option> }
    };
    let all = move || {
        let (value, options) = (value.get(), options.get());
        let own = options.iter().all(|(listed, _)| *listed != value).then_some(value);
        [plain_options(own.as_slice()), options].concat()
    };
    view! {
        <select aria-label=label on:change=move |event| on_change.run(event_target_value(&event))>
            <For each=all key=Clone::clone children=option />
        </select>
    }
}

/// Options that are their own captions.
pub(crate) fn plain_options(values: &[String]) -> Vec<(String, String)> {
    values.iter().map(|value| (value.clone(), value.clone())).collect()
}

/// What a view says when it has nothing to show.
#[component]
pub(crate) fn Empty(#[prop(into)] title: String, children: Children) -> impl IntoView {
    view! {
        <div class="empty">
            <h3>{title}</h3>
            {children()}
        </div>
    }
}
