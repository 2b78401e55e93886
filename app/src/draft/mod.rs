//! What the user has written, kept across reloads.

mod autosave;
mod format;
mod store;

use leptos::prelude::*;

pub(crate) use self::format::{Draft, Settings};
use self::store::Store;

/// A draft that saves itself.
#[derive(Clone, Copy)]
pub(crate) struct KeptDraft {
    pub(crate) draft: RwSignal<Draft>,
    pub(crate) saving: ReadSignal<Saving>,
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

impl KeptDraft {
    /// Gives the stored draft, or `fallback` if there is none or it cannot be read.
    pub(crate) async fn restore(fallback: Draft) -> Self {
        match Store::open().await {
            Ok((store, stored)) => {
                let draft = RwSignal::new(stored.unwrap_or(fallback));
                Self { draft, saving: autosave::start(store, draft.read_only()) }
            }
            Err(error) => Self { draft: RwSignal::new(fallback), saving: signal(Saving::Failed(error)).0 },
        }
    }
}
