//! Strings in quotes, as `strconv` and `encoding/json` write them.

use std::fmt::Write;

use super::{bytes, unicode};

/// As `strconv.Quote`.
pub fn quote(text: &str) -> String {
    quote_with('"', text, unicode::is_printable)
}

pub(super) fn quote_with(mark: char, text: &str, is_plain: fn(char) -> bool) -> String {
    let mut quoted = String::from(mark);
    for c in text.chars() {
        let code = u32::from(c);
        let _ = match (c, bytes::stray(c), short_escape(c)) {
            (_, Some(byte), _) => write!(quoted, "\\x{byte:02x}"),
            (_, _, Some(letter)) => write!(quoted, "\\{letter}"),
            ('\x07', ..) => write!(quoted, "\\a"),
            ('\x0b', ..) => write!(quoted, "\\v"),
            _ if c == mark => write!(quoted, "\\{c}"),
            _ if is_plain(c) => write!(quoted, "{c}"),
            (..='\x7f', ..) => write!(quoted, "\\x{code:02x}"),
            (..='\u{ffff}', ..) => write!(quoted, "\\u{code:04x}"),
            _ => write!(quoted, "\\U{code:08x}"),
        };
    }
    quoted.push(mark);
    quoted
}

/// As `json.Marshal`, which also escapes `<`, `>` and `&`.
pub fn json_string(text: &str) -> String {
    let mut quoted = String::with_capacity(text.len() + 2);
    push_json_string(&mut quoted, text);
    quoted
}

pub(crate) fn push_json_string(out: &mut String, text: &str) {
    push_escaping(out, text, &['<', '>', '&']);
}

pub fn json_string_keeping_html(text: &str) -> String {
    let mut quoted = String::with_capacity(text.len() + 2);
    push_escaping(&mut quoted, text, &[]);
    quoted
}

fn push_escaping(out: &mut String, text: &str, unsafe_characters: &[char]) {
    // Most strings are plain to their end, and are copied in one piece.
    let is_special = |byte| !matches!(byte, b' '..=b'~') || matches!(byte, b'"' | b'\\' | b'<' | b'>' | b'&');
    let (plain, rest) = text.split_at(text.bytes().position(is_special).unwrap_or(text.len()));
    out.push('"');
    out.push_str(plain);
    for c in rest.chars() {
        let is_numbered =
            matches!(c, ..' ' | '\u{2028}' | '\u{2029}') || unsafe_characters.contains(&c) || bytes::stray(c).is_some();
        match short_escape(c) {
            Some(letter) => out.extend(['\\', letter]),
            None if c == '"' => out.extend(['\\', c]),
            None if is_numbered => _ = write!(out, "\\u{:04x}", u32::from(bytes::rune(c))),
            None => out.push(c),
        }
    }
    out.push('"');
}

fn short_escape(c: char) -> Option<char> {
    match c {
        '\\' => Some('\\'),
        '\x08' => Some('b'),
        '\x0c' => Some('f'),
        '\n' => Some('n'),
        '\r' => Some('r'),
        '\t' => Some('t'),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn go_and_json_escape_different_characters() {
        for (text, go, json) in [
            ("a\"b\\\n", r#""a\"b\\\n""#, r#""a\"b\\\n""#),
            ("<é>", r#""<é>""#, r#""\u003cé\u003e""#),
            ("\x1b\x07", r#""\x1b\a""#, r#""\u001b\u0007""#),
            ("\u{a0}\u{2028}", r#""\u00a0\u2028""#, "\"\u{a0}\\u2028\""),
            (&bytes::decode(b"\xff"), r#""\xff""#, r#""\ufffd""#),
        ] {
            assert_eq!((quote(text).as_str(), json_string(text).as_str()), (go, json));
        }
    }
}
