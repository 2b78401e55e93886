use std::cell::OnceCell;
use std::fmt;
use std::rc::Rc;

use super::decode::{FieldFault, FieldFaultKind, decode};
use super::fields::Type;
use super::from_template::from_template;
use super::merge::without_directives;
use super::tree::from_manifest;
use super::{Context, Key, Template};
use crate::source::{Document, Span, Yaml};
use crate::value::{Layer, Node};

/// The kinds of object that bear on a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Kind {
    Workflow,
    CronWorkflow,
    WorkflowTemplate,
    ClusterWorkflowTemplate,
    ConfigMap,
    ServiceAccount,
    PriorityClass,
}

impl Kind {
    const ALL: [Self; 7] = [
        Self::Workflow,
        Self::CronWorkflow,
        Self::WorkflowTemplate,
        Self::ClusterWorkflowTemplate,
        Self::ConfigMap,
        Self::ServiceAccount,
        Self::PriorityClass,
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.to_string() == name)
    }

    pub fn is_argo(self) -> bool {
        self.schema().is_some()
    }

    pub fn is_template(self) -> bool {
        matches!(self, Self::WorkflowTemplate | Self::ClusterWorkflowTemplate)
    }

    pub(crate) fn is_namespaced(self) -> bool {
        !matches!(self, Self::ClusterWorkflowTemplate | Self::PriorityClass)
    }

    /// The kind that a `templateRef` or `workflowTemplateRef` points at.
    pub(crate) fn referenced_by(reference: &Node) -> Self {
        if reference["clusterScope"].is_true() { Self::ClusterWorkflowTemplate } else { Self::WorkflowTemplate }
    }

    pub fn key(self, namespace: &str, name: &str) -> Key {
        (self, if self.is_namespaced() { namespace } else { "" }.into(), name.into())
    }

    pub(crate) fn schema(self) -> Option<Type> {
        match self {
            Self::Workflow => Some(Type::WORKFLOW),
            Self::CronWorkflow => Some(Type::CRON_WORKFLOW),
            Self::WorkflowTemplate => Some(Type::WORKFLOW_TEMPLATE),
            Self::ClusterWorkflowTemplate => Some(Type::CLUSTER_WORKFLOW_TEMPLATE),
            Self::ConfigMap | Self::ServiceAccount | Self::PriorityClass => None,
        }
    }

    pub(super) fn layer(self) -> Layer {
        match self {
            Self::Workflow | Self::CronWorkflow => Layer::Workflow,
            Self::WorkflowTemplate | Self::ClusterWorkflowTemplate => Layer::ReferencedSpec,
            Self::ConfigMap | Self::ServiceAccount | Self::PriorityClass => Layer::Cluster,
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, out)
    }
}

/// How an object stands in its document.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Document,
    /// An item of a `kind: List`, which `argo lint` passes over.
    ListItem,
    /// A document without `kind`, as `argo get` prints it.
    Kindless,
    /// The resource of a Sensor's trigger.
    Trigger,
}

/// What Argo's readers make of the YAML of an object's document.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    Sound,
    /// Only a strict reader refuses it.
    RepeatsKeys,
    Refused,
}

impl Syntax {
    pub(super) fn of(document: &Document) -> Self {
        match document.fatal_fault() {
            Some(_) => Self::Refused,
            None if document.faults.is_empty() => Self::Sound,
            None => Self::RepeatsKeys,
        }
    }
}

#[derive(Debug)]
pub struct Object {
    pub kind: Kind,
    pub setting: Setting,
    pub(crate) syntax: Syntax,
    /// Empty for the kinds that have none.
    pub namespace: Rc<str>,
    pub yaml: Yaml,
    /// The JSON that a client would send.
    pub written: Node,
    /// What Argo makes of that.
    pub node: Node,
    pub faults: Vec<FieldFault>,
    /// That of all but its status.
    pub(crate) weight: usize,
    /// The trials of all its templates share these two.
    pub(super) submitted: OnceCell<Node>,
    pub(super) merged_templates: OnceCell<Node>,
}

impl Object {
    pub(crate) fn new(kind: Kind, setting: Setting, yaml: &Yaml, context: &Context) -> Self {
        Self::from_tree(kind, setting, yaml, from_manifest(yaml, kind), context)
    }

    pub(super) fn from_tree(kind: Kind, setting: Setting, yaml: &Yaml, written: Node, context: &Context) -> Self {
        let (node, faults) = match kind.schema() {
            Some(ty) => decode(&written, ty, context.version),
            None => (written.clone(), Vec::new()),
        };
        let namespace = match node["metadata"]["namespace"].str() {
            _ if !kind.is_namespaced() => "",
            "" => &context.namespace,
            own => own,
        };
        Self {
            kind,
            setting,
            syntax: Syntax::Sound,
            namespace: namespace.into(),
            yaml: yaml.clone(),
            weight: written.clone().without("status").weight(),
            submitted: OnceCell::new(),
            merged_templates: OnceCell::new(),
            written,
            node,
            faults,
        }
    }

    pub fn name(&self) -> &str {
        self.node["metadata"]["name"].str()
    }

    /// The name, or else the prefix from which one is generated.
    pub fn label(&self) -> &str {
        self.name_node().str()
    }

    /// Such as `CronWorkflow/nightly`.
    pub fn id(&self) -> String {
        format!("{}/{}", self.kind, self.label())
    }

    pub fn key(&self) -> Key {
        (self.kind, self.namespace.clone(), self.name().into())
    }

    /// A short place that stands for the whole object.
    pub fn place(&self) -> Span {
        self.name_node().place().or_else(|| self.node.place()).unwrap_or(self.yaml.span)
    }

    /// The `WorkflowSpec`, whichever of Argo's kinds holds it.
    pub fn spec(&self) -> &Node {
        let spec = &self.node["spec"];
        if self.kind == Kind::CronWorkflow { &spec["workflowSpec"] } else { spec }
    }

    pub fn templates(&self) -> impl Iterator<Item = Template<'_>> {
        self.spec()["templates"].items().iter().map(Template)
    }

    /// For a template, the Workflow that runs it.
    pub(crate) fn submitted(&self) -> &Node {
        self.submitted.get_or_init(|| from_template(self))
    }

    /// Its templates, as a merge into a spec that has none leaves them.
    pub(crate) fn merged_templates(&self) -> &Node {
        self.merged_templates.get_or_init(|| without_directives(&self.spec()["templates"]))
    }

    /// Whether `argo lint` reads it.
    pub(crate) fn is_linted(&self) -> bool {
        self.kind.is_argo() && self.setting == Setting::Document && self.syntax == Syntax::Sound
    }

    /// Whether even a lenient reader refuses it, for its YAML or for the type of a value.
    pub(crate) fn is_undecodable(&self) -> bool {
        self.syntax == Syntax::Refused
            || self.faults.iter().any(|fault| matches!(fault.kind, FieldFaultKind::WrongType { .. }))
    }

    /// Whether this is a copy taken from a cluster.
    pub(crate) fn looks_stored(&self) -> bool {
        !self.node["status"].members().is_empty() || self.node["metadata"]["resourceVersion"].is_set()
    }

    fn name_node(&self) -> &Node {
        let metadata = &self.node["metadata"];
        metadata["name"].if_set().unwrap_or(&metadata["generateName"])
    }
}
