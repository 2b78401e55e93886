//! Sends the user to Argo's login, whose cookie then goes with each call.

use leptos::prelude::*;

use super::{Link, pasted_token, session};

/// Set from leaving for the login until a call succeeds, so that a login that fails cannot loop.
const SENT_TO_LOGIN: &str = "foresail-sent-to-login";

/// Only a page below the Argo Server shares its login.
pub(crate) fn login_link(link: &Link) -> Option<String> {
    let Link::Hosted(endpoint) = link else { return None };
    Some(endpoint.login_link(&location().pathname().ok()?))
}

pub(super) fn succeeded() {
    session().map(|session| session.remove_item(SENT_TO_LOGIN));
}

/// Leaves the page for the login, unless that would lose something or has been tried already.
pub(super) fn go_to(link: &Link) -> Option<()> {
    let (login, session) = (login_link(link)?, session()?);
    // A share link is in the fragment, which must not go to a server, and so could not come back.
    let must_stay = !location().hash().ok()?.is_empty() || pasted_token::get().is_some();
    if must_stay || session.get_item(SENT_TO_LOGIN).ok()?.is_some() {
        return None;
    }
    session.set_item(SENT_TO_LOGIN, "").ok()?;
    location().assign(&login).ok()
}
