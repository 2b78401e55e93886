//! What Submit sends, and what the user should know first.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Changes, Difference, ObjectKey, SubjectKey};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Purpose {
    /// Create or update the previewed resource.
    Store,
    /// Start a Workflow from the previewed template, or from the previewed fire.
    Run,
}

/// The state of an object in the cluster from which the user's edits set out. The draft stores it, so its serialised form
/// is a public format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Seen {
    /// As JSON. `None` if there was no such object.
    pub object: Option<Arc<str>>,
    /// What the text said then, as JSON, if the text came from the cluster or went there.
    pub manifest: Option<Arc<str>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Submission {
    pub object: ObjectKey,
    /// Whether the name was made for this submission, so that an object of that name is this one.
    pub has_fresh_name: bool,
    pub json: String,
    /// The same, without what is kept of the stored object.
    pub manifest: String,
    /// For a Workflow or a CronWorkflow, what its run is given, each with a caption.
    pub settings: Vec<(String, String)>,
    /// For a Workflow, the `argo submit` that does the same.
    pub command: Option<String>,
    /// What the preview took from the files, and in whose place the cluster would use something else.
    pub drift: Vec<Drift>,
    /// Given if the cluster has the object.
    pub update: Option<Update>,
    /// What has changed in the cluster since the user's edits set out, and this would undo.
    pub undone: Vec<Difference>,
    /// Why it cannot be sent.
    pub obstacle: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Drift {
    /// Given for an open template, which can be applied.
    pub subject: Option<SubjectKey>,
    /// Such as `WorkflowTemplate/etl differs from the cluster's`.
    pub sentence: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Update {
    /// From the cluster's manifest to the one that is sent.
    pub edits: Vec<Difference>,
    /// What those do to the runs.
    pub changes: Changes,

    /// Who else manages the object, such as `Argo CD`.
    pub manager: Option<String>,
}
