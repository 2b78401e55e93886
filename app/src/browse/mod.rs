//! The cluster's objects, to open, run or watch.

mod listing;
mod row;

use foresail_client::{Kind, Page};
use leptos::prelude::*;

use self::listing::Listing;
use self::row::RowView;
use crate::bench::Bench;
use crate::modal::Modal;
use crate::namespaces::NamespaceField;
use crate::widgets::{Field, note};
use crate::words::filled;

#[component]
pub(crate) fn BrowseDialog() -> impl IntoView {
    let bench = Bench::get();
    let listing = Listing::follow(bench);
    let Listing { namespace, search, trail, page, failure, .. } = listing;
    let from_the_start = move |field: RwSignal<String>| {
        move |text| {
            field.set(text);
            trail.write().clear();
        }
    };
    let tab = move |kind: Kind| {
        let choose = move |_| {
            listing.kind.set(kind);
            trail.write().clear();
        };
        view! { <button role="tab" aria-selected=move || (listing.kind.get() == kind).to_string() on:click=choose>{kind.name()} "s"</button> }
    };
    let next = move || page.get().and_then(|page| filled(page.next));
    view! {
        <Modal class="browse" title="Open from the cluster" on_close=move || bench.dialog.set(None)>
            <div class="toolbar"><div role="tablist" aria-label="Kinds">{Kind::ALL.map(tab)}</div></div>
            <div class="filters">
                <Field label="Name contains" kind="search" value=search on_input=from_the_start(search) autofocus=true />
                <Show when=move || listing.kind.get().is_namespaced()>
                    <NamespaceField value=namespace on_input=from_the_start(namespace) />
                </Show>
            </div>
            <div class="rows">
                {move || filled(failure.get()).map(|failure| view! { <div role="alert">{note("note failure", &failure)}</div> })}
                {move || rows(listing)}
            </div>
            <form method="dialog">
                <button type="button" disabled=move || trail.read().is_empty() on:click=move |_| drop(trail.write().pop())>"Previous"</button>
                <span class="hint" role="status" aria-label="Page">"Page " {move || trail.read().len() + 1}</span>
                <button type="button" class="before-gap" disabled=move || next().is_none() on:click=move |_| trail.write().extend(untrack(next))>"Next"</button>
                <button>"Close"</button>
            </form>
        </Modal>
    }
}

fn rows(listing: Listing) -> AnyView {
    let text = match listing.page.get() {
        Some(Page { rows, .. }) if !rows.is_empty() => {
            let rows = rows.into_iter().map(|row| view! { <RowView listing row /> });
            return view! { <ul aria-label="Objects">{rows.collect_view()}</ul> }.into_any();
        }
        None if !listing.failure.read().is_empty() => return ().into_any(),
        None => "Loading…",
        Some(_) if listing.search.read_untracked().trim().is_empty() => "There are none here.",
        Some(_) => "No name contains that.",
    };
    view! { <p class="hint nothing" role="status">{text}</p> }.into_any()
}
