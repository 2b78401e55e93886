//! The stored form of a draft. Browsers hold it across releases, so it is a public format.

use std::collections::BTreeMap;

use foresail_protocol::{Choices, Instant};
use serde::{Deserialize, Serialize};

use super::StorageError;

/// Raise it for any change that an older page would misread. New settings with defaults need not.
pub(super) const VERSION: u32 = 1;

/// All that the user has written. It always has an active file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Draft {
    version: u32,
    files: Vec<File>,
    /// An index into `files`.
    active: usize,
    pub(crate) settings: Settings,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct File {
    name: String,
    text: String,
    /// The text as it was opened or pasted whole, to compare edits with.
    #[serde(default)]
    opened: String,
}

/// A setting that is missing follows the server, or the real clock.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Settings {
    pub(crate) namespace: Option<String>,
    pub(crate) argo_version: Option<String>,
    pub(crate) clock: Option<Instant>,
    pub(crate) complete: bool,
    pub(crate) full_crds: bool,
    /// The previewed resource, unless it is the first.
    pub(crate) selected: Option<String>,
    /// By resource. The first one's key is empty, so that renaming it keeps its choices.
    choices: BTreeMap<String, Choices>,
}

impl Settings {
    /// The choices for the previewed resource.
    pub(crate) fn choices(&self) -> Choices {
        self.choices.get(self.selected.as_deref().unwrap_or_default()).cloned().unwrap_or_default()
    }

    pub(crate) fn choices_mut(&mut self) -> &mut Choices {
        self.choices.entry(self.selected.clone().unwrap_or_default()).or_default()
    }

    /// Forgets all that was about one particular text.
    pub(crate) fn start_afresh(&mut self) {
        (self.selected, self.clock) = (None, None);
        self.choices.clear();
    }
}

impl Draft {
    pub(crate) fn of_one_file(name: &str, text: &str) -> Self {
        let files = vec![File { name: name.to_owned(), text: text.to_owned(), opened: text.to_owned() }];
        Self { version: VERSION, files, active: 0, settings: Settings::default() }
    }

    /// The active file's text.
    pub(crate) fn text(&self) -> &str {
        self.files.get(self.active).map_or("", |file| &file.text)
    }

    pub(crate) fn set_text(&mut self, text: String) {
        if let Some(file) = self.files.get_mut(self.active) {
            file.text = text;
        }
    }

    pub(crate) fn opened(&self) -> &str {
        self.files.get(self.active).map_or("", |file| &file.opened)
    }

    /// Takes the present text for the one that was opened.
    pub(crate) fn mark_opened(&mut self) {
        if let Some(file) = self.files.get_mut(self.active) {
            file.opened.clone_from(&file.text);
        }
    }

    pub(super) fn decode(json: &str) -> Result<Self, StorageError> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }

        let header: Header = serde_json::from_str(json).map_err(|_| StorageError::Damaged)?;
        if header.version > VERSION {
            return Err(StorageError::Newer);
        }
        let is_sound = |draft: &Self| draft.version == VERSION && draft.active < draft.files.len();
        serde_json::from_str(json).ok().filter(is_sound).ok_or(StorageError::Damaged)
    }

    pub(super) fn encode(&self) -> Result<String, StorageError> {
        serde_json::to_string(self).map_err(|_| StorageError::Refused)
    }
}
