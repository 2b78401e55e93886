//! From the page's input to the engine's.

use chrono::{DateTime, Utc};
use foresail_engine::Analyzer;
use foresail_engine::model::{Completeness, Context, Kind, Object, Overrides, World};
use foresail_engine::source::Sources;
use foresail_engine::value::Node;
use foresail_protocol::{Choices, File, Input, Instant, Known};

use crate::assumptions::{self, for_the_engine};
use crate::cluster;
use crate::places::UNSEEN;

/// Fewer than on the command line, so that the preview keeps up with typing.
const NODE_LIMIT: usize = 5_000;

/// No file of the workspace has a name that starts with a slash.
pub(crate) const HOSTED_CONTEXT: &str = "/context.yaml";

/// A workspace of more files is a repository.
const MOST_FILES_AT_ONCE: usize = 20;
/// All is checked again when the clock moves, so for a repository it moves this seldom. The preview has the true time.
const REPOSITORY_TICK: Instant = 3_600;

/// Makes each world with what is still good of the earlier ones.
#[derive(Default)]
pub(crate) struct Worlds {
    pub(crate) analyzer: Analyzer,
    time: Instant,
}

impl Worlds {
    /// Without what the user has chosen for one resource.
    pub(crate) fn edited(&mut self, input: &Input) -> World {
        if !is_repository(input) || !(0..REPOSITORY_TICK).contains(&input.now.saturating_sub(self.time)) {
            self.time = input.now;
        }
        let (sources, context) = ingredients(input, self.time, |file| file.text.as_deref());
        self.analyzer.world(&sources, context)
    }

    /// The same with the texts that edits are compared with.
    pub(crate) fn before(&mut self, input: &Input) -> World {
        let (sources, context) = ingredients(input, self.time, |file| file.before.as_deref());
        self.analyzer.world(&sources, context)
    }

    /// A world of `subjects` alone, in which the cluster's objects win over the files.
    pub(crate) fn staged(&mut self, input: &Input, subjects: &[Node]) -> World {
        let (mut sources, mut context) = ingredients(input, input.now, |file| file.text.as_deref());
        context.live =
            sources.files().iter().map(|file| file.id).filter(|file| !context.opened.contains(file)).collect();
        for subject in subjects {
            sources.add(UNSEEN, subject.to_json());
        }
        self.analyzer.world(&sources, context)
    }
}

pub(crate) fn is_repository(input: &Input) -> bool {
    input.files.len() > MOST_FILES_AT_ONCE
}

/// A file that one side lacks is empty there, since the analyzer knows files by their order.
fn ingredients(input: &Input, now: Instant, text_of: fn(&File) -> Option<&str>) -> (Sources, Context) {
    let (environment, mut sources) = (&input.environment, Sources::default());
    let is_among = |names: &[String], file: &File| names.iter().any(|name| **name == *file.name);
    let mut context = Context {
        namespace: input.namespace.clone(),
        version: input.version.as_ref().and_then(|version| version.parse().ok()).unwrap_or_default(),
        completeness: if input.is_complete { Completeness::Complete } else { Completeness::Partial },
        full_crds: input.has_full_crds,
        silenced: environment.silenced.clone(),
        assumptions: assumptions::of_environment(environment),
        name_suffix: Some(input.name_suffix.clone()),
        node_limit: NODE_LIMIT,
        ..Context::at(time(now))
    };
    let is_manifest = |file: &&File| !is_among(&environment.skipped, file) && !is_among(&environment.context, file);
    for file in input.files.iter().filter(is_manifest) {
        let added = sources.add(&*file.name, text_of(file).unwrap_or_default());
        context.found.extend(file.is_of_folder.then_some(added));
    }
    for file in environment.context.iter().filter_map(|name| input.files.iter().find(|file| *file.name == **name)) {
        context.cluster.push(sources.add(&*file.name, text_of(file).unwrap_or_default()));
    }
    // Only a PriorityClass is compared with how it was opened, so other texts need no second reading.
    let edited = input.files.iter().filter(|file| file.before != file.text).filter_map(|file| file.before.as_deref());
    context.opened =
        edited.filter(|text| text.contains("PriorityClass")).map(|text| sources.add(UNSEEN, text)).collect();
    for known in &input.cluster {
        match known {
            Known::Context(text) => context.cluster.push(sources.add(HOSTED_CONTEXT, &**text)),
            Known::Objects(text) => context.live.push(sources.add(UNSEEN, &**text)),
            Known::Absent(key) => context.absent.extend(cluster::key(key)),
            Known::AllOf(kind) => context.listed.extend(Kind::named(kind)),
        }
    }
    (sources, context)
}

/// Narrows the world to one resource, with the user's choices.
pub(crate) fn focused(world: &World, subject: &Object, choices: Choices, input: &Input) -> World {
    let mut world = world.seen_from(subject);
    let Choices { entrypoint, priority, pod_priority_class, service_account, labels, parameters, assumptions: assumed } =
        choices;
    let context = &mut world.context;
    (context.selected, context.selected_at) = (Some(subject.id()), Some(subject.yaml.span));
    context.now = time(input.now);
    context.fire = input.fire.map(time);
    let (name, parameters, labels) = (input.run_name.clone(), parameters.into_iter().collect(), pairs(&labels));
    // A CronWorkflow is stored with its overrides.
    let keeps_declarations = subject.kind == Kind::CronWorkflow;
    context.overrides = Overrides {
        name,
        entrypoint,
        parameters,
        keeps_declarations,
        priority,
        pod_priority_class,
        service_account,
        labels,
    };
    context.assumptions.by_key.extend(assumed.into_iter().map(|(key, assumed)| (key, for_the_engine(assumed))));
    world
}

fn pairs(labels: &str) -> Vec<(String, String)> {
    let pairs =
        labels.split(',').filter(|pair| !pair.trim().is_empty()).map(|pair| pair.split_once('=').unwrap_or((pair, "")));
    pairs.map(|(key, value)| (key.trim().to_owned(), value.trim().to_owned())).collect()
}

fn time(instant: Instant) -> DateTime<Utc> {
    DateTime::from_timestamp(instant, 0).unwrap_or_default()
}
