//! What an editor asks about the text. Every answer holds for half-typed YAML too.

mod callers;
mod code;
mod colours;
mod complete;
mod fields;
mod hints;
mod hover;
mod index;
mod mend;
mod names;
mod navigate;
mod outline;
mod patch;
mod rename;
mod scalar;
mod shape;
mod site;
#[cfg(test)]
mod tests;
mod trace;
mod variables;
mod workspace;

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
