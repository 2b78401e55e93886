//! A folder's `foresail.yaml`, and what each of its environments makes of the files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use foresail_engine::model::{Assumption, Ending, Version};
use foresail_protocol as protocol;
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use serde::Deserialize;

use crate::settings::{Checked, Layer, Settings};
use crate::{list, read, resolve};

pub const SETTINGS_FILE: &str = "foresail.yaml";

pub struct Project {
    /// The real path of the folder.
    pub root: PathBuf,
    settings: Settings,
}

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
    context_paths: Vec<String>,
    /// Those that any environment names, as context or as assumptions.
    reserved: Vec<String>,
    skip: Option<Gitignore>,
}

/// What an environment makes of a file that is met in a folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Manifest,
    Context,
    Skipped,
}

impl Project {
    /// The project of `folder` itself. Without a `foresail.yaml` it has no settings.
    pub fn open(folder: &Path) -> Result<Self> {
        let root = folder.canonicalize().with_context(|| format!("cannot open {}", folder.display()))?;
        if !root.join(SETTINGS_FILE).exists() {
            return Ok(Self { root, settings: Settings::default() });
        }
        let settings = resolve(&root, SETTINGS_FILE).and_then(|path| Settings::parse(&read(&path)?));
        Ok(Self { settings: settings.with_context(|| unusable(&root))?, root })
    }

    /// The real path of the nearest folder at or above `path` that has a `foresail.yaml`, within one git checkout.
    pub fn root_above(path: &Path) -> Option<PathBuf> {
        let absolute = std::path::absolute(path).ok()?;
        // A file that is a link belongs to the folder in which it stands.
        let start = absolute.ancestors().find(|above| above.is_dir())?.canonicalize().ok()?;
        let has = |folder: &Path, name| folder.join(name).exists();
        let last = start.ancestors().find(|folder| has(folder, SETTINGS_FILE) || has(folder, ".git"))?;
        has(last, SETTINGS_FILE).then(|| last.to_owned())
    }

    /// The environment of that name, or else the default one.
    pub fn profile(&self, name: Option<&str>) -> Result<Profile> {
        let Settings { environments, default_environment, .. } = &self.settings;
        let name = name.or(default_environment.as_deref());
        if let Some(name) = name.filter(|name| !environments.contains_key(*name)) {
            let known: Vec<_> = environments.keys().map(String::as_str).collect();
            let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
            bail!("there is no environment `{name}`; {} has {known}", self.root.join(SETTINGS_FILE).display());
        }
        self.inherit(name.unwrap_or_default()).with_context(|| unusable(&self.root))
    }

    /// Every environment, the default one first.
    pub fn profiles(&self) -> Result<Vec<Profile>> {
        let names = self.settings.environments.keys();
        let others = names.filter(|name| Some(*name) != self.settings.default_environment.as_ref());
        [None].into_iter().chain(others.map(|name| Some(name.as_str()))).map(|name| self.profile(name)).collect()
    }

    fn inherit(&self, name: &str) -> Result<Profile> {
        let Settings { shared, environments, .. } = &self.settings;
        let layers = || [shared].into_iter().chain(environments.get(name));
        let all_layers = [shared].into_iter().chain(environments.values());
        let context_paths = texts(layers().flat_map(|layer| &layer.context));
        let version = layers().filter_map(|layer| layer.argo_version.as_ref()).next_back();
        Ok(Profile {
            root: Some(self.root.clone()),
            name: name.to_owned(),
            namespace: texts(layers().filter_map(|layer| layer.namespace.as_ref())).pop(),
            version: version.map(|version| version.0.parse()).transpose()?,
            context: self.files_at(&context_paths)?,
            assumptions: self.assumptions(layers())?,
            silenced: texts(layers().flat_map(|layer| &layer.silence)),
            context_paths,
            reserved: texts(all_layers.flat_map(|layer| layer.context.iter().chain(&layer.assume))),
            skip: Some(patterns(layers())?),
        })
    }

    /// Replaces each folder with the files under it. A file that comes twice keeps its later place.
    fn files_at(&self, paths: &[String]) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for path in paths {
            let real = resolve(&self.root, path)?;
            let found = if real.is_dir() {
                list(&real)?.iter().map(|name| format!("{path}/{name}")).collect()
            } else {
                vec![path.clone()]
            };
            names.retain(|name| !found.contains(name));
            names.extend(found);
        }
        Ok(names)
    }

    fn assumptions<'a>(&self, layers: impl Iterator<Item = &'a Layer>) -> Result<BTreeMap<String, Assumption>> {
        let mut assumptions = BTreeMap::new();
        for name in texts(layers.flat_map(|layer| &layer.assume)) {
            let text = read(&resolve(&self.root, &name)?)?;
            assumptions.extend(parse_assumptions(&text).with_context(|| format!("cannot use {name}"))?);
        }
        Ok(assumptions)
    }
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

/// Reads an assumption file.
pub fn parse_assumptions(text: &str) -> Result<BTreeMap<String, Assumption>> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct AssumptionFile {
        nodes: BTreeMap<String, Assumption>,
    }
    Ok(serde_yaml::from_str::<AssumptionFile>(text)?.nodes)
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

fn patterns<'a>(layers: impl Iterator<Item = &'a Layer>) -> Result<Gitignore> {
    let mut patterns = GitignoreBuilder::new(".");
    for pattern in layers.flat_map(|layer| &layer.skip) {
        patterns.add_line(None, &pattern.0)?;
    }
    Ok(patterns.build()?)
}

fn texts<'a, C: 'a>(values: impl Iterator<Item = &'a Checked<C>>) -> Vec<String> {
    values.map(|value| value.0.clone()).collect()
}

fn unusable(root: &Path) -> String {
    format!("cannot use {}", root.join(SETTINGS_FILE).display())
}
