//! From bytes to text.

use std::path::Path;

use anyhow::{Context, Result};

/// Bytes that are neither UTF-8, nor UTF-16 after a byte order mark.
#[derive(Debug, thiserror::Error)]
#[error("{name}:{line}: this is not {encoding} text; save the file as UTF-8")]
pub struct NotText {
    name: String,
    line: usize,
    encoding: &'static str,
    /// The text, with U+FFFD for what is malformed.
    pub lossy: String,
}

pub fn read(path: &Path) -> Result<String> {
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(decode(&path.display().to_string(), &bytes)?)
}

/// The text of the file that is called `name`, without its byte order mark.
pub fn decode(name: &str, bytes: &[u8]) -> Result<String, NotText> {
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if !is_malformed {
        return Ok(text.into_owned());
    }
    let line = text.split(char::REPLACEMENT_CHARACTER).next().map_or(1, |before| before.split('\n').count());
    Err(NotText { name: name.to_owned(), line, encoding: encoding.name(), lossy: text.into_owned() })
}
