//! The two credentials that the page has a hand in: a pasted token, and Argo's login cookie.

use leptos::prelude::*;
use web_sys::Storage;

use super::{Cluster, Link};

/// Set from leaving for the login until a call succeeds, so that a login that fails cannot loop.
const SENT_TO_LOGIN: &str = "foresail-sent-to-login";

/// It belongs to this tab, and ends with it.
fn session() -> Option<Storage> {
    window().session_storage().ok()?
}

pub(crate) mod pasted_token {
    use super::session;

    const KEY: &str = "foresail-token";

    /// As an `Authorization` header.
    pub(crate) fn get() -> Option<String> {
        session()?.get_item(KEY).ok()?
    }

    pub(crate) fn set(text: &str) -> Result<(), &'static str> {
        let header =
            foresail_client::authorization(text).ok_or("That is no token. Paste what `argo auth token` prints.")?;
        session()
            .and_then(|session| session.set_item(KEY, &header).ok())
            .ok_or("The browser does not let this tab keep a token.")
    }

    pub(crate) fn forget() {
        session().map(|session| session.remove_item(KEY));
    }
}

/// Only a page below the Argo Server shares its login.
pub(crate) fn login_link(link: &Link) -> Option<String> {
    let Link::Hosted(endpoint) = link else { return None };
    Some(endpoint.login_link(&location().pathname().ok()?))
}

pub(super) fn succeeded() {
    session().map(|session| session.remove_item(SENT_TO_LOGIN));
}

impl Cluster {
    pub(super) fn go_to_login(self) {
        let leave = || {
            let (login, session) = (login_link(&self.link.read_untracked())?, session()?);
            // A share link is in the fragment, which must not go to a server, and so could not come back.
            let must_stay = !location().hash().ok()?.is_empty() || pasted_token::get().is_some();
            if must_stay || session.get_item(SENT_TO_LOGIN).ok()?.is_some() {
                return None;
            }
            session.set_item(SENT_TO_LOGIN, "").ok()?;
            location().assign(&login).ok()
        };
        leave();
    }
}
