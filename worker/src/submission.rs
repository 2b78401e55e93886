//! What Submit sends, and what the user should know first.

use foresail_engine::model::names::argo_key;
use foresail_engine::model::{Kind, Object, Setting};
use foresail_engine::run::Run;
use foresail_engine::submission::{command, started, submitted};
use foresail_engine::value::{Node, Text};
use foresail_protocol::{Input, Purpose, Seen, Submission};

use crate::cluster::{as_stored, object_key};
use crate::drift::drift;
use crate::previewed::Previewed;
use crate::view::{View, clipped};
use crate::world::Worlds;
use crate::{schedule, update};

pub(crate) fn submission(
    previewed: &Previewed,
    purpose: Purpose,
    seen: Option<&Seen>,
    worlds: &mut Worlds,
) -> Submission {
    let (View { world, run, .. }, input) = (previewed.selected(), &previewed.input);
    let subject = &run.subject;
    let is_run = purpose == Purpose::Run || subject.kind == Kind::Workflow;
    let (kind, written) =
        if is_run { (Kind::Workflow, started(run, world)) } else { (subject.kind, submitted(subject, world)) };
    let (manifest, live) = (written.to_json(), as_stored(subject, world).filter(|_| !is_run));
    let sent = live.map(|live| update::completed(&written, live, seen, previewed, worlds)).unwrap_or(written);
    let update = live.map(|live| update::update(&sent, live, previewed, worlds));
    let undone = seen.filter(|_| !is_run).map(|seen| update::conflicts(&sent, subject, seen, world));

    let is_for_event = subject.setting == Setting::Trigger && sent.has_holes();
    Submission {
        object: object_key(&kind.key(&run.namespace, sent["metadata"]["name"].str())),
        has_fresh_name: is_run && has_fresh_name(subject, input),
        settings: match kind {
            Kind::Workflow => settings(run, &sent, is_run),
            Kind::CronWorkflow => [schedule::in_brief(previewed.selected()), settings(run, &sent, is_run)].concat(),
            _ => Vec::new(),
        },
        command: is_run.then(|| command(run, world)),
        drift: drift(previewed, is_run),
        update,
        undone: undone.unwrap_or_default(),
        manifest,
        obstacle: is_for_event.then(|| {
            "The Sensor fills in some of its fields from an event. Give those parameters values first.".to_owned()
        }),
        json: sent.to_json(),
    }
}

fn has_fresh_name(subject: &Object, input: &Input) -> bool {
    input.run_name.is_none() && (subject.kind != Kind::Workflow || subject.name().is_empty())
}

/// As the run will have them, wherever they are set. A CronWorkflow keeps its tags, which each fire fills in anew.
fn settings(run: &Run, sent: &Node, is_run: bool) -> Vec<(String, String)> {
    let shown = |text: &Text| if is_run { text } else { text.as_written() }.to_string();
    let plain = |value: &Node| value.as_text().map_or_else(|| value.to_json(), shown);
    let field = |(caption, key, default): (&str, &str, &str)| {
        (caption.to_owned(), run.spec[key].if_set().map_or_else(|| default.to_owned(), plain))
    };
    let fields = [
        ("Entrypoint", "entrypoint", ""),
        ("Priority", "priority", ""),
        ("Pod priority class", "podPriorityClassName", ""),
        ("Service account", "serviceAccountName", "default"),
    ];
    let labels =
        sent["spec"]["workflowMetadata"]["labels"].members().iter().chain(sent["metadata"]["labels"].members());
    let labels: Vec<_> = labels.map(|(key, value)| format!("{key}={}", plain(value))).collect();
    let parameters: Vec<_> =
        run.parameters.iter().map(|it| format!("{} = {}", it.name, clipped(&plain(&it.value)))).collect();
    let scheduled = sent["metadata"]["annotations"][&argo_key("scheduled-time")].str().to_owned();
    let lists = [
        ("Scheduled time".to_owned(), scheduled),
        ("Parameters".to_owned(), parameters.join("\n")),
        ("Labels".to_owned(), labels.join("\n")),
    ];
    fields.into_iter().map(field).chain(lists).collect()
}
