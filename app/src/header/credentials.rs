//! The form for a pasted token, and the way to Argo's login.

use foresail_client::Error;
use leptos::ev::SubmitEvent;
use leptos::prelude::*;

use crate::bench::Bench;
use crate::cluster::{login_link, pasted_token};
use crate::widgets::{Field, note};

#[component]
pub(super) fn Credentials() -> impl IntoView {
    let cluster = Bench::get().cluster;
    let (text, refusal) = (RwSignal::<String>::default(), RwSignal::<String>::default());
    let is_pasted = RwSignal::new(pasted_token::get().is_some());
    let changed = move || {
        is_pasted.set(pasted_token::get().is_some());
        cluster.refresh();
    };
    let paste = move |event: SubmitEvent| {
        event.prevent_default();
        refusal.set(pasted_token::set(&std::mem::take(&mut *text.write())).err().unwrap_or_default().to_owned());
        changed();
    };
    let login = move || {
        let link =
            login_link(&cluster.link.read()).filter(|_| *cluster.fault.read() == Some(Error::Unauthenticated))?;
        Some(view! { <a href=link target="_blank" rel="noopener">"Log in to Argo"</a> })
    };
    view! {
        <form class="link-row" on:submit=paste>
            <Field label="Token, kept for this tab only" kind="password" value=text on_input=move |typed| text.set(typed) />
            <button>"Use it"</button>
        </form>
        {move || (!refusal.read().is_empty()).then(|| note("note failure", &refusal.read()))}
        <div class="button-row">
            <button class="small" on:click=move |_| cluster.refresh()>"Check again"</button>
            <Show when=move || is_pasted.get()>
                <button class="small" on:click=move |_| { pasted_token::forget(); changed(); }>"Forget the pasted token"</button>
            </Show>
            {login}
        </div>
    }
}
