//! Reads and writes one file. For the editor, it never leaves the folder.

use std::fs::{self, Metadata};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use foresail_engine::FILE_BYTES;
use foresail_protocol::{OnDisk, Save, Saved};
use tempfile::NamedTempFile;

use crate::line_ends::with_line_ends_of;
use crate::name::resolve;
use crate::text::{decode, encode_like};

/// What the disk holds under `name`. `root` is the real path of the folder.
pub fn on_disk(root: &Path, name: &str) -> OnDisk {
    match locate(root, name).and_then(|path| Existing::read(&path)) {
        Ok(existing) => state(name, existing.as_ref()),
        Err(error) => OnDisk::Unreadable(format!("{error:#}")),
    }
}

/// Replaces the file in one step, unless it has changed since the page saw it. The caller decides whether a file of
/// this name may be written at all.
pub fn save(root: &Path, Save { name, base, text }: &Save) -> Result<Saved> {
    let path = locate(root, name)?;
    let existing = Existing::read(&path)?;
    let found = state(name, existing.as_ref());
    if found != base.clone().map_or(OnDisk::Missing, OnDisk::Text) {
        return Ok(Saved::Conflict(found));
    }

    let text = with_line_ends_of(base.as_deref().unwrap_or_default(), text.trim_start_matches('\u{FEFF}'));
    let draft = draft(&path, &text, existing.as_ref()).with_context(|| format!("cannot write {name}"))?;
    // Writing and syncing took time, in which another program may have come first.
    let latest = Existing::read(&path)?;
    if latest.as_ref().map(|file| &file.bytes) != existing.as_ref().map(|file| &file.bytes) {
        return Ok(Saved::Conflict(state(name, latest.as_ref())));
    }
    let persisted = if existing.is_some() { draft.persist(&path) } else { draft.persist_noclobber(&path) };
    match persisted {
        Ok(_) => Ok(Saved::Done(text)),
        Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => Ok(Saved::Conflict(on_disk(root, name))),
        Err(failure) => Err(failure.error).with_context(|| format!("cannot write {name}")),
    }
}

/// Replaces the text of any file in one step, if it still is `original`. A link to it stays a link.
pub fn rewrite(path: &Path, original: &str, text: &str) -> Result<()> {
    let path = path.canonicalize()?;
    let existing = Existing::read(&path)?.filter(|file| encode_like(&file.bytes, original) == file.bytes);
    ensure!(existing.is_some(), "it has changed since it was read");
    draft(&path, text, existing.as_ref())?.persist(&path)?;
    Ok(())
}

/// The real path of a file that need not exist.
fn locate(root: &Path, name: &str) -> Result<PathBuf> {
    let is_plain = |part: &str| !["", ".", ".."].contains(&part) && !part.contains(['\\', '\0']);
    let has_drive = cfg!(windows) && name.contains(':');
    ensure!(name.split('/').all(is_plain) && !has_drive, "{name} is not a path inside the folder");

    let existing = Path::new(name).ancestors().find(|part| root.join(part).symlink_metadata().is_ok());
    let existing = existing.with_context(|| format!("cannot find {}", root.display()))?;
    let mut path = resolve(root, &existing.to_string_lossy())?;
    path.extend(Path::new(name).strip_prefix(existing)?);
    ensure!(!path.strip_prefix(root)?.iter().any(|part| part.eq_ignore_ascii_case(".git")), "{name} is git's own");
    Ok(path)
}

struct Existing {
    bytes: Vec<u8>,
    metadata: Metadata,
}

impl Existing {
    fn read(path: &Path) -> Result<Option<Self>> {
        let failure = || format!("cannot read {}", path.display());
        let metadata = match path.metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            found => found.with_context(failure)?,
        };
        ensure!(metadata.is_file(), "{} is not a file", path.display());
        ensure!(metadata.len() <= FILE_BYTES as u64, "{} is larger than {} MiB", path.display(), FILE_BYTES >> 20);
        Ok(Some(Self { bytes: fs::read(path).with_context(failure)?, metadata }))
    }
}

fn state(name: &str, existing: Option<&Existing>) -> OnDisk {
    let Some(file) = existing else { return OnDisk::Missing };
    decode(name, &file.bytes).map_or_else(|error| OnDisk::Unreadable(error.to_string()), OnDisk::Text)
}

/// A hidden file beside `path` that is ready to take its place.
fn draft(path: &Path, text: &str, existing: Option<&Existing>) -> Result<NamedTempFile> {
    ensure!(!existing.is_some_and(|file| file.metadata.permissions().readonly()), "it is read-only");
    let folder = path.parent().context("it is in no folder")?;
    fs::create_dir_all(folder)?;
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    if existing.is_none() {
        // The umask then applies, as to any new file.
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    }
    let mut draft = builder.prefix(".foresail-").tempfile_in(folder)?;
    draft.write_all(&encode_like(existing.map_or(&[], |file| &file.bytes), text))?;
    if let Some(Existing { metadata, .. }) = existing {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only the superuser may give a file away, and for anyone else the save matters more.
            _ = fchown(draft.as_file(), Some(metadata.uid()), Some(metadata.gid()));
        }
        draft.as_file().set_permissions(metadata.permissions())?;
    }
    draft.as_file().sync_all()?;
    Ok(draft)
}
