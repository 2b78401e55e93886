//! What Monaco's providers ask and are told. `app/src/monaco/protocol.ts` mirrors it, and the page only passes it on.

use serde::{Deserialize, Serialize};

use crate::{Cursor, Edit, FileName, Range, Rich};

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Question {
    Completions(Cursor),
    Hover(Cursor),
    Definitions(Cursor),
    References(Cursor),
    Renamable(Cursor),
    Rename(Cursor, String),
    Symbols(FileName),
    /// For the text between two places.
    Decorations(Cursor, Cursor),
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Response {
    Completions(Vec<Completion>),
    Hover(Hover),
    Ranges(Vec<Range>),
    Range(Range),
    Edits(Vec<Edit>),
    Symbols(Vec<Symbol>),
    Decorations { colours: Vec<(Range, &'static str)>, hints: Option<Vec<Hint>> },
    Refusal { refusal: String },
}

#[derive(Debug, Serialize)]
pub struct Completion {
    pub label: String,
    pub kind: &'static str,
    pub detail: String,
    /// The key of its description, such as `Template.dag`.
    pub field: Option<String>,
    pub range: Range,
    pub snippet: String,
    pub also: Vec<Edit>,
    /// Whether to offer more once it is inserted.
    pub continues: bool,
}

#[derive(Debug, Serialize)]
pub struct Hover {
    pub range: Range,
    pub title: String,
    pub field: Option<String>,
    pub note: Option<String>,
    /// Each value, and a sentence on where it comes from.
    pub values: Vec<(String, String)>,
    pub more: usize,
}

#[derive(Debug, Serialize)]
pub struct Hint {
    pub at: Range,
    pub text: Rich,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Symbol {
    pub name: String,
    pub detail: String,
    pub kind: String,
    pub range: Range,
    pub name_range: Range,
    pub children: Vec<Self>,
}
