//! A short message at the foot of the page.

use std::sync::Arc;

use gloo_timers::callback::Timeout;
use leptos::prelude::*;

use crate::icons;

const SHOWN_MS: u32 = 6_000;

#[derive(Clone, Copy, Default)]
pub(crate) struct Notices(RwSignal<Option<Notice>>);

#[derive(Clone)]
struct Notice {
    text: String,
    is_failure: bool,
    undo: Option<Arc<dyn Fn() + Send + Sync>>,
}

impl Notices {
    /// Goes away by itself.
    pub(crate) fn tell(self, text: impl Into<String>) {
        self.0.set(Some(Notice { text: text.into(), is_failure: false, undo: None }));
    }

    pub(crate) fn fail(self, text: impl Into<String>) {
        self.0.set(Some(Notice { text: text.into(), is_failure: true, undo: None }));
    }

    pub(crate) fn offer_undo(self, text: String, undo: impl Fn() + Send + Sync + 'static) {
        self.0.set(Some(Notice { text, is_failure: false, undo: Some(Arc::new(undo)) }));
    }
}

#[component]
pub(crate) fn NoticeView(notices: Notices) -> impl IntoView {
    let Notices(current) = notices;
    let show = move |Notice { text, is_failure, undo }| {
        let timer = (!is_failure && undo.is_none()).then(|| Timeout::new(SHOWN_MS, move || current.set(None)));
        StoredValue::new_local(timer);
        let undo = undo.map(
            |undo| view! { <button class="small" on:click=move |_| { current.set(None); undo(); }>"Undo"</button> },
        );
        view! {
            <div class:failure=is_failure>
                <p>{text}</p>
                {undo}
                <button class="icon" aria-label="Dismiss" on:click=move |_| current.set(None)>{icons::CLOSE.view()}</button>
            </div>
        }
    };
    view! { <aside class="notice" aria-live="polite" aria-label="Notice">{move || current.get().map(show)}</aside> }
}
