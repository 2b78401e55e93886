//! The flags that every command shares, and the world that they describe.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use chrono::{DateTime, SubsecRound, Utc};
use clap::Args;
use foresail_engine::model::{Assumption, Assumptions, Completeness, Context, Overrides, Version, World};
use foresail_engine::source::Sources;
use serde::Deserialize;

use crate::files;

#[derive(Args)]
pub(crate) struct Input {
    /// Files, folders, or - for standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Only this resource
    #[arg(long, value_name = "KIND/NAME")]
    select: Option<String>,
    #[command(flatten)]
    cluster: Cluster,
    #[command(flatten)]
    submission: Submission,
}

#[derive(Args)]
#[command(next_help_heading = "The cluster")]
struct Cluster {
    /// The namespace of documents that name none
    #[arg(short, long, default_value = "default")]
    namespace: String,
    /// Whose behaviour to reproduce
    #[arg(long, value_name = "X.Y[.Z]", default_value_t)]
    argo_version: Version,
    /// The files hold all that the cluster has, so what is missing is an error
    #[arg(long)]
    complete: bool,
    /// As --complete, for templates only
    #[arg(long)]
    offline: bool,
    /// The cluster has the full CRDs, so their limits are errors
    #[arg(long)]
    full_crds: bool,
    /// Objects as the cluster holds them now, to compare an edit with
    #[arg(long, value_name = "FILE")]
    live: Vec<PathBuf>,
    /// The clock: a run's creation time, and the start of a list of fires
    #[arg(long, value_name = "RFC3339")]
    now: Option<DateTime<Utc>>,
    /// The Workflow's uid
    #[arg(long)]
    uid: Option<String>,
    /// The outcomes of nodes, as YAML or JSON
    #[arg(long, value_name = "FILE")]
    assume: Option<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "As for `argo submit`")]
struct Submission {
    /// Override metadata.name
    #[arg(long)]
    name: Option<String>,
    /// Override the entrypoint
    #[arg(long)]
    entrypoint: Option<String>,
    /// Set a parameter
    #[arg(short, long, value_name = "NAME=VALUE", value_parser = pair)]
    parameter: Vec<(String, String)>,
    /// Set parameters from a YAML or JSON map
    #[arg(short = 'f', long, value_name = "FILE")]
    parameter_file: Option<PathBuf>,
    /// The workflow's priority
    #[arg(long, allow_negative_numbers = true)]
    priority: Option<i32>,
    /// Run the pods as this service account
    #[arg(long)]
    serviceaccount: Option<String>,
    /// Labels for the workflow, separated by commas
    #[arg(short, long, value_name = "KEY=VALUE", value_delimiter = ',', value_parser = pair)]
    labels: Vec<(String, String)>,
}

impl Input {
    pub(crate) fn world(&self) -> Result<World> {
        ensure!(!self.files.is_empty(), "name at least one file or folder, or - for standard input");
        self.world_with(Sources::default())
    }

    /// Adds the files to `sources`.
    pub(crate) fn world_with(&self, mut sources: Sources) -> Result<World> {
        let mut add = |paths: &[PathBuf]| -> Result<Vec<_>> {
            let files = files::expand(paths)?;
            files.iter().map(|path| Ok(sources.add(path.display().to_string(), files::read(path)?))).collect()
        };
        add(&self.files)?;
        let cluster = &self.cluster;
        let context = Context {
            live: add(&cluster.live)?,
            namespace: cluster.namespace.clone(),
            version: cluster.argo_version,
            completeness: match (cluster.complete, cluster.offline) {
                (true, _) => Completeness::Complete,
                (_, true) => Completeness::Templates,
                _ => Completeness::Partial,
            },
            full_crds: cluster.full_crds,
            selected: self.select.clone(),
            overrides: self.submission.overrides()?,
            assumptions: cluster.assume.as_deref().map(read_assumptions).transpose()?.unwrap_or_default(),
            uid: cluster.uid.clone(),
            ..Context::at(cluster.now.unwrap_or_else(|| Utc::now().trunc_subsecs(0)))
        };
        let world = World::new(sources, context);
        if let Some(selected) = &self.select {
            ensure!(world.subjects().next().is_some(), "the files hold no {selected}");
        }
        Ok(world)
    }
}

impl Submission {
    fn overrides(&self) -> Result<Overrides> {
        let mut parameters = self.parameter.clone();
        if let Some(path) = &self.parameter_file {
            let read = Overrides::read_parameters(&files::read(path)?);
            parameters
                .extend(read.map_err(anyhow::Error::msg).with_context(|| format!("cannot use {}", path.display()))?);
        }
        Ok(Overrides {
            name: self.name.clone(),
            entrypoint: self.entrypoint.clone(),
            parameters,
            priority: self.priority,
            service_account: self.serviceaccount.clone(),
            labels: self.labels.clone(),
        })
    }
}

fn pair(text: &str) -> Result<(String, String)> {
    let (name, value) = text.split_once('=').context("expected NAME=VALUE")?;
    Ok((name.to_owned(), value.to_owned()))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AssumptionFile {
    nodes: BTreeMap<String, Assumption>,
}

fn read_assumptions(path: &Path) -> Result<Assumptions> {
    let file: AssumptionFile =
        serde_yaml::from_str(&files::read(path)?).with_context(|| format!("cannot use {}", path.display()))?;
    Ok(Assumptions { by_key: file.nodes, are_relative: false })
}
