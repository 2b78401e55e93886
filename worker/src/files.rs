//! The workspace's files, of which the page sends only those that change.

use std::collections::HashMap;

use foresail_protocol::{File, FileName};

#[derive(Default)]
pub(crate) struct Files(HashMap<FileName, File>);

impl Files {
    /// All the files, in the order of `names`.
    pub(crate) fn update(&mut self, names: &[FileName], changed: Vec<File>) -> Vec<File> {
        self.0.extend(changed.into_iter().map(|file| (file.name.clone(), file)));
        let files: Vec<_> = names.iter().filter_map(|name| self.0.remove(name)).collect();
        self.0 = files.iter().map(|file| (file.name.clone(), file.clone())).collect();
        files
    }
}
