//! Analyses the same files again and again, and redoes only what a change bears on.

use std::rc::Rc;

use super::evaluation::Evaluation;
use super::recent::Recent;
use super::{Evaluations, Tally, gather, has_workflows, trials};
use crate::diagnostic::Diagnostic;
use crate::model::{Context, Kind, Reading, Version, World};
use crate::source::{FileId, Rereader, SourceFile, Sources};
use crate::validate::Linted;

/// Gives what [`World::new`] and [`analyze`](super::analyze) give. It knows a file by its place among the sources,
/// so it saves most where the files keep their order.
#[derive(Default)]
pub struct Analyzer {
    files: Vec<Memory>,
    premises: Recent<Premises>,
    pub(super) work: Work,
}

/// How much had to be done afresh.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Work {
    pub files: usize,
    pub resources: usize,
    pub trials: usize,
}

/// What is remembered of one file.
#[derive(Default)]
struct Memory {
    readings: Recent<Read>,
    reader: Rereader,
    /// For each of its resources, in order.
    evaluations: Vec<Recent<(Rc<Premises>, Rc<Evaluation>)>>,
}

struct Read {
    file: SourceFile,
    /// The default namespace, the version, and whether the file was met in a folder.
    terms: (String, Version, bool),
    reading: Rc<Reading>,
}

/// All that an evaluation depends on, besides its resource and the objects that it asks for.
#[derive(PartialEq)]
struct Premises {
    context: Context,
    linted: Linted,
    has_workflows: bool,
    has_several_subjects: bool,
    /// Whether all templates are known, and whether all else is.
    knows_all: [bool; 2],
    heeds_cluster: bool,
}

impl Analyzer {
    /// Parses only the files that it has not seen lately.
    pub fn world(&mut self, sources: &Sources, context: Context) -> World {
        let (mut files, mut readings) = (Vec::new(), Vec::new());
        for file in sources.files() {
            let terms = (context.namespace.clone(), context.version, context.found.contains(&file.id));
            let Memory { readings: recent, reader, .. } = memory(&mut self.files, file.id);
            let read = recent.get(
                |read| read.file == *file && read.terms == terms,
                || {
                    self.work.files += 1;
                    let reading = Rc::new(Reading::of(file, &context, &mut |file| reader.read(file)));
                    // It would hold all of a file, such as Argo's own CRDs, of which the reading has kept little.
                    if !reading.is_for_argo() {
                        *reader = Rereader::default();
                    }
                    Read { file: file.clone(), terms: terms.clone(), reading }
                },
            );
            // The remembered file has its lines indexed.
            files.push(read.file.clone());
            readings.push(read.reading.clone());
        }
        World::from_readings(Sources::of(files), &readings, context)
    }

    /// Frees the readings that the next edit would displace. That takes time, which is best spent while nobody waits.
    pub fn make_room(&mut self) {
        for file in &mut self.files {
            file.readings.make_room();
        }
    }

    /// Evaluates only the resources that have changed, or that reach an object that has.
    /// `world` should come from [`Self::world`]: any other is evaluated in full.
    pub fn diagnostics(&mut self, world: &World) -> Vec<Diagnostic> {
        self.diagnostics_until(world, &Evaluations::default(), &|| false).unwrap_or_default()
    }

    /// The same, but after each new evaluation it gives up if `must_pause`. The next call goes on from there.
    /// A Workflow or a CronWorkflow among the `given` is taken as it was evaluated there, with that context's overrides.
    pub fn diagnostics_until(
        &mut self,
        world: &World,
        given: &Evaluations,
        must_pause: &dyn Fn() -> bool,
    ) -> Option<Vec<Diagnostic>> {
        let premises = self.premises.get(|known| *known == Premises::of(world), || Premises::of(world));
        let subjects: Vec<_> = world.subjects().collect();
        let (mut evaluations, mut tally) = (Vec::new(), Tally::new(world));
        for of_file in subjects.chunk_by(|one, other| one.yaml.span.file == other.yaml.span.file) {
            let remembered = &mut memory(&mut self.files, of_file[0].yaml.span.file).evaluations;
            remembered.resize_with(remembered.len().max(of_file.len()), Recent::default);
            for (&subject, recent) in of_file.iter().zip(remembered) {
                if !tally.admits(subject) {
                    evaluations.push(Rc::new(Evaluation::unchecked(world, subject)));
                    continue;
                }
                // A template is evaluated differently when it is the only subject.
                if let Some(known) =
                    given.0.iter().find(|it| Rc::ptr_eq(&it.subject, subject) && !subject.kind.is_template())
                {
                    tally.add(subject, known.outcome.work);
                    evaluations.push(known.clone());
                    continue;
                }
                let done = self.work.resources;
                let evaluated = recent.get(
                    |(then, evaluation)| {
                        Rc::ptr_eq(then, &premises)
                            && Rc::ptr_eq(&evaluation.subject, subject)
                            && evaluation.outcome.dependencies.hold_in(world)
                    },
                    || {
                        self.work.resources += 1;
                        (premises.clone(), Rc::new(Evaluation::of(world, subject, premises.has_workflows)))
                    },
                );
                if self.work.resources > done && must_pause() {
                    return None;
                }
                tally.add(subject, evaluated.1.outcome.work);
                evaluations.push(evaluated.1.clone());
            }
        }
        let trials = trials(world, &evaluations, tally, &mut self.work.trials, must_pause)?;
        Some(gather(world, &evaluations, &trials))
    }
}

fn memory(files: &mut Vec<Memory>, file: FileId) -> &mut Memory {
    files.resize_with(files.len().max(file.index() + 1), Memory::default);
    &mut files[file.index()]
}

impl Premises {
    fn of(world: &World) -> Self {
        Self {
            context: world.context.clone(),
            linted: Linted::of(world),
            has_workflows: has_workflows(world),
            has_several_subjects: world.has_several_subjects(),
            knows_all: [Kind::WorkflowTemplate, Kind::ConfigMap].map(|kind| world.catalog.knows_all(kind)),
            heeds_cluster: world.catalog.heeds_cluster(),
        }
    }
}
