//! What the validator of `argo lint`, the server and the controller refuses. Unlike a run, it visits every template.
//!
//! Argo stops at the first fault. This goes on, and leaves out what only follows from an earlier one.

mod arguments;
mod artifacts;
mod calls;
mod checker;
mod dag;
mod echoes;
mod fault;
mod graph;
mod leaf;
mod linted;
mod metrics;
mod names;
mod outputs;
mod scope;
mod spec;
mod steps;
mod tags;
mod template;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use checker::Checker;
pub(crate) use fault::{Expected, Fault, FaultKind, NameFault, Part, TagCause};
use itertools::Itertools;
pub(crate) use linted::Linted;
pub(crate) use names::{is_made_of, node_name_fault};
pub(crate) use scope::{NODE_MEMBERS, item_names, output_members};
pub(crate) use spec::POD_GC_STRATEGIES;
pub(crate) use template::RETRY_POLICIES;

use crate::lang::tags::Memo;
use crate::limits;
use crate::model::{Object, World};
use crate::source::Span;
use crate::value::Node;

/// All that would be refused before a run starts.
#[derive(Debug, Default)]
pub(crate) struct Validation {
    pub(crate) faults: Vec<Fault>,
    /// Faults that follow from a field that could not be read.
    echoes: Vec<Fault>,
    pub(crate) links: Vec<Link>,
    /// The references whose objects are not visible.
    pub(crate) out_of_reach: Vec<Node>,
    /// The objects that the subjects reference, directly or not.
    pub(crate) referenced: Vec<Rc<Object>>,
    /// The arguments that `argo lint` passes without a value, and that a submission must fill.
    pub(crate) unfilled: Vec<Node>,
    pub(crate) linted: Linted,
    pub(crate) work: usize,
    memo: Memo,
}

/// What a run takes over from the validation.
#[derive(Default)]
pub(crate) struct Validated {
    /// The places at which Argo's validator refuses a template, a step or a task.
    pub refused: Vec<Span>,
    /// The subjects that call a template of an object that Argo cannot read, whether or not the call would run.
    pub calling_undecodable: Vec<Rc<Object>>,
    pub memo: Memo,
}

/// A step or a task, and the template that it calls.
#[derive(Debug)]
pub(crate) struct Link {
    /// The resource whose run makes the call.
    pub subject: Rc<Object>,
    pub caller: Node,
    pub call: Node,
    pub callee: Node,
    /// The resource that holds the callee.
    pub owner: Rc<Object>,
}

impl Validation {
    /// Before any resource is checked.
    pub(crate) fn new(world: &World) -> Self {
        Self { linted: Linted::of(world), ..Self::default() }
    }

    pub(crate) fn for_a_run(&self) -> Validated {
        let refused = self.faults.iter().chain(&self.echoes).map(|fault| fault.refuses).collect();
        let undecodable = self.links.iter().filter(|link| link.owner.is_undecodable());
        let calling_undecodable = undecodable.map(|link| link.subject.clone()).dedup_by(Rc::ptr_eq).collect();
        Validated { refused, calling_undecodable, memo: self.memo.clone() }
    }

    /// Only the faults that a strict reader never gets to see.
    pub(crate) fn into_echoes(self) -> Self {
        Self { faults: self.echoes, linted: self.linted, ..Self::default() }
    }
}

pub(crate) fn validate(world: &World) -> Validation {
    let mut validation = Validation::new(world);
    for subject in world.subjects() {
        check(world, subject, &mut validation);
    }
    validation
}

/// What is refused when `subject` is submitted. A shared template may be sound for one caller and not for another.
pub(crate) fn validate_one(world: &World, subject: &Rc<Object>) -> Validation {
    let mut validation = Validation::new(world);
    check(world, subject, &mut validation);
    validation
}

fn check(world: &World, subject: &Rc<Object>, validation: &mut Validation) {
    let (first_fault, first_reference) = (validation.faults.len(), validation.referenced.len());
    let world = &world.seen_from(subject);
    let mut checker = Checker::new(world, subject, validation);
    checker.check_subject();
    validation.work = checker.evaluator.spent().saturating_add(validation.work);
    validation.faults.truncate(first_fault + limits::FAULTS);

    let dropped = echoes::Dropped::by(validation.referenced[first_reference..].iter().chain([subject]));
    validation.echoes.extend(validation.faults.extract_if(first_fault.., |fault| dropped.explains(fault)));
}
