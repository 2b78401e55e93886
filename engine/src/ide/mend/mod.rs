//! A tree for text that does not parse. Its spans are those of the text as it stands.

mod closers;
mod word;

use std::ops::Range;

pub(super) use word::with_caret;

use crate::source::{Span, Yaml, read_embedded};

/// Stands where the user is about to type. It is a letter, so it makes a word or joins one in every language here.
pub(super) const CARET: char = 'ꙮ';

/// How often one document may be parsed, and how much text that may come to.
const MOST_ATTEMPTS: usize = 60;
const MOST_BYTES: usize = 4 << 20;

/// The parser notices a mistake up to this many lines late.
const SUSPECT_LINES: usize = 4;

pub(super) struct Mended {
    pub root: Option<Yaml>,
    /// What had to be left out.
    pub lost: Vec<Span>,
}

/// Reads `text`, with a [`CARET`] at `caret`. `place` says where a range of it lies in its file.
pub(super) fn mend(text: &str, caret: Option<usize>, place: &dyn Fn(Range<usize>) -> Span) -> Mended {
    let typed = Padded::new(text, caret.map(|at| (at, CARET.to_string())));
    let back = |range| place(typed.unpad(range));
    if let Ok(root) = parse(&typed.text) {
        return Mended { root: Some(root.moved(&|span| back(span.range()))), lost: Vec::new() };
    }
    let closed = Padded::new(&typed.text, closers::missing(&typed.text));
    let back = |range| back(closed.unpad(range));
    match without_offending_lines(closed.text.clone()) {
        Some((root, lost)) => {
            Mended { root: Some(root.moved(&|span| back(span.range()))), lost: lost.into_iter().map(back).collect() }
        }
        None => Mended { root: None, lost: vec![place(0..text.len())] },
    }
}

/// A text with insertions.
struct Padded {
    text: String,
    insertions: Vec<Range<usize>>,
}

impl Padded {
    fn new(original: &str, insertions: impl IntoIterator<Item = (usize, String)>) -> Self {
        let (mut padded, mut copied) = (Self { text: String::new(), insertions: Vec::new() }, 0);
        for (at, inserted) in insertions {
            let Some(kept) = original.get(copied..at) else { continue };
            padded.text.extend([kept, &inserted]);
            padded.insertions.push(padded.text.len() - inserted.len()..padded.text.len());
            copied = at;
        }
        padded.text.push_str(&original[copied..]);
        padded
    }

    fn unpad(&self, range: Range<usize>) -> Range<usize> {
        let unpad = |offset: usize| {
            let before = self.insertions.iter().take_while(|inserted| inserted.start < offset);
            offset - before.map(|inserted| inserted.end.min(offset) - inserted.start).sum::<usize>()
        };
        unpad(range.start)..unpad(range.end)
    }
}

/// Fails with the offset at which the parser gave up.
fn parse(text: &str) -> Result<Yaml, usize> {
    let document = read_embedded(text);
    document.root.ok_or_else(|| document.faults.last().map_or(0, |fault| fault.span.start()))
}

/// Blanks out whatever takes the parser furthest, until it gets through.
fn without_offending_lines(mut text: String) -> Option<(Yaml, Vec<Range<usize>>)> {
    let mut attempts = 0..MOST_ATTEMPTS.min(MOST_BYTES / text.len().max(1));
    let (mut parsed, mut lost) = (parse(&text), Vec::new());
    loop {
        let stop = match parsed {
            Ok(root) => return Some((root, lost)),
            Err(stop) => stop,
        };
        let mut best = None;
        for suspect in suspects(&text, stop) {
            attempts.next()?;
            let attempt = parse(&blanked(&text, suspect.clone()));
            if attempt.as_ref().err().is_none_or(|later| best.is_none() || parsed.as_ref().is_err_and(|at| later > at))
            {
                (best, parsed) = (Some(suspect), attempt);
            }
            if parsed.is_ok() {
                break;
            }
        }
        text = blanked(&text, best.clone()?);
        lost.extend(best);
    }
}

/// Of each line around `stop`, the likeliest first: its value, its entry, and the whole with its dashes.
fn suspects(text: &str, stop: usize) -> Vec<Range<usize>> {
    let lines = closers::lines(text);
    let (earlier, later) = lines.split_at(lines.partition_point(|line| line.start <= stop));
    let mut earlier = earlier.iter().rev().take(SUSPECT_LINES);
    let lines = earlier.next().into_iter().chain(later.first()).chain(earlier);
    let mut suspects = Vec::new();
    for line in lines {
        let whole = line.text.trim_start();
        let entry = whole.trim_start_matches("- ");
        let parts = closers::after_key(entry).into_iter().chain([entry, whole]);
        let parts = parts.filter(|part| !part.is_empty() && !part.contains(CARET));
        suspects.extend(parts.map(|part| line.end() - part.len()..line.end()));
    }
    suspects.dedup();
    suspects
}

fn blanked(text: &str, range: Range<usize>) -> String {
    [&text[..range.start], &" ".repeat(range.len()), &text[range.end..]].concat()
}
