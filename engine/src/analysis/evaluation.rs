//! All that is found by looking at one resource and what it reaches.

use std::cell::RefCell;
use std::rc::Rc;

use itertools::Itertools;

use super::Tally;
use super::recent::Recent;
use crate::lang::tags::Memo;
use crate::model::{Dependencies, Kind, Object, Template, TemplateKind, World};
use crate::rules::{Findings, Report, Scope};
use crate::run::{Entry, Run, run, run_for_facts};
use crate::schedule::Cron;
use crate::source::Span;
use crate::validate::{Validated, Validation, validate_one};
use crate::value::Node;

pub(crate) struct Evaluation {
    pub subject: Rc<Object>,
    pub(super) outcome: Outcome,
    pub referenced: Vec<Rc<Object>>,
    pub out_of_reach: Vec<Node>,
    pub(super) candidates: Vec<Candidate>,
    /// Without the validator's passes, which take as much room as a run does.
    validated: Validated,
}

/// What is kept of a run.
pub(super) struct Outcome {
    pub report: Report,
    /// The places of the names of the templates that it ran.
    pub reached: Vec<Span>,
    pub dependencies: Dependencies,
    pub work: usize,
}

/// A template that gets a trial unless a run reaches it.
pub(super) struct Candidate {
    name: Node,
    pub place: Span,
    pub turn: Turn,
    trials: RefCell<Recent<Outcome>>,
}

/// Whether a template is the entrypoint, and whether it calls others.
type Turn = (bool, bool);

pub(super) const TURNS: [Turn; 4] = [(true, true), (true, false), (false, true), (false, false)];

impl Evaluation {
    pub(super) fn of(world: &World, subject: &Rc<Object>, has_workflows: bool) -> Self {
        Self::by(run_for_facts, world, subject, has_workflows).0
    }

    fn by(
        run: fn(&World, &Rc<Object>, Entry, &Validated) -> Run,
        world: &World,
        subject: &Rc<Object>,
        has_workflows: bool,
    ) -> (Self, Option<Run>) {
        let world = &Dependencies::watch(world, subject);
        let validation = validate_one(world, subject);
        let validated = validation.for_a_run();

        // A template that a workflow references is run by that workflow, with the values that it passes.
        let is_submitted = !subject.kind.is_template() || has_entrypoint(subject, world) && !has_workflows;
        let run = is_submitted.then(|| run(world, subject, Entry::Submitted, &validated));

        let cron = (subject.kind == Kind::CronWorkflow).then(|| Cron::new(subject, world));
        let (runs, scope) = (run.as_slice(), Scope::Resource { subject, cron: cron.as_ref() });
        let outcome = Outcome::of(subject, &Findings { world, validation: &validation, runs, trials: &[], scope });
        let candidates = subject.templates().filter_map(|template| Candidate::of(subject, template)).collect();
        let Validation { referenced, out_of_reach, .. } = validation;
        let validated = Validated { memo: Memo::default(), ..validated };
        (Self { subject: subject.clone(), outcome, referenced, out_of_reach, candidates, validated }, run)
    }

    /// With its run, unless the subject's file has taken too much work.
    pub(crate) fn within(
        tally: &mut Tally,
        world: &World,
        subject: &Rc<Object>,
        has_workflows: bool,
    ) -> (Self, Option<Run>) {
        if !tally.admits(subject) {
            return (Self::unchecked(world, subject), None);
        }
        let (evaluation, run) = Self::by(run, world, subject, has_workflows);
        tally.add(subject, evaluation.outcome.work);
        (evaluation, run)
    }

    pub(super) fn unchecked(world: &World, subject: &Rc<Object>) -> Self {
        let (referenced, out_of_reach, candidates, validated) = Default::default();
        let outcome = Outcome::unchecked(world, subject);
        Self { subject: subject.clone(), outcome, referenced, out_of_reach, candidates, validated }
    }

    /// The run of a template that was not submitted.
    pub(crate) fn run(&self, world: &World) -> Run {
        run(&world.seen_from(&self.subject), &self.subject, Entry::Submitted, &self.validated)
    }

    /// Adds one to `work` unless an earlier trial still holds.
    pub(super) fn trial(&self, world: &World, candidate: &Candidate, work: &mut usize) -> Rc<Outcome> {
        let try_out = || {
            *work += 1;
            let world = &Dependencies::watch(world, &self.subject);
            let trials = &[run_for_facts(world, &self.subject, Entry::Trial(candidate.name.str()), &self.validated)];
            let validation = &Validation::default();
            Outcome::of(&self.subject, &Findings { world, validation, runs: &[], trials, scope: Scope::Facts })
        };
        candidate.trials.borrow_mut().get(|trial| trial.dependencies.hold_in(world), try_out)
    }
}

pub(crate) fn has_entrypoint(subject: &Object, world: &World) -> bool {
    subject.spec()["entrypoint"].is_set() || world.context.overrides.entrypoint.is_some()
}

impl Outcome {
    fn of(subject: &Object, findings: &Findings) -> Self {
        let mut report = Report::default();
        report.check(findings);
        let nodes = findings.runs.iter().chain(findings.trials).flat_map(|run| &run.nodes);
        let reached = nodes.filter_map(|node| node.template["name"].origin.span()).dedup().collect();
        let runs = findings.runs.iter().chain(findings.trials);
        let work = runs
            .fold(findings.validation.work.saturating_add(report.work()), |work, run| work.saturating_add(run.work));
        Self { report, reached, dependencies: Dependencies::of(findings.world, subject), work }
    }

    /// For what is passed over because its file has taken too much work.
    pub(super) fn unchecked(world: &World, subject: &Object) -> Self {
        let report = Report::unchecked(subject.yaml.span.file);
        Self { report, reached: Vec::new(), dependencies: Dependencies::of(world, subject), work: 0 }
    }
}

impl Candidate {
    fn of(subject: &Object, template: Template) -> Option<Self> {
        let is_entrypoint = template.name() == subject.spec()["entrypoint"].str();
        let turn = (is_entrypoint, template.kind().is_some_and(TemplateKind::calls_others));
        let name = template["name"].clone();
        Some(Self { place: name.origin.span()?, name, turn, trials: RefCell::default() })
    }
}
