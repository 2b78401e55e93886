//! The Workflow that reaches the controller, whichever kind of resource it comes from.

use std::rc::Rc;

use chrono::{DateTime, Utc};

use super::Note;
use super::node::Nodes;
use crate::model::names::generated_name;
use crate::model::{Kind, Object, Overrides, World};
use crate::schedule::Cron;
use crate::source::Span;
use crate::value::Node;

const STAND_IN_SUFFIX: &str = "xxxxx";

/// Where a run starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry<'a> {
    /// As it would be submitted.
    Submitted,
    /// At the entrypoint that the overrides name, with what it lacks unknown, and without the workflow's hooks.
    Alone,
    /// At a template that no run reaches, to find its faults.
    Trial(&'a str),
}

#[derive(Debug)]
pub(super) struct Workflow {
    pub subject: Rc<Object>,
    /// The object that `workflowTemplateRef` names, if it is in reach.
    pub referenced: Option<Rc<Object>>,
    /// With a name, a namespace and a uid.
    pub metadata: Node,
    pub spec: Node,
    pub created: DateTime<Utc>,
    /// A template is previewed with the inputs that it lacks as unknowns.
    pub is_preview_of_template: bool,
    pub is_trial: bool,
    pub has_hooks: bool,
}

impl Workflow {
    pub(super) fn new(world: &World, subject: &Rc<Object>, entry: Entry, nodes: &mut Nodes) -> Self {
        let context = &world.context;
        let (workflow, created) = match subject.kind {
            Kind::CronWorkflow => child_of(subject, world),
            Kind::Workflow => (subject.node.clone(), context.now),
            _ => (subject.submitted().clone(), context.now),
        };
        let workflow = match entry {
            Entry::Submitted | Entry::Alone => context.overrides.apply(&workflow),
            Entry::Trial(template) => {
                Overrides { entrypoint: Some(template.to_owned()), ..Overrides::default() }.apply(&workflow)
            }
        };

        let mut metadata = workflow["metadata"].clone();
        if !metadata["name"].is_set() {
            let prefix = metadata["generateName"].clone();
            let suffix = context.name_suffix.as_deref().unwrap_or_else(|| {
                nodes.record(None, Note::StandInName(prefix.clone()));
                STAND_IN_SUFFIX
            });
            metadata.set("name", prefix.with_value(generated_name(prefix.str(), suffix)));
        }
        let namespace = if subject.namespace.is_empty() { context.namespace.as_str() } else { &subject.namespace };
        metadata.set("namespace", metadata["namespace"].with_value(namespace));
        metadata.set("uid", context.uid.as_deref().map_or_else(|| Node::unknown("workflow.uid"), Node::from));

        let (spec, is_trial) = (workflow["spec"].clone(), matches!(entry, Entry::Trial(_)));
        let reference = &spec["workflowTemplateRef"];
        let referenced = match subject.kind {
            kind if kind.is_template() => Some(subject),
            _ => world.catalog.find(Kind::referenced_by(reference), namespace, reference["name"].str()).found(),
        };
        let (subject, referenced) = (subject.clone(), referenced.cloned());
        Self {
            is_preview_of_template: subject.kind.is_template() || entry != Entry::Submitted,
            has_hooks: entry == Entry::Submitted,
            subject,
            referenced,
            metadata,
            spec,
            created,
            is_trial,
        }
    }

    pub(super) fn name(&self) -> &str {
        self.metadata["name"].str()
    }

    pub(super) fn namespace(&self) -> &str {
        self.metadata["namespace"].str()
    }

    /// An empty value is there for the caller to replace, and a trial has no caller to blame.
    pub(super) fn leaves_open(&self, value: &Node) -> bool {
        self.is_trial && value.as_text().is_some_and(|text| text.marked().is_empty())
    }

    /// Whether Argo cannot read its YAML, or the type of one of its values. The preview goes on with what was meant.
    pub(super) fn is_undecodable(&self) -> bool {
        self.referenced.iter().chain([&self.subject]).any(|object| object.is_undecodable())
    }

    pub(super) fn is_made_of(&self, place: Span) -> bool {
        self.referenced.iter().chain([&self.subject]).any(|object| object.yaml.span.contains(place))
    }
}

/// The Workflow of a CronWorkflow's next fire, or of the one that is asked for.
fn child_of(object: &Object, world: &World) -> (Node, DateTime<Utc>) {
    let (cron, now) = (Cron::new(object, world), world.context.now);
    let next = || cron.forecast(now, 1).fires.first().copied().or_else(|| cron.ticks_after(now).next());
    let fire = world.context.fire.or_else(|| next().map(|fire| fire.at)).unwrap_or(now);
    let metadata = cron
        .child_metadata(fire)
        .with("name", object.node["metadata"]["name"].with_value(format!("{}-{}", object.label(), fire.timestamp())));
    (Node::map([("metadata", metadata), ("spec", object.spec().clone())]), fire)
}
