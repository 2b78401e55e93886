//! Typed views of a template and of the steps and tasks that call one.

use std::ops::Deref;

use crate::value::Node;

#[derive(Clone, Copy, Debug)]
pub struct Template<'a>(pub &'a Node);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TemplateKind {
    Container,
    ContainerSet,
    Steps,
    Dag,
    Script,
    Resource,
    Data,
    Suspend,
    Http,
    Plugin,
}

impl TemplateKind {
    /// In the order in which Argo looks for them.
    pub const ALL: [Self; 10] = [
        Self::Container,
        Self::ContainerSet,
        Self::Steps,
        Self::Dag,
        Self::Script,
        Self::Resource,
        Self::Data,
        Self::Suspend,
        Self::Http,
        Self::Plugin,
    ];

    pub fn field(self) -> &'static str {
        match self {
            Self::Container => "container",
            Self::ContainerSet => "containerSet",
            Self::Steps => "steps",
            Self::Dag => "dag",
            Self::Script => "script",
            Self::Resource => "resource",
            Self::Data => "data",
            Self::Suspend => "suspend",
            Self::Http => "http",
            Self::Plugin => "plugin",
        }
    }

    pub(crate) fn makes_a_pod(self) -> bool {
        matches!(self, Self::Container | Self::ContainerSet | Self::Script | Self::Resource | Self::Data)
    }

    pub fn calls_others(self) -> bool {
        matches!(self, Self::Steps | Self::Dag)
    }
}

impl<'a> Template<'a> {
    pub fn name(self) -> &'a str {
        self.0["name"].str()
    }

    pub fn kind(self) -> Option<TemplateKind> {
        TemplateKind::ALL.into_iter().find(|kind| self.0[kind.field()].is_set())
    }

    /// The block that gives the template its kind.
    pub fn body(self) -> &'a Node {
        self.kind().map_or(Node::NULL, |kind| &self.0[kind.field()])
    }

    pub(crate) fn input_parameters(self) -> &'a [Node] {
        self.0["inputs"]["parameters"].items()
    }

    pub(crate) fn input_artifacts(self) -> &'a [Node] {
        self.0["inputs"]["artifacts"].items()
    }

    pub fn output_parameters(self) -> &'a [Node] {
        self.0["outputs"]["parameters"].items()
    }

    pub(crate) fn output_artifacts(self) -> &'a [Node] {
        self.0["outputs"]["artifacts"].items()
    }

    /// The mounts of the main container, or those that all of a set's members share.
    pub(crate) fn volume_mounts(self) -> &'a [Node] {
        self.body()["volumeMounts"].items()
    }

    /// Every step or task, in the order written.
    pub fn calls(self) -> impl Iterator<Item = Call<'a>> {
        let steps = self.0["steps"].items().iter().flat_map(Node::items);
        steps.chain(self.0["dag"]["tasks"].items()).map(Call)
    }
}

impl Deref for Template<'_> {
    type Target = Node;

    fn deref(&self) -> &Node {
        self.0
    }
}

/// A step, a task or a hook.
#[derive(Clone, Copy, Debug)]
pub struct Call<'a>(pub &'a Node);

impl<'a> Call<'a> {
    pub(crate) const LOOP_FIELDS: [&'static str; 3] = ["withItems", "withParam", "withSequence"];

    pub fn name(self) -> &'a str {
        self.0["name"].str()
    }

    pub(crate) fn is_looped(self) -> bool {
        Self::LOOP_FIELDS.iter().any(|field| self.0[field].is_set())
    }
}

impl Deref for Call<'_> {
    type Target = Node;

    fn deref(&self) -> &Node {
        self.0
    }
}
