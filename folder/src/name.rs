//! From paths to names, and back.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

const EXTENSIONS: [&str; 3] = ["yaml", "yml", "json"];

/// Whether [`list`](crate::list()) would take a file of this name, as far as the name alone tells.
pub fn is_manifest_name(name: &str) -> bool {
    let is_hidden = name.split('/').any(|part| part.starts_with('.'));
    !is_hidden && name.rsplit_once('.').is_some_and(|(_, extension)| EXTENSIONS.contains(&extension))
}

/// The name of `path`, if it is under `folder` as both are spelt.
pub fn name_in(folder: &Path, path: &Path) -> Option<String> {
    let parts: Option<Vec<_>> = path.strip_prefix(folder).ok()?.iter().map(|part| part.to_str()).collect();
    Some(parts?.join("/"))
}

/// The real path of something that exists, unless it lies outside `folder`.
pub fn resolve(folder: &Path, name: &str) -> Result<PathBuf> {
    let real = folder.join(name).canonicalize().with_context(|| format!("cannot find {name}"))?;
    ensure!(real.starts_with(folder.canonicalize()?), "{name} leads out of the folder");
    Ok(real)
}
