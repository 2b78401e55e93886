//! A share link: a draft, deflated and in URL-safe base64, in the fragment. Browsers send that to no server.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use foresail_protocol::draft::Unreadable;
use leptos::prelude::*;

use super::Draft;
use crate::browser;

const MARK: &str = "#share=";

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum LinkError {
    #[error("This link is from a newer Foresail, so your own drafts are shown.")]
    Newer,
    #[error("This link is cut short or damaged, so your own drafts are shown.")]
    Damaged,
}

/// The link holds the present texts only.
pub(crate) fn link_to(mut draft: Draft) -> Option<String> {
    draft.files.iter_mut().for_each(|file| (file.opened, file.seen) = Default::default());
    let packed = BASE64_URL_SAFE_NO_PAD.encode(browser::deflate(&draft.encode()?));
    Some(format!("{}{}{MARK}{packed}", location().origin().ok()?, location().pathname().ok()?))
}

/// What follows the mark, if the page is opened through a link.
pub(crate) fn in_address_bar() -> Option<String> {
    Some(location().hash().ok()?.strip_prefix(MARK)?.to_owned())
}

pub(crate) fn unpack(packed: &str) -> Result<Draft, LinkError> {
    let json = BASE64_URL_SAFE_NO_PAD.decode(packed).ok().and_then(|bytes| browser::inflate(&bytes).ok());
    let mut draft = Draft::decode(&json.unwrap_or_default())
        .map_err(|error| if error == Unreadable::Newer { LinkError::Newer } else { LinkError::Damaged })?;
    draft.files.iter_mut().for_each(|file| (file.opened, file.seen) = (Some(file.text.clone()), BTreeMap::new()));
    Ok(draft)
}
