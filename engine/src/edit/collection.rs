//! Edits to a map or a list. Each is `None` where it could not keep the meaning, the layout or a comment.

use itertools::Itertools;

use super::layout::{indentation, line_end};
use super::scalar::{anywhere, in_quotes, plain_text, replace_value};
use crate::source::{Edit, Sources, Span, Style, Yaml};
use crate::value::Node;

/// Gives `key` this value, whether the map has the key with a value, without one, or not at all.
pub(super) fn set_entry(map: &Yaml, key: &str, value: &str, sources: &Sources) -> Option<Edit> {
    match map.entry(key) {
        Some(old) if old.value.is_null() && !sources.text(old.value.span).starts_with(['~', 'n', 'N']) => {
            let text = &sources.file(old.key_span.file).text;
            let after_colon = text.len() - text[old.key_span.end()..].trim_start().strip_prefix(':')?.len();
            Some(Edit::replace(Span::new(old.key_span.file, after_colon..after_colon), format!(" {value}")))
        }
        Some(old) => Some(replace_value(old.value.span, value, sources)),
        None => prepend_entry(map, &format!("{key}: {value}"), sources),
    }
}

/// Adds an entry in front of a map's first. `None` if the map is empty.
fn prepend_entry(map: &Yaml, entry: &str, sources: &Sources) -> Option<Edit> {
    // The first entry may come from a merge key, and so be written elsewhere.
    let own = map.entries().first()?.key_span;
    let first = if map.style == Style::Flow { map.span.part(1..1) } else { map.span };
    let first = if sources.text(map.span).trim_start_matches(['{', ' ']).starts_with("<<") { first } else { own };
    let separator = if map.style == Style::Flow {
        ", ".to_owned()
    } else {
        line_end(first, sources).to_owned() + &indentation(first, sources)
    };
    Some(Edit::replace(first.part(0..0), format!("{entry}{separator}")))
}

/// Removes a key and its value, if they have their lines to themselves.
pub(crate) fn remove_entry(value: &Node, sources: &Sources) -> Option<Edit> {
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

/// Makes a list of the words of a command line, as a shell would split it.
pub(crate) fn split_into_words(line: &Node, sources: &Sources) -> Option<Edit> {
    let span = line.origin.span().filter(|&span| !sources.text(span).contains('\n'))?;
    let is_whole = |word: &String| word.matches("{{").count() == word.matches("}}").count();
    // A shell would act on these itself, and the quotes in an expression are not a shell's.
    let is_simple = !line.str().contains(['#', '|', '&', ';', '<', '>', '$', '*']) && !line.str().contains("{{=");
    let words = shlex::split(line.str()).filter(|_| is_simple)?;
    let is_written_here = plain_text(line, sources).is_some() || sources.text(span).starts_with(['"', '\'']);
    (is_written_here && words.len() > 1 && words.iter().all(is_whole))
        .then(|| Edit::replace(span, format!("[{}]", words.iter().map(|word| anywhere(word)).join(", "))))
}

/// Makes a value the only item of a list.
pub(crate) fn wrap_in_list(value: &Node, sources: &Sources) -> Option<Vec<Edit>> {
    let span = value.origin.span()?;
    let written = sources.text(span);
    if let Some((_, text)) = plain_text(value, sources) {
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
