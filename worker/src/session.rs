use foresail_engine::edit::{into_cron_workflow, set_schedule, set_timezone};
use foresail_engine::model::{Version, World};
use foresail_engine::run::FactKind;
use foresail_engine::submission::self_contained;
use foresail_engine::time::Zone;
use foresail_engine::value::{Node, yaml_text};
use foresail_protocol::{Analysis, Answer, Change, FileName, Input, Query};

use crate::checker::{Checker, Problem};
use crate::files::Files;
use crate::previewed::Previewed;
use crate::view::View;

use crate::{
    calendar, changes, chart, cluster, experiment, focus, language, node, places, preview, provenance, subjects,
    submission, watched,
};

/// Keeps the latest text and the last preview that could be made, so that the page can ask for their details.
#[derive(Default)]
pub(crate) struct Session {
    files: Files,
    checker: Checker,
    latest: Option<(Input, World)>,
    previewed: Option<Previewed>,
    /// Whether `previewed` is of an earlier text.
    is_stale: bool,
    /// The true preview, while an earlier one is shown in its place.
    held_back: Option<Previewed>,
}

impl Session {
    pub(crate) fn analyze(&mut self, mut input: Input, names: &[FileName]) -> Analysis {
        input.files = self.files.update(names, input.files);
        let world = self.checker.world(&input);
        self.is_stale = self.previewed.as_ref().is_some_and(|last| is_broken(last, &world, &input));
        self.held_back = None;
        if !self.is_stale {
            let next = Previewed::new(&world, input.clone());
            if self.previewed.as_ref().zip(next.as_ref()).is_some_and(|(last, next)| is_half_typed(last, next)) {
                (self.held_back, self.is_stale) = (next, true);
            } else {
                self.previewed = next;
            }
        }
        let fresh = self.held_back.as_ref().or(self.previewed.as_ref().filter(|_| !self.is_stale));
        let analysis = match self.checker.check(&world, &input, fresh) {
            Some(problems) => self.analysis(&world, problems),
            None => Analysis { is_partial: true, ..self.analysis(&world, self.checker.so_far(&world, &input, fresh)) },
        };
        self.latest = Some((input, world));
        analysis
    }

    /// `None` until the checks are done.
    pub(crate) fn resume(&mut self) -> Option<Analysis> {
        let (input, world) = self.latest.as_ref()?;
        let fresh = self.held_back.as_ref().or(self.previewed.as_ref().filter(|_| !self.is_stale));
        let problems = self.checker.check(world, input, fresh)?;
        Some(self.analysis(world, problems))
    }

    fn analysis(&self, world: &World, problems: Vec<Problem>) -> Analysis {
        let (markers, fixes): (Vec<_>, Vec<_>) = problems.into_iter().unzip();
        Analysis {
            markers,
            fixes: fixes.concat(),
            files: subjects::summaries(world),
            wanted: self.previewed.as_ref().map(|previewed| cluster::wanted(&previewed.sought)).unwrap_or_default(),
            version: world.context.version.to_string(),
            supported_versions: Version::SUPPORTED.map(|version| version.to_string()).into(),
            preview: self.previewed.as_ref().map(preview::preview),
            is_stale: self.is_stale && self.held_back.is_none(),
            is_held: self.held_back.is_some(),
            is_partial: false,
        }
    }

    pub(crate) fn answer(&mut self, query: &Query) -> Answer {
        self.try_answer(query).unwrap_or(Answer::Gone)
    }

    fn try_answer(&mut self, query: &Query) -> Option<Answer> {
        let ((input, world), previewed) = (self.latest.as_ref()?, self.previewed.as_ref());
        let in_view = previewed.map(Previewed::in_view);
        // What acts on the text cannot go by a preview of one that is no longer there.
        let fresh = previewed.filter(|_| !self.is_stale);
        Some(match query {
            Query::Node { key, with_plumbing } => {
                Answer::Node(node::detail(in_view?, in_view?.node(key)?, *with_plumbing).into())
            }
            Query::Provenance(key) => Answer::Provenance(provenance::provenance(in_view?, key)?),
            Query::Chart => Answer::Chart(chart::parts(in_view?)),
            Query::Experiment(asked) => Answer::Observation(experiment::observe(in_view?, asked)?),
            Query::Calendar { year, month } => {
                Answer::Calendar(calendar::calendar(previewed?.selected(), *year, *month, input)?)
            }
            Query::Zones => Answer::Zones(Zone::names().collect()),
            Query::Submission { purpose, seen } => {
                Answer::Submission(submission::submission(fresh?, *purpose, seen.as_ref(), &mut self.checker).into())
            }
            Query::SelfContained => {
                let View { world, run, .. } = fresh?.selected();
                let workflow = self_contained(run, world);
                Answer::SelfContained(workflow["metadata"]["generateName"].str().to_owned(), yaml_text(&workflow))
            }
            Query::Stored(json) => Answer::Stored(cluster::stored(&Node::from_json(json).ok()?)),
            Query::Run(json) => Answer::Run(watched::run(&Node::from_json(json).ok()?, input)?.into()),
            Query::Edits(change) => edits(fresh?.selected(), change)?,
            Query::Focus(cursor, _)
                if self.is_stale && (previewed?.selected().reads(&cursor.file) || in_view?.reads(&cursor.file)) =>
            {
                return None;
            }
            Query::Focus(cursor, node) => Answer::Focus(focus::focus(world, fresh, cursor, node.as_deref())?),
            Query::Changes => Answer::Changes(changes::changes(&self.checker.world_before(input), world)),
            Query::Outline(file) => Answer::Outline(language::outline(world, file)?),
            Query::Callers(cursor) => language::callers(world, cursor)?,
            Query::Language(question) => {
                let runs = (!self.is_stale).then(|| fresh.map_or(&[][..], |fresh| &fresh.runs));
                let response = language::respond(world, runs, &serde_json::from_str(question).ok()?)?;
                Answer::Language(serde_json::to_string(&response).ok()?)
            }
        })
    }
}

/// Whether a file that the last preview read cannot be read now, and the same resource is still wanted.
fn is_broken(last: &Previewed, world: &World, input: &Input) -> bool {
    let mut unreadable = world.catalog.documents.iter().filter(|document| document.root.is_none());
    let is_read = |name: &str| last.selected().reads(name) || last.in_view().reads(name);
    last.input.selected == input.selected
        && unreadable.any(|document| is_read(&world.sources.file(document.span.file).name))
}

/// Whether typing has just given the run a new fault. An unfinished tag or name does that at every other key.
fn is_half_typed(last: &Previewed, next: &Previewed) -> bool {
    let faults = |previewed: &Previewed| {
        let run = previewed.in_view().run;
        usize::from(run.is_refused) + run.facts.iter().filter(|fact| matches!(fact.kind, FactKind::Fault(_))).count()
    };
    let (before, now) = (&last.input, &next.input);
    let is_same_run = before.selected == now.selected && before.alone == now.alone;
    now.is_typing && is_same_run && before.files != now.files && faults(next) > faults(last)
}

fn edits(View { world, run, .. }: View, change: &Change) -> Option<Answer> {
    let (object, sources) = (&run.subject, &world.sources);
    let edits = match change {
        Change::Schedule { index, text } => vec![set_schedule(object, *index, text, sources)?],
        Change::Timezone(zone) => vec![set_timezone(object, zone, sources)?],
        Change::IntoCronWorkflow => into_cron_workflow(object, sources)?,
    };
    Some(Answer::Edits(places::edits(&edits, sources)))
}
