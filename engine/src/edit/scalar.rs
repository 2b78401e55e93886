use crate::source::{Edit, Sources, Span, Style, Yaml};
use crate::value::yaml_scalar;

pub fn replace_scalar(span: Span, text: &str, sources: &Sources) -> Edit {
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
        _ if text.contains(['"', '\\']) => format!("'{}'", text.replace('\'', "''")),
        _ => format!("\"{text}\""),
    }
}

/// Adds an entry in front of a map's first. `None` if the map is empty.
pub(super) fn prepend_entry(map: &Yaml, entry: &str, sources: &Sources) -> Option<Edit> {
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

/// As many spaces as precede `span` on its line.
pub(super) fn indentation(span: Span, sources: &Sources) -> String {
    " ".repeat(span.start() - sources.file(span.file).line_at(span.start()).start())
}

pub(super) fn line_end(span: Span, sources: &Sources) -> &'static str {
    if sources.text(sources.file(span.file).line_at(span.start())).ends_with("\r\n") { "\r\n" } else { "\n" }
}
