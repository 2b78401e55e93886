//! Edits to one scalar.

use crate::source::{Edit, Sources, Span};
use crate::value::{Node, yaml_scalar};

pub(crate) fn replace_scalar(span: Span, text: &str, sources: &Sources) -> Edit {
    replace_value(span, &anywhere(text), sources)
}

/// Writes `value` in place of the one at `span`. If that is a block of text, its `|` or `>` goes too.
pub(super) fn replace_value(span: Span, value: &str, sources: &Sources) -> Edit {
    let before = sources.file(span.file).text[..span.start()].trim_end();
    let line = before.rfind('\n').map_or(0, |end| end + 1);
    let (code, comment) = before.split_at(before[line..].find(" #").map_or(before.len(), |at| line + at));
    let header = code.trim_end().trim_end_matches(|c: char| c.is_ascii_digit() || c == '-' || c == '+');
    match header.strip_suffix(['|', '>']).filter(|lead| lead.ends_with(' ')) {
        Some(lead) => {
            let end = span.start() + sources.text(span).trim_end().len();
            Edit::replace(Span::new(span.file, lead.len()..end), [value, comment].concat())
        }
        None => Edit::replace(span, value),
    }
}

/// A string in a form that is also safe inside brackets and braces.
pub(super) fn anywhere(text: &str) -> String {
    let written = yaml_scalar(text);
    match written.as_bytes().first() {
        Some(b'"') => written,
        _ if written == text && !text.contains([' ', ',', '[', ']', '{', '}', '?', ':']) => written,
        _ => in_quotes(text),
    }
}

/// The text of a scalar that is written plainly, with no quotes, alias or type in front of it.
pub(crate) fn plain_text<'a>(node: &Node, sources: &'a Sources) -> Option<(Span, &'a str)> {
    let span = node.origin.span()?;
    let text = sources.text(span);
    let is_plain = !text.is_empty() && !text.starts_with(['"', '\'', '*', '&', '!', '|', '>', '[', '{']);
    (is_plain && !text.contains('\n') && node.members().is_empty() && node.items().is_empty()).then_some((span, text))
}

/// `text` as a quoted scalar, in the quotes that need the fewest escapes.
pub(crate) fn in_quotes(text: &str) -> String {
    if text.contains(['"', '\\']) { format!("'{}'", text.replace('\'', "''")) } else { format!("\"{text}\"") }
}

pub(crate) fn quote(span: Span, sources: &Sources) -> Edit {
    Edit::replace(span, in_quotes(sources.text(span)))
}

/// Replaces the first `old` inside `span`, and leaves any quotes around it.
pub(crate) fn respell(span: Span, old: &str, new: &str, sources: &Sources) -> Option<Edit> {
    let span = sources.narrow_to(span, old);
    (!old.is_empty() && sources.text(span) == old).then(|| Edit::replace(span, new))
}
