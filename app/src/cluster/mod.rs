//! The connection to the Argo Server, and what the page knows of the cluster.

mod discover;
mod login;
mod objects;
mod transport;

use foresail_client::{Client, Endpoint, Error, Identity};
use gloo_events::EventListener;
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;

pub(crate) use self::login::{login_link, pasted_token};
pub(crate) use self::objects::{Objects, Reading, label};
use self::transport::Line;
use crate::server::secret;
use crate::task::{put, restarting};

const RETRY_MS: u32 = 3_000;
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
        StoredValue::new_local(
            ["focus", "pageshow"].map(|event| EventListener::new(&window(), event, move |_| cluster.refresh())),
        );
        cluster
    }

    /// Keeps checking that the account can work in `namespace`.
    pub(crate) fn check(self, namespace: Memo<String>) {
        restarting(move || {
            self.round.track();
            self.suspicion.track();
            let (namespace, argo) = (namespace.get(), self.endpoint().map(|_| Client::new(Line::unwatched(self))));
            async move {
                let Some(argo) = argo else { return };
                if self.identity.read_untracked().is_some() {
                    TimeoutFuture::new(TYPING_MS).await;
                }
                loop {
                    let identity = argo.identity().await.map(|identity| put(self.identity, Some(identity)));
                    let fault = if identity.is_ok() { argo.check_access(&namespace).await } else { identity }.err();
                    let was_barred = self.is_barred();
                    put(self.fault, fault.clone());
                    match fault {
                        Some(Error::Unreachable(_) | Error::Internal(_) | Error::RateLimited) => {
                            TimeoutFuture::new(RETRY_MS).await;
                        }
                        Some(Error::Unauthenticated) => return self.go_to_login(),
                        _ if was_barred && !self.is_barred() => return self.refresh(),
                        Some(_) => return,
                        None => return login::succeeded(),
                    }
                }
            }
        });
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

    /// Whether no call gets through, as opposed to some being forbidden.
    fn is_barred(self) -> bool {
        !matches!(
            *self.fault.read_untracked(),
            None | Some(Error::Forbidden(_) | Error::BadName(_) | Error::Invalid(_))
        )
    }
}
