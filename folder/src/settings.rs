//! The format of `foresail.yaml`. A file that one release opens must open in every later one.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use anyhow::{Result, bail, ensure};
use foresail_engine::model::Version;
use foresail_engine::rules;
use foresail_engine::source::{Columns, Position, Sources, read_documents};
use ignore::gitignore::GitignoreBuilder;
use serde::de::{self, Deserialize, Deserializer, Visitor};

pub const SETTINGS_FILE: &str = "foresail.yaml";

/// The top level of the file. It repeats [`Layer`], since serde cannot refuse unknown keys beside a flattened struct.
#[derive(Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase", expecting = "a map of settings")]
struct TopLevel {
    namespace: Option<Checked<Namespace>>,
    argo_version: Option<Checked<Version>>,
    context: Vec<Checked<Inside>>,
    assume: Vec<Checked<Inside>>,
    skip: Vec<Checked<Pattern>>,
    silence: Vec<Checked<Code>>,
    default_environment: Option<String>,
    environments: BTreeMap<String, Option<Layer>>,
}

/// The settings of the top level, or what one environment adds to them.
#[derive(Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase", expecting = "a map of settings")]
pub(crate) struct Layer {
    pub namespace: Option<Checked<Namespace>>,
    pub argo_version: Option<Checked<Version>>,
    pub context: Vec<Checked<Inside>>,
    pub assume: Vec<Checked<Inside>>,
    pub skip: Vec<Checked<Pattern>>,
    pub silence: Vec<Checked<Code>>,
}

#[derive(Default)]
pub(crate) struct Settings {
    pub shared: Layer,
    pub environments: BTreeMap<String, Layer>,
    pub default_environment: Option<String>,
}

impl Settings {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        // Unlike a struct, a plain value refuses a key that is set twice at any depth.
        serde_yaml::from_str::<serde_yaml::Value>(text)?;
        let TopLevel { namespace, argo_version, context, assume, skip, silence, default_environment, environments } =
            serde_yaml::from_str::<Option<_>>(text)?.unwrap_or_default();
        let environments: BTreeMap<_, _> =
            environments.into_iter().map(|(name, layer)| (name, layer.unwrap_or_default())).collect();
        if environments.contains_key("") {
            let Position { line, column } = position_of("environments", text);
            bail!("environments: an environment needs a name at line {line} column {column}");
        }
        if let Some(name) = default_environment.as_ref().filter(|name| !environments.contains_key(*name)) {
            let Position { line, column } = position_of("defaultEnvironment", text);
            bail!("defaultEnvironment: there is no environment `{name}` at line {line} column {column}");
        }
        let shared = Layer { namespace, argo_version, context, assume, skip, silence };
        Ok(Self { shared, environments, default_environment })
    }
}

fn position_of(key: &str, text: &str) -> Position {
    let mut sources = Sources::default();
    let id = sources.add("", text);
    let documents = read_documents(sources.file(id));
    let value = documents.iter().find_map(|document| document.root.as_ref()?.entry(key));
    sources.file(id).position(value.map_or(0, |entry| entry.value.span.start()), Columns::Characters)
}

/// A scalar that has passed `C`. It is checked as it is read, so that a refusal has its line and column.
pub(crate) struct Checked<C>(pub String, PhantomData<C>);

pub(crate) trait Check {
    const EXPECTED: &str;

    /// The text in its usual spelling.
    fn check(text: &str) -> Result<String>;
}

impl<'de, C: Check> Deserialize<'de> for Checked<C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(Self(String::new(), PhantomData))
    }
}

impl<C: Check> Visitor<'_> for Checked<C> {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(C::EXPECTED)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self, E> {
        C::check(text).map(|text| Self(text, PhantomData)).map_err(E::custom)
    }
}

pub(crate) struct Namespace;

impl Check for Namespace {
    const EXPECTED: &str = "a namespace";

    fn check(text: &str) -> Result<String> {
        let is_allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
        ensure!(!text.is_empty() && text.chars().all(is_allowed), "a namespace is lower-case letters, digits and `-`");
        Ok(text.to_owned())
    }
}

impl Check for Version {
    const EXPECTED: &str = "a version such as 4.0";

    fn check(text: &str) -> Result<String> {
        text.parse::<Self>()?;
        Ok(text.to_owned())
    }
}

/// A path that stays in the folder.
pub(crate) struct Inside;

impl Check for Inside {
    const EXPECTED: &str = "a path";

    fn check(text: &str) -> Result<String> {
        let parts: Vec<_> = text.split('/').filter(|part| !["", "."].contains(part)).collect();
        let leaves = text.starts_with('/') || text.contains(['\\', ':']) || parts.contains(&"..");
        ensure!(!leaves && !parts.is_empty(), "`{text}` is not a path inside this folder, with `/` between its parts");
        Ok(parts.join("/"))
    }
}

/// A line of a `.gitignore`.
pub(crate) struct Pattern;

impl Check for Pattern {
    const EXPECTED: &str = "a pattern as in .gitignore";

    fn check(text: &str) -> Result<String> {
        ensure!(!text.is_empty(), "a pattern is missing; one that starts with `!` or `*` needs quotes");
        GitignoreBuilder::new("").add_line(None, text)?;
        Ok(text.to_owned())
    }
}

pub(crate) struct Code;

impl Check for Code {
    const EXPECTED: &str = "a rule's code";

    fn check(text: &str) -> Result<String> {
        match rules::nearest_code(text) {
            Some(code) if code == text => Ok(text.to_owned()),
            Some(code) => bail!("there is no rule `{text}` (the nearest is `{code}`)"),
            None => bail!("there is no rule `{text}`"),
        }
    }
}
