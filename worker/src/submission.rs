//! What Submit sends, and what the user should know first.

use foresail_engine::model::{Kind, Object, Overrides, Setting};
use foresail_engine::submission::{run_now, submitted};
use foresail_protocol::{Purpose, Submission};

use crate::view::View;

pub(crate) fn submission(View { world, run, .. }: View, purpose: Purpose) -> Submission {
    let object = &run.subject;
    let sent = match purpose {
        Purpose::Create => submitted(object, world),
        Purpose::RunNow => run_now(object, run.created, world),
    };
    let is_stored_template = object.kind.is_template();
    let is_used = |template: &Object| template.kind.is_template() && template.id() != object.id() && run.uses(template);
    let is_for_event = object.setting == Setting::Trigger && sent.has_holes();
    Submission {
        kind: sent["kind"].str().to_owned(),
        namespace: run.namespace.clone(),
        name: sent["metadata"]["name"].str().to_owned(),
        has_fresh_name: sent["kind"].str() == Kind::Workflow.to_string()
            && (purpose == Purpose::RunNow || object.name().is_empty()),
        json: sent.to_json(),
        overrides: if is_stored_template { Vec::new() } else { in_words(&world.context.overrides) },
        templates_used: world
            .catalog
            .objects
            .iter()
            .filter(|template| is_used(template))
            .map(|template| template.id())
            .collect(),
        obstacle: is_for_event.then(|| {
            "The Sensor fills in some of its fields from an event. Give those parameters values first.".to_owned()
        }),
    }
}

fn in_words(overrides: &Overrides) -> Vec<String> {
    let settings = [
        overrides.entrypoint.as_ref().map(|template| format!("entrypoint: {template}")),
        overrides.priority.map(|priority| format!("priority: {priority}")),
        overrides.service_account.as_ref().map(|account| format!("serviceAccountName: {account}")),
    ];
    settings
        .into_iter()
        .flatten()
        .chain(overrides.parameters.iter().map(|(name, value)| format!("{name} = {value}")))
        .collect()
}
