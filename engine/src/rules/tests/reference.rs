//! Generates `docs/rules.md`.

use expect_test::expect_file;
use itertools::Itertools;

use crate::rules::{FAMILIES, Rule};

const INTRODUCTION: &str = "# Rules

<!-- Generated from engine/src/rules by `UPDATE_EXPECT=1 cargo test -p foresail-engine reference`. -->

Each diagnostic carries the code of one of these rules. [lint.md](lint.md) explains severities, fixes and how to
silence a rule. In an example, a last document without a `kind` is the `spec` of a Workflow.
A line `# file: NAME` starts a file in a folder, and `# context: NAME` one of an environment's context files.
";

#[test]
fn the_reference_is_up_to_date() {
    let link = |rule: &Rule| format!("[`{0}`](#{0})", rule.code);
    let rows = FAMILIES.map(|(heading, rules)| format!("| {heading} | {} |\n", rules.iter().map(link).join(", ")));
    let entry = |Rule { code, explanation, example, .. }: &Rule| {
        format!("\n### {code}\n\n{explanation}\n\n```yaml\n{}\n```\n", example.trim())
    };
    let sections = FAMILIES.map(|(heading, rules)| format!("\n## {heading}\n{}", rules.iter().map(entry).join("")));
    let reference = format!("{INTRODUCTION}\n| Family | Rules |\n|---|---|\n{}{}", rows.concat(), sections.concat());
    expect_file!["../../../../docs/rules.md"].assert_eq(&reference);
}
