use std::sync::Arc;

use foresail_engine::edit::{into_cron_workflow, set_schedule, set_timezone};
use foresail_engine::model::{Version, World};
use foresail_engine::submission::self_contained;
use foresail_engine::time::Zone;
use foresail_engine::value::{Node, yaml_text};
use foresail_protocol::{Analysis, Answer, Change, Input, Marker, Query, Reply, Request};

use crate::checker::Checker;
use crate::files::Files;
use crate::previewed::Previewed;
use crate::previews::Previews;
use crate::view::View;
use crate::world::Worlds;
use crate::{
    calendar, changes, chart, cluster, experiment, focus, language, node, places, preview, provenance, schedule,
    subjects, submission, watched,
};

/// Keeps the latest text and the last preview that could be made, so that the page can ask for their details.
#[derive(Default)]
pub(crate) struct Session {
    files: Files,
    worlds: Worlds,
    checker: Checker,
    latest: Option<(Input, World)>,
    previews: Previews,
}

impl Session {
    pub(crate) fn reply(&mut self, request: Request) -> Reply {
        match request {
            Request::Analyze { mut input, names, same_before } => {
                input.files = self.files.update(&names, input.files, &same_before);
                Reply::Analyzed(self.analyze(*input).into())
            }
            Request::Resume => self.resume().map_or(Reply::Paused, |analysis| Reply::Analyzed(analysis.into())),
            Request::Ask { id, query } => Reply::Answered { id, answer: self.answer(&query).unwrap_or(Answer::Gone) },
        }
    }

    fn analyze(&mut self, input: Input) -> Analysis {
        let world = self.worlds.edited(&input);
        self.previews.update(&world, &input);
        let fresh = self.previews.of_latest_text();
        let analysis = match self.checker.check(&mut self.worlds.analyzer, &world, &input, fresh) {
            Some(problems) => self.analysis(&world, problems),
            None => Analysis { is_partial: true, ..self.analysis(&world, self.checker.so_far(&world, &input, fresh)) },
        };
        self.latest = Some((input, world));
        analysis
    }

    /// `None` until the checks are done.
    fn resume(&mut self) -> Option<Analysis> {
        let (input, world) = self.latest.as_ref()?;
        let fresh = self.previews.of_latest_text();
        let problems = self.checker.check(&mut self.worlds.analyzer, world, input, fresh)?;
        Some(self.analysis(world, problems))
    }

    /// Frees what is no longer needed.
    pub(crate) fn tidy(&mut self) {
        self.previews.free_replaced();
        self.worlds.analyzer.make_room();
    }

    fn analysis(&self, world: &World, markers: Vec<Marker>) -> Analysis {
        Analysis {
            markers,
            files: subjects::summaries(world),
            wanted: self
                .previews
                .shown
                .as_ref()
                .map(|previewed| cluster::wanted(&previewed.sought))
                .unwrap_or_default(),
            version: world.context.version.to_string(),
            supported_versions: Version::SUPPORTED.map(|version| version.to_string()).into(),
            preview: self.previews.shown.as_ref().map(preview::preview),
            is_stale: self.previews.is_stale && self.previews.held_back.is_none(),
            is_held: self.previews.held_back.is_some(),
            is_partial: false,
        }
    }

    fn answer(&mut self, query: &Query) -> Option<Answer> {
        let ((input, world), previewed) = (self.latest.as_ref()?, self.previews.shown.as_ref());
        let in_view = previewed.map(Previewed::in_view);
        // What acts on the text cannot go by a preview of one that is no longer there.
        let fresh = previewed.filter(|_| !self.previews.is_stale);
        Some(match query {
            Query::Node { key, with_plumbing } => {
                Answer::Node(node::detail(in_view?, in_view?.node(key)?, &previewed?.input, *with_plumbing).into())
            }
            Query::Provenance(key) => Answer::Provenance(provenance::provenance(in_view?, key)?),
            Query::Chart => Answer::Chart(chart::parts(in_view?).into_iter().map(Arc::new).collect()),
            Query::Experiment(asked) => Answer::Observation(experiment::observe(in_view?, asked)?),
            Query::Calendar { year, month } => {
                Answer::Calendar(calendar::calendar(previewed?.selected(), *year, *month, input)?)
            }
            Query::Policies => Answer::Policies(schedule::policies(previewed?.selected())),
            Query::Zones => Answer::Zones(Zone::names().collect()),
            Query::Submission { purpose, seen } => {
                Answer::Submission(submission::submission(fresh?, *purpose, seen.as_ref(), &mut self.worlds).into())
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
                if self.previews.is_stale
                    && (previewed?.selected().reads(&cursor.file) || in_view?.reads(&cursor.file)) =>
            {
                return None;
            }
            Query::Focus(cursor, node) => Answer::Focus(focus::focus(world, fresh, cursor, node.as_deref())?),
            Query::Changes => Answer::Changes(changes::changes(&self.worlds.before(input), world)),
            Query::Outline(file) => Answer::Outline(language::outline(world, file)?),
            Query::Callers(cursor) => language::callers(world, cursor)?,
            Query::Language(question) => {
                let runs = (!self.previews.is_stale).then(|| fresh.map_or(&[][..], |fresh| &fresh.runs));
                let response = language::respond(world, runs, &serde_json::from_str(question).ok()?)?;
                Answer::Language(serde_json::to_string(&response).ok()?)
            }
        })
    }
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
