//! A folder's `foresail.yaml`, and what each of its environments inherits.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use foresail_engine::model::Assumption;
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::assumptions::parse_assumptions;
use crate::list::list;
use crate::name::resolve;
use crate::profile::Profile;
use crate::settings::{Checked, Layer, SETTINGS_FILE, Settings};
use crate::text::read;

pub struct Project {
    /// The real path of the folder.
    root: PathBuf,
    settings: Settings,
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
