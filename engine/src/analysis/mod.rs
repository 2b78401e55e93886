//! The stages in order. Each resource is evaluated by itself, and then the files are looked over as a whole.

mod analyzer;
mod evaluation;
mod recent;
mod tally;
#[cfg(test)]
mod tests;

use std::rc::Rc;

pub use analyzer::Analyzer;
use evaluation::Outcome;
pub(crate) use evaluation::{Evaluation, has_entrypoint};
use foldhash::HashSet;
pub(crate) use tally::Tally;

use crate::diagnostic::Diagnostic;
use crate::model::{Key, Object, World};
use crate::rules::{self, Findings, Report, Scope};
use crate::run::{self, Entry, Experiment, Observation, Run};
use crate::validate::{Validation, validate};

pub struct Analysis {
    pub world: World,
    /// One for each Workflow and CronWorkflow, or else for each template that has an entrypoint.
    pub runs: Vec<Run>,
    pub diagnostics: Vec<Diagnostic>,
    /// What the resources look up by name, in no order.
    pub sought: Vec<Key>,
    pub evaluations: Evaluations,
}

/// The work behind an [`Analysis`], which an [`Analyzer`] need not do again.
#[derive(Default)]
pub struct Evaluations(Vec<Rc<Evaluation>>);

pub fn analyze(world: World) -> Analysis {
    let (mut evaluations, mut runs) = (Vec::new(), Vec::new());
    let (mut tally, has_workflows) = (Tally::new(&world), has_workflows(&world));
    for subject in world.subjects() {
        let (evaluation, run) = Evaluation::within(&mut tally, &world, subject, has_workflows);
        evaluations.push(Rc::new(evaluation));
        runs.extend(run);
    }
    let diagnostics = conclude(&world, &evaluations, tally);
    let sought = evaluations.iter().flat_map(|it| it.outcome.dependencies.sought()).cloned().collect();
    Analysis { world, runs, diagnostics, sought, evaluations: Evaluations(evaluations) }
}

/// The problems that show without evaluating any resource.
pub fn problems_of_reading(world: &World) -> Vec<Diagnostic> {
    let mut world = world.clone();
    // No resource has an empty id.
    world.context.selected = Some(String::new());
    analyze(world).diagnostics
}

/// What is left of `diagnostics` for a reader that drops unknown fields and takes the last of two keys,
/// as `argo lint --strict=false` does.
pub fn relax(world: &World, diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    rules::relax(world, &validate(world).into_echoes(), diagnostics)
}

/// The run of a template by itself, which `world` names as the entrypoint.
pub fn run_alone(world: &World, owner: &Rc<Object>) -> Run {
    run::run(world, owner, Entry::Alone, &validate(world).for_a_run())
}

/// Repeats a run to try an expression in it. `None` if the node never gets as far as the vantage.
pub fn observe(world: &World, subject: &Rc<Object>, entry: Entry, experiment: Experiment) -> Option<Observation> {
    run::experiment(world, subject, entry, &validate(world).for_a_run(), experiment)
}

pub(crate) fn has_workflows(world: &World) -> bool {
    world.subjects().any(|subject| !subject.kind.is_template())
}

/// Adds the trials and the problems of the files to those of the resources.
pub(crate) fn conclude(world: &World, evaluations: &[Rc<Evaluation>], tally: Tally) -> Vec<Diagnostic> {
    gather(world, evaluations, &trials(world, evaluations, tally, &mut 0, &|| false).unwrap_or_default())
}

fn gather(world: &World, evaluations: &[Rc<Evaluation>], trials: &[Rc<Outcome>]) -> Vec<Diagnostic> {
    let outcomes = || evaluations.iter().map(|evaluation| &evaluation.outcome).chain(trials.iter().map(Rc::as_ref));
    let mut report = Report::default();
    for outcome in outcomes() {
        report.extend(&outcome.report);
    }

    let mut validation = Validation::new(world);
    for evaluation in evaluations {
        validation.referenced.extend_from_slice(&evaluation.referenced);
        validation.out_of_reach.extend_from_slice(&evaluation.out_of_reach);
    }
    let used: Vec<_> = outcomes().flat_map(|outcome| outcome.dependencies.found()).collect();
    report.check(&Findings { world, validation: &validation, runs: &[], trials: &[], scope: Scope::Files(&used) });
    report.finish(world)
}

/// Runs each template that no run has reached, callers first, so that its faults are found too.
/// `work` counts the new trials, after each of which it gives up if `must_pause`.
fn trials(
    world: &World,
    evaluations: &[Rc<Evaluation>],
    mut tally: Tally,
    work: &mut usize,
    must_pause: &dyn Fn() -> bool,
) -> Option<Vec<Rc<Outcome>>> {
    let mut reached: HashSet<_> = evaluations.iter().flat_map(|it| &it.outcome.reached).copied().collect();
    let mut trials = Vec::new();
    for turn in evaluation::TURNS {
        for evaluation in evaluations {
            for candidate in evaluation.candidates.iter().filter(|candidate| candidate.turn == turn) {
                if reached.contains(&candidate.place) {
                    continue;
                }
                if !tally.has_room(&evaluation.subject) {
                    trials.push(Rc::new(Outcome::unchecked(world, &evaluation.subject)));
                    break;
                }
                let done = *work;
                let trial = evaluation.trial(world, candidate, work);
                if *work > done && must_pause() {
                    return None;
                }
                tally.add(&evaluation.subject, trial.work);
                reached.extend(&trial.reached);
                trials.push(trial);
            }
        }
    }
    Some(trials)
}
