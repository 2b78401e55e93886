//! Counts and lists in English.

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
