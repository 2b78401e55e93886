//! Diagnostics for programs and for people.

use std::io::{self, Write};
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Element, Level, Origin, Renderer, Snippet};
use foresail_engine::diagnostic::{Diagnostic, Fix, Refuser, Severity};
use foresail_engine::source::{Columns, Sources, Span};
use foresail_engine::words::counted;
use serde::Serialize;

use crate::escape::{one_line, printable, without_commands};
use crate::output::short_path;

/// A diagnostic with lines and columns in place of its span, as JSON has it.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Located<'a> {
    pub severity: Severity,
    pub code: &'a str,
    pub message: &'a str,
    pub file: &'a str,
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    pub end_column: u32,
    pub refused_by: Option<Refuser>,
    /// Whether `--fix` cures it.
    pub fixable: bool,
}

pub(crate) fn locate<'a>(diagnostics: &'a [Diagnostic], sources: &'a Sources) -> Vec<Located<'a>> {
    let locate = |diagnostic: &'a Diagnostic| {
        let file = sources.file(diagnostic.span.file);
        let start = file.position(diagnostic.span.start(), Columns::Characters);
        let end = file.position(diagnostic.span.end(), Columns::Characters);
        Located {
            severity: diagnostic.severity,
            code: diagnostic.code,
            message: &diagnostic.message,
            file: &file.name,
            line: start.line,
            column: start.column,
            end_line: end.line,
            end_column: end.column,
            refused_by: diagnostic.refused_by,
            fixable: safe_fix(diagnostic).is_some(),
        }
    };
    diagnostics.iter().map(locate).collect()
}

/// Drawing an excerpt takes long enough to stall a flood of problems.
const EXCERPTS: usize = 1_000;

/// Writes each with the line that it points at.
pub(crate) fn write_pretty(out: &mut impl Write, diagnostics: &[Diagnostic], sources: &Sources) -> io::Result<()> {
    let (first, rest) = diagnostics.split_at(EXCERPTS.min(diagnostics.len()));
    for diagnostic in first {
        let level = match diagnostic.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Info => Level::NOTE,
        };
        let refusal =
            diagnostic.refused_by.map(|refuser| Level::NOTE.message(format!("refused by {}", name_of(refuser))));
        let fix = safe_fix(diagnostic).map(|fix| Level::HELP.with_name("--fix").message(one_line(&fix.title)));
        let report = level
            .primary_title(one_line(&diagnostic.message))
            .id(diagnostic.code)
            .element(excerpt(diagnostic.span, sources))
            .elements(refusal)
            .elements(fix);
        writeln!(out, "{}\n", without_commands(Renderer::styled().render(&[report])))?;
    }
    write_simple(out, rest, sources)
}

/// The line at which `span` starts, or only its place if the line is huge.
fn excerpt(span: Span, sources: &Sources) -> Element<'static> {
    const LONGEST_LINE: usize = 10_000;
    let file = sources.file(span.file);
    let (line, start) = (file.line_at(span.start()), file.position(span.start(), Columns::Characters));
    if line.range().len() > LONGEST_LINE {
        return Origin::path(one_line(&file.name)).line(start.line as usize).char_column(start.column as usize).into();
    }
    // The renderer draws ASCII's control characters as symbols. The others give way to a sign of equal length.
    let text = sources.text(line).trim_end_matches(['\r', '\n']);
    let text = text.replace(|c: char| c.is_control() && !c.is_ascii(), "¤").replace(['\u{2028}', '\u{2029}'], "␤");
    let [from, to] = [span.start(), span.end()].map(|offset| text.floor_char_boundary(offset - line.start()));
    let snippet = Snippet::source(text).path(one_line(&file.name)).line_start(start.line as usize);
    snippet.annotation(AnnotationKind::Primary.span(from..to)).into()
}

/// Writes one line for each, as compilers do.
pub(crate) fn write_simple(out: &mut impl Write, diagnostics: &[Diagnostic], sources: &Sources) -> io::Result<()> {
    for Located { severity, code, message, file, line, column, .. } in locate(diagnostics, sources) {
        writeln!(out, "{}:{line}:{column}: {}[{code}]: {}", one_line(file), noun(severity), one_line(message))?;
    }
    Ok(())
}

/// Writes the workflow commands that GitHub Actions shows as annotations.
pub(crate) fn write_github(out: &mut impl Write, diagnostics: &[Diagnostic], sources: &Sources) -> io::Result<()> {
    let data = |text: &str| printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A"));
    for Located { severity, code, message, file, line, column, end_line, end_column, .. } in
        locate(diagnostics, sources)
    {
        let command = if severity == Severity::Info { "notice" } else { noun(severity) };
        let file = data(short_path(file)).replace(':', "%3A").replace(',', "%2C");
        // GitHub takes columns only within one line.
        let extent = if end_line == line {
            format!("col={column},endColumn={end_column}")
        } else {
            format!("endLine={end_line}")
        };
        writeln!(out, "::{command} file={file},line={line},{extent},title={code}::{}", data(message))?;
    }
    Ok(())
}

/// Such as `2 errors, 1 warning; --fix cures 1`.
pub(crate) fn summary(diagnostics: &[Diagnostic]) -> String {
    let counts = [Severity::Error, Severity::Warning, Severity::Info].into_iter().filter_map(|severity| {
        let count = diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity).count();
        (count > 0).then(|| counted(count, noun(severity)))
    });
    let counts = counts.collect::<Vec<_>>().join(", ");
    match diagnostics.iter().filter_map(safe_fix).count() {
        _ if diagnostics.is_empty() => "no problems".to_owned(),
        0 => counts,
        fixable => format!("{counts}; --fix cures {fixable}"),
    }
}

pub(crate) fn exit_code(diagnostics: &[Diagnostic]) -> ExitCode {
    u8::from(diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)).into()
}

/// The one that `--fix` applies.
pub(crate) fn safe_fix(diagnostic: &Diagnostic) -> Option<&Fix> {
    diagnostic.fixes.iter().find(|fix| fix.is_safe)
}

pub(crate) fn noun(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Info => "note",
    }
}

fn name_of(refuser: Refuser) -> &'static str {
    match refuser {
        Refuser::Lint => "`argo lint`",
        Refuser::Server => "the Argo Server",
        Refuser::Crd => "the CRD",
        Refuser::Controller => "the controller",
        Refuser::Kubernetes => "Kubernetes",
    }
}
