//! Finds and reads the files that a command names.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, bail};
use foresail_engine::model::is_for_argo;
use foresail_folder::{Profile, Project, Role, SETTINGS_FILE, bytes_of, decode, list, name_in};

#[derive(Clone)]
pub(crate) struct File {
    /// As diagnostics show it: a path from the working directory, if it has one.
    pub name: String,
    pub text: String,
    pub origin: Origin,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    Named,
    /// Met in a folder.
    Found,
    /// One of the environment's context files.
    Context,
}

impl File {
    /// `None` for a file met in a folder that is neither text nor meant for Argo.
    pub(crate) fn decode(name: String, bytes: &[u8], origin: Origin) -> Result<Option<Self>> {
        match decode(&name, bytes) {
            Ok(text) => Ok(Some(Self { name, text, origin })),
            Err(fault) if origin == Origin::Found && !is_for_argo(&fault.lossy) => Ok(None),
            Err(fault) => Err(fault.into()),
        }
    }
}

/// The project that `paths` are in. Standard input stands for the working directory, if there is nothing else.
pub(crate) fn project_of(paths: &[PathBuf]) -> Result<Option<Project>> {
    let mut places: Vec<_> = paths.iter().map(PathBuf::as_path).filter(|path| !is_stdin(path)).collect();
    if places.is_empty() {
        places.push(Path::new("."));
    }
    let mut roots: Vec<_> = places.into_iter().filter_map(Project::root_above).collect();
    roots.dedup();
    match &roots[..] {
        [] => Ok(None),
        [root] => Project::open(root).map(Some),
        [one, other, ..] => bail!(
            "{} and {} each have a {SETTINGS_FILE}; name the files of one at a time",
            one.display(),
            other.display()
        ),
    }
}

/// Reads each file once: those that are named, those under the named folders, and then the context files.
pub(crate) fn gather(paths: &[PathBuf], profile: &Profile) -> Result<Vec<File>> {
    let named: HashSet<_> = paths.iter().map(|path| real(path)).collect();
    let mut wanted = Vec::new();
    for path in paths {
        if path.is_dir() {
            let found = list(path)?.into_iter().map(|name| path.join(name));
            wanted.extend(found.filter(|path| role(path, profile) == Role::Manifest).map(|path| (path, Origin::Found)));
        } else {
            wanted.push((path.clone(), Origin::Named));
        }
    }
    wanted.extend(context_files(profile).map(|path| (path, Origin::Context)));

    let (mut seen, mut files) = (HashSet::new(), Vec::new());
    for (path, origin) in wanted {
        let real = real(&path);
        let origin = if named.contains(&real) { Origin::Named } else { origin };
        if seen.insert(real) {
            files.extend(File::decode(path.display().to_string(), &bytes(&path)?, origin)?);
        }
    }
    Ok(files)
}

/// What the environment makes of a file that is met in a folder. The file need not exist.
pub(crate) fn role(path: &Path, profile: &Profile) -> Role {
    let name = profile.root.as_ref().and_then(|root| name_in(root, &real_folder(path)?));
    match name {
        Some(name) => profile.role(&name),
        None if path.ends_with(SETTINGS_FILE) => Role::Skipped,
        None => Role::Manifest,
    }
}

/// Whether the environment skips a whole folder.
pub(crate) fn is_left_out(path: &Path, profile: &Profile) -> bool {
    let is_skipped = |name: &String| !name.ends_with(SETTINGS_FILE) && role(&path.join(name), profile) == Role::Skipped;
    profile.root.is_some()
        && path.is_dir()
        && list(path).is_ok_and(|names| !names.is_empty() && names.iter().all(is_skipped))
}

/// The paths of the environment's context files, from the working directory where they are under it.
fn context_files(profile: &Profile) -> impl Iterator<Item = PathBuf> {
    let here = real(Path::new("."));
    let paths = profile.root.iter().flat_map(|root| profile.context.iter().map(|name| root.join(name)));
    paths.map(move |path| path.strip_prefix(&here).unwrap_or(&path).to_owned())
}

pub(crate) fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

pub(crate) fn read(path: &Path) -> Result<String> {
    Ok(decode(&path.display().to_string(), &bytes(path)?)?)
}

fn bytes(path: &Path) -> Result<Vec<u8>> {
    let bytes = if is_stdin(path) { bytes_of(io::stdin()) } else { fs::File::open(path).and_then(bytes_of) };
    bytes.with_context(|| format!("cannot read {}", path.display()))
}

fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// `path` with the links among its folders resolved, as far as those exist.
pub(crate) fn real_folder(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    let mut folders = path.ancestors().skip(1);
    folders.find_map(|folder| Some(folder.canonicalize().ok()?.join(path.strip_prefix(folder).ok()?)))
}
