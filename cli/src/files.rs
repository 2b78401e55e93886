//! Finds and reads the files that a command names.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use ignore::WalkBuilder;

pub(crate) const STDIN: &str = "-";
const EXTENSIONS: [&str; 3] = ["yaml", "yml", "json"];

/// Replaces each folder with the manifests under it that git does not ignore.
pub(crate) fn expand(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        for entry in WalkBuilder::new(path).sort_by_file_path(Path::cmp).build() {
            let found = entry.with_context(|| format!("cannot list {}", path.display()))?.into_path();
            if found.is_file()
                && found.extension().is_some_and(|extension| EXTENSIONS.iter().any(|known| extension == *known))
            {
                files.push(found);
            }
        }
    }
    let mut seen = std::collections::HashSet::new();
    files.retain(|file| seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone())));
    Ok(files)
}

pub(crate) fn read(path: &Path) -> Result<String> {
    let bytes = if path == Path::new(STDIN) {
        let mut bytes = Vec::new();
        std::io::stdin().read_to_end(&mut bytes).map(|_| bytes)
    } else {
        std::fs::read(path)
    };
    let bytes = bytes.with_context(|| format!("cannot read {}", path.display()))?;
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(&bytes);
    let line = || text.split(char::REPLACEMENT_CHARACTER).next().map_or(1, |before| before.split('\n').count());
    ensure!(!malformed, "{}:{}: this is not {} text; save the file as UTF-8", path.display(), line(), encoding.name());
    Ok(text.into_owned())
}
