//! The connection to the Argo Server, and what the page knows of the cluster.

mod check;
mod discover;
mod login;
mod objects;
pub(crate) mod pasted_token;
mod reading;
mod transport;

use foresail_client::{Client, Endpoint, Error, Identity};
use gloo_events::EventListener;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Event, PageTransitionEvent, Storage};

pub(crate) use self::check::is_of_namespace;
pub(crate) use self::login::login_link;
pub(crate) use self::objects::Objects;
pub(crate) use self::reading::{Reading, label};
use self::transport::Line;
use crate::notice::Notices;
use crate::server::secret;
use crate::task::restarting;
use crate::words::without_backticks;

/// How long typing must pause before the server is asked about what is typed.
pub(crate) const TYPING_MS: u32 = 250;

#[derive(Clone, Copy)]
pub(crate) struct Cluster {
    pub(crate) link: RwSignal<Link>,
    /// It stays while the server is out of reach, so that the preview keeps its version.
    pub(crate) identity: RwSignal<Option<Identity>>,
    /// What stands in the way, as of the last check.
    pub(crate) fault: RwSignal<Option<Error>>,
    /// The operator's file beside the static bundle.
    context_file: RwSignal<String>,
    /// Counts the times that all was read anew.
    round: RwSignal<u32>,
    /// Fires when an answer puts the connection in doubt.
    suspicion: Trigger,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Link {
    Connecting,
    /// With the reason.
    Offline(String),
    /// Through `foresail serve`.
    Proxy(Endpoint),
    /// The page lies below the Argo Server, whose login cookie goes with each call.
    Hosted(Endpoint),
}

impl Cluster {
    /// Create it before any call, as it takes the secret from the URL.
    pub(crate) fn connect() -> Self {
        let (identity, fault, context_file, round, suspicion) = Default::default();
        let cluster = Self { link: RwSignal::new(Link::Connecting), identity, fault, context_file, round, suspicion };
        let secret_changes = secret::adopt();
        restarting(move || {
            secret_changes.track();
            cluster.discover()
        });
        // The user may be back from a terminal or a login.
        let on_return = move |event: &Event| {
            // The first load ends in a `pageshow` too.
            if event.dyn_ref().is_none_or(PageTransitionEvent::persisted) {
                cluster.refresh();
            }
        };
        StoredValue::new_local(["focus", "pageshow"].map(|event| EventListener::new(&window(), event, on_return)));
        cluster
    }

    /// Checks the connection, and reads the cluster's objects again.
    pub(crate) fn refresh(self) {
        *self.round.write() += 1;
    }

    pub(crate) fn argo(self) -> Client<Line> {
        Client::new(Line::watched(self))
    }

    pub(crate) fn endpoint(self) -> Option<Endpoint> {
        match self.link.get() {
            Link::Proxy(endpoint) | Link::Hosted(endpoint) => Some(endpoint),
            Link::Connecting | Link::Offline(_) => None,
        }
    }

    /// Such as `v4.0.4`.
    pub(crate) fn version(self) -> Option<String> {
        Some(self.identity.get()?.version)
    }

    pub(crate) fn namespace(self) -> String {
        let chosen = self.endpoint().and_then(|endpoint| endpoint.namespace);
        chosen.or_else(|| self.identity.get()?.managed_namespace).unwrap_or_else(|| "default".to_owned())
    }

    /// An error, with what to do about it. Code is in backticks.
    pub(crate) fn advice(self, error: &Error) -> String {
        match error {
            Error::Unauthenticated if pasted_token::get().is_some() => {
                "The pasted token has expired, or is for another cluster. Paste a new one, or forget it.".to_owned()
            }
            Error::Unauthenticated => {
                format!("{error} {}", untrack(|| self.endpoint()).unwrap_or_default().login_advice)
            }
            _ => error.to_string(),
        }
    }

    /// Tells of a failed call that has no view of its own to say so.
    pub(crate) fn report(self, error: &Error, notices: Notices) {
        notices.fail(without_backticks(&self.advice(error)));
    }
}

/// Storage that belongs to this tab, and ends with it.
fn session() -> Option<Storage> {
    window().session_storage().ok()?
}
