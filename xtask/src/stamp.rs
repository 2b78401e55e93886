//! Tells whether anything that the app is built from has changed. Trunk alone would optimise it again each time.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use anyhow::Result;
use walkdir::{DirEntry, WalkDir};

/// All else counts as a source, so that a new folder cannot be forgotten.
const NOT_SOURCES: [&str; 7] = [".git", "dist", "docs", "fuzz", "node_modules", "target", "tests"];

/// A hash of the name, size and time of each source in `checkout`.
pub(crate) fn of_sources(checkout: &Path) -> Result<u64> {
    let is_source = |entry: &DirEntry| entry.depth() != 1 || NOT_SOURCES.iter().all(|name| entry.file_name() != *name);
    let mut hasher = DefaultHasher::new();
    for entry in WalkDir::new(checkout).sort_by_file_name().into_iter().filter_entry(is_source) {
        let entry = entry?;
        let metadata = entry.metadata()?;
        if !metadata.is_dir() {
            (entry.path(), metadata.len(), metadata.modified()?).hash(&mut hasher);
        }
    }
    Ok(hasher.finish())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn only_a_source_changes_the_stamp() {
        let checkout = tempfile::tempdir().unwrap();
        let after_writing = |name: &str, text: &str| {
            let path = checkout.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
            of_sources(checkout.path()).unwrap()
        };
        let first = after_writing("app/main.rs", "one");
        assert_eq!(after_writing("tests/draft.spec.ts", "one"), first);
        let edited = after_writing("app/main.rs", "other");
        assert_ne!(edited, first);
        assert_ne!(after_writing("app/docs/help.txt", "one"), edited);
    }
}
