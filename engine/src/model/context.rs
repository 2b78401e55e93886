use chrono::{DateTime, Utc};

use super::{Assumptions, Key, Kind, Object, Overrides, Version};
use crate::limits;
use crate::source::{FileId, Span};

/// All that the engine knows of the world, besides the files. Equal contexts give equal previews.
#[derive(Clone, Debug, PartialEq)]
pub struct Context {
    pub now: DateTime<Utc>,
    /// The namespace of the documents that name none.
    pub namespace: String,
    pub version: Version,
    pub completeness: Completeness,
    /// Whether the cluster is known to have the full CRDs, whose limits are then errors.
    pub full_crds: bool,
    /// Files that were met in a folder, and not named. They may be meant for other tools.
    pub found: Vec<FileId>,
    /// An environment's context files, which describe the cluster. They are in reach, and only have to be readable.
    /// Of two objects with one name, the later is used.
    pub cluster: Vec<FileId>,
    /// Files that hold objects as the cluster has them. They are in reach, and not checked.
    pub live: Vec<FileId>,
    /// The objects that the cluster was asked for, and does not have.
    pub absent: Vec<Key>,
    /// The kinds of which the cluster has no more than the files hold.
    pub listed: Vec<Kind>,
    /// Files that hold the text as it was opened, for comparison only.
    pub opened: Vec<FileId>,
    /// The codes of the rules that are not reported.
    pub silenced: Vec<String>,
    /// The only resource to look at, such as `CronWorkflow/nightly`.
    pub selected: Option<String>,
    /// The text of the selected resource, where several may have its name.
    pub selected_at: Option<Span>,
    pub overrides: Overrides,
    pub assumptions: Assumptions,
    /// The Workflow's uid, which Kubernetes picks.
    pub uid: Option<String>,
    /// The characters that follow a `generateName`, which Kubernetes picks unless the submitter does.
    pub name_suffix: Option<String>,
    /// How many nodes of a run to work out.
    pub node_limit: usize,
    /// Which of a CronWorkflow's fires to preview, in place of the next.
    pub fire: Option<DateTime<Utc>>,
}

impl Context {
    pub fn at(now: DateTime<Utc>) -> Self {
        Self {
            now,
            namespace: "default".to_owned(),
            version: Version::default(),
            completeness: Completeness::Partial,
            full_crds: false,
            found: Vec::new(),
            cluster: Vec::new(),
            live: Vec::new(),
            absent: Vec::new(),
            listed: Vec::new(),
            opened: Vec::new(),
            silenced: Vec::new(),
            selected: None,
            selected_at: None,
            overrides: Overrides::default(),
            assumptions: Assumptions::default(),
            uid: None,
            name_suffix: None,
            node_limit: limits::NODES,
            fire: None,
        }
    }

    /// Whether a file is the author's to mend, as opposed to being only in reach.
    pub fn checks(&self, file: FileId) -> bool {
        ![&self.cluster, &self.live, &self.opened].iter().any(|files| files.contains(&file))
    }

    pub(super) fn selects(&self, object: &Object) -> bool {
        let Some(id) = &self.selected else { return true };
        let is_named = id.split_once('/').is_some_and(|(_, label)| label.eq_ignore_ascii_case(object.label()));
        is_named
            && self.selected_at.is_none_or(|span| span == object.yaml.span)
            && id.eq_ignore_ascii_case(&object.id())
    }
}

/// How much of the cluster the files hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Completeness {
    Partial,
    Templates,
    Complete,
}
