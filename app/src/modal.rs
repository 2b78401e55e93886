//! A dialog over the page.

use leptos::html::Dialog;
use leptos::prelude::*;

/// A button in a `<form method="dialog">` closes it, as Escape does unless it `is_busy`.
#[component]
pub(crate) fn Modal(
    class: &'static str,
    #[prop(into)] title: Signal<String>,
    #[prop(into, optional)] is_busy: Signal<bool>,
    #[prop(into)] on_close: Callback<()>,
    children: Children,
) -> impl IntoView {
    let dialog = NodeRef::<Dialog>::new();
    dialog.on_load(|dialog| request_animation_frame(move || dialog.show_modal().unwrap_or_default()));
    let cancel = move |event: web_sys::Event| {
        if is_busy.get_untracked() {
            event.prevent_default();
        }
    };
    view! {
        <dialog node_ref=dialog class=class aria-labelledby="dialog-title" on:close=move |_| on_close.run(()) on:cancel=cancel>
            <h2 id="dialog-title">{title}</h2>
            {children()}
        </dialog>
    }
}
