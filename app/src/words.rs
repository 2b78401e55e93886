//! Small things done to strings, by views and by what lies below them.

pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A file's name without its folder.
pub(crate) fn base_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// A sentence for a place that cannot set its code apart.
pub(crate) fn without_backticks(sentence: &str) -> String {
    sentence.replace('`', "")
}

/// What an optional field holds. An empty one holds nothing.
pub(crate) fn filled(text: String) -> Option<String> {
    Some(text).filter(|text| !text.is_empty())
}
