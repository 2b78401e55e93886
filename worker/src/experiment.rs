//! An expression, tried on a node's variables.

use foresail_engine::run::{self, Vantage};
use foresail_protocol::{Experiment, Observation};

use crate::view::{View, rich};

const VARIABLES_LISTED: usize = 300;

pub(crate) fn observe(view: View, Experiment { node, is_in_call, text }: &Experiment) -> Option<Observation> {
    let vantage = if *is_in_call { Vantage::Call } else { Vantage::Template };
    let asked = run::Experiment { node: view.node(node)?.name.clone(), vantage, text: text.clone() };
    let Some(seen) = foresail_engine::observe(view.world, &view.run.subject, view.entry, asked) else {
        let reason = if *is_in_call { "no step or task starts this node" } else { "this node runs no template" };
        return Some(Observation { value: Err(reason.to_owned()), variables: Vec::new() });
    };
    let texts = seen.variables.iter().filter(|(_, value)| value.as_text().is_some());
    Some(Observation {
        value: seen.value.map(|value| rich(value.marked())).map_err(|fault| fault.in_words()),
        variables: texts.take(VARIABLES_LISTED).map(|(name, value)| (name.to_string(), rich(value.str()))).collect(),
    })
}
