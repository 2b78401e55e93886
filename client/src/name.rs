//! The names of objects and namespaces.

use crate::Error;

/// Whether it is spelt in Kubernetes' alphabet for names, and so cannot step out of its path segment.
pub fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphanumeric()) && text.chars().all(is_in_names)
}

pub(crate) fn is_in_names(c: char) -> bool {
    c.is_ascii_lowercase() || c.is_ascii_digit() || matches!(c, '-' | '.')
}

pub(crate) fn checked(name: &str) -> Result<&str, Error> {
    if is_name(name) { Ok(name) } else { Err(Error::BadName(name.to_owned())) }
}
