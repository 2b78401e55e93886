//! A fixture is the spec of a Workflow, or whole documents. `$0` is the cursor, and `===` starts another file.

mod complete;
mod navigate;
mod robustness;
mod values;

use super::Cursor;
use crate::model::World;
use crate::source::{Columns, Edit, Sources, Span, apply_edits};
use crate::testing::{context, manifest};

fn fixture(text: &str) -> (World, Cursor) {
    world_of(text.split("\n===\n").map(|file| manifest(file.trim_start_matches('\n'))))
}

fn world_of(files: impl IntoIterator<Item = String>) -> (World, Cursor) {
    let (mut sources, mut cursor) = (Sources::default(), None);
    for (index, text) in files.into_iter().enumerate() {
        let file = sources.add(format!("{}.yaml", index + 1), text.replace("$0", ""));
        cursor = text.find("$0").map(|offset| Cursor { file, offset }).or(cursor).or(Some(Cursor { file, offset: 0 }));
    }
    (World::new(sources, context()), cursor.unwrap())
}

/// The span's line, with the span in guillemets.
fn marked(world: &World, span: Span) -> String {
    let file = world.sources.file(span.file);
    let (line, number) = (file.line_at(span.start()), file.position(span.start(), Columns::Characters).line);
    let (before, after) = (&file.text[line.start()..span.start()], &file.text[span.end()..line.end().max(span.end())]);
    format!("{}:{number} {}«{}»{}\n", file.name, before.trim_start(), world.sources.text(span), after.trim_end())
}

fn edited(world: &World, edits: &[Edit]) -> Vec<String> {
    let files = world.sources.files().iter();
    files.map(|file| apply_edits(&file.text, edits.iter().filter(|edit| edit.span.file == file.id))).collect()
}

/// The lines of `after` that `before` does not have, with a mark after trailing spaces.
fn new_lines(before: &World, after: &[String]) -> String {
    let changed = before.sources.files().iter().zip(after).flat_map(|(before, after)| {
        after
            .lines()
            .filter(|line| before.text.lines().all(|old| old != *line))
            .flat_map(|line| [line, if line.ends_with(' ') { "¶\n" } else { "\n" }])
    });
    changed.collect()
}
