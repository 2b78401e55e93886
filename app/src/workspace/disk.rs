//! The page's copy of a served folder, which follows the disk.

use std::collections::BTreeMap;
use std::mem;
use std::sync::Arc;

use foresail_protocol::{Environment, FOLDER_PATH, FileName, Folder, FolderFile, OnDisk};
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;

use super::Workspace;
use crate::draft::{Draft, File};
use crate::server;

const RETRY_MS: u32 = 2_000;

#[derive(Clone, Default)]
pub(crate) struct Disk {
    pub(crate) path: String,
    pub(crate) is_in_git: bool,
    pub(crate) files: BTreeMap<FileName, DiskFile>,
    pub(crate) environments: Vec<Environment>,
    pub(super) is_environment_named: bool,
    /// Why `foresail.yaml` cannot be used.
    pub(crate) fault: Option<String>,
    /// Why the disk is not being followed.
    pub(crate) outage: Option<String>,
    revision: Option<u64>,
    /// The draft's files that have left the disk. Until a reload, they keep their choices for a switch of branches and back.
    departed: Vec<File>,
}

#[derive(Clone, Default)]
pub(crate) struct DiskFile {
    pub(crate) text: Option<Arc<str>>,
    /// Why it has no text, though it exists.
    pub(crate) fault: Option<String>,
    /// As in git's `HEAD`, or outside git as it was when the page opened.
    pub(crate) before: Option<Arc<str>>,
}

impl Disk {
    /// `None` unless a folder is served.
    pub(super) async fn load() -> Result<Option<Self>, String> {
        Ok(fetch(None).await?.map(|folder| {
            let mut disk = Self::default();
            disk.take(folder);
            disk
        }))
    }

    pub(crate) fn text(&self, name: &str) -> Option<&Arc<str>> {
        self.files.get(name)?.text.as_ref()
    }

    pub(super) fn set(&mut self, name: &str, on_disk: OnDisk) -> &mut DiskFile {
        let file = self.files.entry(name.into()).or_default();
        (file.text, file.fault) = match on_disk {
            OnDisk::Text(text) => (Some(text.into()), None),
            OnDisk::Unreadable(reason) => (None, Some(reason)),
            OnDisk::Missing => (None, None),
        };
        file
    }

    fn take(&mut self, folder: Folder) {
        let Folder { path, revision, is_in_git, names, changed, environments, is_environment_named, fault } = folder;
        let is_first = self.revision.replace(revision).is_none();
        for FolderFile { name, on_disk, committed } in changed {
            let file = self.set(&name, on_disk);
            if is_in_git {
                file.before = committed.map(Into::into);
            } else if is_first {
                file.before.clone_from(&file.text);
            }
        }
        self.files.retain(|name, file| {
            let is_listed = names.binary_search_by(|listed| listed.as_str().cmp(name)).is_ok();
            file.text.take_if(|_| !is_listed);
            is_listed || !is_in_git && file.before.is_some()
        });
        (self.path, self.is_in_git, self.fault, self.outage) = (path, is_in_git, fault, None);
        (self.environments, self.is_environment_named) = (environments, is_environment_named);
    }

    /// Brings the draft's unedited files up to date. An edited one keeps its text, whatever happens on disk.
    pub(super) fn refresh(&mut self, draft: &mut Draft) {
        for file in mem::take(&mut self.departed) {
            if self.text(&file.name).is_none() {
                self.departed.push(file);
            } else if draft.file(&file.name).is_none() {
                draft.files.push(file);
            }
        }
        for file in &mut draft.files {
            if let Some(text) = self.text(&file.name).filter(|&text| !file.is_edited() || *text == file.text) {
                (file.text, file.opened) = (text.clone(), Some(text.clone()));
            }
        }
        let is_gone =
            |name: &&FileName| self.text(name).is_none() && draft.file(name).is_none_or(|file| !file.is_edited());
        let gone: Vec<_> =
            draft.files.iter().map(|file| &file.name).chain(&draft.tabs).filter(is_gone).cloned().collect();
        self.departed.extend(gone.iter().filter_map(|name| draft.remove(name)));
    }
}

impl Workspace {
    pub(super) async fn follow_disk(self) {
        loop {
            let revision = self.disk.read_untracked().revision;
            match fetch(revision).await {
                Ok(Some(folder)) if folder.path == self.disk.read_untracked().path => self.take(folder),
                // Another server has taken the port.
                Ok(_) => return location().reload().unwrap_or_default(),
                Err(reason) => {
                    self.disk.write().outage = Some(reason);
                    TimeoutFuture::new(RETRY_MS).await;
                }
            }
        }
    }

    fn take(self, folder: Folder) {
        if self.disk.with_untracked(|disk| disk.revision == Some(folder.revision) && disk.outage.is_none()) {
            return;
        }
        let mut disk = self.disk.write();
        disk.take(folder);
        disk.refresh(&mut self.draft.write());
    }
}

/// With a revision, the server waits for a later one.
async fn fetch(since: Option<u64>) -> Result<Option<Folder>, String> {
    let path = since.map_or_else(|| FOLDER_PATH.to_owned(), |revision| format!("{FOLDER_PATH}?since={revision}"));
    server::get(path).await
}
