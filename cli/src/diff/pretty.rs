//! The diff for a terminal.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use foresail_engine::diff::Diff;
use foresail_engine::source::Sources;

use super::told::Told;
use crate::diagnostics;
use crate::escape::one_line;

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();

pub(super) fn write(out: &mut impl Write, diff: &Diff, sources: &Sources) -> io::Result<()> {
    writeln!(out, "{BOLD}{}{BOLD:#}", diff.summary)?;
    for change in &diff.changes {
        let Told { place, path, lines, reached } = Told::of(change, sources);
        writeln!(out, "\n{BOLD}{}{BOLD:#}", one_line(&change.title))?;
        let whereabouts: Vec<_> = place.into_iter().chain(path).collect();
        if !whereabouts.is_empty() {
            writeln!(out, "  {DIM}{}{DIM:#}", one_line(&whereabouts.join("  ")))?;
        }
        for line in lines {
            let style = match line.chars().next() {
                Some('-') => AnsiColor::Red.on_default(),
                Some('+') => AnsiColor::Green.on_default(),
                Some('@') => AnsiColor::Cyan.on_default(),
                _ => Style::new(),
            };
            writeln!(out, "  {style}{}{style:#}", one_line(&line))?;
        }
        for resource in reached {
            writeln!(out, "  {DIM}in{DIM:#} {}", one_line(&resource.line(str::to_owned)))?;
        }
    }
    for note in &diff.notes {
        writeln!(out, "\n{}", one_line(note))?;
    }
    if !diff.problems.is_empty() {
        writeln!(out)?;
    }
    diagnostics::write_pretty(out, &diff.problems, sources)
}
