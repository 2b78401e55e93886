//! Counts and lists in English, and whole words in a text.

use std::fmt::Display;

/// Such as `1 pod` or `2 pods`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// Such as `a, b and c`. Empty if there are no parts.
pub(crate) fn series(parts: &[String], conjunction: &str) -> String {
    match parts {
        [others @ .., last] if !others.is_empty() => format!("{} {conjunction} {last}", others.join(", ")),
        only => only.concat(),
    }
}

/// Whether `word` is in `text` other than as part of a longer name.
pub fn has_word(text: &str, word: &str) -> bool {
    let is_in_word = |c: char| c.is_alphanumeric() || "-_".contains(c);
    let stands_alone = |(at, _)| !text[..at].ends_with(is_in_word) && !text[at + word.len()..].starts_with(is_in_word);
    text.match_indices(word).any(stands_alone)
}
