//! The one place where the engine's bytes and the page's lines and columns meet.

use foresail_engine::diagnostic::{self, Diagnostic};
use foresail_engine::source::{self, Columns, FileId, SourceFile, Sources, Span};
use foresail_protocol::{Cursor, Edit, FileName, Fix, Marker, Position, Range, Severity};

/// The name of a text that is no file of the workspace.
pub(crate) const UNSEEN: &str = "";

pub(crate) fn name_of(file: FileId, sources: &Sources) -> Option<FileName> {
    Some(&*sources.file(file).name).filter(|&name| name != UNSEEN).map(FileName::from)
}

pub(crate) fn file_named<'a>(name: &str, sources: &'a Sources) -> Option<&'a SourceFile> {
    sources.files().iter().find(|file| *file.name == *name)
}

/// An empty span.
pub(crate) fn span(Cursor { file, position }: &Cursor, sources: &Sources) -> Option<Span> {
    let file = file_named(file, sources)?;
    let offset = file.offset(source::Position { line: position.line, column: position.column }, Columns::Utf16)?;
    Some(Span::new(file.id, offset..offset))
}

/// `None` in an [`UNSEEN`] text.
pub(crate) fn range(span: Span, sources: &Sources) -> Option<Range> {
    let position = |offset| {
        let source::Position { line, column } = sources.file(span.file).position(offset, Columns::Utf16);
        Position { line, column }
    };
    Some(Range { file: name_of(span.file, sources)?, start: position(span.start()), end: position(span.end()) })
}

pub(crate) fn edits(edits: &[source::Edit], sources: &Sources) -> Vec<Edit> {
    edits.iter().filter_map(|edit| Some(Edit { range: range(edit.span, sources)?, text: edit.text.clone() })).collect()
}

pub(crate) fn marker(diagnostic: &Diagnostic, sources: &Sources) -> Option<Marker> {
    let range = range(diagnostic.span, sources)?;
    let severity = match diagnostic.severity {
        diagnostic::Severity::Error => Severity::Error,
        diagnostic::Severity::Warning => Severity::Warning,
        diagnostic::Severity::Info => Severity::Info,
    };
    let fix = |fix: &diagnostic::Fix| Fix { title: fix.title.clone(), edits: edits(&fix.edits, sources) };
    let fixes = diagnostic.fixes.iter().map(fix).collect();
    Some(Marker { severity, message: diagnostic.message.clone(), code: diagnostic.code.to_owned(), range, fixes })
}
