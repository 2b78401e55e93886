//! The values of literals. Each string reader also gives the text after the closing quote.

use std::str::Chars;

use crate::go::number;
use crate::lang::expr::value::Value;

const UNCLOSED: &str = "this string is never closed";

pub(super) fn number(text: &str) -> Option<Value> {
    let text = text.replace('_', "").to_ascii_lowercase();
    match text.get(..2) {
        Some("0x" | "0o" | "0b") => number::parse_prefixed_int(&text).map(Value::Int),
        _ if text.contains(['.', 'e']) => number::parse_float(&text).map(Value::Float),
        _ => text.parse().ok().map(Value::Int),
    }
}

pub(super) fn string(text: &str) -> Result<(Value, &str), String> {
    let mut string = String::new();
    let rest = unquote(text, &mut |c, _| string.push(c))?;
    Ok((string.into(), rest))
}

pub(super) fn byte_string(text: &str) -> Result<(Value, &str), String> {
    let mut bytes = Vec::new();
    let rest = unquote(text, &mut |c, is_escaped| match u8::try_from(c) {
        Ok(byte) if is_escaped => bytes.push(byte),
        _ => bytes.extend(c.to_string().bytes()),
    })?;
    Ok((Value::bytes(&bytes), rest))
}

/// `text` follows the opening backtick. A doubled backtick stands for one.
pub(super) fn raw_string(mut text: &str) -> Result<(Value, &str), String> {
    let mut string = String::new();
    loop {
        let (part, rest) = text.split_once('`').ok_or(UNCLOSED)?;
        string.push_str(part);
        let Some(rest) = rest.strip_prefix('`') else { return Ok((string.into(), rest)) };
        string.push('`');
        text = rest;
    }
}

/// Calls `push` with each character, and with whether it was written as an escape.
fn unquote<'a>(text: &'a str, push: &mut dyn FnMut(char, bool)) -> Result<&'a str, &'static str> {
    const BAD_ESCAPE: &str = "this string has an unknown escape; double the backslash, or quote with backticks";
    let mut characters = text.chars();
    let quote = characters.next().ok_or(UNCLOSED)?;
    loop {
        match characters.next().filter(|&c| c != '\n').ok_or(UNCLOSED)? {
            '\\' => push(escape(&mut characters, quote).ok_or(BAD_ESCAPE)?, true),
            '\r' => push('\n', false),
            c if c == quote => return Ok(characters.as_str()),
            c => push(c, false),
        }
    }
}

fn escape(characters: &mut Chars, quote: char) -> Option<char> {
    let text = characters.as_str();
    let letter = characters.next()?;
    let rest = characters.as_str();
    let (radix, (digits, after)) = match letter {
        '0'..='3' => (8, text.split_at_checked(3)?),
        'x' => (16, rest.split_at_checked(2)?),
        'u' if rest.starts_with('{') => (16, rest[1..].split_once('}').filter(|(digits, _)| digits.len() <= 6)?),
        'u' => (16, rest.split_at_checked(4)?),
        'U' => (16, rest.split_at_checked(8)?),
        _ if letter == quote => return Some(quote),
        _ => return "\x07\x08\x0c\n\r\t\x0b\\".chars().nth("abfnrtv\\".find(letter)?),
    };
    *characters = after.chars();
    let code = u32::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))?;
    (code <= char::MAX.into()).then(|| char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER))
}
