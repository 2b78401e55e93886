//! What the cluster holds, and what the engine makes of it.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Assumption, Chart, NodeKey};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ObjectKey {
    pub kind: String,
    /// Empty for a kind that has none.
    pub namespace: String,
    pub name: String,
}

/// An answer from the cluster.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Known {
    /// The operator's context file.
    Context(Arc<str>),
    /// An object or a list, as JSON.
    Objects(Arc<str>),
    Absent(ObjectKey),
    /// The cluster has no other objects of this kind than those that are known.
    AllOf(String),
}

/// An object of the cluster, made fit to edit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stored {
    pub yaml: String,
    /// For a Workflow, how its nodes have ended, by the keys of [`Choices::assumptions`](crate::Choices::assumptions).
    pub outcomes: BTreeMap<String, Assumption>,
}

/// A Workflow of the cluster, as far as it has got.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub progress: Progress,
    /// Its graph, with each node's real phase.
    pub parts: Chart,
    /// The nodes that the controller has made.
    pub nodes: Vec<RunNode>,
    /// What the cluster may have that bears on the graph.
    pub wanted: Vec<ObjectKey>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub phase: String,
    pub message: String,
    pub is_finished: bool,
    /// Whether it has been told to stop.
    pub is_stopping: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunNode {
    pub key: NodeKey,
    pub id: String,
    pub label: String,
    pub kind: String,
    pub phase: String,
    pub message: String,
    /// Its times, inputs and outputs, each with a caption.
    pub facts: Vec<(String, String)>,
    /// Whether the graph has a place for it.
    pub is_foreseen: bool,
}
