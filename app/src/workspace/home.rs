//! Where the workspace comes from. Each home has a stored draft of its own, so none replaces another.

use gloo_events::EventListener;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::{Disk, Workspace};
use crate::draft::{self, Draft, link};
use crate::examples::EXAMPLES;
use crate::notice::Notices;

const OWN_KEY: &str = "current";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Home {
    Browser,
    Link,
    Folder,
}

impl Workspace {
    /// `owner` keeps what it starts alive.
    pub(crate) async fn open(owner: Owner, notices: Notices) -> Self {
        let packed = link::in_address_bar();
        let shared = packed.as_deref().map(link::unpack).transpose().unwrap_or_else(|error| {
            notices.fail(error.to_string());
            None
        });
        let disk = if shared.is_none() { Disk::load().await } else { None };
        let (home, key, fresh) = match (shared, &disk) {
            (Some(draft), _) => (Home::Link, format!("link:{}", packed.as_deref().unwrap_or_default()), draft),
            (_, Some(disk)) => (Home::Folder, format!("folder:{}", disk.path), Draft::default()),
            _ => (Home::Browser, OWN_KEY.to_owned(), first_visit()),
        };
        let (store, mut stored) = draft::restore(key, fresh).await;
        if let Some(disk) = &disk {
            disk.refresh(&mut stored);
        }
        owner.with(|| {
            let draft = RwSignal::new(stored);
            let workspace = Self::new(home, draft, draft::autosave(store, draft), disk.unwrap_or_default(), notices);
            if home == Home::Folder {
                spawn_local(workspace.follow_disk());
            }
            // A URL that differs only in its fragment does not load the page again.
            StoredValue::new_local(EventListener::new(&window(), "hashchange", move |_| {
                if link::in_address_bar() != packed {
                    location().reload().ok();
                }
            }));
            workspace
        })
    }

    /// Leaves a link for the visitor's own workspace.
    pub(crate) fn go_home() {
        location().set_hash("").ok();
    }

    /// Adds a link's files to the visitor's own draft, and goes there.
    pub(crate) async fn adopt(self) {
        let (store, mut own) = draft::restore(OWN_KEY.to_owned(), Draft::default()).await;
        let shared = self.draft.get_untracked();
        for file in shared.files {
            let is_selected = file.name == shared.selected.file;
            let name = own.add(file, |_| false);
            if is_selected {
                own.start_on(&name);
            }
        }
        match async { store?.save(&own)?.await }.await {
            Ok(()) => Self::go_home(),
            Err(error) => self.notices.fail(error.to_string()),
        }
    }
}

fn first_visit() -> Draft {
    let mut draft = Draft::default();
    for file in EXAMPLES[0].files() {
        let name = draft.add(file, |_| false);
        draft.start_on(&name);
    }
    draft
}
