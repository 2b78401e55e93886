//! How and when a node ends, and what it leaves behind.

use std::rc::Rc;

use super::Phase;
use super::node::NodeIndex;
use crate::lang::tags::{Bindings, Table};
use crate::model::{Call, Ending};
use crate::value::{Layer, Node};

/// Logical time. The first reconcile is at 0, and every pod takes one tick.
pub(super) type Tick = u32;

/// A point in the run: its time, and the `workflow.outputs` exported until then.
#[derive(Clone, Debug, Default)]
pub(super) struct Moment {
    pub tick: Tick,
    pub exports: Rc<Table>,
}

impl Moment {
    pub(super) fn next(&self) -> Self {
        Self { tick: self.tick + 1, ..self.clone() }
    }

    /// When two branches have both ended. The later export wins, and which of two at once does is unknown.
    pub(super) fn join(&mut self, other: &Self, start: &Self) {
        if !Rc::ptr_eq(&self.exports, &other.exports) {
            for (name, theirs) in other.exports.iter().filter(|(name, value)| start.exports.get(name) != Some(value)) {
                let ours =
                    self.exports.get(name).filter(|&ours| ours != theirs && start.exports.get(name) != Some(ours));
                let value = match ours {
                    Some(_) if self.tick > other.tick => continue,
                    Some(_) if self.tick == other.tick => unknown_export(name),
                    _ => theirs.clone(),
                };
                Rc::make_mut(&mut self.exports).set(name.clone(), value);
            }
            Rc::make_mut(&mut self.exports).open_as(&other.exports);
        }
        self.tick = self.tick.max(other.tick);
    }
}

pub(super) fn unknown_export(name: &str) -> Node {
    let unknown = Node::unknown(name);
    if name.starts_with("workflow.outputs.artifacts.") { Node::map([("from", unknown)]) } else { unknown }
}

/// The phases in which a node may end, given that it comes to be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Phases(u8);

impl Phases {
    /// From the one that a preview assumes to the least welcome.
    const ALL: [Phase; 6] =
        [Phase::Succeeded, Phase::Failed, Phase::Error, Phase::Running, Phase::Skipped, Phase::Omitted];

    pub(super) fn iter(self) -> impl Iterator<Item = Phase> + Clone {
        Self::ALL.into_iter().filter(move |&phase| self.may_be(phase))
    }

    pub(super) fn may_be(self, phase: Phase) -> bool {
        self.0 & Self::from(phase).0 != 0
    }

    pub(super) fn only(self) -> Option<Phase> {
        self.iter().next().filter(|_| self.0.is_power_of_two())
    }

    pub(super) fn likeliest(self) -> Phase {
        self.iter().next().unwrap_or(Phase::Running)
    }

    pub(super) fn or(self, other: impl Into<Self>) -> Self {
        Self(self.0 | other.into().0)
    }

    pub(super) fn map(self, change: impl Fn(Phase) -> Phase) -> Self {
        self.iter().map(change).collect()
    }

    /// How two nodes end together: unfinished if either is, else failed if either is.
    pub(super) fn and(self, other: Self) -> Self {
        let both = |a: Phase, b: Phase| match (a, b) {
            (Phase::Running, _) | (_, Phase::Running) => Phase::Running,
            (_, Phase::Failed | Phase::Error) => b,
            (Phase::Failed | Phase::Error, _) => a,
            _ => Phase::Succeeded,
        };
        self.iter().flat_map(|a| other.iter().map(move |b| both(a, b))).collect()
    }

    /// With the failures that a step's `continueOn` excuses counted as success.
    pub(super) fn excused_by(self, call: Call) -> Self {
        self.map(|phase| if call.continues_on(phase) { Phase::Succeeded } else { phase })
    }
}

impl From<Phase> for Phases {
    fn from(phase: Phase) -> Self {
        Self(1 << phase as u8)
    }
}

impl FromIterator<Phase> for Phases {
    fn from_iter<I: IntoIterator<Item = Phase>>(phases: I) -> Self {
        phases.into_iter().fold(Self::default(), Self::or)
    }
}

impl Phase {
    pub(super) fn is_failure(self) -> bool {
        matches!(self, Self::Failed | Self::Error)
    }

    /// Whether the node ran to an end, as opposed to being passed over.
    pub(super) fn is_completed(self) -> bool {
        self == Self::Succeeded || self.is_failure()
    }
}

impl From<Ending> for Phase {
    fn from(ending: Ending) -> Self {
        match ending {
            Ending::Succeeded => Self::Succeeded,
            Ending::Failed => Self::Failed,
            Ending::Error => Self::Error,
        }
    }
}

impl Call<'_> {
    pub(super) fn continues_on(self, phase: Phase) -> bool {
        match phase {
            Phase::Failed => self["continueOn"]["failed"].is_true(),
            Phase::Error => self["continueOn"]["error"].is_true(),
            _ => false,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Outcome {
    /// The node that others see: for a retried one, its last attempt. `None` if none was created.
    pub node: Option<NodeIndex>,
    pub phases: Phases,
    pub end: Moment,
    pub outputs: Outputs,
    /// Whether the controller met an error in starting it, which gives up a step's whole group at once.
    pub aborts: bool,
}

impl Outcome {
    pub(super) fn new(node: impl Into<Option<NodeIndex>>, phases: impl Into<Phases>, end: &Moment) -> Self {
        Self { node: node.into(), phases: phases.into(), end: end.clone(), outputs: Outputs::default(), aborts: false }
    }

    /// Something that has not been started, or has not ended.
    pub(super) fn unfinished(node: impl Into<Option<NodeIndex>>, start: &Moment) -> Self {
        Self::new(node, Phase::Running, &start.next())
    }

    /// The value of `status` for those that come after it.
    pub(super) fn status(&self, name: &str) -> Node {
        match self.phases.only() {
            Some(_) if self.outputs.is_daemon => Phase::Running.name().into(),
            Some(phase) => phase.name().into(),
            None => Node::unknown(name),
        }
    }
}

/// Null stands for what a node does not have.
#[derive(Clone, Debug, Default)]
pub(super) struct Outputs {
    pub result: Node,
    pub exit_code: Node,
    pub ip: Node,
    /// Values by name.
    pub parameters: Node,
    pub artifacts: Vec<Node>,
    /// Whether it goes on running beside those that come after it.
    pub is_daemon: bool,
    /// Whether it may have outputs of any name, because its template is not known.
    pub is_open: bool,
}

impl Outputs {
    /// Whether the user has said what it gives, and so that it runs.
    pub(super) fn has_assumption(&self) -> bool {
        let values = self.parameters.members().iter().map(|(_, value)| value);
        values.chain([&self.result]).any(|value| value.origin.layer() == Layer::Assumption)
    }
}
