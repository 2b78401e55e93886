//! What can be done to a draft's files and tabs.

use std::mem;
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
        let agrees =
            |own: &File| file.choices.iter().all(|(key, new)| own.choices.get(key).is_none_or(|own| own == new));
        if let Some(own) = self.file_mut(&file.name).filter(|own| own.text == file.text && agrees(own)) {
            own.choices.extend(file.choices);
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
        self.selected = SubjectKey::first_in(name.clone());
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
            self.selected = SubjectKey::first_in(self.active.clone().unwrap_or_default());
        }
        Some(self.files.remove(self.files.iter().position(|file| *file.name == *name)?))
    }

    /// Keeps the choices and the selection with their resources, when an edit changes the ids in a file from `before`
    /// to `now`. It may have renamed one, or put another first.
    pub fn follow_resources(&mut self, name: &str, before: &[String], now: &[String]) {
        let (Some(old_first), Some(new_first)) = (before.first(), now.first()) else { return };
        let renamed = only_one_missing(before, now).zip(only_one_missing(now, before));
        let moved = |key: &str| {
            let (resource, template) = key.split_at(key.find('#').unwrap_or(key.len()));
            let id = if resource.is_empty() { old_first } else { resource };
            let id = renamed.filter(|(old, _)| *old == id).map_or(id, |(_, new)| new);
            [if id == new_first { "" } else { id }, template].concat()
        };
        if *self.selected.file == *name {
            self.selected.resource = moved(&self.selected.resource);
        }
        if let Some(file) = self.file_mut(name) {
            for (key, choices) in mem::take(&mut file.choices) {
                file.choices.insert(moved(&key), choices);
            }
        }
    }

    pub fn rename(&mut self, old: &str, new: &FileName) {
        let names = self.files.iter_mut().map(|file| &mut file.name).chain(&mut self.tabs).chain(&mut self.active);
        for name in names.chain([&mut self.selected.file]).filter(|name| ***name == *old) {
            name.clone_from(new);
        }
    }
}

fn only_one_missing<'a>(of: &'a [String], from: &[String]) -> Option<&'a str> {
    let mut missing = of.iter().filter(|id| !from.contains(id));
    missing.next().filter(|_| missing.next().is_none()).map(String::as_str)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Choices;

    fn file_with_entrypoint(resource: &str, entrypoint: &str) -> File {
        let choices = Choices { entrypoint: Some(entrypoint.into()), ..Choices::default() };
        File { name: "a.yaml".into(), choices: [(resource.to_owned(), choices)].into(), ..File::default() }
    }

    #[test]
    fn the_same_text_brings_its_choices_along() {
        let mut draft = Draft::default();
        draft.add(file_with_entrypoint("one", "main"), |_| false);
        assert_eq!(&*draft.add(file_with_entrypoint("two", "main"), |_| false), "a.yaml");
        assert_eq!(draft.files[0].choices.keys().collect::<Vec<_>>(), ["one", "two"]);
    }

    #[test]
    fn choices_follow_their_resource_when_it_is_renamed_or_moved() {
        let keys_after = |before: &[&str], now: &[&str]| {
            let mut draft = Draft::default();
            for (key, entrypoint) in [("", "of a"), ("#t", "of a's t"), ("b", "of b")] {
                draft.add(file_with_entrypoint(key, entrypoint), |_| false);
            }
            let [before, now] = [before, now].map(|ids| ids.iter().map(|&id| id.to_owned()).collect::<Vec<_>>());
            draft.follow_resources("a.yaml", &before, &now);
            let shown = |(key, choices): (String, Choices)| format!("{key}: {}", choices.entrypoint.unwrap());
            draft.files.remove(0).choices.into_iter().map(shown).collect::<Vec<_>>()
        };
        assert_eq!(keys_after(&["a", "b"], &["renamed", "b"]), [": of a", "#t: of a's t", "b: of b"]);
        assert_eq!(keys_after(&["a", "b"], &["a", "renamed"]), [": of a", "#t: of a's t", "renamed: of b"]);
        assert_eq!(keys_after(&["a", "b"], &["b", "a"]), [": of b", "a: of a", "a#t: of a's t"]);
        assert_eq!(keys_after(&["a", "b"], &["new", "a", "b"]), ["a: of a", "a#t: of a's t", "b: of b"]);
        assert_eq!(keys_after(&["a", "b"], &["b"]), [": of b", "a: of a", "a#t: of a's t"]);
    }

    #[test]
    fn the_same_text_with_other_choices_is_another_file() {
        let (mut draft, own) = (Draft::default(), file_with_entrypoint("one", "main"));
        draft.add(own.clone(), |_| false);
        assert_eq!(&*draft.add(file_with_entrypoint("one", "other"), |_| false), "a-2.yaml");
        assert_eq!(draft.files[0], own);
    }
}
