//! Every rule against its own example, and the cases of `cases.txt`. `UPDATE_EXPECT=1` rewrites what is expected.

mod fixes;
mod reference;

use std::fmt::Write;

use expect_test::expect_file;
use itertools::Itertools;

use super::{FAMILIES, Rule};
use crate::diagnostic::{Diagnostic, Fix};
use crate::model::{Completeness, Context, World};
use crate::source::{Columns, Sources, apply_edits};
use crate::testing::{context, files, manifest};
use crate::{Analysis, analyze};

fn rules() -> impl Iterator<Item = &'static Rule> {
    FAMILIES.iter().flat_map(|(_, rules)| *rules)
}

/// Analyses a manifest under the version and flags that its comments name.
fn analysis_of(text: &str) -> Analysis {
    let comment = |prefix| text.lines().find_map(|line| line.trim_start().strip_prefix(prefix));
    let flags = comment("# flags: ").unwrap_or_default();
    let mut context = Context {
        version: comment("# argo-version: ").map(|version| version.parse().unwrap()).unwrap_or_default(),
        completeness: match flags {
            "--offline" => Completeness::Templates,
            "--complete" => Completeness::Complete,
            _ => Completeness::Partial,
        },
        full_crds: flags == "--full-crds",
        selected: flags.strip_prefix("--select ").map(str::to_owned),
        ..context()
    };
    let sources = files(text, &mut context);
    analyze(World::new(sources, context))
}

/// The title and the manifest of each case.
fn cases() -> impl Iterator<Item = (&'static str, String)> {
    include_str!("cases.txt").split("\n== ").skip(1).map(|case| {
        let (title, yaml) = case.split_once('\n').unwrap();
        let yaml = format!("\n{yaml}\n").replacen("\n- ", "\nentrypoint: main\ntemplates:\n- ", 1);
        (title, manifest(&yaml[1..]))
    })
}

fn examples() -> impl Iterator<Item = (&'static str, String)> {
    rules().map(|rule| (rule.code, manifest(rule.example.trim_start())))
}

/// A diagnostic as its reader sees it, with the lines that each fix writes.
fn rendered(diagnostic: &Diagnostic, sources: &Sources) -> String {
    let Diagnostic { severity, code, span, message, refused_by, fixes } = diagnostic;
    let file = sources.file(span.file);
    let line = file.position(span.start(), Columns::Characters).line;
    let refuser = refused_by.map(|refuser| format!(" by {refuser:?}")).unwrap_or_default();
    let mut text =
        format!("{severity:?}{refuser} [{code}] at {line}: «{}»\n  {message}\n", sources.text(*span).trim_end());
    for Fix { title, edits, is_safe } in fixes {
        writeln!(text, "  {}: {title}", if *is_safe { "fix" } else { "suggestion" }).unwrap();
        for line in apply_edits(&file.text, edits).lines().filter(|line| !file.text.lines().contains(line)) {
            writeln!(text, "  + {line}").unwrap();
        }
    }
    text
}

#[test]
fn each_example_breaks_its_rule() {
    let mut snapshot = String::new();
    for (code, text) in examples() {
        let Analysis { world, diagnostics, .. } = analysis_of(&text);
        let own = diagnostics.iter().filter(|diagnostic| diagnostic.code == code).collect_vec();
        assert!(!own.is_empty(), "the example of {code} gives {diagnostics:#?}");
        snapshot.extend(own.into_iter().map(|diagnostic| rendered(diagnostic, &world.sources) + "\n"));
    }
    expect_file!["examples.snap"].assert_eq(&snapshot);
}

#[test]
fn cases_are_told_as_expected() {
    let told = cases().map(|(title, text)| {
        let Analysis { world, diagnostics, .. } = analysis_of(&text);
        format!("== {title}\n{}", diagnostics.iter().map(|diagnostic| rendered(diagnostic, &world.sources)).join(""))
    });
    expect_file!["cases.snap"].assert_eq(&told.collect_vec().join("\n"));
}

#[test]
fn fixes_cure_their_diagnostics_and_keep_comments() {
    let comments = |text: &str| text.lines().filter_map(|line| line.split_once("# ")).count();
    let texts = examples().chain(cases()).flat_map(|(name, text)| [(name, text.replace('\n', "\r\n")), (name, text)]);
    for (name, text) in texts {
        let before = analysis_of(&text).diagnostics;
        for (diagnostic, fix) in
            before.iter().flat_map(|diagnostic| diagnostic.fixes.iter().map(move |fix| (diagnostic, fix)))
        {
            let fixed = apply_edits(&text, &fix.edits);
            let after = analysis_of(&fixed);
            let count = |all: &[Diagnostic]| all.iter().filter(|other| other.code == diagnostic.code).count();
            let is_yaml = after.world.catalog.documents.iter().all(|document| document.root.is_some());
            assert!(is_yaml, "{name}: the fix breaks the syntax:\n{fixed}");
            assert!(count(&after.diagnostics) < count(&before), "{name}: the fix is no cure:\n{fixed}");
            assert_eq!(comments(&fixed), comments(&text), "{name}: the fix loses a comment:\n{fixed}");
            assert_eq!(fixed.contains('\r'), fixed.matches('\n').count() == fixed.matches("\r\n").count(), "{name}");
        }
    }
}

#[test]
fn text_that_is_cut_short_gets_diagnostics_inside_it() {
    for (name, text) in cases() {
        for (end, _) in text.char_indices().step_by(7) {
            for Diagnostic { span, .. } in analysis_of(&text[..end]).diagnostics {
                assert!(text[..end].get(span.range()).is_some(), "{name}, cut at {end}: {span:?}");
            }
        }
    }
}

#[test]
fn codes_are_distinct() {
    assert_eq!(rules().map(|rule| rule.code).duplicates().collect_vec(), [""; 0]);
}
