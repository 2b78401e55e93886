//! Which of the cluster's objects are asked for, and the page of them that has come.

use foresail_client::{Error, Kind, Page};
use foresail_protocol::ObjectKey;
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;

use crate::bench::Bench;
use crate::cluster::{Link, TYPING_MS};
use crate::task::restarting;
use crate::words::filled;

#[derive(Clone, Copy)]
pub(super) struct Listing {
    pub(super) bench: Bench,
    pub(super) kind: RwSignal<Kind>,
    /// Empty for the default.
    pub(super) namespace: RwSignal<String>,
    pub(super) search: RwSignal<String>,
    /// Where each page up to the one in view starts, but for the first.
    pub(super) trail: RwSignal<Vec<String>>,
    /// `None` while it loads.
    pub(super) page: RwSignal<Option<Page>>,
    pub(super) failure: RwSignal<String>,
}

impl Listing {
    /// Loads a page now, and again whenever what is asked for changes.
    pub(super) fn follow(bench: Bench) -> Self {
        let (search, trail, page, failure) = Default::default();
        let namespace = RwSignal::new(bench.settings.get_untracked().namespace.unwrap_or_default());
        let listing = Self { bench, kind: RwSignal::new(Kind::Workflow), namespace, search, trail, page, failure };
        restarting(move || listing.load());
        listing
    }

    pub(super) fn key(self, name: &str) -> ObjectKey {
        let kind = self.kind.get_untracked();
        let namespace = if kind.is_namespaced() { untrack(|| self.namespace()) } else { String::new() };
        ObjectKey { kind: kind.name().to_owned(), namespace, name: name.to_owned() }
    }

    pub(super) fn fail(self, error: &Error) {
        self.failure.try_set(self.bench.cluster.advice(error));
    }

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

    fn namespace(self) -> String {
        filled(self.namespace.get().trim().to_owned()).unwrap_or_else(|| self.bench.default_namespace())
    }
}
