//! A folder that `foresail serve` shares with the page.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Assumption;

/// `GET` gives a [`Folder`], or `null` if none is served. With `?since=REVISION` it waits for a later revision, for a
/// while. `PUT` takes a [`Save`] and gives a [`Saved`].
pub const FOLDER_PATH: &str = "folder.json";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Folder {
    /// Absolute.
    pub path: String,
    pub revision: u64,
    pub is_in_git: bool,
    /// Every file, relative to the folder and with `/` between its parts, sorted.
    pub names: Vec<String>,
    /// Those that have changed since the revision that was asked for, or all.
    pub changed: Vec<FolderFile>,
    /// The one that applies unless another is picked comes first.
    pub environments: Vec<Environment>,
    /// Whether `--env` names that one. The page then starts in it, whichever was picked last.
    pub is_environment_named: bool,
    /// Why `foresail.yaml` cannot be used.
    pub fault: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FolderFile {
    pub name: String,
    pub on_disk: OnDisk,
    /// Its text in git's `HEAD`.
    pub committed: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum OnDisk {
    Text(String),
    /// For this reason.
    Unreadable(String),
    Missing,
}

/// One of `foresail.yaml`'s environments, with all that it inherits.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Environment {
    /// Empty for the settings that stand outside any environment.
    pub name: String,
    pub namespace: Option<String>,
    pub version: Option<String>,
    /// The files that describe the cluster. They are in reach, and not checked.
    pub context: Vec<String>,
    /// The files that are left out.
    pub skipped: Vec<String>,
    /// As in an assumption file.
    pub assumptions: BTreeMap<String, Assumption>,
    /// The codes of the rules that are not reported.
    pub silenced: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Save {
    pub name: String,
    /// What the page takes the disk to hold. `None` for a new file.
    pub base: Option<String>,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Saved {
    /// With the text as it will be read back, in the file's own line ends.
    Done(String),
    /// Nothing was written, because the disk holds this and not the base.
    Conflict(OnDisk),
}
