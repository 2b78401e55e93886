//! What the engine's tests share.

use proptest::prelude::*;
use proptest::sample::{Index, select};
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

#[expect(clippy::disallowed_methods, reason = "the gallery is test data here")]
pub(crate) fn gallery() -> Vec<String> {
    let paths = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../examples")).unwrap();
    let mut texts: Vec<_> = paths.filter_map(|path| std::fs::read_to_string(path.unwrap().path()).ok()).collect();
    texts.sort_unstable();
    texts
}

/// One of `texts` after a few slips of the hand: a line is lost, doubled or moved, or loses or gains a letter.
pub(crate) fn with_slips(texts: Vec<String>) -> impl Strategy<Value = String> {
    (select(texts), prop::collection::vec((0..8, any::<Index>(), any::<Index>()), 1..4)).prop_map(|(text, slips)| {
        let mut lines: Vec<_> = text.lines().map(str::to_owned).collect();
        for (slip, line, place) in slips {
            let (at, other) = (line.index(lines.len()), place.index(lines.len()));
            let line = lines[at].clone();
            let (before, after) = line.split_at(line.floor_char_boundary(place.index(line.len() + 1)));
            match slip {
                0 => lines[at].clear(),
                1 => lines.insert(at, line),
                2 => lines.swap(at, other),
                3 => lines[at] = line.replace(['"', '\''], ""),
                4 => lines[at] = line.replace(['[', ']'], ""),
                5 => lines[at] = line.replacen("- ", "  ", 1),
                6 => lines[at] = format!("{before}s{after}"),
                _ => lines[at] = before.chars().chain(after.chars().skip(1)).collect(),
            }
        }
        lines.join("\n") + "\n"
    })
}

/// Gives each line a comment of its own, which [`comments`] finds.
pub(crate) fn commented(text: &str) -> String {
    let line = |(number, line): (usize, &str)| match line {
        _ if line.contains('#') || line.trim().is_empty() => format!("{line}\n"),
        _ => format!("{line} # note-{number}\n"),
    };
    text.lines().enumerate().map(line).collect()
}

pub(crate) fn comments(text: &str) -> Vec<&str> {
    text.lines().filter_map(|line| Some(line.split_once("# note-")?.1)).collect()
}
