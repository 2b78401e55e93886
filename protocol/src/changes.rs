//! What the edits do to the runs.

use serde::{Deserialize, Serialize};

use crate::{Marker, Range, Rich};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Changes {
    pub summary: String,
    pub changes: Vec<Difference>,
    /// The problems that the edits add.
    pub problems: Vec<Marker>,
    /// What the changes do not cover.
    pub notes: Vec<String>,
}

/// One change, with all that it reaches.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    pub title: String,
    pub path: String,
    /// Old and new, each empty where there is nothing. There are several where they depend on the node.
    pub values: Vec<(Rich, Rich)>,
    pub more_values: usize,
    pub cause: Option<Range>,
    /// Each resource, and its nodes.
    pub reaches: Vec<(String, Vec<String>)>,
}
