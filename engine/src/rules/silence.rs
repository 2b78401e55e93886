//! Comments that silence rules: `# foresail: ignore[code, ...]` for a line, and `ignore-file[...]` for a file.

use crate::diagnostic::Diagnostic;
use crate::model::World;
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
    pub(super) fn of(world: &'a World) -> Self {
        let context = &world.context;
        let files = world.sources.files().iter();
        let edited = files.filter(|file| !context.live.contains(&file.id) && !context.opened.contains(&file.id));
        let markers = edited.flat_map(|file| file.text.match_indices(MARKER).map(move |(at, _)| (file, at)));
        Self(markers.filter_map(|(file, at)| read(file, at)).flatten().collect())
    }

    pub(super) fn cover(&self, diagnostic: &Diagnostic) -> bool {
        let Diagnostic { code, span, .. } = *diagnostic;
        let reaches = |reach: Span| reach.file == span.file && reach.range().contains(&span.start());
        self.0.iter().any(|silence| silence.code == code && reaches(silence.reach))
    }
}

/// The silences of the comment whose marker is at `at`.
fn read(file: &SourceFile, at: usize) -> Option<Vec<Silence<'_>>> {
    let before = file.text[..at].trim_end_matches(' ').strip_suffix('#')?;
    let line = file.line_at(at);
    let (directive, rest) = file.text[at + MARKER.len()..line.end()].split_once('[')?;
    let is_alone = before[line.start()..].trim().is_empty();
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
