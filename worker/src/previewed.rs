//! The runs that the page shows: the selected resource's, and maybe a template's by itself.

use foresail_engine::diagnostic::Diagnostic;
use foresail_engine::model::{Key, Object, World};
use foresail_engine::run::{Entry, Run};
use foresail_engine::{Evaluations, analyze, run_alone};
use foresail_protocol::{Choices, Input};

use crate::subjects;
use crate::view::View;
use crate::world::focused;

pub(crate) struct Previewed {
    pub(crate) input: Input,
    /// The selected resource's comes first, and the one in view last.
    pub(crate) runs: Vec<Run>,
    /// What is found by looking at the selected resource alone, given the user's choices.
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// The selected resource, and all that it looks up by name.
    pub(crate) sought: Vec<Key>,
    pub(crate) evaluations: Evaluations,
    /// The world of each run.
    worlds: Vec<World>,
}

impl Previewed {
    pub(crate) fn new(world: &World, input: Input) -> Option<Self> {
        let subject = subjects::find(world, &input.selected)?;
        // A library has no entrypoint, and is previewed from its first template.
        let first = subject.templates().next().filter(|_| is_library(subject)).map(|first| first.name().to_owned());
        let choices = Choices { entrypoint: input.choices.entrypoint.clone().or(first), ..input.choices.clone() };
        let analysis = analyze(focused(world, subject, choices, &input));
        let run = analysis.runs.into_iter().next()?;
        let sought = analysis.sought.into_iter().chain([subject.key()]).collect();

        let (worlds, runs) = [(analysis.world, run)].into_iter().chain(alone(world, &input)).unzip();
        Some(Self { input, runs, diagnostics: analysis.diagnostics, sought, evaluations: analysis.evaluations, worlds })
    }

    pub(crate) fn selected(&self) -> View<'_> {
        View { world: &self.worlds[0], run: &self.runs[0], entry: Entry::Submitted }
    }

    pub(crate) fn in_view(&self) -> View<'_> {
        match (self.worlds.get(1), self.runs.get(1)) {
            (Some(world), Some(run)) => View { world, run, entry: Entry::Alone },
            _ => self.selected(),
        }
    }
}

pub(crate) fn is_library(object: &Object) -> bool {
    object.kind.is_template() && !object.spec()["entrypoint"].is_set()
}

fn alone(world: &World, input: &Input) -> Option<(World, Run)> {
    let (alone, choices) = input.alone.as_ref()?;
    let owner = subjects::find(world, &alone.owner)?;
    let entrypoint = Some(owner.templates().nth(alone.index)?.name().to_owned());
    let world = focused(world, owner, Choices { entrypoint, ..choices.clone() }, input);
    let run = run_alone(&world, owner);
    Some((world, run))
}
