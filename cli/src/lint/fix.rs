//! `--fix`: applies the safe fixes in memory until none is left, and then writes each changed file once.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use foresail_engine::diagnostic::Diagnostic;
use foresail_engine::model::World;
use foresail_engine::source::{Edit, FileId, Sources, apply_edits};
use foresail_engine::words::counted;
use foresail_folder::rewrite;

use super::Checked;
use crate::diagnostics::safe_fix;
use crate::files::is_stdin;

/// The parser stops at a document's first error, so each round may uncover only one more.
const MOST_ROUNDS: usize = 200;

pub(super) fn fix_files(
    named: &[PathBuf],
    world: World,
    mut check: impl FnMut(&World) -> Vec<Diagnostic>,
) -> Result<Checked> {
    ensure!(!named.iter().any(|path| is_stdin(path)), "--fix cannot rewrite standard input");
    let originals = world.sources.clone();

    let mut checked = Checked { found: check(&world), world, fixed: 0 };
    let mut left_alone = Vec::new();
    for _ in 0..MOST_ROUNDS {
        let mut fixes = compatible_fixes(&checked.found);
        let may_change = |file| checked.world.context.checks(file) && !left_alone.contains(&file);
        fixes.retain(|edits| edits.iter().all(|edit| may_change(edit.span.file)));
        if fixes.is_empty() {
            break;
        }
        let world = World::new(edited(&checked.world.sources, &fixes.concat()), checked.world.context.clone());
        // A file that its fixes would break is left as it is, and the round is made again without it.
        let is_broken = |file: &FileId| unreadable(&world, *file) > unreadable(&checked.world, *file);
        let broken: Vec<_> = world.sources.files().iter().map(|file| file.id).filter(is_broken).collect();
        if broken.is_empty() {
            checked = Checked { fixed: checked.fixed + fixes.len(), found: check(&world), world };
        }
        left_alone.extend(broken);
    }
    write(&originals, &checked.world.sources)?;
    Ok(checked)
}

/// Goes on past a file that cannot be written.
fn write(originals: &Sources, fixed: &Sources) -> Result<()> {
    let (mut written, mut failures) = (0, Vec::new());
    for (original, file) in originals.files().iter().zip(fixed.files()).filter(|(old, new)| old.text != new.text) {
        match rewrite(Path::new(&file.name), &original.text, &file.text) {
            Ok(()) => written += 1,
            Err(error) => failures.push(format!("cannot write {}: {error:#}", file.name)),
        }
    }
    ensure!(failures.is_empty(), "{}; fixed {}", failures.join("; "), counted(written, "other file"));
    Ok(())
}

/// The safe fixes that touch no earlier one. The others wait for the next round.
fn compatible_fixes(found: &[Diagnostic]) -> Vec<&[Edit]> {
    let touch = |a: &Edit, b: &Edit| {
        a.span.file == b.span.file && a.span.start() <= b.span.end() && b.span.start() <= a.span.end()
    };
    let mut chosen: Vec<&[Edit]> = Vec::new();
    for fix in found.iter().filter_map(safe_fix) {
        if !chosen.iter().copied().flatten().any(|taken| fix.edits.iter().any(|edit| touch(taken, edit))) {
            chosen.push(&fix.edits);
        }
    }
    chosen
}

fn edited(sources: &Sources, edits: &[Edit]) -> Sources {
    let mut edited = Sources::default();
    for file in sources.files() {
        edited.add(&file.name, apply_edits(&file.text, edits.iter().filter(|edit| edit.span.file == file.id)));
    }
    edited
}

fn unreadable(world: &World, file: FileId) -> usize {
    world.catalog.broken_documents(file).count()
}
