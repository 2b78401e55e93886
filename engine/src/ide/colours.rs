use crate::lang::tags::tags;
use crate::model::World;
use crate::source::{FileId, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Delimiter,
    Variable,
    Function,
    Keyword,
    String,
    Number,
    Operator,
}

/// The parts of tags and expressions, in order and without overlap.
pub fn colours(world: &World, file: FileId) -> Vec<(Span, Colour)> {
    let tags = tags(&world.sources.file(file).text).filter(|tag| !tag.body.contains('\n'));
    tags.map(|tag| (Span::new(file, tag.range), Colour::Variable)).collect()
}
