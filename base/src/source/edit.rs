use super::Span;
use crate::sort;

/// A change to a range of the text. The text is never printed afresh.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Edit {
    pub fn replace(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }
}

/// Applies edits of one file, leaving out any that overlaps an earlier one.
pub fn apply_edits<'a>(text: &str, edits: impl IntoIterator<Item = &'a Edit>) -> String {
    let mut edits: Vec<_> = edits.into_iter().collect();
    sort::by_key(&mut edits, |edit| edit.span);
    let mut result = String::with_capacity(text.len());
    let mut copied = 0;
    for edit in edits {
        if let Some(kept) = text.get(copied..edit.span.start()) {
            result.push_str(kept);
            result.push_str(&edit.text);
            copied = edit.span.end();
        }
    }
    result + text.get(copied..).unwrap_or_default()
}
