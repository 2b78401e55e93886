//! The stored form of a draft. Browsers and share links hold it across releases, so it is a public format.

mod files;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{Choices, FileName, Instant, Seen, SubjectKey};

/// Raise it for any change that an older page would misread. New settings with defaults need not.
pub const VERSION: u32 = 2;

/// All that the user has written.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Draft {
    version: u32,
    pub files: Vec<File>,
    pub tabs: Vec<FileName>,
    /// The tab in the editor.
    pub active: Option<FileName>,
    /// The previewed resource.
    pub selected: SubjectKey,
    pub settings: Settings,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct File {
    pub name: FileName,
    pub text: Arc<str>,
    /// The text as it was opened, pasted whole or last saved to disk. `None` for a new file.
    pub opened: Option<Arc<str>>,
    pub of_folder: bool,
    /// By [`SubjectKey::resource`], which for a template by itself is followed by `#` and its name.
    pub choices: BTreeMap<String, Choices>,
    /// Its resources as a cluster had them when they were opened from there or last stored, by server and name.
    pub seen: BTreeMap<String, Seen>,
}

/// A setting that is missing follows the environment, the server or the real clock.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    pub environment: Option<String>,
    pub namespace: Option<String>,
    pub argo_version: Option<String>,
    pub clock: Option<Instant>,
    pub complete: bool,
    pub full_crds: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    /// A later release wrote it.
    Newer,
    Damaged,
}

impl Default for Draft {
    fn default() -> Self {
        let (files, tabs, active, selected, settings) = Default::default();
        Self { version: VERSION, files, tabs, active, selected, settings }
    }
}

impl Draft {
    pub fn decode(json: &str) -> Result<Self, Unreadable> {
        let stored: Value = serde_json::from_str(json).map_err(|_| Unreadable::Damaged)?;
        let current = match stored["version"].as_u64() {
            Some(1) => from_first_format(stored),
            Some(version) if version == u64::from(VERSION) => Some(stored),
            Some(version) if version > u64::from(VERSION) => return Err(Unreadable::Newer),
            _ => None,
        };
        // `from_value` would put a second reader of drafts into the download.
        current.and_then(|draft| serde_json::from_str(&draft.to_string()).ok()).ok_or(Unreadable::Damaged)
    }

    pub fn encode(&self) -> Option<String> {
        serde_json::to_string(self).ok()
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
