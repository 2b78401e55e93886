//! Which files of a folder may hold manifests.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ignore::{DirEntry, IncrementalIgnore, WalkBuilder};

use crate::name::{is_manifest_name, name_in, resolve};

/// The sorted names of the YAML and JSON files under `folder` that are neither hidden nor ignored by git.
/// A link counts only if it leads to a file inside the folder that is not listed already.
pub fn list(folder: &Path) -> Result<Vec<String>> {
    let failure = || format!("cannot list {}", folder.display());
    let root = folder.canonicalize().with_context(failure)?;
    let (mut files, mut links) = (Vec::new(), Vec::new());
    for entry in walk(&root).build() {
        let entry = entry.with_context(failure)?;
        let Some(name) = name_in(&root, entry.path()).filter(|name| is_manifest_name(name)) else { continue };
        match entry.file_type() {
            Some(kind) if kind.is_file() => files.push(name),
            Some(kind) if kind.is_symlink() => links.push(name),
            _ => {}
        }
    }
    let mut targets: HashSet<_> = files.iter().map(|name| root.join(name)).collect();
    links.sort();
    links.retain(|name| resolve(&root, name).is_ok_and(|target| target.is_file() && targets.insert(target)));
    files.append(&mut links);
    files.sort();
    Ok(files)
}

/// The folders in which [`list`] looks, `root` among them. `root` is a real path.
pub fn folders(root: &Path) -> Vec<PathBuf> {
    let is_folder = |entry: &DirEntry| entry.file_type().is_some_and(|kind| kind.is_dir());
    walk(root).build().flatten().filter(is_folder).map(DirEntry::into_path).collect()
}

/// What [`list`] passes over as hidden or ignored, whether or not it exists.
pub struct Ignored(Vec<IncrementalIgnore>);

impl Ignored {
    /// `root` is a real path.
    pub fn in_folder(root: &Path) -> Self {
        Self(walk(root).build_matchers())
    }

    pub fn has(&mut self, name: &str) -> bool {
        self.0.iter_mut().any(|matcher| matcher.matched(name, false).is_ignore())
    }
}

fn walk(root: &Path) -> WalkBuilder {
    // Outside a checkout nothing says how far up a `.gitignore` belongs to this folder.
    let is_in_git = root.ancestors().any(|above| above.join(".git").exists());
    let mut walk = WalkBuilder::new(root);
    walk.require_git(is_in_git).parents(is_in_git);
    walk
}
