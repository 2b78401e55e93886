use std::rc::Rc;

use super::Node;
use crate::source::Span;

/// Where a value came from, and what it overrode. The default is Argo's own doing.
#[derive(Clone, Debug, Default)]
pub struct Origin(Option<Rc<Details>>);

#[derive(Clone, Debug, Default)]
struct Details {
    layer: Layer,
    span: Option<Span>,
    key: Option<Span>,
    overrode: Option<Rc<Node>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layer {
    #[default]
    Argo,
    /// The template that runs.
    Template,
    /// The steps or DAG template that calls it.
    EnclosingTemplate,
    Workflow,
    /// The spec of a WorkflowTemplate or ClusterWorkflowTemplate.
    ReferencedSpec,
    TemplateDefaults,
    WorkflowDefaults,
    /// The rest of the controller's configuration.
    Controller,
    /// Another object of the cluster, such as a ConfigMap.
    Cluster,
    Patch,
    Admission,
    /// A flag or form field of the submission.
    Submission,
    Assumption,
    /// A time limit, which the controller shortens by the time that has passed.
    Countdown,
}

impl Layer {
    pub fn label(self) -> &'static str {
        match self {
            Self::Argo => "Argo",
            Self::Template => "template",
            Self::EnclosingTemplate => "enclosing template",
            Self::Workflow => "workflow",
            Self::ReferencedSpec => "referenced template",
            Self::TemplateDefaults => "template defaults",
            Self::WorkflowDefaults => "workflow defaults",
            Self::Controller => "controller",
            Self::Cluster => "cluster",
            Self::Patch => "patch",
            Self::Admission => "admission",
            Self::Submission => "override",
            Self::Assumption => "assumed",
            Self::Countdown => "at most: time limit",
        }
    }
}

impl Origin {
    pub(super) const ARGO: Self = Self(None);

    pub fn written(layer: Layer, span: Span, key: Option<Span>) -> Self {
        Self(Some(Rc::new(Details { layer, span: Some(span), key, overrode: None })))
    }

    pub(super) fn is_argos(&self) -> bool {
        self.0.is_none()
    }

    pub(super) fn is_shared_with(&self, other: &Self) -> bool {
        self.0.as_ref().map(Rc::as_ptr) == other.0.as_ref().map(Rc::as_ptr)
    }

    pub fn layer(&self) -> Layer {
        self.0.as_ref().map_or(Layer::Argo, |details| details.layer)
    }

    /// Where the value is written.
    pub fn span(&self) -> Option<Span> {
        self.0.as_ref()?.span
    }

    /// Where the value's key is written.
    pub fn key(&self) -> Option<Span> {
        self.0.as_ref()?.key
    }

    pub fn overrode(&self) -> Option<&Node> {
        self.0.as_ref()?.overrode.as_deref()
    }

    pub fn in_layer(&self, layer: Layer) -> Self {
        Self(Some(Rc::new(Details { layer, ..self.details() })))
    }

    pub fn overriding(&self, loser: Node) -> Self {
        Self(Some(Rc::new(Details { overrode: Some(loser.into()), ..self.details() })))
    }

    fn details(&self) -> Details {
        self.0.as_deref().cloned().unwrap_or_default()
    }
}

impl From<Layer> for Origin {
    fn from(layer: Layer) -> Self {
        Self::ARGO.in_layer(layer)
    }
}
