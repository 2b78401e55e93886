//! What the user has written, kept across reloads.

mod autosave;
pub(crate) mod link;
mod peers;
mod store;

use foresail_protocol::draft::Unreadable;
pub(crate) use foresail_protocol::draft::{Draft, File, Settings};

pub(crate) use self::autosave::autosave;
use self::store::Store;

/// Which of the stored drafts.
#[derive(Clone, Copy)]
pub(crate) enum Key<'a> {
    Own,
    /// By its packed fragment.
    Link(&'a str),
    /// By its path.
    Folder(&'a str),
}

impl Key<'_> {
    fn name(self) -> String {
        match self {
            Self::Own => "current".to_owned(),
            Self::Link(packed) => format!("link:{packed}"),
            Self::Folder(path) => format!("folder:{path}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Saving {
    Done,
    Pending,
    Failed(StorageError),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum StorageError {
    #[error("The stored draft is from a newer Foresail, and is left as it is.")]
    Newer,
    #[error("The stored draft is damaged, and is left as it is. Clear this site's data to drop it.")]
    Damaged,
    #[error("The browser's storage is full, blocked or closed.")]
    Refused,
}

impl From<Unreadable> for StorageError {
    fn from(error: Unreadable) -> Self {
        match error {
            Unreadable::Newer => Self::Newer,
            Unreadable::Damaged => Self::Damaged,
        }
    }
}

/// The draft that is stored under `key`, or `fallback` if there is none or it cannot be read.
pub(crate) async fn restore(key: Key<'_>, fallback: Draft) -> (Result<Store, StorageError>, Draft) {
    let mut draft = fallback;
    (Store::open(key, &mut draft).await, draft)
}
