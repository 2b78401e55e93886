//! From the page's input to the engine's.

use chrono::{DateTime, Utc};
use foresail_engine::model::{self, Assumptions, Completeness, Context, Overrides, World};
use foresail_engine::source::Sources;
use foresail_protocol::{Assumption, Choices, Ending, Input, Instant};

/// Fewer than on the command line, so that the preview keeps up with typing.
const NODE_LIMIT: usize = 5_000;

/// The world without what the user has chosen for one resource. The edited text is its first file.
pub(crate) fn plain(input: &Input) -> World {
    let mut sources = Sources::default();
    sources.add("draft", input.text.as_str());
    let context = Context {
        live: input.live.iter().map(|json| sources.add("cluster", json.as_str())).collect(),
        // Only a PriorityClass is compared with how it was opened, so other texts need no second reading.
        opened: input
            .opened
            .contains("PriorityClass")
            .then(|| sources.add("opened", input.opened.as_str()))
            .into_iter()
            .collect(),
        namespace: input.namespace.clone(),
        version: input.version.as_ref().and_then(|version| version.parse().ok()).unwrap_or_default(),
        completeness: if input.is_complete { Completeness::Complete } else { Completeness::Partial },
        full_crds: input.has_full_crds,
        name_suffix: Some(input.name_suffix.clone()),
        node_limit: NODE_LIMIT,
        ..Context::at(time(input.now))
    };
    World::new(sources, context)
}

/// Narrows the world to one resource, with the user's choices.
pub(crate) fn focus(world: &mut World, id: &str, input: &Input) {
    let Choices { entrypoint, priority, service_account, parameters, assumptions } = input.choices.clone();
    // A library has no entrypoint, and is previewed from its first template.
    let library = world
        .subjects()
        .find(|subject| subject.id() == id && subject.kind.is_template() && !subject.spec()["entrypoint"].is_set());
    let first = library.and_then(|library| library.templates().next()).map(|template| template.name().to_owned());
    let context = &mut world.context;
    context.selected = Some(id.to_owned());
    context.fire = input.fire.map(time);
    context.overrides = Overrides {
        entrypoint: entrypoint.or(first),
        priority,
        service_account,
        parameters: parameters.into_iter().collect(),
        ..Overrides::default()
    };
    context.assumptions = Assumptions {
        by_key: assumptions.into_iter().map(|(key, assumed)| (key, assumption(assumed))).collect(),
        are_relative: true,
    };
}

pub(crate) fn time(instant: Instant) -> DateTime<Utc> {
    DateTime::from_timestamp(instant, 0).unwrap_or_default()
}

fn assumption(Assumption { phase, exit_code, result, parameters, ip }: Assumption) -> model::Assumption {
    let ending = match phase {
        Ending::Succeeded => model::Ending::Succeeded,
        Ending::Failed => model::Ending::Failed,
        Ending::Error => model::Ending::Error,
    };
    model::Assumption { ending, exit_code, result, parameters, ip }
}
