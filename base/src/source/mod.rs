//! Files, places in them, and YAML as Argo reads it.

mod dialect;
mod edit;
mod file;
mod keys;
mod map;
mod reader;
mod reread;
mod scalar;
mod yaml;

pub use edit::{Edit, apply_edits};
pub use file::{Columns, FileId, Position, SourceFile, Sources, Span};
pub use reader::{Document, SyntaxFault, SyntaxFaultKind, read_documents, read_embedded};
pub use reread::Rereader;
pub(crate) use scalar::reads_as_string;
pub use yaml::{Entry, Style, Yaml, YamlValue};
