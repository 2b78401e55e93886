//! Phrases that the rules of several families share.

use std::fmt::Display;

use itertools::Itertools;

use crate::diagnostic::Diagnostic;
use crate::edit::respell;
use crate::model::Shape;
use crate::source::Sources;
use crate::words::series;

const LONGEST_QUOTE: usize = 120;
const LONGEST_LIST: usize = 12;

/// Text in backticks, on one line.
pub(super) fn code(text: impl Display) -> String {
    let text = text.to_string();
    let text = text[..text.ceil_char_boundary(4 * LONGEST_QUOTE + 1)].replace('\n', "\\n");
    match text.char_indices().nth(LONGEST_QUOTE) {
        _ if text.is_empty() => "`\"\"`".to_owned(),
        Some((end, _)) => format!("`{}…`", &text[..end]),
        None => format!("`{text}`"),
    }
}

/// Such as "`a`, `b` or `c`".
pub(super) fn listed(items: impl IntoIterator<Item: Display>, conjunction: &str) -> String {
    let mut items = items.into_iter();
    let mut shown = items.by_ref().take(LONGEST_LIST).map(code).collect_vec();
    shown.extend(Some(items.count()).filter(|&rest| rest > 0).map(|rest| format!("{rest} more")));
    series(&shown, conjunction)
}

pub(super) fn described(shape: Shape) -> &'static str {
    match shape {
        Shape::String | Shape::AnyString | Shape::Any => "a string",
        Shape::Bool => "`true` or `false`",
        Shape::Int => "a whole number",
        Shape::Number => "a number",
        Shape::IntOrString => "a whole number or a string",
        Shape::Quantity => "a quantity such as `500m` or `2Gi`",
        Shape::Time => "a time such as `2027-01-15T12:00:00Z`",
        Shape::Plugin => "a map with one key, the plugin's name",
        Shape::List(_) => "a list",
        Shape::Map(_) | Shape::Struct(_) => "a map",
    }
}

/// A sentence that offers the nearest name, or else `cure`.
pub(super) fn nearest_or(nearest: Option<&str>, cure: &str) -> String {
    nearest.map_or_else(|| cure.to_owned(), |nearest| format!("Did you mean {}?", code(nearest)))
}

/// The same to follow another sentence, or nothing.
pub(super) fn hint(nearest: Option<&str>) -> String {
    nearest.map(|_| format!(" {}", nearest_or(nearest, ""))).unwrap_or_default()
}

/// Offers `meant` in place of the name that is `written` where the diagnostic points.
pub(super) fn suggest_name(diagnostic: &mut Diagnostic, written: &str, meant: Option<&str>, sources: &Sources) {
    if let Some(meant) = meant {
        diagnostic.suggest(format!("Change to {}", code(meant)), respell(diagnostic.span, written, meant, sources));
    }
}
