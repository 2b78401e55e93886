//! All that an analysis depends on. The draft stores [`Choices`], so their serialised form is a public format.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Seconds since 1970.
pub type Instant = i64;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Input {
    pub text: String,
    /// The text as it was opened.
    pub opened: String,
    /// The previewed resource as the cluster holds it, as JSON.
    pub live: Option<String>,
    pub now: Instant,
    /// The browser's zone, by its IANA name.
    pub local_zone: String,
    pub namespace: String,
    /// The newest is used if this is missing or not supported.
    pub version: Option<String>,
    pub is_complete: bool,
    pub has_full_crds: bool,
    /// The resource to preview, such as `CronWorkflow/nightly`, in place of the first.
    pub selected: Option<String>,
    pub choices: Choices,
    /// What follows a `generateName`.
    pub name_suffix: String,
    /// The fire to preview, in place of the next.
    pub fire: Option<Instant>,
    /// The day on which the list of fires starts, such as `2027-03-01`. Empty for now.
    pub fires_from: String,
}

/// What the user has filled in for one resource.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Choices {
    pub entrypoint: Option<String>,
    pub priority: Option<i32>,
    pub service_account: Option<String>,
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
