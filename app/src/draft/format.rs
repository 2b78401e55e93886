//! The stored form of a draft. Browsers and share links hold it across releases, so it is a public format.

use std::collections::BTreeMap;
use std::sync::Arc;

use foresail_protocol::{Choices, FileName, Instant, SubjectKey};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::StorageError;

/// Raise it for any change that an older page would misread. New settings with defaults need not.
pub(super) const VERSION: u32 = 2;

/// All that the user has written.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Draft {
    version: u32,
    pub(crate) files: Vec<File>,
    pub(crate) tabs: Vec<FileName>,
    /// The tab in the editor.
    pub(crate) active: Option<FileName>,
    /// The previewed resource.
    pub(crate) selected: SubjectKey,
    pub(crate) settings: Settings,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct File {
    pub(crate) name: FileName,
    pub(crate) text: Arc<str>,
    /// The text as it was opened, pasted whole or last saved to disk. `None` for a new file.
    pub(crate) opened: Option<Arc<str>>,
    pub(crate) of_folder: bool,
    /// By [`SubjectKey::resource`], which for a template by itself is followed by `#` and its name.
    pub(crate) choices: BTreeMap<String, Choices>,
    /// Its resources as a cluster had them when they were opened from there or last stored, as JSON, by server and name.
    pub(crate) seen: BTreeMap<String, Arc<str>>,
}

/// A setting that is missing follows the environment, the server or the real clock.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Settings {
    pub(crate) environment: Option<String>,
    pub(crate) namespace: Option<String>,
    pub(crate) argo_version: Option<String>,
    pub(crate) clock: Option<Instant>,
    pub(crate) complete: bool,
    pub(crate) full_crds: bool,
}

impl Default for Draft {
    fn default() -> Self {
        let (files, tabs, active, selected, settings) = Default::default();
        Self { version: VERSION, files, tabs, active, selected, settings }
    }
}

impl Draft {
    pub(super) fn decode(json: &str) -> Result<Self, StorageError> {
        let stored: Value = serde_json::from_str(json).map_err(|_| StorageError::Damaged)?;
        let current = match stored["version"].as_u64() {
            Some(1) => from_first_format(stored),
            Some(version) if version == u64::from(VERSION) => Some(stored),
            Some(version) if version > u64::from(VERSION) => return Err(StorageError::Newer),
            _ => None,
        };
        current.and_then(|draft| serde_json::from_str(&draft.to_string()).ok()).ok_or(StorageError::Damaged)
    }

    pub(super) fn encode(&self) -> Result<String, StorageError> {
        serde_json::to_string(self).map_err(|_| StorageError::Refused)
    }
}

/// In format 1 `active` was an index, and the settings held that file's selection and choices.
fn from_first_format(mut draft: Value) -> Option<Value> {
    let (active, settings) = (usize::try_from(draft["active"].as_u64()?).ok()?, draft["settings"].clone());
    let file = draft["files"].get_mut(active)?.as_object_mut()?;
    file.extend(settings.get("choices").map(|choices| ("choices".to_owned(), choices.clone())));
    let name = file.get("name")?.clone();
    let selected = json!({"file": name, "resource": settings["selected"].as_str().unwrap_or_default()});
    Some(json!({"files": draft["files"], "tabs": [name], "active": name, "selected": selected, "settings": settings}))
}
