use crate::source::{Edit, Sources, Span, Style, Yaml};
use crate::value::yaml_scalar;

pub fn replace_scalar(span: Span, text: &str) -> Edit {
    Edit::replace(span, anywhere(text))
}

/// A string in a form that is also safe inside brackets and braces.
pub(super) fn anywhere(text: &str) -> String {
    let written = yaml_scalar(text);
    match written.as_bytes().first() {
        Some(b'"') => written,
        _ if written == text && !text.contains([' ', ',', '[', ']', '{', '}']) => written,
        _ if text.contains(['"', '\\']) => format!("'{}'", text.replace('\'', "''")),
        _ => format!("\"{text}\""),
    }
}

/// Adds an entry in front of a map's first. `None` if the map is empty.
pub(super) fn prepend_entry(map: &Yaml, entry: &str, sources: &Sources) -> Option<Edit> {
    let first = map.entries().first()?.key_span;
    let separator = if map.style == Style::Flow {
        ", ".to_owned()
    } else {
        line_end(first, sources).to_owned() + &indentation(first, sources)
    };
    Some(Edit::replace(first.part(0..0), format!("{entry}{separator}")))
}

/// As many spaces as precede `span` on its line.
pub(super) fn indentation(span: Span, sources: &Sources) -> String {
    " ".repeat(span.start() - sources.file(span.file).line_at(span.start()).start())
}

pub(super) fn line_end(span: Span, sources: &Sources) -> &'static str {
    if sources.text(sources.file(span.file).line_at(span.start())).ends_with("\r\n") { "\r\n" } else { "\n" }
}
