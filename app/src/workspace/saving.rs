//! Saving to a served folder, which never overwrites what was changed outside.

use foresail_protocol::{FOLDER_PATH, FileName, OnDisk, Save, Saved};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::{Home, Workspace};
use crate::browser::json;
use crate::draft::File;
use crate::server;

impl Workspace {
    /// The files whose edits are not on disk.
    pub(crate) fn unsaved(self) -> Vec<FileName> {
        let draft = self.draft.read();
        let edited = draft.files.iter().filter(|file| self.home == Home::Folder && file.is_edited());
        edited.map(|file| file.name.clone()).collect()
    }

    /// Whether a file has changed on disk since its edits began, even if those have been undone.
    pub(crate) fn is_in_conflict(self, name: &str) -> bool {
        let differs = |file: &File| file.opened.as_ref() != self.disk.read().text(name);
        self.home == Home::Folder && self.draft.read().file(name).is_some_and(differs)
    }

    /// A file has one save under way at a time, since each starts from what the last has left.
    pub(crate) fn save(self, name: &FileName) {
        let name = name.clone();
        let is_under_way = self.saves.write_value().insert(name.clone(), true).is_some();
        if is_under_way {
            return;
        }
        spawn_local(async move {
            while self.saves.write_value().insert(name.clone(), false) == Some(true) {
                if let Err(reason) = self.write(&name).await {
                    self.notices.fail(format!("{name} is not saved. {reason}"));
                }
            }
            self.saves.write_value().remove(&name);
        });
    }

    async fn write(self, name: &str) -> Result<(), String> {
        let Some(file) = self.draft.read_untracked().file(name).filter(|file| file.is_edited()).cloned() else {
            return Ok(());
        };
        let save = Save {
            name: name.to_owned(),
            base: file.opened.as_deref().map(str::to_owned),
            text: file.text.to_string(),
        };
        match server::put(FOLDER_PATH.to_owned(), json(&save)).await? {
            Saved::Done(text) => {
                self.change(name, |now| {
                    now.opened = Some(text.as_str().into());
                    if now.text == file.text {
                        now.text = text.as_str().into();
                    }
                });
                // The disk may have told of this save, or of a later change, before the answer came.
                if self.disk.read_untracked().text(name) == file.opened.as_ref() {
                    self.disk.write().set(name, OnDisk::Text(text));
                }
                self.disk.write().refresh(&mut self.draft.write());
                Ok(())
            }
            Saved::Conflict(on_disk) => {
                self.disk.write().set(name, on_disk);
                Err("It has changed on disk.".to_owned())
            }
        }
    }

    /// Settles a conflict in favour of the edits, so that the next save goes through.
    pub(crate) fn keep_edits(self, name: &str) {
        let on_disk = self.disk.read_untracked().text(name).cloned();
        self.change(name, |file| file.opened = on_disk);
    }

    /// Goes back to what the disk has. Undo brings the edits back.
    pub(crate) fn discard_edits(self, name: &str) {
        let on_disk = self.disk.read_untracked().text(name).cloned();
        match on_disk {
            Some(text) => self.change(name, |file| (file.text, file.opened) = (text.clone(), Some(text))),
            None => self.delete(name),
        }
    }
}
