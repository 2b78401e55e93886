//! What the flags name and the runs lack. Such a flag does nothing, and the preview is of another run than was meant.

use foresail_engine::Analysis;
use foresail_engine::model::nearest;
use foresail_engine::run::{Run, RunNode};
use foresail_engine::words::has_word;

/// `assumed` has the keys of `--assume`. Those of an environment serve many workflows.
pub(super) fn warnings(Analysis { world, runs, .. }: &Analysis, assumed: &[String]) -> Vec<String> {
    // What is left out of a run may be just what the flags are for.
    if runs.is_empty() || runs.iter().any(|run| run.is_truncated || run.is_refused) {
        return Vec::new();
    }
    let is_written = |name: &str| world.sources.files().iter().any(|file| has_word(&file.text, name));
    let given = || world.context.overrides.parameters.iter().map(|(name, _)| name.as_str());
    let parameters = given().filter(|name| !is_written(name)).map(|name| {
        let known = runs.iter().flat_map(|run| &run.parameters).map(|parameter| parameter.name.as_str());
        format!("No file mentions the parameter `{name}`.{}", suggestion(nearest(name, known)))
    });
    let keys = assumed.iter().filter(|key| !nodes(runs).any(|node| node.takes_assumption(key))).map(|key| {
        let known = nodes(runs).filter(|node| node.takes_assumption("*")).map(|node| node.name.marked());
        format!("The assumption `{key}` fits no node that does work of its own.{}", suggestion(nearest(key, known)))
    });
    parameters.chain(keys).collect()
}

fn nodes(runs: &[Run]) -> impl Iterator<Item = &RunNode> {
    runs.iter().flat_map(|run| &run.nodes)
}

fn suggestion(meant: Option<&str>) -> String {
    meant.map(|meant| format!(" Did you mean `{meant}`?")).unwrap_or_default()
}
