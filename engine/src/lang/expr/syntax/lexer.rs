use std::ops::Range;

use super::{Parsed, literal, mistake};
use crate::go::unicode;
use crate::lang::expr::value::Value;

const KEYWORDS: [&str; 11] =
    ["not", "in", "or", "and", "matches", "contains", "startsWith", "endsWith", "let", "if", "else"];

#[derive(Clone)]
pub(super) struct Token<'a> {
    pub(super) class: Class,
    pub(super) text: &'a str,
    pub(super) span: Range<usize>,
}

#[derive(Clone)]
pub(super) enum Class {
    Name,
    Keyword,
    Symbol,
    Number,
    Quoted(Value),
    End,
}

/// A token's class, as an editor tells them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lexeme {
    Name,
    Keyword,
    Symbol,
    Number,
    Quoted,
}

pub(super) fn tokens(source: &str) -> Parsed<Vec<Token<'_>>> {
    let mut tokens = Vec::new();
    let mut rest = source.trim_start();
    while !rest.is_empty() {
        let start = source.len() - rest.len();
        let fail = |message| mistake(message, start..source.len());
        rest = if let Some(comment) = rest.strip_prefix("//") {
            comment.trim_start_matches(|c| c != '\n')
        } else if let Some(comment) = rest.strip_prefix("/*") {
            comment.split_once("*/").ok_or_else(|| fail("this comment is never closed".to_owned()))?.1
        } else {
            let (class, after) = token(rest).map_err(fail)?;
            let span = start..source.len() - after.len();
            tokens.push(Token { class, text: &source[span.clone()], span });
            after
        }
        .trim_start();
    }
    Ok(tokens)
}

/// Reads on after a mistake. A string that is never closed ends with the word that it begins with.
pub(crate) fn lexemes(source: &str) -> Vec<(Range<usize>, Lexeme)> {
    let mut lexemes = Vec::new();
    let mut rest = source.trim_start();
    while let Some(first) = rest.chars().next() {
        let (lexeme, after) = match token(rest) {
            Ok((Class::Name, after)) if !["true", "false", "nil"].contains(&&rest[..rest.len() - after.len()]) => {
                (Lexeme::Name, after)
            }
            Ok((Class::Name | Class::Keyword, after)) => (Lexeme::Keyword, after),
            Ok((Class::Symbol | Class::End, after)) => (Lexeme::Symbol, after),
            Ok((Class::Number, after)) => (Lexeme::Number, after),
            Ok((Class::Quoted(_), after)) => (Lexeme::Quoted, after),
            Err(_) if "'\"`".contains(first) => {
                (Lexeme::Quoted, rest[1..].trim_start_matches(|c| is_in_name(c) || c == '-'))
            }
            Err(_) => (Lexeme::Symbol, &rest[first.len_utf8()..]),
        };
        lexemes.push((source.len() - rest.len()..source.len() - after.len(), lexeme));
        rest = after.trim_start();
    }
    lexemes
}

/// The class of the token that `text` starts with, and the text after it.
fn token(text: &str) -> Result<(Class, &str), String> {
    let mut characters = text.chars();
    let first = characters.next().unwrap_or_default();
    let rest = characters.as_str();
    let symbol = |second: &str| Ok((Class::Symbol, skip_one(rest, second)));
    let quoted = |(value, after)| (Class::Quoted(value), after);
    match first {
        '\'' | '"' => literal::string(text).map(quoted),
        '`' => literal::raw_string(rest).map(quoted),
        'b' | 'B' if rest.starts_with(['\'', '"']) => literal::byte_string(rest).map(quoted),
        '0'..='9' => number(text),
        '.' if rest.starts_with(|c: char| c.is_ascii_digit()) => number(text),
        '.' => symbol("."),
        '?' => symbol(".?"),
        '|' => symbol("|"),
        ':' => symbol(":"),
        '&' | '!' | '=' | '*' | '<' | '>' => symbol("&=*"),
        '(' | ')' | '[' | ']' | '{' | '}' | ',' | ';' | '%' | '+' | '-' | '^' | '/' | '#' => symbol(""),
        _ if is_in_name(first) => {
            let after = rest.trim_start_matches(is_in_name);
            let is_keyword = KEYWORDS.contains(&&text[..text.len() - after.len()]);
            Ok((if is_keyword { Class::Keyword } else { Class::Name }, after))
        }
        _ => Err(format!("`{first}` has no meaning outside quotes")),
    }
}

fn number(text: &str) -> Result<(Class, &str), String> {
    let (radix, rest) = match text.split_at_checked(2) {
        Some(("0x" | "0X", rest)) => (16, rest),
        Some(("0o" | "0O", rest)) => (8, rest),
        Some(("0b" | "0B", rest)) => (2, rest),
        _ => (10, text),
    };
    let is_digit = |c: char| c == '_' || c.is_digit(radix);
    let mut rest = rest.trim_start_matches(is_digit);
    if rest.starts_with("..") {
        return Ok((Class::Number, rest));
    }
    rest = skip_one(rest, ".").trim_start_matches(is_digit);
    if let Some(exponent) = rest.strip_prefix(['e', 'E']) {
        rest = skip_one(exponent, "+-").trim_start_matches(is_digit);
    }
    if rest.starts_with(is_in_name) {
        return Err("a number runs into a name; put text in quotes".to_owned());
    }
    Ok((Class::Number, rest))
}

fn skip_one<'a>(text: &'a str, any_of: &str) -> &'a str {
    text.strip_prefix(|c| any_of.contains(c)).unwrap_or(text)
}

fn is_in_name(c: char) -> bool {
    c == '_' || c == '$' || unicode::is_letter_or_digit(c)
}
