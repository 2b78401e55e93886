//! The stages in order.

use std::collections::HashSet;
use std::rc::Rc;

use crate::diagnostic::Diagnostic;
use crate::model::{Object, Template, TemplateKind, World};
use crate::rules::{Findings, diagnose};
use crate::run::{Entry, Run, run};
use crate::source::Span;
use crate::validate::validate;

#[derive(Debug)]
pub struct Analysis {
    pub world: World,
    /// One for each Workflow, CronWorkflow and template that has an entrypoint.
    pub runs: Vec<Run>,
    pub diagnostics: Vec<Diagnostic>,
}

pub fn analyze(world: World) -> Analysis {
    let validation = validate(&world);
    let refused = validation.refused_places();
    let submit = |subject| run(&world, subject, Entry::Submitted, &refused);

    // A template that a workflow references is run by that workflow, with the values that it passes.
    let mut runs: Vec<_> = world.subjects().filter(|subject| !subject.kind.is_template()).map(submit).collect();
    if runs.is_empty() {
        runs.extend(world.subjects().filter(|subject| has_entrypoint(subject, &world)).map(submit));
    }
    let trials = trials(&world, &runs, &refused);
    let diagnostics = diagnose(&Findings { world: &world, validation: &validation, runs: &runs, trials: &trials });
    Analysis { world, runs, diagnostics }
}

fn has_entrypoint(subject: &Object, world: &World) -> bool {
    subject.spec()["entrypoint"].is_set() || world.context.overrides.entrypoint.is_some()
}

/// Runs each template that no run has reached, callers first, so that its faults are found too.
fn trials(world: &World, runs: &[Run], refused: &[Span]) -> Vec<Run> {
    let reached_by =
        |run: &Run| run.nodes.iter().filter_map(|node| node.template["name"].origin.span()).collect::<Vec<_>>();
    let mut reached: HashSet<_> = runs.iter().flat_map(reached_by).collect();
    let mut candidates: Vec<(&Rc<Object>, Template)> =
        world.subjects().flat_map(|object| object.templates().map(move |template| (object, template))).collect();
    candidates.sort_by_key(|(object, template)| {
        (template.name() != object.spec()["entrypoint"].str(), !template.kind().is_some_and(TemplateKind::calls_others))
    });

    let mut trials = Vec::new();
    for (object, template) in candidates {
        if template["name"].origin.span().is_some_and(|name| !reached.contains(&name)) {
            let mut trial = run(world, object, Entry::Trial(template.name()), refused);
            reached.extend(reached_by(&trial));
            trial.nodes = Vec::new();
            trials.push(trial);
        }
    }
    trials
}
