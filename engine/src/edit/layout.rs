//! How the text is laid out around a place.

use crate::source::{Sources, Span};

/// The lines of `span`, each with its line end.
pub(crate) fn lines(span: Span, sources: &Sources) -> impl Iterator<Item = (Span, &str)> {
    let mut end = 0;
    sources.text(span).split_inclusive('\n').map(move |line| {
        end += line.len();
        (span.part(end - line.len()..end), line)
    })
}

/// The lines of `span` that are not blank, without the white space around them.
pub(crate) fn trimmed_lines(span: Span, sources: &Sources) -> impl Iterator<Item = (Span, &str)> {
    lines(span, sources).filter_map(|(span, line)| {
        let start = line.len() - line.trim_start().len();
        let text = line.trim();
        (!text.is_empty()).then(|| (span.part(start..start + text.len()), text))
    })
}

/// As many spaces as there are bytes before `span` on its line.
pub(crate) fn indentation(span: Span, sources: &Sources) -> String {
    " ".repeat(span.start() - sources.file(span.file).line_at(span.start()).start())
}

/// How the line on which `span` starts is ended.
pub(crate) fn line_end(span: Span, sources: &Sources) -> &'static str {
    if sources.text(sources.file(span.file).line_at(span.start())).ends_with("\r\n") { "\r\n" } else { "\n" }
}
