//! The summary that is sent for each revision.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{FileName, Marker, ObjectKey, Range, Schedule, SubjectKey};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Analysis {
    pub markers: Vec<Marker>,
    pub files: Vec<FileSummary>,
    /// What the cluster may have that bears on the preview.
    pub wanted: Vec<ObjectKey>,
    /// The Argo version that was used.
    pub version: String,
    pub supported_versions: Vec<String>,
    /// `None` if the selected file holds nothing to run.
    pub preview: Option<Preview>,
    /// Whether the text is broken, and the preview is that of the last text that was not.
    pub is_stale: bool,
    /// Whether what is being typed breaks the run, so that the last sound preview is kept until the typing pauses.
    pub is_held: bool,
    /// Whether other files are still to be checked. Until then, their problems are those of an earlier text.
    pub is_partial: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileSummary {
    pub name: FileName,
    /// Argo's resources in it, such as `CronWorkflow/nightly`. What runs comes before the templates that it may use.
    pub subjects: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Preview {
    /// The template that is shown by itself, in place of the subject's run.
    pub alone: Option<String>,
    /// For a template by itself or a library's, the parameters that are its inputs or have no value.
    pub open_inputs: Vec<String>,
    pub subject: Subject,
    pub run_name: String,
    pub phase: String,
    pub entrypoint: String,
    pub templates: Vec<String>,
    pub parameters: Vec<Parameter>,
    /// The first nodes that have inputs.
    pub calls: Vec<Call>,
    pub more_calls: usize,
    pub nodes: Arc<[NodeRow]>,
    /// Of the pods that are shown.
    pub pod_count: usize,
    pub pods_in_words: String,
    pub is_truncated: bool,
    pub priority_note: Option<String>,
    pub configuration_note: Option<String>,
    pub schedule: Option<Schedule>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Subject {
    pub key: SubjectKey,
    /// Such as `CronWorkflow/nightly`.
    pub id: String,
    /// Its name is empty with `generateName`.
    pub object: ObjectKey,
}

/// Text in which some parts are unknown.
pub type Rich = Vec<Piece>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Piece {
    Known(String),
    /// Named after its source.
    Unknown(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parameter {
    pub value: Value,
    pub description: String,
    pub choices: Vec<String>,
    pub is_missing: bool,
}

/// A parameter or an input.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Value {
    pub name: String,
    pub written: Rich,
    pub resolved: Rich,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Call {
    pub node: NodeKey,
    pub label: Rich,
    pub template: String,
    pub inputs: Vec<Value>,
}

/// A node's name without the run's, which stays the same from run to run.
pub type NodeKey = String;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NodeRow {
    pub key: NodeKey,
    pub label: Rich,
    pub depth: usize,
    pub kind: String,
    pub phase: String,
    pub is_certain: bool,
    pub has_pod: bool,
    /// Why it is in doubt, or does not run.
    pub remark: Rich,
    pub range: Option<Range>,
}
