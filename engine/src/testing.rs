//! What the engine's tests share.

use crate::model::{Context, World};
use crate::source::Sources;

pub(crate) const NOW: &str = "2027-01-15T12:00:00Z";

pub(crate) fn context() -> Context {
    Context::at(NOW.parse().unwrap())
}

pub(crate) fn world_at(now: &str, text: &str) -> World {
    world_in(Context::at(now.parse().unwrap()), text)
}

pub(crate) fn world_in(context: Context, text: &str) -> World {
    let mut sources = Sources::default();
    sources.add("test.yaml", manifest(text));
    World::new(sources, context)
}

/// Takes a last document without a `kind` for the spec of a Workflow named `wf`.
pub(crate) fn manifest(text: &str) -> String {
    let (others, last) = text.split_at(text.rfind("\n---\n").map_or(0, |cut| cut + "\n---\n".len()));
    if last.lines().any(|line| line.starts_with("kind:")) {
        return text.to_owned();
    }
    let spec: String = last.lines().flat_map(|line| ["  ", line, "\n"]).collect();
    format!("{others}apiVersion: argoproj.io/v1alpha1\nkind: Workflow\nmetadata: {{name: wf}}\nspec:\n{spec}")
}
