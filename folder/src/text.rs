//! From bytes to text, and back.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use foresail_engine::FILE_BYTES;

/// Even in UTF-16 this is more text than the engine reads, so it refuses a file that is cut off here.
const MOST_BYTES: usize = 2 * FILE_BYTES + (1 << 20);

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

pub(crate) fn read(path: &Path) -> Result<String> {
    let bytes = File::open(path).and_then(bytes_of).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(decode(&path.display().to_string(), &bytes)?)
}

/// All that `source` holds, unless that is far too much.
pub fn bytes_of(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MOST_BYTES as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The text of the file that is called `name`, without its byte order mark.
pub fn decode(name: &str, bytes: &[u8]) -> Result<String, NotText> {
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    // The cut may fall inside a character.
    if !is_malformed || bytes.len() == MOST_BYTES {
        return Ok(text.into_owned());
    }
    let line = text.split(char::REPLACEMENT_CHARACTER).next().map_or(1, |before| before.split('\n').count());
    Err(NotText { name: name.to_owned(), line, encoding: encoding.name(), lossy: text.into_owned() })
}

/// `text` after the byte order mark that `old` has, in the encoding that the mark names.
pub(crate) fn encode_like(old: &[u8], text: &str) -> Vec<u8> {
    let marked = Encoding::for_bom(old).map(|(encoding, _)| encoding);
    let text = if marked.is_some() { format!("\u{FEFF}{text}") } else { text.to_owned() };
    match marked {
        Some(encoding) if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        Some(encoding) if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into_bytes(),
    }
}
