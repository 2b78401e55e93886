//! Go's `strings` package and its encodings, shared by expr's functions and Sprig's.

use data_encoding::Encoding;

use super::{Fallible, Fault, Value, size};
use crate::go::{bytes, number, unicode};
use crate::lang::expr::value::{MAX_TEXT, limit};

pub(super) fn upper(arguments: &[Value]) -> Fallible<Value> {
    Ok(arguments[0].text()?.chars().map(unicode::upper).collect::<String>().into())
}

pub(super) fn lower(arguments: &[Value]) -> Fallible<Value> {
    Ok(arguments[0].text()?.chars().map(unicode::lower).collect::<String>().into())
}

pub(super) fn trim(text: &str, any_of: &str) -> Value {
    text.trim_matches(|c| any_of.contains(c)).into()
}

pub(super) fn trim_prefix(text: &str, prefix: &str) -> Value {
    text.strip_prefix(prefix).unwrap_or(text).into()
}

pub(super) fn trim_suffix(text: &str, suffix: &str) -> Value {
    text.strip_suffix(suffix).unwrap_or(text).into()
}

/// A count in which a negative number means "all".
pub(super) fn at_most(count: i64) -> usize {
    usize::try_from(count).unwrap_or(usize::MAX)
}

/// At most `count` parts. An empty separator splits into characters.
pub(super) fn split<'a>(text: &'a str, separator: &str, count: i64) -> Vec<&'a str> {
    if !separator.is_empty() {
        return text.splitn(at_most(count), separator).collect();
    }
    let starts: Vec<_> = text.char_indices().map(|(start, _)| start).take(at_most(count)).collect();
    let ends = starts.iter().skip(1).copied().chain([text.len()]);
    starts.iter().zip(ends).map(|(&start, end)| &text[start..end]).collect()
}

pub(super) fn replace(text: &str, old: &str, new: &str, count: i64) -> Fallible<String> {
    limit(text.matches(old).take(at_most(count)).count().saturating_mul(new.len()), MAX_TEXT)?;
    Ok(text.replacen(old, new, at_most(count)))
}

pub(super) fn repeat(text: &str, count: i64) -> Fallible<String> {
    limit(text.len().saturating_mul(size(count)?), MAX_TEXT)?;
    Ok(text.repeat(size(count)?))
}

pub(super) fn join(parts: &[String], separator: &str) -> Fallible<Value> {
    limit(parts.len().saturating_mul(separator.len()), MAX_TEXT)?;
    Ok(parts.join(separator).into())
}

/// The length in bytes.
pub(super) fn length(text: &str) -> i64 {
    number::count(bytes::encode(text).len())
}

/// As `text[from..to]` in Go: by bytes, even through a character.
pub(super) fn cut(text: &str, from: i64, to: i64) -> Fallible<String> {
    let part = bytes::encode(text).get(size(from)?..size(to)?).map(bytes::decode);
    part.ok_or_else(|| Fault::Runtime(format!("the string has no bytes from {from} to {to}")))
}

pub(super) fn encode(encoding: &Encoding, text: &Value) -> Fallible<Value> {
    Ok(encoding.encode(&bytes::encode(text.text()?)).into())
}

/// The error is the offset that Go blames.
pub(super) fn decode_base64(text: &str) -> Result<String, usize> {
    let mut marks = text.bytes().enumerate().filter(|(_, byte)| !b"\r\n".contains(byte)).peekable();
    let is_digit = |&(_, byte): &(usize, u8)| byte.is_ascii_alphanumeric() || b"+/".contains(&byte);
    let left_over = std::iter::from_fn(|| marks.next_if(is_digit)).count() % 4;
    match (marks.next(), left_over) {
        (None, 0) | (Some((_, b'=')), 3) => {}
        (None, _) => return Err(text.len() - left_over),
        (Some((_, b'=')), 2) => match marks.next() {
            Some((_, b'=')) => {}
            other => return Err(other.map_or(text.len(), |(offset, _)| offset - 1)),
        },
        (Some((offset, _)), _) => return Err(offset),
    }
    marks.next().map_or_else(|| decode_digits(&data_encoding::BASE64_NOPAD, text), |(offset, _)| Err(offset))
}

/// The error is the offset that Go blames, counted without line breaks.
pub(super) fn decode_base32(text: &str) -> Result<String, usize> {
    let text = text.replace(['\r', '\n'], "");
    let rest = text.trim_start_matches(|c| matches!(c, 'A'..='Z' | '2'..='7'));
    let digits = text.len() - rest.len();
    let (left_over, padding) = (digits % 8, rest.bytes().take_while(|&byte| byte == b'=').count());
    match left_over {
        0 if rest.is_empty() => {}
        _ if rest.is_empty() => return Err(digits - left_over),
        _ if padding == 0 || left_over < 2 || rest.len() > 8 => return Err(digits),
        _ if left_over + rest.len() < 8 => return Err(text.len()),
        _ if left_over + padding < 8 => return Err(digits + padding - 1),
        3 | 6 => return Err(digits),
        _ => {}
    }
    decode_digits(&data_encoding::BASE32_NOPAD, &text[..digits])
}

/// Go does not mind stray bits in the last digit.
fn decode_digits(encoding: &Encoding, text: &str) -> Result<String, usize> {
    let mut lenient = encoding.specification();
    lenient.check_trailing_bits = false;
    lenient.ignore.push_str("=\r\n");
    let decoded = lenient.encoding().ok().and_then(|encoding| encoding.decode(text.as_bytes()).ok());
    decoded.map(|decoded| bytes::decode(&decoded)).ok_or(0)
}
