//! Comments that silence rules: `# foresail: ignore[code, ...]` for a line, and `ignore-file[...]` for a file.

use crate::diagnostic::Diagnostic;
use crate::source::{SourceFile, Span};

const MARKER: &str = "foresail:";

pub(super) struct Silences<'a>(pub Vec<Silence<'a>>);

pub(super) struct Silence<'a> {
    pub code: &'a str,
    /// Where the code is written.
    pub span: Span,
    reach: Span,
}

impl<'a> Silences<'a> {
    pub(super) fn of(files: impl Iterator<Item = &'a SourceFile>) -> Self {
        let comments = files.flat_map(|file| file.text.match_indices('#').map(move |(at, _)| (file, at)));
        Self(comments.filter_map(|(file, at)| read(file, at)).flatten().collect())
    }

    pub(super) fn cover(&self, diagnostic: &Diagnostic) -> bool {
        let Diagnostic { code, span, .. } = *diagnostic;
        let reaches = |reach: Span| reach.file == span.file && reach.range().contains(&span.start());
        self.0.iter().any(|silence| silence.code == code && reaches(silence.reach))
    }
}

/// The silences of the comment that starts at `at`.
fn read(file: &SourceFile, at: usize) -> Option<Vec<Silence<'_>>> {
    let after_marker = file.text[at + 1..].trim_start_matches(' ').strip_prefix(MARKER)?;
    let line = file.line_at(at);
    let (directive, rest) = file.text[file.text.len() - after_marker.len()..line.end()].split_once('[')?;
    let is_alone = file.text[line.start()..at].trim().is_empty();
    let reach = match directive.trim() {
        "ignore-file" => Span::new(file.id, 0..file.text.len()),
        "ignore" if is_alone => next_content(file, line),
        "ignore" => line,
        _ => return None,
    };
    let mut start = line.end() - rest.len();
    let silences = rest.split_once(']')?.0.split(',').map(|written| {
        let (code, code_start) = (written.trim(), start + written.len() - written.trim_start().len());
        start += written.len() + 1;
        Silence { code, span: Span::new(file.id, code_start..code_start + code.len()), reach }
    });
    Some(silences.collect())
}

/// The first line after `line` that is neither blank nor a comment.
fn next_content(file: &SourceFile, line: Span) -> Span {
    let lines = file.text[line.end()..].split_inclusive('\n');
    let skipped = lines.take_while(|line| line.trim_start().chars().next().is_none_or(|first| first == '#'));
    file.line_at(line.end() + skipped.map(str::len).sum::<usize>())
}
