//! The cluster's objects, to open, run or watch.

mod row;

use foresail_client::{Error, Kind, Page};
use foresail_protocol::ObjectKey;
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;

use self::row::RowView;
use crate::bench::Bench;
use crate::cluster::{Link, TYPING_MS};
use crate::modal::Modal;
use crate::namespaces::NamespaceField;
use crate::task::restarting;
use crate::widgets::{Field, filled, note};

#[derive(Clone, Copy)]
struct Browser {
    bench: Bench,
    kind: RwSignal<Kind>,
    /// Empty for the default.
    namespace: RwSignal<String>,
    search: RwSignal<String>,
    /// Where each page up to the one in view starts, but for the first.
    trail: RwSignal<Vec<String>>,
    /// `None` while it loads.
    page: RwSignal<Option<Page>>,
    failure: RwSignal<String>,
}

#[component]
pub(crate) fn BrowseDialog() -> impl IntoView {
    let bench = Bench::get();
    let (search, trail, page, failure) = Default::default();
    let namespace = RwSignal::new(bench.settings.get_untracked().namespace.unwrap_or_default());
    let browser = Browser { bench, kind: RwSignal::new(Kind::Workflow), namespace, search, trail, page, failure };
    restarting(move || browser.load());
    let from_the_start = move |field: RwSignal<String>| {
        move |text| {
            field.set(text);
            browser.trail.write().clear();
        }
    };
    let tab = move |kind: Kind| {
        let choose = move |_| {
            browser.kind.set(kind);
            browser.trail.write().clear();
        };
        view! { <button role="tab" aria-selected=move || (browser.kind.get() == kind).to_string() on:click=choose>{kind.name()} "s"</button> }
    };
    let next = move || page.get().and_then(|page| filled(page.next));
    view! {
        <Modal class="browse" title="Open from the cluster" on_close=move || bench.dialog.set(None)>
            <div class="toolbar"><div role="tablist" aria-label="Kinds">{Kind::ALL.map(tab)}</div></div>
            <div class="filters">
                <Field label="Name contains" kind="search" value=search on_input=from_the_start(search) autofocus=true />
                <Show when=move || browser.kind.get().is_namespaced()>
                    <NamespaceField value=namespace on_input=from_the_start(namespace) />
                </Show>
            </div>
            <div class="rows">
                {move || filled(failure.get()).map(|failure| view! { <div role="alert">{note("note failure", &failure)}</div> })}
                {move || browser.rows()}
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

impl Browser {
    fn load(self) -> impl Future<Output = ()> {
        let (kind, namespace, search) = (self.kind.get(), self.namespace(), self.search.get());
        let (from, link) = (self.trail.read().last().cloned().unwrap_or_default(), self.bench.cluster.link.get());
        // A list that failed with the connection is read again once that is back.
        self.bench.cluster.fault.track();
        self.page.set(None);
        self.failure.write().clear();
        async move {
            if let Link::Offline(reason) = link {
                return self.failure.set(reason);
            }
            if from.is_empty() {
                TimeoutFuture::new(TYPING_MS).await;
            }
            match self.bench.cluster.argo().list(kind, &namespace, &search, &from).await {
                Ok(page) => {
                    // Any name gives an empty list, a half-typed one too.
                    if kind.is_namespaced() && !page.rows.is_empty() {
                        self.bench.remember_namespace(namespace);
                    }
                    self.page.set(Some(page));
                }
                Err(error) => self.fail(&error),
            }
        }
    }

    fn rows(self) -> AnyView {
        let text = match self.page.get() {
            Some(Page { rows, .. }) if !rows.is_empty() => {
                let rows = rows.into_iter().map(|row| view! { <RowView browser=self row /> });
                return view! { <ul aria-label="Objects">{rows.collect_view()}</ul> }.into_any();
            }
            None if !self.failure.read().is_empty() => return ().into_any(),
            None => "Loading…",
            Some(_) if self.search.read_untracked().trim().is_empty() => "There are none here.",
            Some(_) => "No name contains that.",
        };
        view! { <p class="hint nothing" role="status">{text}</p> }.into_any()
    }

    fn namespace(self) -> String {
        filled(self.namespace.get().trim().to_owned()).unwrap_or_else(|| self.bench.default_namespace())
    }

    fn key(self, name: &str) -> ObjectKey {
        let kind = self.kind.get_untracked();
        let namespace = if kind.is_namespaced() { untrack(|| self.namespace()) } else { String::new() };
        ObjectKey { kind: kind.name().to_owned(), namespace, name: name.to_owned() }
    }

    fn fail(self, error: &Error) {
        self.failure.try_set(self.bench.cluster.advice(error));
    }
}
