//! Keeps checking that the server answers, and that the account can work in the namespace.

use foresail_client::{Client, Error};
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;

use super::transport::Line;
use super::{Cluster, TYPING_MS, login};
use crate::task::{put, restarting};

const RETRY_MS: u32 = 3_000;

impl Cluster {
    /// Checks now, and again at each refresh, suspicion or change of `namespace`.
    pub(crate) fn check(self, namespace: Memo<String>) {
        restarting(move || {
            self.round.track();
            self.suspicion.track();
            let (namespace, argo) = (namespace.get(), self.endpoint().map(|_| Client::new(Line::unwatched(self))));
            async move {
                if let Some(argo) = argo {
                    self.check_until_settled(&argo, &namespace).await;
                }
            }
        });
    }

    /// Has the connection checked again, unless it is known to be down.
    pub(super) fn suspect(self) {
        if !self.is_barred() {
            self.suspicion.notify();
        }
    }

    async fn check_until_settled(self, argo: &Client<Line>, namespace: &str) {
        // After the first check, the namespace may be half typed.
        if self.identity.read_untracked().is_some() {
            TimeoutFuture::new(TYPING_MS).await;
        }
        loop {
            let identity = argo.identity().await.map(|identity| put(self.identity, Some(identity)));
            let fault = if identity.is_ok() { argo.check_access(namespace).await } else { identity }.err();
            let was_barred = self.is_barred();
            put(self.fault, fault.clone());
            match fault {
                Some(Error::Unreachable(_) | Error::Internal(_) | Error::RateLimited) => {
                    TimeoutFuture::new(RETRY_MS).await;
                }
                Some(Error::Unauthenticated) => return login::go_to(&self.link.read_untracked()).unwrap_or_default(),
                _ if was_barred && !self.is_barred() => return self.refresh(),
                Some(_) => return,
                None => return login::succeeded(),
            }
        }
    }

    /// Whether no call gets through, as opposed to some being forbidden.
    fn is_barred(self) -> bool {
        self.fault.read_untracked().as_ref().is_some_and(|fault| !is_of_namespace(fault))
    }
}

/// Whether a check's fault lies with the namespace, and not with the connection or the login.
pub(crate) fn is_of_namespace(fault: &Error) -> bool {
    matches!(fault, Error::Forbidden(_) | Error::BadName(_) | Error::Invalid(_))
}
