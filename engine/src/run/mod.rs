//! What the controller will do with one workflow: its nodes, their inputs and their pods.
//!
//! This stage emits facts, never messages.

mod call;
mod dag;
mod experiment;
mod facts;
mod globals;
mod graph;
mod hooks;
mod invoke;
mod leaf;
mod library;
mod literal;
mod locks;
mod loops;
mod memoize;
mod node;
mod outcome;
mod outputs;
mod parameters;
mod reconcile;
mod retry;
mod siblings;
mod slots;
mod spec;
mod steps;
mod verdict;
mod volumes;
mod walk;
mod workflow;

use std::rc::Rc;

use chrono::{DateTime, Utc};

pub use experiment::{Experiment, Observation, Vantage};
pub use facts::{Fact, FactKind, Fault, LiteralCause, LiteralTag, Note};
pub(crate) use graph::dependencies;
pub(crate) use library::{Found, Owner, look_up};
pub use node::{Doubt, NodeKind, Phase, RunNode};
pub use parameters::Parameter;
pub(crate) use spec::without_reference;
pub use workflow::Entry;

use crate::lang::tags::{Dialect, Evaluator};
use crate::model::{Difference, Object, World};
use crate::validate::Validated;
use crate::value::Node;
use experiment::Observer;
use node::Nodes;
use outcome::Phases;
use reconcile::Plan;
use walk::Walk;
use workflow::Workflow;

#[derive(Debug)]
pub struct Run {
    /// The Workflow, CronWorkflow or template that is run.
    pub subject: Rc<Object>,
    pub name: String,
    pub namespace: String,
    /// For a CronWorkflow, the time of the fire.
    pub created: DateTime<Utc>,
    pub phase: RunPhase,
    /// Whether the preview stopped at a limit of its own.
    pub is_truncated: bool,
    /// Whether Argo's validator refuses something that this run uses.
    pub is_refused: bool,
    /// Whether Argo cannot read its YAML or the type of one of its values, or those of a template that it references.
    pub(crate) is_undecodable: bool,
    /// The spec with all that is merged into it.
    pub spec: Node,
    pub parameters: Vec<Parameter>,
    /// Each node is followed by those inside it.
    pub nodes: Vec<RunNode>,
    pub(crate) facts: Vec<Fact>,
    pub(crate) work: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub enum RunPhase {
    Succeeded,
    Failed,
    Error,
    /// Argo would never finish it.
    Stuck,
    Unknown,
}

impl RunPhase {
    pub fn name(self) -> &'static str {
        match self {
            Self::Succeeded => "Succeeded",
            Self::Failed => "Failed",
            Self::Error => "Error",
            Self::Stuck => "Stuck",
            Self::Unknown => "Unknown",
        }
    }
}

impl Run {
    /// How many things go wrong in it, with a refusal as one.
    pub fn fault_count(&self) -> usize {
        let faults = self.facts.iter().filter(|fact| matches!(fact.kind, FactKind::Fault(_)));
        usize::from(self.is_refused || self.is_undecodable) + faults.count()
    }
}

/// What contains a place that Argo's validator refuses is left out, and the rest previewed.
pub(crate) fn run(world: &World, subject: &Rc<Object>, entry: Entry, validated: &Validated) -> Run {
    run_with(&mut Nodes::default(), world, subject, entry, validated)
}

/// The same for a run that only the rules will see. Each pod is null once it has been checked, which halves the memory.
pub(crate) fn run_for_facts(world: &World, subject: &Rc<Object>, entry: Entry, validated: &Validated) -> Run {
    let mut nodes = Nodes::default();
    nodes.forgets_pods = true;
    run_with(&mut nodes, world, subject, entry, validated)
}

pub(crate) fn experiment(
    world: &World,
    subject: &Rc<Object>,
    entry: Entry,
    validated: &Validated,
    experiment: Experiment,
) -> Option<Observation> {
    let mut nodes = Nodes::default();
    nodes.observer = Some(Observer::new(experiment));
    run_with(&mut nodes, world, subject, entry, validated);
    nodes.observer?.observation
}

fn run_with(nodes: &mut Nodes, world: &World, subject: &Rc<Object>, entry: Entry, validated: &Validated) -> Run {
    let (world, Validated { refused, calling_undecodable, memo }) = (&world.seen_from(subject), validated);
    let dialect = Dialect { strict: world.has(Difference::StrictTags), guards: world.has(Difference::GuardedNames) };
    let evaluator = Evaluator::new(dialect).for_nodes(world.context.node_limit).sharing(memo);
    let workflow = Workflow::new(world, subject, entry, nodes);

    let (mut spec, mut parameters) = (workflow.spec.clone(), Vec::new());
    let phases = match Plan::new(world, &evaluator, &workflow, nodes) {
        Ok(Some(plan)) => {
            let mut walk = |reconcile| Walk::new(world, &evaluator, &workflow, &plan, reconcile, refused, nodes).run();
            // Nested parameters resolve less far in the first reconcile, so the nodes that it creates come first.
            let first = plan.first.as_ref().map(&mut walk).filter(|phases| !phases.may_be(Phase::Running));
            let phases = first.unwrap_or_else(|| walk(&plan.later));
            parameters = parameters::list(&workflow, &plan, &evaluator);
            spec = plan.later.spec;
            Some(phases)
        }
        Ok(None) => None,
        Err(fault) => {
            nodes.record(None, fault);
            Some(Phase::Error.into())
        }
    };

    if let Some(holder) = evaluator.first_too_large() {
        nodes.record(None, Note::TooLarge(holder.clone()));
    }
    let is_refused = nodes.met_refusal || refused.iter().any(|&place| workflow.is_made_of(place));
    let is_undecodable = workflow.is_undecodable() || calling_undecodable.iter().any(|it| Rc::ptr_eq(it, subject));
    let is_truncated = nodes.is_truncated;
    let phase = match phases.and_then(Phases::only) {
        _ if is_refused || is_undecodable => RunPhase::Error,
        Some(Phase::Succeeded) if is_truncated || nodes.has_placeholder() => RunPhase::Unknown,
        Some(Phase::Succeeded | Phase::Skipped | Phase::Omitted) => RunPhase::Succeeded,
        Some(Phase::Failed) => RunPhase::Failed,
        Some(Phase::Error) => RunPhase::Error,
        Some(Phase::Running) => RunPhase::Stuck,
        None => RunPhase::Unknown,
    };
    let (nodes, facts) = nodes.finish();
    let (name, namespace) = (workflow.name().to_owned(), workflow.namespace().to_owned());
    Run {
        subject: subject.clone(),
        name,
        namespace,
        created: workflow.created,
        phase,
        is_truncated,
        is_refused,
        is_undecodable,
        spec,
        parameters,
        nodes,
        facts,
        work: evaluator.spent(),
    }
}

#[cfg(test)]
mod tests;
