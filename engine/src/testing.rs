//! What the engine's tests share.

use proptest::test_runner::{Config as ProptestConfig, RngSeed};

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

/// Cuts `text` into the files of a folder at each line `# file: NAME` or `# context: NAME`.
/// What stands before the first is a file that was named.
pub(crate) fn files(text: &str, context: &mut Context) -> Sources {
    let mut files = vec![("named", "test.yaml", String::new())];
    for line in text.split_inclusive('\n') {
        match line.trim_end().strip_prefix("# ").and_then(|comment| comment.split_once(": ")) {
            Some((role @ ("file" | "context"), name)) => files.push((role, name, String::new())),
            _ => files.last_mut().unwrap().2.push_str(line),
        }
    }
    let mut sources = Sources::default();
    for (role, name, text) in files {
        let id = sources.add(name, text);
        context.found.extend((role == "file").then_some(id));
        context.cluster.extend((role == "context").then_some(id));
    }
    sources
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

/// The same cases on every run, so that a failure is never one of chance.
pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}
