//! One side, evaluated as far as the scope goes.

use std::rc::Rc;

use chrono::{DateTime, Utc};
use foldhash::HashMap;

use super::reach::{Reach, Scope};
use crate::analysis::{Evaluation, Tally, conclude, has_entrypoint, has_workflows};
use crate::diagnostic::Diagnostic;
use crate::model::{Kind, Object, World};
use crate::run::Run;

pub(super) struct Side<'a> {
    pub world: &'a World,
    /// As `lint` would give them for these subjects.
    pub diagnostics: Vec<Diagnostic>,
    runs: HashMap<*const Object, Run>,
}

/// The subjects to evaluate, each with the fire to run it for in place of its next.
type Wanted = HashMap<*const Object, Option<DateTime<Utc>>>;

impl<'a> Side<'a> {
    /// A CronWorkflow runs for the same fire on both sides, so that a moved schedule alone changes no pod.
    pub(super) fn both(reach: &Reach<'a>, scope: &Scope) -> (Self, Self) {
        let pairs = || scope.indices().map(|index| &reach.pairs[index]);
        let new = Self::evaluate(reach.new, &pairs().filter_map(|pair| Some((Rc::as_ptr(pair.new?), None))).collect());
        let old = pairs().filter_map(|pair| {
            let run = pair.new.filter(|object| object.kind == Kind::CronWorkflow).and_then(|object| new.run_of(object));
            Some((Rc::as_ptr(pair.old?), run.map(|run| run.created)))
        });
        (Self::evaluate(reach.old, &old.collect()), new)
    }

    fn evaluate(world: &'a World, wanted: &Wanted) -> Self {
        let (mut evaluations, mut runs) = (Vec::new(), HashMap::default());
        let (mut at_fire, has_workflows) = (world.clone(), has_workflows(world));
        let mut tally = Tally::new(world);
        for subject in world.subjects() {
            let Some(&fire) = wanted.get(&Rc::as_ptr(subject)) else { continue };
            at_fire.context.fire = fire;
            let (evaluation, run) = Evaluation::within(&mut tally, &at_fire, subject, has_workflows);
            // Beside workflows, a template's own run is compared, and what it meets is no problem.
            let is_compared = run.is_none() && has_entrypoint(subject, world) && tally.has_room(subject);
            let own = is_compared.then(|| evaluation.run(world)).inspect(|run| tally.add(subject, run.work));
            runs.extend(run.or(own).map(|run| (Rc::as_ptr(subject), run)));
            evaluations.push(Rc::new(evaluation));
        }
        Self { world, diagnostics: conclude(world, &evaluations, tally), runs }
    }

    pub(super) fn run_of(&self, subject: &Rc<Object>) -> Option<&Run> {
        self.runs.get(&Rc::as_ptr(subject))
    }
}
