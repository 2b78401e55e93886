//! The flags that every command shares, and the world that they describe.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail, ensure};
use chrono::{DateTime, SubsecRound, Utc};
use clap::Args;
use foresail_engine::model::{Assumptions, Completeness, Context, Overrides, Version, World, is_for_argo};
use foresail_engine::source::Sources;
use foresail_folder::{Profile, SETTINGS_FILE, parse_assumptions};

use crate::files::{self, File, Origin};
use crate::output::warn;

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
    /// One of the environments in foresail.yaml
    #[arg(long, value_name = "NAME")]
    env: Option<String>,
    /// The namespace of documents that name none; otherwise the environment's, or `default`
    #[arg(short, long)]
    namespace: Option<String>,
    /// Whose behaviour to reproduce; otherwise the environment's, or the newest
    #[arg(long, value_name = "X.Y[.Z]")]
    argo_version: Option<Version>,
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
    #[arg(long, value_name = "RFC3339", value_parser = instant)]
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
        self.world_with(self.setup(&self.files)?, Vec::new())
    }

    /// The world of `files`, and of those that the call names.
    pub(crate) fn world_with(&self, setup: Setup, mut files: Vec<File>) -> Result<World> {
        ensure!(
            !files.is_empty() || !self.files.is_empty(),
            "name at least one file or folder, or - for standard input"
        );
        files.extend(files::gather(&self.files, &setup.profile)?);
        let world = setup.into_world(files);
        if let Some(selected) = &self.select {
            ensure!(world.subjects().next().is_some(), "the files hold no {selected}{}", unless_unreadable(&world));
        }
        Ok(world)
    }

    /// The flags, over the `foresail.yaml` that stands at or above `paths`.
    pub(crate) fn setup(&self, paths: &[PathBuf]) -> Result<Setup> {
        let profile = match (files::project_of(paths)?, self.cluster.env.as_deref()) {
            (Some(project), name) => project.profile(name)?,
            (None, Some(name)) => {
                bail!("there is no {SETTINGS_FILE} at or above the files, so no environment `{name}`")
            }
            (None, None) => Profile::default(),
        };
        if let Some(folder) = paths.iter().find(|path| files::is_left_out(path, &profile)) {
            warn(&format!("{SETTINGS_FILE} leaves out all of {}. Name a file to have it read.", folder.display()));
        }
        let context = self.context(&profile)?;
        let live = files::gather(&self.cluster.live, &Profile::default())?;
        Ok(Setup { profile, context, live })
    }

    fn context(&self, profile: &Profile) -> Result<Context> {
        let Self { cluster, select, submission, .. } = self;
        let mut by_key = profile.assumptions.clone();
        if let Some(path) = &cluster.assume {
            by_key.extend(read_with(path, parse_assumptions)?);
        }
        let mut context = Context {
            version: cluster.argo_version.or(profile.version).unwrap_or_default(),
            completeness: match (cluster.complete, cluster.offline) {
                (true, _) => Completeness::Complete,
                (_, true) => Completeness::Templates,
                _ => Completeness::Partial,
            },
            full_crds: cluster.full_crds,
            silenced: profile.silenced.clone(),
            selected: select.clone(),
            overrides: submission.overrides()?,
            assumptions: Assumptions { by_key, are_relative: false },
            uid: cluster.uid.clone(),
            ..Context::at(cluster.now.unwrap_or_else(|| Utc::now().trunc_subsecs(0)))
        };
        if let Some(namespace) = cluster.namespace.as_ref().or(profile.namespace.as_ref()) {
            context.namespace.clone_from(namespace);
        }
        Ok(context)
    }
}

/// A world but for its manifests. What the flags name is read once, since it may be a pipe.
#[derive(Clone)]
pub(crate) struct Setup {
    pub profile: Profile,
    pub context: Context,
    live: Vec<File>,
}

impl Setup {
    /// The keys that `--assume` adds to the environment's.
    pub(crate) fn assumed_by_flag(&self) -> Vec<String> {
        let keys = self.context.assumptions.by_key.keys();
        keys.filter(|key| !self.profile.assumptions.contains_key(*key)).cloned().collect()
    }

    pub(crate) fn into_world(self, files: Vec<File>) -> World {
        let Self { mut context, live, .. } = self;
        let mut sources = Sources::default();
        for File { name, text, origin } in files {
            let id = sources.add(name, text);
            match origin {
                Origin::Named => {}
                Origin::Found => context.found.push(id),
                Origin::Context => context.cluster.push(id),
            }
        }
        context.live = live.into_iter().map(|file| sources.add(file.name, file.text)).collect();
        World::new(sources, context)
    }
}

impl Submission {
    fn overrides(&self) -> Result<Overrides> {
        let mut parameters = self.parameter.clone();
        if let Some(path) = &self.parameter_file {
            parameters.extend(read_with(path, |text| Overrides::read_parameters(text).map_err(anyhow::Error::msg))?);
        }
        let mut names = HashSet::new();
        if let Some((name, _)) = parameters.iter().find(|(name, _)| !names.insert(name)) {
            warn(&format!("The flags give the parameter `{name}` twice, which Argo refuses."));
        }
        Ok(Overrides {
            name: self.name.clone(),
            entrypoint: self.entrypoint.clone(),
            parameters,
            keeps_declarations: false,
            priority: self.priority,
            service_account: self.serviceaccount.clone(),
            labels: self.labels.clone(),
            pod_priority_class: None,
        })
    }
}

/// The first file with a document that may be meant for Argo, and cannot be parsed.
pub(crate) fn unreadable_file(world: &World) -> Option<&str> {
    let mut broken = world.catalog.documents.iter().filter(|document| document.root.is_none());
    let document = broken.find(|document| is_for_argo(world.sources.text(document.span)))?;
    Some(&world.sources.file(document.span.file).name)
}

/// Ends a sentence that says that a resource is missing.
pub(crate) fn unless_unreadable(world: &World) -> String {
    unreadable_file(world)
        .map(|name| format!(", unless it is in the part of {name} that cannot be read"))
        .unwrap_or_default()
}

fn pair(text: &str) -> Result<(String, String)> {
    let (name, value) = text.split_once('=').context("expected NAME=VALUE")?;
    Ok((name.to_owned(), value.to_owned()))
}

fn read_with<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    parse(&files::read(path)?).with_context(|| format!("cannot use {}", path.display()))
}

fn instant(text: &str) -> Result<DateTime<Utc>> {
    text.parse().context("expected a time like 2027-01-15T13:10:00Z")
}
