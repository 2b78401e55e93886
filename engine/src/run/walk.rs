//! One walk over the workflow in dependency order.

use std::rc::Rc;

use foldhash::HashMap;

use super::invoke::Invocation;
use super::library::Owner;
use super::node::{NodeIndex, Nodes};
use super::outcome::{Moment, Outcome, Outputs, Phases, Tick};
use super::reconcile::{Plan, Reconcile};
use super::workflow::Workflow;
use super::{Doubt, Fault, NodeKind, Phase, RunNode};
use crate::lang::tags::{Evaluator, Table};
use crate::limits::work;
use crate::model::{Location, World};
use crate::pod::node_id;
use crate::source::Span;
use crate::value::{Layer, Node, Text};

pub(super) struct Walk<'a> {
    pub world: &'a World,
    pub evaluator: &'a Evaluator,
    pub workflow: &'a Workflow,
    pub plan: &'a Plan,
    pub reconcile: &'a Reconcile,
    pub nodes: &'a mut Nodes,
    refused: &'a [Span],
    /// How many nodes an earlier reconcile has left.
    inherited: usize,
    /// The pods that this reconcile has started, for `spec.parallelism`.
    pub pods_started: usize,
    /// Memoized outcomes by cache and key, with the time at which each was saved.
    pub memos: HashMap<(String, String), (Tick, Outputs)>,
    /// Each of `spec.volumes` that has tags, as the first scope to fill them in left it.
    pub filled_volumes: HashMap<String, Node>,
}

/// Where and when a node starts.
#[derive(Clone, Debug)]
pub(super) struct Site {
    pub parent: Option<NodeIndex>,
    /// The innermost steps or DAG template around it.
    pub boundary: Option<Rc<Boundary>>,
    pub owner: Owner,
    pub globals: Rc<Table>,
    pub volumes: Node,
    pub at: Moment,
    pub doubt: Option<Doubt>,
    pub in_exit_handler: bool,
}

#[derive(Debug)]
pub(super) struct Boundary {
    /// As written. Null for an inline template, which the controller cannot look up again.
    pub template: Node,
    /// The steps or tasks whose result it reads.
    pub read_results: Vec<String>,
    pub outer: Option<Rc<Self>>,
}

impl Site {
    pub(super) fn inside(&self, parent: NodeIndex) -> Self {
        Self { parent: Some(parent), ..self.clone() }
    }

    pub(super) fn at(&self, moment: &Moment) -> Self {
        Self { at: moment.clone(), ..self.clone() }
    }

    /// An earlier doubt is kept, unless the new one says more about this very node.
    pub(super) fn doubting(&self, doubt: impl Into<Option<Doubt>>) -> Self {
        let doubt = match (doubt.into(), &self.doubt) {
            (Some(new @ (Doubt::MayRun(_) | Doubt::Sample(_))), _) => Some(new),
            (Some(new), Some(old)) if !old.is_of_existence() => Some(new),
            (new, old) => old.clone().or(new),
        };
        Self { doubt, ..self.clone() }
    }

    pub(super) fn boundaries(&self) -> impl Iterator<Item = &Boundary> {
        std::iter::successors(self.boundary.as_deref(), |boundary| boundary.outer.as_deref())
    }
}

impl<'a> Walk<'a> {
    pub(super) fn new(
        world: &'a World,
        evaluator: &'a Evaluator,
        workflow: &'a Workflow,
        plan: &'a Plan,
        reconcile: &'a Reconcile,
        refused: &'a [Span],
        nodes: &'a mut Nodes,
    ) -> Self {
        Self {
            world,
            evaluator,
            workflow,
            plan,
            reconcile,
            inherited: nodes.len(),
            nodes,
            refused,
            pods_started: 0,
            memos: HashMap::default(),
            filled_volumes: HashMap::default(),
        }
    }

    /// The phases in which the workflow may end.
    pub(super) fn run(mut self) -> Phases {
        let (spec, name) = (&self.reconcile.spec, self.workflow.name());
        let doubt =
            self.workflow.is_trial.then_some(Doubt::Unreached).or(spec["shutdown"].if_set().map(|_| Doubt::Shutdown));
        let site = Site {
            parent: None,
            boundary: None,
            owner: None,
            globals: self.reconcile.globals.clone(),
            volumes: self.reconcile.volumes.clone(),
            at: Moment::default(),
            doubt: doubt.or(Text::has_holes(name).then_some(Doubt::UnknownName)),
            in_exit_handler: false,
        };
        if let Err(fault) = self.check_locks(spec, None) {
            self.nodes.record(None, fault);
            return Phase::Error.into();
        }
        let call = spec["entrypoint"].with_value(Node::map([("template", spec["entrypoint"].clone())]).value);
        let entry = self.invoke(&Invocation::of_hook(name, &call, self.entry_arguments()), &site);
        if entry.aborts {
            return Phase::Error.into();
        }
        if !self.workflow.has_hooks {
            return entry.phases;
        }
        self.finish_workflow(&entry, &site)
    }

    /// A template that is previewed by itself gets an unknown for each input that nothing supplies.
    fn entry_arguments(&self) -> Node {
        let spec = &self.reconcile.spec;
        let mut arguments = spec["arguments"].clone();
        if arguments["parameters"].is_set() {
            let lacks_value = |parameter: &&mut Node| {
                !parameter["value"].is_set() && !parameter["valueFrom"]["configMapKeyRef"].is_set()
            };
            for parameter in arguments.member_mut("parameters").items_mut().iter_mut().filter(lacks_value) {
                parameter.set("value", Node::unknown(&format!("workflow.parameters.{}", parameter["name"].str())));
            }
        }
        let template =
            spec["templates"].named(spec["entrypoint"].str()).filter(|_| self.workflow.is_preview_of_template);
        for (list, source) in [("parameters", "value"), ("artifacts", "from")] {
            for input in template.iter().flat_map(|template| template["inputs"][list].items()) {
                let is_filled = |key: &&str| input[key].is_set() && !self.workflow.leaves_open(&input[key]);
                let is_given =
                    ["value", "default", "valueFrom"].iter().any(is_filled) || Location(input).is_complete_or_keyed();
                if !is_given && arguments[list].named(input["name"].str()).is_none() {
                    let unknown =
                        input["name"].with_value(Text::unknown(&format!("inputs.{list}.{}", input["name"].str())));
                    arguments.append(list, [Node::map([("name", input["name"].clone()), (source, unknown)])]);
                }
            }
        }
        arguments
    }

    /// The node of this name, which is created if an earlier reconcile has not.
    pub(super) fn open(&mut self, name: &str, kind: NodeKind, call: &Node, site: &Site) -> NodeIndex {
        if let Some(index) = self.nodes.find(name) {
            return index;
        }
        self.evaluator.spend(work::NODE + name.len() * work::NAME_BYTE);
        let outer = site.parent.map_or("", |parent| self.nodes[parent].name.marked());
        let outer = [outer]
            .into_iter()
            .chain(outer.rsplit_once('.').map(|(dag, _)| dag))
            .find(|outer| name.strip_prefix(outer).is_some_and(|rest| rest.starts_with('.')));
        let label = outer.map_or(name, |outer| &name[outer.len() + 1..]);
        let label = if kind == NodeKind::StepGroup { &name[name.rfind('[').unwrap_or(0)..] } else { label };
        let node = RunNode {
            name: name.into(),
            id: node_id(self.workflow.name(), name).into(),
            label: label.into(),
            depth: 0,
            kind,
            phase: Phase::Running,
            doubt: site.doubt.clone().or(Text::has_holes(name).then_some(Doubt::UnknownName)),
            call: call.clone(),
            template: Node::default(),
            pod: None,
            spent: Vec::new(),
            has_result: false,
        };
        self.nodes.add(node, site.parent, site.at.tick)
    }

    /// Tells the unknowns of two calls of one template apart. It stays as it is when a step, an item or a retry is added.
    pub(super) fn path_of(&self, index: NodeIndex) -> String {
        let name = self.nodes[index].name.marked();
        let parts = name.strip_prefix(self.workflow.name()).unwrap_or(name).split(['[', '(']);
        parts.map(|part| part.trim_start_matches(|c: char| c.is_ascii_digit()).trim_start_matches([']', ')'])).collect()
    }

    /// A node that ends as it starts.
    pub(super) fn skip(&mut self, name: &str, phase: Phase, call: &Node, site: &Site) -> Outcome {
        let index = self.open(name, NodeKind::Skipped, call, site);
        self.nodes.end(index, Outcome::new(index, phase, &site.at))
    }

    /// Its `when` has no part in that.
    pub(super) fn skip_empty_loop(&mut self, name: &str, call: &Node, site: &Site) -> Outcome {
        self.skip(name, Phase::Skipped, &call.clone().without("when"), site)
    }

    /// A node that the controller cannot start.
    pub(super) fn fail_to_start(&mut self, name: &str, fault: Fault, call: &Node, site: &Site) -> Outcome {
        let index = self.open(name, NodeKind::Skipped, call, site);
        self.fail(index, fault, &site.at)
    }

    pub(super) fn fail(&mut self, index: NodeIndex, fault: Fault, at: &Moment) -> Outcome {
        self.nodes.record(Some(index), fault);
        self.nodes.end(index, Outcome { aborts: true, ..Outcome::new(index, Phase::Error, at) })
    }

    /// What the controller tries again for ever.
    pub(super) fn hang(&mut self, index: Option<NodeIndex>, fault: Fault, site: &Site) -> Outcome {
        // What the first reconcile lacks, a later one may have.
        if !self.reconcile.is_first {
            self.nodes.record_in_doubt(index, site.doubt.clone(), fault);
        }
        Outcome::unfinished(None, &site.at)
    }

    /// A node in place of a template that is not previewed. It ends as it is assumed to, with any outputs.
    pub(super) fn placeholder(&mut self, name: &str, doubt: Doubt, call: &Node, site: &Site) -> Outcome {
        self.nodes.met_refusal |= matches!(doubt, Doubt::Refused);
        let index = self.open(name, NodeKind::Unknown, call, &Site { doubt: Some(doubt), ..site.clone() });
        let outcome = self.unseen_outcome(Some(index), site);
        self.nodes.end(index, outcome)
    }

    pub(super) fn truncate(&mut self, call: &Node, site: &Site) -> Outcome {
        self.nodes.truncate_at(call);
        self.unseen_outcome(None, site)
    }

    fn unseen_outcome(&self, index: Option<NodeIndex>, site: &Site) -> Outcome {
        if self.reconcile.is_first {
            return Outcome::unfinished(index, &site.at);
        }
        let mut end = site.at.next();
        Rc::make_mut(&mut end.exports).open("workflow.outputs");
        let assumed = index.map(|index| self.assumption(index)).unwrap_or_default();
        let value = |text: String| Node::new(text, Layer::Assumption);
        let outputs = Outputs {
            result: assumed.result.map(value).unwrap_or_default(),
            parameters: Node::map(assumed.parameters.into_iter().map(|(name, text)| (name, value(text)))),
            is_open: true,
            ..Outputs::default()
        };
        Outcome { outputs, ..Outcome::new(index, Phase::from(assumed.ending), &end) }
    }

    pub(super) fn has_no_room_for(&self, name: &str) -> bool {
        let is_exhausted = self.nodes.len() >= self.world.context.node_limit || self.evaluator.is_exhausted();
        is_exhausted && self.nodes.find(name).is_none()
    }

    /// How many iterations a loop may have. Those that an earlier reconcile has started need no new node.
    pub(super) fn room_for_iterations(&self) -> usize {
        self.world.context.node_limit.saturating_sub(self.nodes.len() - self.inherited)
    }

    pub(super) fn is_refused(&self, part: &Node) -> bool {
        part.origin.span().is_some_and(|span| self.refused.iter().any(|&place| span.contains(place)))
    }
}
