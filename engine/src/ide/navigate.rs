use super::Cursor;
use crate::model::World;
use crate::source::Span;

pub fn definition(_world: &World, _at: Cursor) -> Vec<Span> {
    Vec::new()
}

/// Includes the declaration.
pub fn references(_world: &World, _at: Cursor) -> Vec<Span> {
    Vec::new()
}
