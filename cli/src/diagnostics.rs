//! Diagnostics for programs and for people.

use std::io::Write;
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anyhow::Result;
use foresail_engine::diagnostic::{Diagnostic, Refuser, Severity};
use foresail_engine::source::{Columns, Position, Sources};
use serde::Serialize;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Json<'a> {
    pub severity: Severity,
    pub code: &'a str,
    pub message: &'a str,
    pub file: &'a str,
    pub line: u32,
    pub column: u32,
    pub refused_by: Option<Refuser>,
}

pub(crate) fn to_json<'a>(diagnostics: &'a [Diagnostic], sources: &'a Sources) -> Vec<Json<'a>> {
    let convert = |diagnostic: &'a Diagnostic| {
        let Diagnostic { code, severity, ref message, span, refused_by, .. } = *diagnostic;
        let file = sources.file(span.file);
        let Position { line, column } = file.position(span.start(), Columns::Characters);
        Json { severity, code, message, file: &file.name, line, column, refused_by }
    };
    diagnostics.iter().map(convert).collect()
}

/// Writes each with an excerpt of its source.
pub(crate) fn write_pretty(out: &mut impl Write, diagnostics: &[Diagnostic], sources: &Sources) -> Result<()> {
    for diagnostic in diagnostics {
        let level = match diagnostic.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Info => Level::NOTE,
        };
        let file = sources.file(diagnostic.span.file);
        let excerpt = Snippet::source(&file.text)
            .path(&file.name)
            .annotation(AnnotationKind::Primary.span(diagnostic.span.range()));
        let report = level.primary_title(&diagnostic.message).id(diagnostic.code).element(excerpt);
        writeln!(out, "{}\n", Renderer::styled().render(&[report]))?;
    }
    Ok(())
}

pub(crate) fn exit_code(diagnostics: &[Diagnostic]) -> ExitCode {
    u8::from(diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)).into()
}
