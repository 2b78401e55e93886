//! One environment of a project, and what it makes of the files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use foresail_engine::model::{Assumption, Ending, Version};
use foresail_protocol as protocol;
use ignore::gitignore::Gitignore;

use crate::settings::SETTINGS_FILE;

/// An environment with all that it inherits. The default one has no settings, and takes every file.
#[derive(Clone, Default)]
pub struct Profile {
    /// The real path of the project's folder.
    pub root: Option<PathBuf>,
    /// Empty for the settings that stand outside any environment.
    pub name: String,
    pub namespace: Option<String>,
    pub version: Option<Version>,
    /// The names of the context files. Of two objects with one name, the later is used.
    pub context: Vec<String>,
    pub assumptions: BTreeMap<String, Assumption>,
    pub silenced: Vec<String>,
    /// The files and folders that this environment names as its context.
    pub(crate) context_paths: Vec<String>,
    /// Those that any environment names, as context or as assumptions.
    pub(crate) reserved: Vec<String>,
    pub(crate) skip: Option<Gitignore>,
}

/// What an environment makes of a file that is met in a folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Manifest,
    Context,
    Skipped,
}

impl Profile {
    /// For the name of a file in the project's folder, which need not exist.
    pub fn role(&self, name: &str) -> Role {
        let is_under = |paths: &[String]| paths.iter().any(|path| Path::new(name).starts_with(path));
        let is_settings = Path::new(name).ends_with(SETTINGS_FILE);
        let is_skipped = |skip: &Gitignore| skip.matched_path_or_any_parents(name, false).is_ignore();
        if is_under(&self.context_paths) {
            Role::Context
        } else if is_settings || is_under(&self.reserved) || self.skip.as_ref().is_some_and(is_skipped) {
            Role::Skipped
        } else {
            Role::Manifest
        }
    }

    /// For the page, which holds the files in `names`.
    pub fn to_environment(&self, names: &[String]) -> protocol::Environment {
        let assumptions = self.assumptions.iter().map(|(key, assumption)| (key.clone(), for_the_page(assumption)));
        protocol::Environment {
            name: self.name.clone(),
            namespace: self.namespace.clone(),
            version: self.version.map(|version| version.to_string()),
            context: self.context.clone(),
            skipped: names.iter().filter(|name| self.role(name) == Role::Skipped).cloned().collect(),
            assumptions: assumptions.collect(),
            silenced: self.silenced.clone(),
        }
    }
}

fn for_the_page(assumption: &Assumption) -> protocol::Assumption {
    let Assumption { ending, exit_code, result, parameters, ip } = assumption.clone();
    let phase = match ending {
        Ending::Succeeded => protocol::Ending::Succeeded,
        Ending::Failed => protocol::Ending::Failed,
        Ending::Error => protocol::Ending::Error,
    };
    protocol::Assumption { phase, exit_code, result, parameters, ip }
}
