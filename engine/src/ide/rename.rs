use super::Cursor;
use crate::model::World;
use crate::source::{Edit, Span};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RenameError {
    #[error("There is no name here to rename.")]
    NoName,
}

/// The name at the cursor, if it can be renamed.
pub fn renamable(_world: &World, _at: Cursor) -> Result<Span, RenameError> {
    Err(RenameError::NoName)
}

pub fn rename(_world: &World, _at: Cursor, _new_name: &str) -> Result<Vec<Edit>, RenameError> {
    Err(RenameError::NoName)
}
