//! The files of the old side, each named as it is on the new side.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use foresail_folder::{Checkout, Profile, Project, Role, is_manifest_name, name_in};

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
    if let Some(root) = own_root.filter(|root| profile.root.as_ref().is_some_and(|other| other != root)) {
        let own = Project::open(&root)?.profile(Some(profile.name.as_str()).filter(|name| !name.is_empty()));
        moved
            .context
            .extend(own.into_iter().flat_map(|own| own.context).filter(|name| profile.role(name) == Role::Context));
        moved.context.retain(|name| root.join(name).exists());
        moved.root = Some(root);
    }
    Ok(moved)
}

/// What `revision` has of `new_files`, and then what has been deleted from `paths` and from the context since.
pub(super) fn from_git(revision: &str, paths: &[PathBuf], new_files: &[File], profile: &Profile) -> Result<Vec<File>> {
    let first = paths.first().and_then(|path| files::real_folder(path)).context("name at least one file or folder")?;
    let top = Checkout::of(first.ancestors().find(|above| above.is_dir()).unwrap_or(&first))?.top;
    let commit = Checkout::of(&top)?.commit(revision)?;
    let in_git = |path: &Path| name_in(&top, &path.canonicalize().ok().or_else(|| files::real_folder(path))?);
    let outside = |path: &Path| format!("{} is outside the checkout {}", path.display(), top.display());
    let named = paths.iter().map(|path| Ok((path, in_git(path).with_context(|| outside(path))?)));
    let named = named.collect::<Result<Vec<_>>>()?;

    let mut sources: Vec<_> = new_files.iter().map(|file| in_git(Path::new(&file.name))).collect();
    let present: HashSet<_> = sources.iter().flatten().cloned().collect();
    let deleted_as = |name: &str| deleted(&top, name, &named, profile).filter(|_| !present.contains(name));
    let mut committed = commit.files(&|name| present.contains(name) || deleted_as(name).is_some())?;
    for (path, name) in named.iter().filter(|(path, _)| !path.exists()) {
        let was_there = committed.keys().any(|known| Path::new(known).starts_with(name));
        ensure!(was_there, "{} is neither on disk nor in `{revision}`", path.display());
    }

    // In a folder, a renamed file is one deleted and one added. A named one must be followed.
    let is_lost = |file: &File, source: &String| file.origin == Origin::Named && !committed.contains_key(source);
    let lost =
        new_files.iter().zip(&mut sources).filter_map(|(file, source)| source.as_mut().filter(|it| is_lost(file, it)));
    let lost: Vec<_> = lost.collect();
    if !lost.is_empty() {
        let (mut renames, mut earlier) = (commit.renames()?, HashSet::new());
        for source in lost {
            *source = renames.remove(source).unwrap_or_default();
            earlier.insert(source.clone());
        }
        committed.extend(commit.files(&|name| earlier.contains(name))?);
    }
    decoded(committed, new_files.iter().zip(sources), &deleted_as).with_context(|| format!("cannot use `{revision}`"))
}

fn decoded<'a>(
    mut committed: BTreeMap<String, Vec<u8>>,
    new_files: impl Iterator<Item = (&'a File, Option<String>)>,
    deleted_as: &dyn Fn(&str) -> Option<(PathBuf, Origin)>,
) -> Result<Vec<File>> {
    let mut files = Vec::new();
    for (File { name, origin, .. }, source) in new_files {
        if let Some(bytes) = source.and_then(|source| committed.remove(&source)) {
            files.extend(File::decode(name.clone(), &bytes, *origin)?);
        }
    }
    for ((path, origin), bytes) in committed.iter().filter_map(|(name, bytes)| Some((deleted_as(name)?, bytes))) {
        files.extend(File::decode(path.display().to_string(), bytes, origin)?);
    }
    Ok(files)
}

/// How the command would have met a committed file that is no longer on disk.
fn deleted(top: &Path, name: &str, named: &[(&PathBuf, String)], profile: &Profile) -> Option<(PathBuf, Origin)> {
    if let Some((path, _)) = named.iter().find(|(path, own)| own == name && !path.exists()) {
        return Some(((*path).clone(), Origin::Named));
    }
    let path = top.join(name);
    if !is_manifest_name(&path.file_name()?.to_string_lossy()) || path.exists() {
        return None;
    }
    match files::role(&path, profile) {
        Role::Skipped => None,
        Role::Context => Some((path, Origin::Context)),
        Role::Manifest => named.iter().find_map(|(folder, own)| {
            let inner = name_in(Path::new(own), Path::new(name)).filter(|inner| is_manifest_name(inner))?;
            Some((folder.join(inner), Origin::Found))
        }),
    }
}
