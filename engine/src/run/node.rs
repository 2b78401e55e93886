//! The nodes of a run, as in Argo's `status.nodes`.

use std::ops::{Index, IndexMut};
use std::rc::Rc;

use foldhash::HashMap;
use serde::Serialize;

use super::experiment::Observer;
use super::outcome::{Outcome, Tick};
use super::{Fact, FactKind, Note};
use crate::bind::NotVisible;
use crate::model::Assumptions;
use crate::pod::PodDoubt;
use crate::value::{Node, Text};

#[derive(Clone, Debug)]
pub struct RunNode {
    pub name: Text,
    pub id: Text,
    /// The name without that of the node that it lies in.
    pub label: Text,
    /// How many nodes it lies in.
    pub depth: usize,
    pub kind: NodeKind,
    pub phase: Phase,
    /// Why it may not come to be, or not as shown.
    pub doubt: Option<Doubt>,
    /// The step, task or hook, as far as it has been substituted.
    pub call: Node,
    /// With its inputs bound and substituted. Null for a node that did not get that far.
    pub template: Node,
    /// Rules may ask only whether there is one: in the runs that are made for them it is null.
    pub pod: Option<Node>,
    /// Substituted texts that were used up in making it: its pod's patches and, for a first iteration, its loop.
    pub spent: Vec<Node>,
    /// Whether Argo captures its standard output as `outputs.result`.
    pub has_result: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeKind {
    Pod,
    Container,
    Steps,
    StepGroup,
    Dag,
    TaskGroup,
    Retry,
    Skipped,
    Suspend,
    Http,
    Plugin,
    /// A placeholder for a template that is not previewed. Its doubt says why.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Phase {
    Succeeded,
    Failed,
    Error,
    Skipped,
    Omitted,
    Running,
}

#[derive(Clone, Debug)]
pub enum Doubt {
    /// Under this condition on an unknown.
    MayRun(Node),
    /// One iteration that stands for a loop over this unknown.
    Sample(Node),
    /// It depends on how a node in doubt ends.
    AfterDoubt,
    /// A hook that starts only if a reconcile finds some pod running, which a short-lived one may prevent.
    Glimpsed,
    /// Its name has an unknown in it.
    UnknownName,
    /// The cache may hold its outputs, and then it has no pod.
    MayBeCached,
    /// Where an input artifact is stored is unknown.
    UnknownArtifact,
    /// It mounts a volume of the workflow whose tags another template has filled in differently.
    ContestedVolume,
    Pod(PodDoubt),
    /// Nothing calls its template.
    Unreached,
    /// The workflow is submitted with a `shutdown` strategy.
    Shutdown,
    OutOfReach,
    /// Argo's validator refuses its step or its template.
    Refused,
    /// It calls a template that it lies in, a number of times that is unknown.
    Recursion,
    /// The preview reached a limit before the node ended.
    CutShort,
}

impl NodeKind {
    /// As `status.nodes` spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pod => "Pod",
            Self::Container => "Container",
            Self::Steps => "Steps",
            Self::StepGroup => "StepGroup",
            Self::Dag => "DAG",
            Self::TaskGroup => "TaskGroup",
            Self::Retry => "Retry",
            Self::Skipped => "Skipped",
            Self::Suspend => "Suspend",
            Self::Http => "HTTP",
            Self::Plugin => "Plugin",
            Self::Unknown => "Unknown",
        }
    }
}

impl Phase {
    /// As `status.nodes` spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Succeeded => "Succeeded",
            Self::Failed => "Failed",
            Self::Error => "Error",
            Self::Skipped => "Skipped",
            Self::Omitted => "Omitted",
            Self::Running => "Running",
        }
    }
}

impl Doubt {
    /// Whether the node may not exist at all, as opposed to being other than shown.
    pub fn is_of_existence(&self) -> bool {
        matches!(
            self,
            Self::MayRun(_) | Self::Sample(_) | Self::AfterDoubt | Self::Glimpsed | Self::Unreached | Self::Shutdown
        )
    }
}

impl RunNode {
    /// Each input's name and value, as the node records them.
    pub fn inputs(&self) -> impl Iterator<Item = (&str, &Node)> {
        self.template["inputs"]["parameters"].items().iter().map(|input| (input["name"].str(), &input["value"]))
    }

    /// Whether an assumption under `key` bears on it. How a node with others inside it ends follows from those.
    pub fn takes_assumption(&self, key: &str) -> bool {
        use NodeKind::{Http, Plugin, Pod, Suspend, Unknown};
        matches!(self.kind, Pod | Suspend | Http | Plugin | Unknown)
            && Assumptions::is_key_of(key, &self.name.to_string(), self.template_name())
    }

    /// Whether the run may do without it.
    pub(crate) fn may_be_spared(&self) -> bool {
        self.doubt.as_ref().is_some_and(|doubt| doubt.is_of_existence() || matches!(doubt, Doubt::MayBeCached))
    }

    pub(super) fn template_name(&self) -> &str {
        self.template["name"].if_set().unwrap_or(&self.call["templateRef"]["template"]).str()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct NodeIndex(usize);

/// The nodes so far, which outlast a reconcile.
#[derive(Debug, Default)]
pub(super) struct Nodes {
    entries: Vec<Entry>,
    by_name: HashMap<Rc<str>, NodeIndex>,
    roots: Vec<NodeIndex>,
    facts: Vec<(Option<NodeIndex>, Fact)>,
    pub is_truncated: bool,
    pub met_refusal: bool,
    pub forgets_pods: bool,
    pub observer: Option<Observer>,
}

#[derive(Debug)]
struct Entry {
    node: RunNode,
    start: Tick,
    children: Vec<NodeIndex>,
    /// Set once the node has ended, so that a later reconcile leaves it alone.
    outcome: Option<Outcome>,
    is_cut: bool,
}

impl Nodes {
    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn find(&self, name: &str) -> Option<NodeIndex> {
        self.by_name.get(name).copied()
    }

    /// How the node of this name ended, if it has.
    pub(super) fn ended(&self, name: &str) -> Option<Outcome> {
        self.entries[self.find(name)?.0].outcome.clone()
    }

    pub(super) fn add(&mut self, node: RunNode, parent: Option<NodeIndex>, start: Tick) -> NodeIndex {
        let index = NodeIndex(self.entries.len());
        self.by_name.insert(node.name.shared(), index);
        self.entries.push(Entry { node, start, children: Vec::new(), outcome: None, is_cut: false });
        parent.map_or(&mut self.roots, |parent| &mut self.entries[parent.0].children).push(index);
        index
    }

    /// Gives a node its phase, and returns the outcome.
    pub(super) fn end(&mut self, index: NodeIndex, outcome: Outcome) -> Outcome {
        let entry = &mut self.entries[index.0];
        entry.node.phase = outcome.phases.likeliest();
        entry.outcome = (!outcome.phases.may_be(Phase::Running)).then(|| outcome.clone());
        outcome
    }

    /// Takes back what would have started inside a node after it was given up.
    pub(super) fn cut_after(&mut self, index: NodeIndex, last: Tick) {
        let mut pending = vec![index];
        while let Some(parent) = pending.pop() {
            for child in self.entries[parent.0].children.clone() {
                if self.entries[child.0].start <= last {
                    pending.push(child);
                } else {
                    self.entries[child.0].is_cut = true;
                    self.entries[parent.0].node.phase = Phase::Running;
                }
            }
        }
    }

    pub(super) fn record(&mut self, node: Option<NodeIndex>, fact: impl Into<FactKind>) {
        self.record_in_doubt(node, node.and_then(|node| self[node].doubt.clone()), fact);
    }

    /// For a fact about a child that never gets a node.
    pub(super) fn record_in_doubt(&mut self, node: Option<NodeIndex>, doubt: Option<Doubt>, fact: impl Into<FactKind>) {
        let call = node.map(|node| self[node].call.clone()).unwrap_or_default();
        self.facts.push((node, Fact { kind: fact.into(), doubt: doubt.filter(Doubt::is_of_existence), call }));
    }

    pub(super) fn record_unseen(&mut self, node: Option<NodeIndex>, unseen: Vec<NotVisible>) {
        for object in unseen {
            self.record(node, Note::NotVisible(object));
        }
    }

    pub(super) fn truncate_at(&mut self, place: &Node) {
        if !std::mem::replace(&mut self.is_truncated, true) {
            self.record(None, Note::Truncated(place.clone()));
        }
    }

    pub(super) fn has_placeholder(&self) -> bool {
        self.entries.iter().any(|entry| matches!(entry.node.doubt, Some(Doubt::OutOfReach)))
    }

    pub(super) fn has_failure(&self) -> bool {
        self.entries.iter().any(|entry| matches!(entry.node.phase, Phase::Failed | Phase::Error) && !entry.is_cut)
    }

    /// The nodes in the order of their tree, and the facts about those.
    pub(super) fn finish(&mut self) -> (Vec<RunNode>, Vec<Fact>) {
        let (mut nodes, mut is_kept) = (Vec::with_capacity(self.entries.len()), vec![false; self.entries.len()]);
        let mut pending: Vec<_> = self.roots.iter().rev().map(|&root| (root, 0)).collect();
        while let Some((index, depth)) = pending.pop() {
            let entry = &self.entries[index.0];
            if !entry.is_cut {
                is_kept[index.0] = true;
                let node = nodes.push_mut(RunNode { depth, ..entry.node.clone() });
                if self.is_truncated && node.phase == Phase::Running && !node.may_be_spared() {
                    node.doubt = Some(Doubt::CutShort);
                }
                pending.extend(entry.children.iter().rev().map(|&child| (child, depth + 1)));
            }
        }
        let kept = self.facts.drain(..).filter(|(index, _)| index.is_none_or(|index| is_kept[index.0]));
        (nodes, kept.map(|(_, fact)| fact).collect())
    }
}

impl Index<NodeIndex> for Nodes {
    type Output = RunNode;

    fn index(&self, index: NodeIndex) -> &RunNode {
        &self.entries[index.0].node
    }
}

impl IndexMut<NodeIndex> for Nodes {
    fn index_mut(&mut self, index: NodeIndex) -> &mut RunNode {
        &mut self.entries[index.0].node
    }
}
