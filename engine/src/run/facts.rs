//! What a run finds, for the rules to put into words.

use super::Doubt;
use crate::bind::{BindFault, ConfigMapFault, NotVisible};
use crate::lang::expr::EvalError;
use crate::lang::tags::TagFault;
use crate::lang::when::WhenError;
use crate::model::MergeFault;
use crate::pod::{PodFault, PodNote, RepositoryFault};
use crate::value::Node;

#[derive(Clone, Debug)]
pub struct Fact {
    pub kind: FactKind,
    /// Why the run may never get to the node that met it.
    pub doubt: Option<Doubt>,
    /// The step or task of that node. Null for the workflow itself.
    pub call: Node,
}

#[derive(Clone, Debug)]
pub enum FactKind {
    Fault(Fault),
    Note(Note),
}

/// What breaks a node or the run. Each holds the written value to blame.
#[derive(Clone, Debug)]
pub enum Fault {
    Tag(Box<TagFault>),
    /// The controller waits for ever for a variable that will never exist.
    Hang(Box<TagFault>),
    Merge(MergeFault),
    /// A `templateRef` or `workflowTemplateRef` whose object is absent, or a template's name that is not defined.
    MissingTemplate(Node),
    /// The template that is called at the depth at which the controller gives up.
    TooDeep(Node),
    Bind(BindFault),
    ConfigMap(ConfigMapFault),
    When {
        condition: Node,
        error: WhenError,
    },
    /// `withParam` that is no JSON list.
    NotAList(Node),
    /// A field that must be an integer or a duration by now.
    NotANumber(Node),
    InvalidCacheKey(Node),
    EndlessSequence(Node),
    MalformedDepends(Node),
    /// An expression of a hook or a retry strategy that gives neither true nor false.
    NotACondition(Node),
    /// `from` or `fromExpression` that names no artifact.
    MissingArtifact(Node),
    /// An output parameter of a steps or DAG template that has only a `value`.
    OutputWithoutSource(Node),
    /// The result of an iteration, which must be JSON, and the loop's step.
    ResultNotJson {
        result: Node,
        call: Node,
    },
    LoopedInline(Node),
    /// A step or task of an inline template, in a release that cannot start one.
    ChildOfInline(Node),
    /// A retry strategy without a limit, on a node that always fails.
    EndlessRetries(Node),
    Repository(RepositoryFault),
    /// A volume claim template without a name, a size or access modes.
    IncompleteClaim {
        claim: Node,
        lacks: &'static str,
    },
    /// A workflow's label whose value is not valid.
    InvalidLabel(Node),
    /// A field that `workflowRestrictions` forbids. Null if it is the lack of a reference.
    Restricted(Node),
    Pod(PodFault),
}

#[derive(Clone, Debug)]
pub enum Note {
    NotVisible(NotVisible),
    /// The `generateName` for which the run has a made-up name.
    StandInName(Node),
    /// The loop or call at which the preview reached a limit.
    Truncated(Node),
    /// The first value that is shown as unknown because it is beyond the preview's limits.
    TooLarge(Node),
    LiteralTag(LiteralTag),
    /// A `when` with an unknown in it that is an error whatever the unknown is.
    DoubtfulWhen {
        condition: Node,
        error: WhenError,
    },
    Pod(PodNote),
}

/// A tag that reaches a pod as it is.
#[derive(Clone, Debug)]
pub struct LiteralTag {
    /// With its braces.
    pub tag: String,
    /// The written value that holds it.
    pub holder: Node,
    /// The value in the pod.
    pub target: Node,
    pub cause: LiteralCause,
    pub in_first_reconcile: bool,
}

#[derive(Clone, Debug)]
pub enum LiteralCause {
    /// It would resolve, given one more pass.
    TooDeep,
    /// The variable's value is this very tag.
    Circular,
    /// The name, and the variable that it most resembles.
    Undefined {
        name: String,
        nearest: Option<String>,
    },
    /// A variable whose name has a hyphen, which an expression reads as a minus.
    Hyphen {
        variable: String,
    },
    Error(EvalError),
    Nil,
}

impl From<Fault> for FactKind {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl From<Note> for FactKind {
    fn from(note: Note) -> Self {
        Self::Note(note)
    }
}

impl From<Box<TagFault>> for Fault {
    fn from(fault: Box<TagFault>) -> Self {
        Self::Tag(fault)
    }
}

impl From<TagFault> for Fault {
    fn from(fault: TagFault) -> Self {
        Self::Tag(fault.into())
    }
}
