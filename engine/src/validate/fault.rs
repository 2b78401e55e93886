//! What the validator finds, for the rules to put into words.

use std::fmt;
use std::rc::Rc;

use super::checker::has_stand_in;
use crate::diagnostic::Refuser;
use crate::model::{Kind, TemplateKind};
use crate::source::Span;
use crate::value::{Node, Text};

#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub kind: FaultKind,
    /// The value at fault, or the one that lacks something.
    pub node: Node,
    pub span: Span,
    /// What a run leaves out: the fault's own place, or the reference to a template that is sound for other callers.
    pub refuses: Span,
    pub refuser: Refuser,
}

#[derive(Clone, Debug)]
pub(crate) enum FaultKind {
    Name(Part, NameFault),
    /// The part needs one of these fields.
    Missing(Part, &'static [&'static str]),
    /// The field at fault, and the one that excludes it.
    Conflict(&'static str, &'static str),
    /// `dependencies` or `continueOn` in a DAG that uses `depends`.
    BesideDepends(&'static str),
    /// A field that this kind of template cannot have.
    Misplaced(&'static str, TemplateKind),
    /// A field that this part can never have.
    Forbidden(&'static str, Part),
    NotOneOf(&'static str, Vec<Rc<str>>),
    Invalid(Expected),
    /// A name that matches nothing of its sort.
    Undefined {
        part: Part,
        name: String,
        nearest: Option<String>,
    },
    AbsentObject {
        kind: Kind,
        namespace: Rc<str>,
    },
    /// A name that Argo looks up before it knows the value of the tag in it.
    ComputedReference,
    Unsupplied {
        part: Part,
        name: String,
        template: String,
    },
    /// An argument that is nearly named like an input which nothing supplies.
    MisspeltArgument {
        input: String,
    },
    /// The argument that would supply an input has no value.
    Unfilled {
        name: String,
    },
    Unresolved {
        name: String,
        cause: TagCause,
    },
    UnclosedTag,
    ControlCharacter(char),
    /// The names around a circle, each waiting for the next.
    Cycle(Vec<String>),
    NotAnAncestor {
        task: String,
        ancestor: String,
    },
    /// A result that only a looped task has.
    NotLooped(String),
    RepeatedMount,
    MalformedManifest(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NameFault {
    Malformed,
    TooLong(usize),
    Repeated,
    LeadingDigit,
    Reserved,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Expected {
    Choices,
    Duration,
    Seconds,
    AbsolutePath,
    PathInsideItsFolder,
    LabelKey,
    LabelValue,
    PodResource,
    RealTimeValue,
}

#[derive(Clone, Debug)]
pub(crate) enum TagCause {
    Undefined {
        nearest: Option<String>,
    },
    /// A step that has not run by then.
    LaterStep(String),
    /// A workflow variable in another resource's template, which the named workflow lacks.
    NotInCaller(String),
    /// The tag is in `podMetadata`, which the named template takes on.
    NotInTemplate(String),
}

/// The things of which a manifest is made, as an author calls them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Object(Kind),
    Spec,
    Template,
    Reference,
    Step,
    Task,
    TaskResult,
    Dag,
    Hook,
    Argument,
    Parameter,
    Artifact,
    InputArtifact,
    Output,
    ValueFrom,
    GlobalName,
    Container,
    ContainerSet,
    MainContainer,
    Resource,
    Store,
    Selector,
    Metric,
    MetricLabel,
    Plugin,
}

impl fmt::Display for Part {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Object(kind) => return kind.fmt(out),
            Self::Spec => "spec",
            Self::Template => "template",
            Self::Reference => "reference",
            Self::Step => "step",
            Self::Task => "task",
            Self::TaskResult => "task result",
            Self::Dag => "DAG",
            Self::Hook => "hook",
            Self::Argument => "argument",
            Self::Parameter => "parameter",
            Self::Artifact => "artifact",
            Self::InputArtifact => "input artifact",
            Self::Output => "output",
            Self::ValueFrom => "`valueFrom`",
            Self::GlobalName => "global output",
            Self::Container | Self::MainContainer => "container",
            Self::ContainerSet => "container set",
            Self::Resource => "resource",
            Self::Store => "artifact location",
            Self::Selector => "selector",
            Self::Metric => "metric",
            Self::MetricLabel => "metric label",
            Self::Plugin => "plugin",
        })
    }
}

impl Fault {
    /// The value at fault, with its tags where the validator had only stand-ins for them.
    pub(crate) fn value(&self) -> Text {
        match self.node.as_text() {
            Some(text) if has_stand_in(text.marked()) => text.as_written().clone(),
            Some(text) => text.clone(),
            None => self.node.to_json().into(),
        }
    }
}
