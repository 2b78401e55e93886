use super::Cursor;
use crate::model::World;
use crate::source::{Edit, Span};

#[derive(Clone, Debug)]
pub struct Completion {
    pub label: String,
    pub kind: CompletionKind,
    /// A type, a signature or a file.
    pub detail: String,
    /// The key of a field's description, such as `k8s.Container.image`.
    pub field: Option<String>,
    /// What is replaced. It lies on one line and contains the cursor.
    pub span: Span,
    /// In the snippet syntax of editors, which put the line's own indentation before each later line.
    pub snippet: String,
    /// Further edits, elsewhere in the file.
    pub also: Vec<Edit>,
    /// Whether there is more to choose once it is inserted.
    pub continues: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    Field,
    Value,
    Name,
    Variable,
    Function,
    Snippet,
}

/// What can stand at the cursor, in the order to show.
pub fn complete(_world: &World, _at: Cursor) -> Vec<Completion> {
    Vec::new()
}
