//! The Workflow that reaches the controller, whichever kind of resource it comes from.

use std::rc::Rc;

use chrono::{DateTime, Utc};

use super::Note;
use super::node::Nodes;
use crate::lang::tags::tags;
use crate::model::names::{argo_key, generated_name};
use crate::model::{Kind, Object, Overrides, World};
use crate::schedule::Cron;
use crate::source::Span;
use crate::value::{Node, Traits};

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
            _ => (subject.submitted.get_or_init(|| from_template(subject)).clone(), context.now),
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

    pub(super) fn is_made_of(&self, place: Span) -> bool {
        self.referenced.iter().chain([&self.subject]).any(|object| object.yaml.span.contains(place))
    }
}

/// The Workflow that `argo submit --from` makes.
pub(crate) fn from_template(template: &Object) -> Node {
    let name = &template.node["metadata"]["name"];
    let cluster_scope = if template.kind.is_namespaced() { Node::default() } else { true.into() };
    let reference = Node::map([("name", name.with_value(template.label())), ("clusterScope", cluster_scope)]);
    let labels = Node::map([(template_label(template.kind), template.label().into())]);
    let metadata = Node::map([("generateName", name.with_value(format!("{}-", template.label()))), ("labels", labels)]);
    let mut spec = Node::map([("workflowTemplateRef", reference)]);
    if let parameters @ [_, ..] = &undeclared_parameters(template.spec())[..] {
        spec.set("arguments", Node::map([("parameters", Node::list(parameters.to_vec()))]));
    }
    Node::map([("metadata", metadata), ("spec", spec)])
}

/// The label by which a Workflow names the template that it comes from.
pub(crate) fn template_label(kind: Kind) -> String {
    argo_key(if kind.is_namespaced() { "workflow-template" } else { "cluster-workflow-template" })
}

/// The workflow parameters that a template uses and leaves to its callers, as entries without a value.
fn undeclared_parameters(spec: &Node) -> Vec<Node> {
    let mut parameters: Vec<Node> = Vec::new();
    spec.each_text_with(Traits::TAG, &mut |text| {
        for name in tags(text.str()).filter_map(|tag| tag.name().strip_prefix("workflow.parameters.")) {
            let is_declared = spec["arguments"]["parameters"]
                .items()
                .iter()
                .chain(&parameters)
                .any(|known| known["name"].str() == name);
            if !is_declared && name != "json" && !name.contains("{{") {
                parameters.push(Node::map([("name", text.with_value(name))]));
            }
        }
    });
    parameters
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
