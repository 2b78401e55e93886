//! What can be done to a draft's files and tabs.

use std::sync::Arc;

use super::{Draft, File};
use crate::{FileName, SubjectKey};

impl File {
    pub fn opened(name: &str, text: &str) -> Self {
        let text = Arc::<str>::from(text);
        Self { name: name.into(), opened: Some(text.clone()), text, ..Self::default() }
    }

    pub fn is_edited(&self) -> bool {
        self.opened.as_ref() != Some(&self.text)
    }
}

impl Draft {
    pub fn file(&self, name: &str) -> Option<&File> {
        self.files.iter().find(|file| *file.name == *name)
    }

    pub fn file_mut(&mut self, name: &str) -> Option<&mut File> {
        self.files.iter_mut().find(|file| *file.name == *name)
    }

    /// Adds a file and gives its name, which changes where it would take the place of other work.
    pub fn add(&mut self, file: File, is_on_disk: impl Fn(&str) -> bool) -> FileName {
        if self.file(&file.name).is_some_and(|own| own.text == file.text) {
            return file.name;
        }
        let (stem, extension) = file.name.rsplit_once('.').unwrap_or((&file.name, "yaml"));
        let numbered = (2..usize::MAX).map(|number| FileName::from(format!("{stem}-{number}.{extension}")));
        let is_free = |name: &FileName| self.file(name).is_none() && !is_on_disk(name);
        let name = [file.name.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default();
        self.files.push(File { name: name.clone(), ..file });
        name
    }

    pub fn open_tab(&mut self, name: &FileName) {
        if !self.tabs.contains(name) {
            self.tabs.push(name.clone());
        }
    }

    pub fn show(&mut self, name: &FileName) {
        self.open_tab(name);
        self.active = Some(name.clone());
    }

    /// Shows a file, and previews its first resource.
    pub fn start_on(&mut self, name: &FileName) {
        self.show(name);
        self.selected = SubjectKey { file: name.clone(), resource: String::new() };
    }

    pub fn close_tab(&mut self, name: &str) {
        let Some(index) = self.tabs.iter().position(|tab| **tab == *name) else { return };
        if Some(self.tabs.remove(index)) == self.active {
            self.active = self.tabs.get(index).or(self.tabs.last()).cloned();
        }
    }

    pub fn remove(&mut self, name: &str) -> Option<File> {
        self.close_tab(name);
        if *self.selected.file == *name {
            self.selected = SubjectKey { file: self.active.clone().unwrap_or_default(), resource: String::new() };
        }
        Some(self.files.remove(self.files.iter().position(|file| *file.name == *name)?))
    }

    pub fn rename(&mut self, old: &str, new: &FileName) {
        let names = self.files.iter_mut().map(|file| &mut file.name).chain(&mut self.tabs).chain(&mut self.active);
        for name in names.chain([&mut self.selected.file]).filter(|name| ***name == *old) {
            name.clone_from(new);
        }
    }
}
