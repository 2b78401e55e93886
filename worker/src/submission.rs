//! What Submit sends, and what the user should know first.

use foresail_engine::model::{Kind, Object, Setting, World};
use foresail_engine::run::Run;
use foresail_engine::stored::edits;
use foresail_engine::submission::{command, started, submitted};
use foresail_engine::value::{Node, Text};
use foresail_protocol::{Drift, Input, Purpose, Submission};

use crate::checker::Checker;
use crate::cluster::object_key;
use crate::previewed::Previewed;
use crate::view::View;
use crate::{subjects, update};

/// `seen` is the cluster's copy from which the user's edits set out.
pub(crate) fn submission(
    previewed: &Previewed,
    purpose: Purpose,
    seen: Option<&Node>,
    checker: &mut Checker,
) -> Submission {
    let (View { world, run, .. }, input) = (previewed.selected(), &previewed.input);
    let subject = &run.subject;
    let is_run = purpose == Purpose::Run || subject.kind == Kind::Workflow;
    let (kind, mut sent) =
        if is_run { (Kind::Workflow, started(run, world)) } else { (subject.kind, submitted(subject, world)) };
    let live = world.catalog.live(subject).filter(|_| !is_run);
    let update = live.map(|live| update::update(&mut sent, live, seen, world, input, checker));

    let is_for_event = subject.setting == Setting::Trigger && sent.has_holes();
    Submission {
        object: object_key(&kind.key(&run.namespace, sent["metadata"]["name"].str())),
        has_fresh_name: is_run && has_fresh_name(subject, input),
        settings: if kind.is_template() { Vec::new() } else { settings(run, &sent) },
        command: is_run.then(|| command(run, world)),
        drift: drift(previewed, is_run),
        update,
        obstacle: is_for_event.then(|| {
            "The Sensor fills in some of its fields from an event. Give those parameters values first.".to_owned()
        }),
        json: sent.to_json(),
    }
}

fn has_fresh_name(subject: &Object, input: &Input) -> bool {
    input.run_name.is_none() && (subject.kind != Kind::Workflow || subject.name().is_empty())
}

/// As the run will have them, wherever they are set.
fn settings(run: &Run, sent: &Node) -> Vec<(String, String)> {
    let plain = |value: &Node| value.as_text().map_or_else(|| value.to_json(), Text::to_string);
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
    let parameters: Vec<_> = run.parameters.iter().map(|it| format!("{} = {}", it.name, plain(&it.value))).collect();
    let lists = [("Parameters".to_owned(), parameters.join("\n")), ("Labels".to_owned(), labels.join("\n"))];
    fields.into_iter().map(field).chain(lists).collect()
}

fn drift(previewed: &Previewed, is_run: bool) -> Vec<Drift> {
    let View { world, run, .. } = previewed.selected();
    let is_used = |template: &Object| {
        // One that is being stored is the cluster's from then on.
        template.kind.is_template()
            && previewed.sought.contains(&template.key())
            && (is_run || template.key() != run.subject.key())
    };
    let is_chosen = |template: &Object| {
        let found = world.catalog.find(template.kind, &template.namespace, template.name()).found();
        found.is_some_and(|found| found.yaml.span == template.yaml.span)
    };
    let open = world.catalog.objects.iter().filter(|template| is_used(template) && is_chosen(template));
    let drift = |template: &Object| {
        let sentence = format!("`{}` {}", template.id(), difference(template, world)?);
        Some(Drift { subject: subjects::key_of(world, template), sentence })
    };
    open.filter_map(|template| drift(template)).collect()
}

fn difference(template: &Object, world: &World) -> Option<&'static str> {
    let Some(live) = world.catalog.live(template) else {
        let is_absent = world.context.absent.contains(&template.key());
        return Some(if is_absent {
            "is not in the cluster."
        } else {
            "could not be read from the cluster, and may differ there."
        });
    };
    let edits = edits(&live.written, &submitted(template, world), world.context.version);
    edits.iter().any(|edit| edit.path.starts_with("spec")).then_some("differs from the cluster's.")
}
