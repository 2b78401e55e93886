//! The files that are in reach of each other: the draft's, over those of a served folder if there is one.

mod disk;
mod home;
mod saving;
mod transfer;

use std::collections::BTreeMap;
use std::mem;
use std::sync::Arc;

use foresail_protocol::{self as protocol, Choices, Environment, FileName};
use leptos::prelude::*;

pub(crate) use self::disk::Disk;
pub(crate) use self::home::Home;
use crate::draft::{Draft, File, Saving};
use crate::notice::Notices;

#[derive(Clone, Copy)]
pub(crate) struct Workspace {
    pub(crate) home: Home,
    pub(crate) draft: RwSignal<Draft>,
    pub(crate) saving: ReadSignal<Saving>,
    /// Empty unless the home is a folder.
    pub(crate) disk: RwSignal<Disk>,
    /// Sorted by name.
    pub(crate) files: Memo<Vec<protocol::File>>,
    pub(crate) active: Memo<Option<FileName>>,
    pub(crate) environment: Memo<Environment>,
    pub(crate) notices: Notices,
    /// Since the page was opened, the latest last.
    deleted: RwSignal<Vec<File>>,
    /// The files that are on their way to the disk, and whether to save each again afterwards.
    saves: StoredValue<BTreeMap<FileName, bool>>,
}

impl Workspace {
    fn new(
        home: Home,
        draft: RwSignal<Draft>,
        saving: ReadSignal<Saving>,
        disk: RwSignal<Disk>,
        notices: Notices,
    ) -> Self {
        let picked = Memo::new(move |_| draft.read().settings.environment.clone());
        let environment = Memo::new(move |_| {
            let (all, picked) = (&disk.read().environments, picked.read());
            all.iter().find(|known| Some(&known.name) == picked.as_ref()).or(all.first()).cloned().unwrap_or_default()
        });
        let deleted = RwSignal::<Vec<File>>::default();
        let files = Memo::new(move |_| merged(&draft.read(), &deleted.read(), &disk.read(), home));
        let active = Memo::new(move |_| draft.read().active.clone());
        Self { home, draft, saving, disk, files, active, environment, notices, deleted, saves: StoredValue::default() }
    }

    pub(crate) fn text(self, name: &str) -> Option<Arc<str>> {
        self.files.read_untracked().iter().find(|file| *file.name == *name)?.text.clone()
    }

    /// Changes a file of the draft, which takes it from the disk first if need be.
    pub(crate) fn change(self, name: &str, change: impl FnOnce(&mut File)) {
        let mut draft = self.draft.write();
        if draft.file(name).is_none() {
            draft.files.extend(self.disk.read_untracked().text(name).map(|text| File::opened(name, text)));
        }
        draft.file_mut(name).map(change);
    }

    /// An edit can reach a file that is not open, which then gets a tab.
    pub(crate) fn edit(self, name: &FileName, text: Arc<str>) {
        self.change(name, |file| file.text = text);
        self.draft.write().open_tab(name);
    }

    /// Takes a file's present text for the one to compare edits with, unless the disk has that say.
    pub(crate) fn mark_opened(self, name: &str) {
        if self.home != Home::Folder {
            self.change(name, |file| file.opened = Some(file.text.clone()));
        }
    }

    pub(crate) fn clear_choices(self, name: &FileName) {
        let (name, mut choices) = (name.clone(), BTreeMap::new());
        self.change(&name, |file| choices = mem::take(&mut file.choices));
        if choices.values().any(|choices| *choices != Choices::default()) {
            let text = format!("Cleared the overrides and assumptions of {name}.");
            self.notices.offer_undo(text, move || self.change(&name, |file| file.choices.clone_from(&choices)));
        }
    }

    /// Adds files without replacing any, and gives their names.
    pub(crate) fn add(self, files: impl IntoIterator<Item = File>) -> Vec<FileName> {
        let (mut draft, disk) = (self.draft.write(), self.disk.read_untracked());
        let add = |file: File| {
            let opened = file.opened.filter(|_| self.home != Home::Folder);
            draft.add(File { opened, ..file }, |name| disk.files.contains_key(name))
        };
        files.into_iter().map(add).collect()
    }

    /// Files on disk are renamed and deleted there.
    pub(crate) fn owns(self, name: &str) -> bool {
        self.disk.read().text(name).is_none() && self.draft.read_untracked().file(name).is_some()
    }

    pub(crate) fn rename(self, old: &str, new: &str) {
        let new = new.trim();
        if new.split('/').any(|part| matches!(part, "" | "." | "..")) {
            self.notices.fail(format!("“{new}” is no name for a file."));
        } else if self.text(new).is_none() {
            self.draft.write().rename(old, &new.into());
        } else if new != old {
            self.notices.fail(format!("There is a file called {new} already."));
        }
    }

    pub(crate) fn delete(self, name: &str) {
        let Some(file) = self.draft.write().remove(name) else { return };
        self.deleted.write().push(file);
        self.notices.offer_undo(format!("Deleted {name}."), move || self.restore_deleted());
    }

    pub(crate) fn restore_deleted(self) {
        let Some(file) = self.deleted.write().pop() else { return self.notices.tell("No file has been deleted.") };
        for name in self.add([file]) {
            self.draft.write().start_on(&name);
        }
    }
}

/// The files as the engine gets them. One that has been deleted stays, with no text, for the list of changes.
fn merged(draft: &Draft, deleted: &[File], disk: &Disk, home: Home) -> Vec<protocol::File> {
    let mut files = BTreeMap::new();
    for (name, file) in &disk.files {
        let (text, before) = (file.text.clone(), file.before.clone());
        files.insert(name, protocol::File { name: name.clone(), text, before, is_of_folder: true });
    }
    let present = draft.files.iter().map(|file| (file, Some(&file.text)));
    let gone = deleted.iter().rev().map(|file| (file, None));
    for (File { name, opened, of_folder, .. }, text) in present.chain(gone) {
        let before = opened.clone().filter(|_| home != Home::Folder);
        let own = || protocol::File { name: name.clone(), text: None, before, is_of_folder: *of_folder };
        let file = files.entry(name).or_insert_with(own);
        file.text = text.cloned().or(file.text.take());
    }
    files.into_values().collect()
}
