//! Edits that several fixes share. Each is `None` where it could not keep the meaning, the layout or a comment.

use crate::source::{Edit, Sources, Span};
use crate::value::Node;

/// The text of a scalar that is written plainly, with no quotes, alias or type in front of it.
pub(super) fn plain_text<'a>(sources: &'a Sources, node: &Node) -> Option<(Span, &'a str)> {
    let span = node.origin.span()?;
    let text = sources.text(span);
    let is_plain = !text.is_empty() && !text.starts_with(['"', '\'', '*', '&', '!', '|', '>', '[', '{']);
    (is_plain && !text.contains('\n') && node.members().is_empty() && node.items().is_empty()).then_some((span, text))
}

/// `text` as a quoted scalar, in the quotes that need the fewest escapes.
pub(super) fn in_quotes(text: &str) -> String {
    if text.contains(['"', '\\']) { format!("'{}'", text.replace('\'', "''")) } else { format!("\"{text}\"") }
}

pub(super) fn quote(sources: &Sources, span: Span) -> Edit {
    Edit::replace(span, in_quotes(sources.text(span)))
}

/// Replaces the first `old` inside `span`, and leaves any quotes around it.
pub(super) fn respell(sources: &Sources, span: Span, old: &str, new: &str) -> Option<Edit> {
    let span = sources.narrow_to(span, old);
    (!old.is_empty() && sources.text(span) == old).then(|| Edit::replace(span, new))
}

/// Removes a key and its value, if they have their lines to themselves.
pub(super) fn remove_entry(sources: &Sources, value: &Node) -> Option<Edit> {
    let entry = value.origin.key()?.to(value.origin.span()?);
    let file = sources.file(entry.file);
    let lines = file.line_at(entry.start()).to(file.line_at(entry.end().saturating_sub(1)));
    let (before, after) = (file.text.get(lines.start()..entry.start())?, file.text.get(entry.end()..lines.end())?);
    if !before.trim().is_empty() || sources.text(entry).contains(['#', '&']) {
        return None;
    }
    match after.trim_start().chars().next() {
        None => Some(Edit::replace(lines, "")),
        Some('#') => Some(Edit::replace(Span::new(file.id, entry.start()..lines.end() - after.trim_start().len()), "")),
        Some(_) => None,
    }
}

/// Makes a value the only item of a list.
pub(super) fn wrap_in_list(sources: &Sources, value: &Node) -> Option<Vec<Edit>> {
    let span = value.origin.span()?;
    let written = sources.text(span);
    if let Some((_, text)) = plain_text(sources, value) {
        return Some(vec![Edit::replace(span, format!("[{}]", in_quotes(text)))]);
    }
    if written.starts_with(['"', '\'', '{', '*']) {
        return Some(vec![Edit::replace(span, format!("[{written}]"))]);
    }
    // An indented map gets a dash, and its other lines move in by as much.
    value.members().first()?.1.origin.key().filter(|key| key.start() == span.start())?;
    let later_lines = written.trim_end().match_indices('\n').map(|(end, _)| end + 1);
    let indents = later_lines.filter(|&start| !written[start..].starts_with(['\r', '\n'])).map(|start| (start, "  "));
    Some([(0, "- ")].into_iter().chain(indents).map(|(at, text)| Edit::replace(span.part(at..at), text)).collect())
}
