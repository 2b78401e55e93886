//! Users' text must drive neither a terminal nor a CI runner.

use std::io::{self, Write};
use std::sync::LazyLock;

use serde_json::ser::Formatter;

/// GitHub Actions obeys a line of its log that starts with `::`, or that has `##[` anywhere.
static IS_READ_BY_RUNNER: LazyLock<bool> = LazyLock::new(|| std::env::var_os("GITHUB_ACTIONS").is_some());

/// Spells out all control characters but line breaks and tabs.
pub(crate) fn printable(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        if is_control(c) && !matches!(c, '\n' | '\t') {
            out.extend(c.escape_default());
        } else {
            out.push(c);
        }
    }
    without_commands(out)
}

pub(crate) fn one_line(text: &str) -> String {
    printable(text).replace('\n', "\\n")
}

/// Where a runner reads the output, an invisible character breaks what it could take for a command.
pub(crate) fn without_commands(text: String) -> String {
    if !*IS_READ_BY_RUNNER {
        return text;
    }
    let broken = |line: &str| {
        let starts_a_command = line.trim_start().starts_with("::");
        line.replacen("::", ":\u{2060}:", starts_a_command.into()).replace("##[", "##\u{2060}[")
    };
    text.split_inclusive('\n').map(broken).collect()
}

/// Compact JSON with more escapes than JSON demands.
pub(crate) struct InertJson;

impl Formatter for InertJson {
    fn write_string_fragment<W: ?Sized + Write>(&mut self, out: &mut W, text: &str) -> io::Result<()> {
        if !text.bytes().any(|byte| byte == b'#' || byte >= 0x7F) {
            return out.write_all(text.as_bytes());
        }
        let is_escaped = |&(at, c): &(usize, char)| is_control(c) || c == '[' && text[..at].ends_with("##");
        let mut written = 0;
        for (at, c) in text.char_indices().filter(is_escaped) {
            write!(out, "{}\\u{:04x}", &text[written..at], u32::from(c))?;
            written = at + c.len_utf8();
        }
        out.write_all(&text.as_bytes()[written..])
    }
}

/// With those that end a line, or reverse its direction.
fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}
