//! What an editor asks about the text. Every answer holds for half-typed YAML too.

mod callers;
mod colours;
mod complete;
mod hints;
mod hover;
mod navigate;
mod outline;
mod rename;

pub use callers::{Caller, Callers, callers};
pub use colours::{Colour, colours};
pub use complete::{Completion, CompletionKind, complete};
pub use hints::{Hint, hints};
pub use hover::{Hover, TagValue, hover};
pub use navigate::{definition, references};
pub use outline::{Symbol, SymbolKind, outline};
pub use rename::{RenameError, renamable, rename};

use crate::source::FileId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cursor {
    pub file: FileId,
    /// In bytes.
    pub offset: usize,
}
