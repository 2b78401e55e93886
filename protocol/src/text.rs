//! Places in a text, and what an editor shows at them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// A path within the workspace.
pub type FileName = Arc<str>;

/// Both count from 1, and columns count UTF-16 code units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cursor {
    pub file: FileName,
    pub position: Position,
}

/// From `start` up to, but not including, `end`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Range {
    pub file: FileName,
    pub start: Position,
    pub end: Position,
}

impl Range {
    pub fn touches(&self, cursor: &Cursor) -> bool {
        self.file == cursor.file && (self.start..=self.end).contains(&cursor.position)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Severity {
    Error,
    Warning,
    Info,
}

/// An underline, and what hovering over it says.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marker {
    pub severity: Severity,
    pub message: String,
    pub code: String,
    pub range: Range,
    pub fixes: Vec<Fix>,
}

/// Replaces a range with other text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edit {
    pub range: Range,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fix {
    pub title: String,
    pub edits: Vec<Edit>,
}
