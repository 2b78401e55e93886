//! The one place where the engine's spans and texts become the page's.

use foresail_engine::diagnostic::{self, Diagnostic};
use foresail_engine::model::World;
use foresail_engine::run::{Run, RunNode};
use foresail_engine::source::{self, Columns, Sources, Span};
use foresail_engine::value::{self, Node, Text};
use foresail_protocol::{Edit, Fix, Marker, NodeKey, Piece, Position, Range, Rich, Severity};

/// One run, and the world in which it was worked out.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub(crate) world: &'a World,
    pub(crate) run: &'a Run,
}

impl<'a> View<'a> {
    pub(crate) fn range(self, span: Option<Span>) -> Option<Range> {
        range(span?, &self.world.sources)
    }

    pub(crate) fn key(self, node: &RunNode) -> NodeKey {
        let name = node.name.marked();
        Text::from(name.strip_prefix(&self.run.name).unwrap_or(name)).to_string()
    }

    pub(crate) fn node(self, key: &str) -> Option<&'a RunNode> {
        self.run.nodes.iter().find(|node| self.key(node) == key)
    }
}

/// `None` outside the edited text.
fn range(span: Span, sources: &Sources) -> Option<Range> {
    let file = sources.files().first().filter(|edited| edited.id == span.file)?;
    let position = |offset| {
        let source::Position { line, column } = file.position(offset, Columns::Utf16);
        Position { line, column }
    };
    Some(Range { start: position(span.start()), end: position(span.end()) })
}

pub(crate) fn edits(edits: &[source::Edit], sources: &Sources) -> Vec<Edit> {
    edits.iter().filter_map(|edit| Some(Edit { range: range(edit.span, sources)?, text: edit.text.clone() })).collect()
}

pub(crate) fn marker(diagnostic: &Diagnostic, sources: &Sources) -> Option<(Marker, Vec<Fix>)> {
    let range = range(diagnostic.span, sources)?;
    let severity = match diagnostic.severity {
        diagnostic::Severity::Error => Severity::Error,
        diagnostic::Severity::Warning => Severity::Warning,
        diagnostic::Severity::Info => Severity::Info,
    };
    let fixes =
        diagnostic.fixes.iter().map(|fix| Fix { title: fix.title.clone(), range, edits: edits(&fix.edits, sources) });
    Some((
        Marker { severity, message: diagnostic.message.clone(), code: diagnostic.code.to_owned(), range },
        fixes.collect(),
    ))
}

/// Takes a string whose unknowns are marked.
pub(crate) fn rich(marked: &str) -> Rich {
    let piece = |piece| match piece {
        value::Piece::Known(text) => Piece::Known(text.to_owned()),
        value::Piece::Hole(source) => Piece::Unknown(source.to_owned()),
    };
    Text::from(marked).pieces().map(piece).collect()
}

/// A string before any pass, or another value as JSON.
pub(crate) fn as_written(value: &Node) -> Rich {
    value.as_text().map_or_else(|| rich(&value.to_json()), |text| rich(text.as_written().marked()))
}
