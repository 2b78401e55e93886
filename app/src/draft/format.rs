//! The stored form of a draft. Browsers hold it across releases, so it is a public format.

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
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {}

impl Draft {
    pub(crate) fn of_one_file(name: &str, text: &str) -> Self {
        let files = vec![File { name: name.to_owned(), text: text.to_owned() }];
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
