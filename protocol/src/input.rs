//! All that an analysis depends on. The draft stores [`Choices`], so their serialised form is a public format.

use std::collections::BTreeMap;
use std::ptr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Environment, FileName, Known};

/// Seconds since 1970.
pub type Instant = i64;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Input {
    pub files: Vec<File>,
    /// What `foresail.yaml` says, but for the namespace and the version, which are below.
    pub environment: Environment,
    pub cluster: Vec<Known>,
    pub now: Instant,
    pub namespace: String,
    /// The newest is used if this is missing or not supported.
    pub version: Option<String>,
    pub is_complete: bool,
    pub has_full_crds: bool,
    pub selected: SubjectKey,
    pub choices: Choices,
    /// A template to show in place of the selected run, and what the user has filled in for it.
    pub alone: Option<(Alone, Choices)>,
    /// Whether the last edit was typed a moment ago, and so may be unfinished.
    pub is_typing: bool,
    /// What follows a `generateName`.
    pub name_suffix: String,
    /// The name that the run is about to be submitted under, in place of its own.
    pub run_name: Option<String>,
    /// The fire to preview, in place of the next.
    pub fire: Option<Instant>,
    /// The day on which the list of fires starts, such as `2027-03-01`. Empty for now.
    pub fires_from: String,
}

impl Input {
    pub fn choices_in_view(&self) -> &Choices {
        self.alone.as_ref().map_or(&self.choices, |(_, choices)| choices)
    }
}

#[derive(Clone, Debug, Eq, Serialize, Deserialize)]
pub struct File {
    pub name: FileName,
    /// `None` once it is deleted.
    pub text: Option<Arc<str>>,
    /// What edits are compared with. `None` for a new file.
    pub before: Option<Arc<str>>,
    /// Whether it came with a folder, and so may be no manifest at all.
    pub is_of_folder: bool,
}

impl File {
    pub fn has_text(&self, text: Option<&str>) -> bool {
        is_same(self.text.as_deref(), text)
    }

    pub fn has_same_before(&self, other: &Self) -> bool {
        is_same(self.before.as_deref(), other.before.as_deref())
    }
}

impl PartialEq for File {
    fn eq(&self, other: &Self) -> bool {
        let Self { name, text, before: _, is_of_folder } = self;
        (name, is_of_folder) == (&other.name, &other.is_of_folder)
            && other.has_text(text.as_deref())
            && self.has_same_before(other)
    }
}

/// The page compares all files several times a key. `Arc<str>` would read even the texts that two files share.
fn is_same(one: Option<&str>, other: Option<&str>) -> bool {
    one.zip(other).is_some_and(|(one, other)| ptr::eq(one, other)) || one == other
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SubjectKey {
    pub file: FileName,
    /// Such as `CronWorkflow/nightly` or `Workflow/test- (2)`. Empty for the file's first resource, so that renaming it changes nothing.
    pub resource: String,
}

impl SubjectKey {
    pub fn first_in(file: FileName) -> Self {
        Self { file, resource: String::new() }
    }
}

/// A template that is previewed by itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Alone {
    pub owner: SubjectKey,
    /// This finds it, even while its name is being typed.
    pub index: usize,
    pub name: String,
}

/// What the user has filled in for one resource.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Choices {
    pub entrypoint: Option<String>,
    pub priority: Option<i32>,
    pub pod_priority_class: Option<String>,
    pub service_account: Option<String>,
    /// As `argo submit` takes them: `key=value`, with commas between.
    pub labels: String,
    pub parameters: BTreeMap<String, String>,
    /// By the node's name without the run's, in which `*` is any text.
    pub assumptions: BTreeMap<String, Assumption>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Assumption {
    pub phase: Ending,
    pub exit_code: Option<i64>,
    pub result: Option<String>,
    pub parameters: BTreeMap<String, String>,
    pub ip: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    #[default]
    Succeeded,
    Failed,
    Error,
}
