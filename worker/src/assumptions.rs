//! What is assumed of nodes, between the page's form and the engine's.

use foresail_engine::model::{self, Assumptions};
use foresail_protocol::{Assumption, Ending, Environment, Input};

pub(crate) fn of_environment(environment: &Environment) -> Assumptions {
    let assumed = environment.assumptions.iter().map(|(key, assumed)| (key.clone(), for_the_engine(assumed.clone())));
    Assumptions { by_key: assumed.collect(), are_relative: true }
}

/// What holds for `key` if the user assumes nothing under it.
pub(crate) fn inherited(input: &Input, run: &str, key: &str, template: &str) -> Assumption {
    let mut others = of_environment(&input.environment);
    let chosen = input.choices_in_view().assumptions.iter().filter(|(other, _)| *other != key);
    others.by_key.extend(chosen.map(|(other, assumed)| (other.clone(), for_the_engine(assumed.clone()))));
    others.for_node(run, &[run, key].concat(), template).cloned().map(for_the_page).unwrap_or_default()
}

pub(crate) fn for_the_engine(Assumption { phase, exit_code, result, parameters, ip }: Assumption) -> model::Assumption {
    let ending = match phase {
        Ending::Succeeded => model::Ending::Succeeded,
        Ending::Failed => model::Ending::Failed,
        Ending::Error => model::Ending::Error,
    };
    model::Assumption { ending, exit_code, result, parameters, ip }
}

pub(crate) fn for_the_page(
    model::Assumption { ending, exit_code, result, parameters, ip }: model::Assumption,
) -> Assumption {
    let phase = match ending {
        model::Ending::Succeeded => Ending::Succeeded,
        model::Ending::Failed => Ending::Failed,
        model::Ending::Error => Ending::Error,
    };
    Assumption { phase, exit_code, result, parameters, ip }
}
