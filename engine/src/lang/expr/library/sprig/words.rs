//! Shortening and wrapping. These count bytes, and so may split or garble other than ASCII.

use crate::go::bytes;
use crate::lang::expr::error::Fallible;
use crate::lang::expr::library::strings::{self, cut, length};
use crate::lang::expr::library::{Function, function, size};
use crate::lang::expr::value::Type::{Int, Text};
use crate::lang::expr::value::Value;

pub(super) const FUNCTIONS: &[Function] = &[
    function("abbrev", &[Int, Text], Text, |a| abbreviate(a[1].text()?, 0, a[0].integer()?).map(Value::from)),
    function("abbrevboth", &[Int, Int, Text], Text, |a| {
        abbreviate(a[2].text()?, a[0].integer()?, a[1].integer()?).map(Value::from)
    }),
    function("initials", &[Text], Text, |a| {
        let text = as_latin_1(&a[0])?;
        Ok(text.split_whitespace().filter_map(|word| word.chars().next()).collect::<String>().into())
    }),
    function("nospace", &[Text], Text, |a| match as_latin_1(&a[0])? {
        text if text.contains(char::is_whitespace) => Ok(text.replace(char::is_whitespace, "").into()),
        _ => Ok(a[0].clone()),
    }),
    function("wrap", &[Int, Text], Text, |a| strings::join(&wrap(&a[1], &a[0], LongWords::Keep)?, "\n")),
    function("wrapWith", &[Int, Text, Text], Text, |a| {
        let line_break = Some(a[1].text()?).filter(|text| !text.is_empty()).unwrap_or("\n");
        strings::join(&wrap(&a[2], &a[0], LongWords::Break)?, line_break)
    }),
];

fn as_latin_1(text: &Value) -> Fallible<String> {
    Ok(bytes::encode(text.text()?).iter().copied().map(char::from).collect())
}

/// At most `width` bytes that show the one at `offset`, with dots for what is left out.
fn abbreviate(text: &str, offset: i64, width: i64) -> Fallible<String> {
    let length = length(text);
    if width < 4 || (offset > 0 && width < 7) || length <= width {
        return Ok(text.to_owned());
    }
    let room = width - 3;
    Ok(match offset.min(length - room) {
        ..=4 => cut(text, 0, room)? + "...",
        offset => format!("...{}", abbreviate(&cut(text, offset, length)?, 0, room)?),
    })
}

#[derive(Clone, Copy)]
enum LongWords {
    Keep,
    Break,
}

fn wrap(text: &Value, width: &Value, long_words: LongWords) -> Fallible<Vec<String>> {
    let (text, width) = (bytes::encode(text.text()?), size(width.integer()?.max(1))?);
    let is_space = |byte: &u8| *byte == b' ';
    let mut rest = &*text;
    let mut lines = Vec::new();
    while rest.len() > width {
        let (end, next) = match (rest[..=width].iter().rposition(is_space), long_words) {
            _ if is_space(&rest[0]) => {
                rest = &rest[1..];
                continue;
            }
            (Some(space), _) => (space, space + 1),
            (None, LongWords::Break) => (width, width),
            (None, LongWords::Keep) => match rest.iter().position(is_space) {
                Some(space) => (space, space + 1),
                None => break,
            },
        };
        lines.push(bytes::decode(&rest[..end]));
        rest = &rest[next..];
    }
    lines.push(bytes::decode(rest));
    Ok(lines)
}
