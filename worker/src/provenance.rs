//! Where a value came from, and the chain of substitutions that made it.

use std::collections::HashSet;

use foresail_engine::value::{Node, Rewrite, Text, yaml_lines, yaml_text};
use foresail_protocol::{Provenance, Source, Step, ValueKey};

use crate::node::shown_pod;
use crate::view::{View, as_written, rich};

/// A chain can double at each level, so it is cut where it would no longer be read.
const DEEPEST: usize = 5;
const VARIABLES_A_STEP: usize = 12;

pub(crate) fn provenance(view: View, key: &ValueKey) -> Option<Provenance> {
    let value = match key {
        ValueKey::Parameter(name) => {
            view.run.parameters.iter().find(|parameter| parameter.name == *name)?.value.clone()
        }
        ValueKey::Input { node, name } => view.node(node)?.inputs().find(|(input, _)| input == name)?.1.clone(),
        ValueKey::PodLine { node, with_plumbing, line } => {
            yaml_lines(&shown_pod(view.node(node)?, *with_plumbing)?).get(*line)?.node.clone()
        }
    };
    Some(trace(view, &value, 0))
}

fn trace(view: View, value: &Node, depth: usize) -> Provenance {
    let mut rewrites: Vec<_> = value.as_text().into_iter().flat_map(Text::rewrites).collect();
    rewrites.reverse();
    let results = rewrites.iter().skip(1).map(|next| next.before.marked()).chain([value.str()]);
    let step = |(rewrite, result): (&&Rewrite, &str)| {
        let mut seen = HashSet::new();
        let variables = rewrite
            .replacements
            .iter()
            .flat_map(|replacement| &replacement.variables)
            .filter(|(name, _)| seen.insert(name));
        let shown = variables.take(if depth < DEEPEST { VARIABLES_A_STEP } else { 0 });
        Step {
            pass: rewrite.pass.label().to_owned(),
            variables: shown.map(|(name, value)| (name.to_string(), trace(view, value, depth + 1))).collect(),
            result: rich(result),
        }
    };
    let losers = std::iter::successors(value.origin.overrode(), |loser| loser.origin.overrode());
    Provenance {
        written: source(view, value),
        overrode: losers.map(|loser| source(view, loser)).collect(),
        steps: rewrites.iter().zip(results).map(step).collect(),
    }
}

fn source(view: View, value: &Node) -> Source {
    let text = if value.as_text().is_some() { as_written(value) } else { rich(yaml_text(value).trim_end()) };
    Source { origin: value.origin.layer().label().to_owned(), text, range: view.range(value.place()) }
}
