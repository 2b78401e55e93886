use foresail_engine::diagnostic::Diagnostic;
use foresail_engine::edit::{into_cron_workflow, set_schedule, set_timezone};
use foresail_engine::model::{Version, World};
use foresail_engine::time::Zone;
use foresail_engine::{Analysis as Outcome, analyze};
use foresail_protocol::{Analysis, Answer, Change, Input, Preview, Query};

use crate::view::{self, View};
use crate::{calendar, node, preview, provenance, submission, world};

/// Keeps the last analysis of a text that could be read, so that the page can ask for its details.
#[derive(Default)]
pub(crate) struct Session {
    last_good: Option<Good>,
    is_stale: bool,
}

struct Good {
    input: Input,
    outcome: Outcome,
    preview: Preview,
}

impl Session {
    pub(crate) fn analyze(&mut self, input: &Input) -> Analysis {
        let world = world::plain(input);
        let subjects = subjects(&world);
        let (outcome, diagnostics) = analyze_focused(world, &subjects, input);
        let (markers, fixes): (Vec<_>, Vec<_>) =
            diagnostics.iter().filter_map(|found| view::marker(found, &outcome.world.sources)).unzip();
        let version = outcome.world.context.version.to_string();

        let is_broken = outcome.world.catalog.documents.iter().any(|document| document.root.is_none());
        self.is_stale = is_broken && self.last_good.is_some();
        if !self.is_stale {
            let preview =
                outcome.runs.first().map(|run| preview::preview(View { world: &outcome.world, run }, subjects, input));
            self.last_good = preview.map(|preview| Good { input: input.clone(), outcome, preview });
        }
        Analysis {
            markers,
            fixes: fixes.concat(),
            version,
            supported_versions: Version::SUPPORTED.map(|version| version.to_string()).into(),
            preview: self.last_good.as_ref().map(|good| good.preview.clone()),
            is_stale: self.is_stale,
        }
    }

    pub(crate) fn answer(&self, query: &Query) -> Answer {
        self.try_answer(query).unwrap_or(Answer::Gone)
    }

    fn try_answer(&self, query: &Query) -> Option<Answer> {
        let Good { input, outcome, .. } = self.last_good.as_ref()?;
        let view = View { world: &outcome.world, run: outcome.runs.first()? };
        Some(match query {
            Query::Node { key, with_plumbing } => {
                Answer::Node(node::detail(view, view.node(key)?, *with_plumbing).into())
            }
            Query::Provenance(key) => Answer::Provenance(provenance::provenance(view, key)?),
            Query::Calendar { year, month } => Answer::Calendar(calendar::calendar(view, *year, *month, input)?),
            Query::Zones => Answer::Zones(Zone::names().collect()),
            // These would act on a text that is no longer there.
            Query::Edits(_) | Query::Submission(_) if self.is_stale => return None,
            Query::Submission(purpose) => Answer::Submission(submission::submission(view, *purpose)),
            Query::Edits(change) => {
                let (object, sources) = (&view.run.subject, &view.world.sources);
                let edits = match change {
                    Change::Schedule { index, text } => vec![set_schedule(object, *index, text, sources)?],
                    Change::Timezone(zone) => vec![set_timezone(object, zone, sources)?],
                    Change::IntoCronWorkflow => into_cron_workflow(object, sources)?,
                };
                Answer::Edits(view::edits(&edits, sources))
            }
        })
    }
}

/// What runs comes before the templates that it may use.
fn subjects(world: &World) -> Vec<String> {
    let (templates, workflows): (Vec<_>, Vec<_>) = world.subjects().partition(|subject| subject.kind.is_template());
    workflows.into_iter().chain(templates).map(|subject| subject.id()).collect()
}

/// The analysis of the selected resource, and the problems of the whole text.
/// The user's choices are for that resource alone, so any others are checked without them.
fn analyze_focused(world: World, subjects: &[String], input: &Input) -> (Outcome, Vec<Diagnostic>) {
    let selected = input.selected.as_ref().filter(|id| subjects.contains(id)).or(subjects.first());
    let is_alone = world.catalog.objects.len() == 1 && world.catalog.documents.len() == 1;
    let (mut world, mut diagnostics) =
        if is_alone { (world, Vec::new()) } else { (world::plain(input), analyze(world).diagnostics) };
    if let Some(id) = selected {
        world::focus(&mut world, id, input);
    }
    let outcome = analyze(world);
    diagnostics.retain(|found| !outcome.world.subjects().any(|subject| subject.yaml.span.contains(found.span)));
    diagnostics.extend(outcome.diagnostics.iter().cloned());
    diagnostics.sort_by_key(|found| (found.span, found.code, found.severity));
    diagnostics.dedup_by_key(|found| (found.span, found.code));
    (outcome, diagnostics)
}
