//! The workspace's files as the rows of a tree.

use std::collections::{BTreeMap, BTreeSet};

use foresail_protocol::{Analysis, FileName, Severity};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Row {
    pub(super) path: FileName,
    pub(super) depth: usize,
    pub(super) is_folder: bool,
    pub(super) errors: usize,
    pub(super) warnings: usize,
    /// The resources through which a search has found it.
    pub(super) matches: Vec<String>,
}

/// Folders come before files. A search looks into closed folders too.
pub(super) fn rows(
    names: &[FileName],
    analysis: Option<&Analysis>,
    search: &str,
    closed: &BTreeSet<FileName>,
) -> Vec<Row> {
    let search = search.trim().to_lowercase();
    let is_wanted = |text: &str| text.to_lowercase().contains(&search);
    let mut files: BTreeMap<&str, Row> =
        names.iter().map(|name| (&**name, Row { path: name.clone(), ..Row::default() })).collect();
    for marker in analysis.iter().flat_map(|analysis| &analysis.markers) {
        if let Some(file) = files.get_mut(&*marker.range.file) {
            file.errors += usize::from(marker.severity == Severity::Error);
            file.warnings += usize::from(marker.severity == Severity::Warning);
        }
    }
    for summary in analysis.iter().flat_map(|analysis| &analysis.files).filter(|_| !search.is_empty()) {
        if let Some(file) = files.get_mut(&*summary.name) {
            file.matches = summary.subjects.iter().filter(|subject| is_wanted(subject)).cloned().collect();
        }
    }

    // Keyed so that each folder sorts before the files beside it, and before what is in it.
    let mut rows: BTreeMap<String, Row> = BTreeMap::new();
    for (name, file) in files.into_iter().filter(|(name, file)| is_wanted(name) || !file.matches.is_empty()) {
        let (mut key, mut end) = (String::new(), 0);
        for (depth, part) in name.split('/').enumerate() {
            end += part.len() + usize::from(depth > 0);
            if end == name.len() {
                rows.insert(format!("{key}\u{2}{part}"), Row { depth, ..file });
                break;
            }
            key = format!("{key}\u{1}{part}");
            let folder = rows.entry(key.clone()).or_insert_with(|| Row {
                path: name[..end].into(),
                depth,
                is_folder: true,
                ..Row::default()
            });
            (folder.errors, folder.warnings) = (folder.errors + file.errors, folder.warnings + file.warnings);
            if search.is_empty() && closed.contains(&folder.path) {
                break;
            }
        }
    }
    rows.into_values().collect()
}
