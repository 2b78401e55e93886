//! Go's strings are bytes, and may be cut in the middle of a character.
//!
//! Each byte that is no part of a character is kept as one of the last 128 private-use characters.
//! Go counts such a byte as one rune too, so the rest of the code can work on `str`.

use std::borrow::Cow;

const STRAY_BASE: u32 = 0x10_FF00;

/// The byte that `c` stands for, if it stands for one.
pub fn stray(c: char) -> Option<u8> {
    u8::try_from(u32::from(c).checked_sub(STRAY_BASE)?).ok().filter(|byte| !byte.is_ascii())
}

pub fn encode(text: &str) -> Cow<'_, [u8]> {
    if text.is_ascii() {
        return text.as_bytes().into();
    }
    let mut bytes = Vec::with_capacity(text.len());
    for c in text.chars() {
        match stray(c) {
            Some(byte) => bytes.push(byte),
            None => bytes.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
    bytes.into()
}

pub fn decode(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        let strays = chunk.invalid().iter().map(|&byte| STRAY_BASE + u32::from(byte));
        text.extend(strays.filter_map(char::from_u32));
    }
    text
}

/// The character that Go reads where `c` is.
pub fn rune(c: char) -> char {
    if stray(c).is_some() { char::REPLACEMENT_CHARACTER } else { c }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_a_character_survives_as_single_bytes() {
        let cut = &"a日".as_bytes()[..3];
        let text = decode(cut);
        assert_eq!(encode(&text), cut);
        assert_eq!(text.chars().map(rune).collect::<String>(), "a\u{fffd}\u{fffd}");
    }
}
