//! From a string's value to its spelling, through quotes, escapes, folding and indentation.

use std::ops::Range;

use super::mend::CARET;
use crate::source::{Sources, Span, Style};

pub(super) struct Scalar {
    pub span: Span,
    pub quoting: Quoting,
    /// For each byte of the value, where in `span` its character is spelt.
    places: Vec<Range<usize>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Quoting {
    Plain,
    Single,
    Double,
    Block,
}

impl Quoting {
    /// `text` as it is spelt inside such a scalar.
    pub(super) fn escape(self, text: &str) -> String {
        match self {
            Self::Single => text.replace('\'', "''"),
            Self::Double => text.replace('\\', "\\\\").replace('"', "\\\""),
            Self::Plain | Self::Block => text.to_owned(),
        }
    }
}

impl Scalar {
    /// `None` if `value` is not what is written at `span`.
    pub(super) fn align(value: &str, span: Span, style: Style, sources: &Sources) -> Option<Self> {
        let written = sources.text(span);
        let (quoting, mut at) = match (style, written.chars().next()) {
            (Style::Quoted, Some('"')) => (Quoting::Double, 1),
            (Style::Quoted, Some('\'')) => (Quoting::Single, 1),
            (Style::Quoted, _) => return None,
            (Style::Block, _) => (Quoting::Block, 0),
            (Style::Plain | Style::Flow, _) => (Quoting::Plain, 0),
        };
        let mut places = Vec::with_capacity(value.len());
        for wanted in value.chars() {
            let length = loop {
                // Mending may have added to the value, at its end.
                let Some((found, length)) = spelt(&written[at..], quoting) else { break 0 };
                match found {
                    Some(found) if found == wanted || is_space(found) && is_space(wanted) => break length,
                    _ if wanted == CARET => break 0,
                    Some(found) if !is_space(found) => break is_space(wanted).then_some(0)?,
                    _ => at += length,
                }
            };
            places.extend(std::iter::repeat_n(at..at + length, wanted.len_utf8()));
            at += length;
        }
        Some(Self { span, quoting, places })
    }

    pub(super) fn span_of(&self, range: Range<usize>) -> Span {
        let past_the_end = self.places.last().map_or(0, |last| last.end);
        let start = self.places.get(range.start).map_or(past_the_end, |first| first.start);
        let end = self.places.get(range).and_then(<[_]>::last).map_or(start, |last| last.end);
        self.span.part(start..end)
    }

    /// The offset in the value of what is written at `offset` of the file.
    pub(super) fn offset_of(&self, offset: usize) -> usize {
        self.places.partition_point(|place| self.span.start() + place.end <= offset)
    }
}

fn is_space(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\n' | '\r')
}

/// The character that `written` starts with, and the length of its spelling. An escaped line break spells none.
fn spelt(written: &str, quoting: Quoting) -> Option<(Option<char>, usize)> {
    const ESCAPES: [(&str, &str); 2] =
        [("0abtnvfre", "\0\x07\x08\t\n\x0b\x0c\r\x1b"), ("N_LP", "\u{85}\u{a0}\u{2028}\u{2029}")];
    let mut characters = written.chars();
    Some(match (quoting, characters.next()?, characters.next()) {
        (Quoting::Single, '\'', Some('\'')) => (Some('\''), 2),
        (Quoting::Double, '\\', Some('\n' | '\r')) => (None, 2),
        (Quoting::Double, '\\', Some(letter @ ('x' | 'u' | 'U'))) => {
            let length = 2 + (2 << "xuU".find(letter)?);
            (u32::from_str_radix(written.get(2..length)?, 16).ok().and_then(char::from_u32), length)
        }
        (Quoting::Double, '\\', Some(letter)) => {
            let meant = ESCAPES.iter().find_map(|(letters, meanings)| meanings.chars().nth(letters.find(letter)?));
            (meant.or(Some(letter)), 1 + letter.len_utf8())
        }
        (_, first, _) => (Some(first), first.len_utf8()),
    })
}
