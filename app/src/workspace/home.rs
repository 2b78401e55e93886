//! Where the workspace comes from. Each home has a stored draft of its own, so none replaces another.

use gloo_events::EventListener;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::{Disk, Workspace};
use crate::draft::{self, Draft, File, Key, link};
use crate::examples::EXAMPLES;
use crate::notice::Notices;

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
        let served = if shared.is_none() { Disk::load().await } else { Ok(None) };
        // Without the secret it cannot be told whether a folder is served.
        let (is_in_doubt, mut disk) = (served.is_err(), served.unwrap_or_default());
        let (home, key, fresh) = match (shared, &disk) {
            (Some(draft), _) => (Home::Link, Key::Link(packed.as_deref().unwrap_or_default()), draft),
            (_, Some(disk)) => (Home::Folder, Key::Folder(&disk.path), Draft::default()),
            _ => (Home::Browser, Key::Own, first_visit()),
        };
        let (store, mut stored) = draft::restore(key, fresh).await;
        if let Some(disk) = &mut disk {
            disk.refresh(&mut stored);
            stored.settings.environment.take_if(|_| disk.is_environment_named);
        }
        owner.with(|| {
            let (draft, disk) = (RwSignal::new(stored), RwSignal::new(disk.unwrap_or_default()));
            let is_on_disk = move |name: &str| disk.read_untracked().files.contains_key(name);
            let workspace = Self::new(home, draft, draft::autosave(store, draft, notices, is_on_disk), disk, notices);
            if home == Home::Folder {
                spawn_local(workspace.follow_disk());
            }
            // A URL that differs only in its fragment does not load the page again.
            StoredValue::new_local(EventListener::new(&window(), "hashchange", move |_| {
                if is_in_doubt || link::in_address_bar() != packed {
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

    /// Adds a link's files to the visitor's own draft, or as unsaved files to the folder that is served, and goes there.
    pub(crate) async fn adopt(self) {
        let disk = Disk::load().await.unwrap_or_default();
        let (store, mut own) =
            draft::restore(disk.as_ref().map_or(Key::Own, |disk| Key::Folder(&disk.path)), Draft::default()).await;
        let shared = self.draft.get_untracked();
        for file in shared.files {
            let is_selected = file.name == shared.selected.file;
            let file = File { opened: file.opened.filter(|_| disk.is_none()), ..file };
            let name = own.add(file, |name| disk.as_ref().is_some_and(|disk| disk.files.contains_key(name)));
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
