//! A token that the user has pasted. It is kept for this tab only.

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
