//! The files of the old side, each named as it is on the new side.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use foresail_folder::{Checkout, Commit, Ignored, Profile, Project, Role, is_manifest_name, name_in};

use crate::files::{self, File, Origin};

pub(super) fn from_disk(old: &Path, new: &Path, profile: &Profile) -> Result<Vec<File>> {
    let mut files = files::gather(&[old.to_owned()], &moved_to(old, new, profile)?)?;
    for file in files.iter_mut().filter(|file| file.origin != Origin::Context) {
        let name = match Path::new(&file.name).strip_prefix(old) {
            Ok(inner) if old.is_dir() && new.is_dir() => new.join(inner),
            _ if old.is_dir() || new.is_dir() => continue,
            _ => new.to_owned(),
        };
        file.name = name.display().to_string();
    }
    Ok(files)
}

/// Where the old side is another copy of the project, it has context files of its own.
fn moved_to(old: &Path, new: &Path, profile: &Profile) -> Result<Profile> {
    let is_whole = old.is_dir() && new.canonicalize().ok() == profile.root;
    let own_root = Project::root_above(old).or_else(|| old.canonicalize().ok().filter(|_| is_whole));
    let mut moved = profile.clone();
    let Some(root) = own_root.filter(|root| profile.root.as_ref().is_some_and(|other| other != root)) else {
        return Ok(moved);
    };
    let environment = Some(profile.name.as_str()).filter(|name| !name.is_empty());
    // The environment may be a new one.
    if let Ok(own) = Project::open(&root)?.profile(environment) {
        moved.context.extend(own.context.into_iter().filter(|name| profile.role(name) == Role::Context));
    }
    moved.context.retain(|name| root.join(name).exists());
    moved.root = Some(root);
    Ok(moved)
}

/// What `revision` has of `new_files`, and then what has been deleted from `paths` and from the context since.
pub(super) fn from_git(revision: &str, paths: &[PathBuf], new_files: &[File], profile: &Profile) -> Result<Vec<File>> {
    let first = paths.first().and_then(|path| files::real_folder(path)).context("name at least one file or folder")?;
    let top = Checkout::of(first.ancestors().find(|above| above.is_dir()).unwrap_or(&first))?.top;
    let commit = Checkout::of(&top)?.commit(revision)?;
    let scope = Scope::new(&top, paths, profile)?;

    let with_name = |file| Some(Present { file, name: name_in_git(&top, Path::new(&file.name))? });
    let mut present: Vec<_> = new_files.iter().filter_map(with_name).collect();
    let present_names: HashSet<_> = present.iter().map(|present| present.name.clone()).collect();
    let mut committed = commit.files(&|name| present_names.contains(name) || scope.deleted(name).is_some())?;
    for (path, name) in scope.named.iter().filter(|(path, _)| !path.exists()) {
        let was_there = committed.keys().any(|known| Path::new(known).starts_with(name));
        ensure!(was_there, "{} is neither on disk nor in `{revision}`", path.display());
    }
    follow_renames(&commit, &mut present, &mut committed)?;

    let decode = |name, bytes: &[u8], origin| {
        File::decode(name, bytes, origin).with_context(|| format!("cannot use `{revision}`"))
    };
    let mut files = Vec::new();
    for Present { file, name } in present {
        if let Some(bytes) = committed.remove(&name) {
            files.extend(decode(file.name.clone(), &bytes, file.origin)?);
        }
    }
    for (name, bytes) in committed {
        if let Some((path, origin)) = scope.deleted(&name) {
            files.extend(decode(path.display().to_string(), &bytes, origin)?);
        }
    }
    Ok(files)
}

/// A file of the new side.
struct Present<'a> {
    file: &'a File,
    /// What to ask git for.
    name: String,
}

/// In a folder, a renamed file is one deleted and one added. A named one must be followed.
fn follow_renames(commit: &Commit, present: &mut [Present], committed: &mut BTreeMap<String, Vec<u8>>) -> Result<()> {
    let is_lost = |present: &Present| present.file.origin == Origin::Named && !committed.contains_key(&present.name);
    if !present.iter().any(is_lost) {
        return Ok(());
    }
    let mut renames = commit.renames()?;
    let mut earlier_names = HashSet::new();
    for lost in present.iter_mut().filter(|present| is_lost(present)) {
        if let Some(earlier) = renames.remove(&lost.name) {
            earlier_names.insert(earlier.clone());
            lost.name = earlier;
        }
    }
    committed.extend(commit.files(&|name| earlier_names.contains(name))?);
    Ok(())
}

/// The part of a checkout that the command reads.
struct Scope<'a> {
    top: &'a Path,
    /// Each path of the command line, with its name in git.
    named: Vec<(&'a Path, String)>,
    profile: &'a Profile,
}

impl<'a> Scope<'a> {
    fn new(top: &'a Path, paths: &'a [PathBuf], profile: &'a Profile) -> Result<Self> {
        let with_name = |path: &'a PathBuf| {
            let outside = || format!("{} is outside the checkout {}", path.display(), top.display());
            Ok((path.as_path(), name_in_git(top, path).with_context(outside)?))
        };
        Ok(Self { top, named: paths.iter().map(with_name).collect::<Result<_>>()?, profile })
    }

    /// How the command would have met a committed file that is no longer on disk.
    fn deleted(&self, name: &str) -> Option<(PathBuf, Origin)> {
        if let Some(&(path, _)) = self.named.iter().find(|(path, own)| own == name && !path.exists()) {
            return Some((path.to_owned(), Origin::Named));
        }
        let path = self.top.join(name);
        if !is_manifest_name(&path.file_name()?.to_string_lossy()) || path.exists() {
            return None;
        }
        match files::role(&path, self.profile) {
            Role::Skipped => None,
            Role::Context => Some((path, Origin::Context)),
            Role::Manifest => self.named.iter().find_map(|(folder, own)| {
                let inner = name_in(Path::new(own), Path::new(name)).filter(|inner| is_manifest_name(inner))?;
                (!Ignored::in_folder(&self.top.join(own)).has(&inner)).then(|| (folder.join(inner), Origin::Found))
            }),
        }
    }
}

/// The file need not exist.
fn name_in_git(top: &Path, path: &Path) -> Option<String> {
    name_in(top, &path.canonicalize().ok().or_else(|| files::real_folder(path))?)
}
