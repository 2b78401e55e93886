//! Inputs beyond the limits are refused, and the deepest within them fit the stack.
#![cfg(test)]
#![expect(clippy::disallowed_methods, reason = "the fixtures are files")]

use foresail_engine::model::{Context, World};
use foresail_engine::source::Sources;
use foresail_engine::{Analysis, analyze, ide};

/// A tenth of the editor's, which allows a tenth of its work.
const NODE_LIMIT: usize = 500;

/// The worker's. The frames of a debug build are about four times as large as its own.
const STACK_BYTES: usize = 8 << 20;

/// As the fixtures' README describes.
fn expanded(recipe: &str) -> String {
    let mut parts = recipe.split('«');
    let mut text = parts.next().unwrap().to_owned();
    for part in parts {
        let (count, rest) = part.split_once('×').unwrap();
        let (repeated, after) = rest.split_once('»').unwrap();
        let numbered = |turn: usize| repeated.replace("§+", &(turn + 1).to_string()).replace('§', &turn.to_string());
        let count = count.parse().unwrap();
        text += &if repeated.contains('§') { (0..count).map(numbered).collect() } else { repeated.repeat(count) };
        text += after;
    }
    text
}

fn analysis_of(recipe: &str) -> Analysis {
    let mut sources = Sources::default();
    let file = sources.add("test.yaml", expanded(recipe));
    let context = Context { node_limit: NODE_LIMIT, ..Context::at("2027-01-15T12:00:00Z".parse().unwrap()) };
    let analysis = analyze(World::new(sources, context));
    // The editor asks for these as soon as it shows a file.
    let Analysis { world, runs, .. } = &analysis;
    let whole = world.sources.file(file).span();
    drop((ide::outline(world, file), ide::colours(world, whole), ide::hints(world, runs, whole)));
    analysis
}

#[test]
fn each_fixture_gets_the_diagnostic_that_it_names() {
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(check_fixtures).unwrap().join().unwrap();
}

fn check_fixtures() {
    let mut missed = Vec::new();
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures/limits")).unwrap() {
        let path = entry.unwrap().path();
        if path.ends_with("README.md") {
            continue;
        }
        let recipe = std::fs::read_to_string(&path).unwrap();
        let (code, words) = recipe.lines().next().unwrap().trim_start_matches("# ").split_once(": ").unwrap();
        let found = analysis_of(&recipe).diagnostics;
        if !found.iter().any(|it| it.code == code && it.message.contains(words)) {
            missed.push(format!(
                "{}: {:?}",
                path.display(),
                found.iter().map(|it| &it.message).take(3).collect::<Vec<_>>()
            ));
        }
    }
    assert!(missed.is_empty(), "{}", missed.join("\n"));
}
