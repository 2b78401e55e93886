//! One run, and its texts as the page shows them.

use std::borrow::Cow;

use foresail_engine::model::World;
use foresail_engine::run::{Entry, Run, RunNode};
use foresail_engine::source::Span;
use foresail_engine::value::{self, Node, Text};
use foresail_protocol::{NodeKey, Piece, Range, Rich};

use crate::places::{file_named, range};

const BYTES_SHOWN: usize = 32 << 10;

/// One run, and the world in which it was worked out.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub(crate) world: &'a World,
    pub(crate) run: &'a Run,
    pub(crate) entry: Entry<'static>,
}

impl<'a> View<'a> {
    pub(crate) fn range(self, span: Option<Span>) -> Option<Range> {
        range(span?, &self.world.sources)
    }

    pub(crate) fn key(self, node: &RunNode) -> NodeKey {
        let name = node.name.marked();
        Text::from(name.strip_prefix(&self.run.name).unwrap_or(name)).to_string()
    }

    /// Whether the run uses anything that is written in the file of this name.
    pub(crate) fn reads(self, name: &str) -> bool {
        let file = file_named(name, &self.world.sources).map(|file| file.id);
        self.world.catalog.objects.iter().any(|object| Some(object.yaml.span.file) == file && self.run.uses(object))
    }

    pub(crate) fn node(self, key: &str) -> Option<&'a RunNode> {
        self.run.nodes.iter().find(|node| self.key(node) == key)
    }
}

/// Takes a string whose unknowns are marked. One that is too long to draw is cut short, and says so.
pub(crate) fn rich(marked: &str) -> Rich {
    whole(&clipped(marked))
}

/// A string before any pass, or another value as JSON. It is never cut short, since a form may send it back.
pub(crate) fn as_written(value: &Node) -> Rich {
    value.as_text().map_or_else(|| whole(&value.to_json()), |text| whole(text.as_written().marked()))
}

pub(crate) fn clipped(text: &str) -> Cow<'_, str> {
    if text.len() <= BYTES_SHOWN {
        return text.into();
    }
    // Through `Text`, an unknown that the cut would split is spelt out.
    let start = Text::from(&text[..text.floor_char_boundary(BYTES_SHOWN)]).to_string();
    format!("{start}… (cut short here: it has {} bytes)", text.len()).into()
}

fn whole(marked: &str) -> Rich {
    let piece = |piece| match piece {
        value::Piece::Known(text) => Piece::Known(text.to_owned()),
        value::Piece::Hole(source) => Piece::Unknown(source.to_owned()),
    };
    Text::from(marked).pieces().map(piece).collect()
}
