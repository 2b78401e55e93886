//! The workspace's files, of which the page sends only those that change.

use std::collections::HashMap;

use foresail_protocol::{File, FileName};

#[derive(Default)]
pub(crate) struct Files(HashMap<FileName, File>);

impl Files {
    /// All the files, in the order of `names`.
    pub(crate) fn update(&mut self, names: &[FileName], changed: Vec<File>, same_before: &[FileName]) -> Vec<File> {
        for mut file in changed {
            if let Some(last) = self.0.get(&file.name).filter(|_| same_before.contains(&file.name)) {
                file.before.clone_from(&last.before);
            }
            self.0.insert(file.name.clone(), file);
        }
        let files: Vec<_> = names.iter().filter_map(|name| self.0.remove(name)).collect();
        self.0 = files.iter().map(|file| (file.name.clone(), file.clone())).collect();
        files
    }
}
