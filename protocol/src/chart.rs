//! A run as boxes and arrows.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{NodeRow, Rich};

/// Parts are known by their index, and each comes after the one that it lies in. The page hands thousands from view to
/// view, so they are shared.
pub type Chart = Vec<Arc<Part>>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    pub role: Role,
    pub node: NodeRow,
    /// What it runs, or why it may not.
    pub caption: Rich,
    /// Whether it may not come to be at all, or is only a placeholder.
    pub may_not_run: bool,
    /// How many are allowed, if it has a strategy.
    pub retries: Option<String>,
    pub parent: Option<usize>,
    /// The parts beside it that it waits for.
    pub after: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Node,
    Hook,
    /// Its node is its first iteration.
    Loop,
    /// A dot at which arrows meet.
    Junction,
}
