use itertools::Itertools;

use crate::rules::silence::Silences;
use crate::rules::wording::{code, nearest_or};
use crate::rules::{Findings, Report, Rule, nearest_code};
use crate::source::Edit;

pub(super) const RULE: Rule = Rule {
    code: "unknown-rule",
    explanation: "A `# foresail: ignore[...]` comment names no rule, so it silences nothing.",
    example: "
priority: 5  # foresail: ignore[workflow-priorty]
entrypoint: main
templates:
  - name: main
    container: {image: alpine, command: [echo]}
",
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    let files = findings.documents().map(|document| document.span.file).dedup();
    for silence in Silences::of(files.map(|file| findings.world.sources.file(file))).0 {
        let meant = nearest_code(silence.code);
        if meant == Some(silence.code) {
            continue;
        }
        let cure = nearest_or(meant, "Use the code that its diagnostic shows.");
        let diagnostic = report.warning(silence.span, format!("There is no rule {}. {cure}", code(silence.code)));
        if let Some(meant) = meant {
            diagnostic.fix(format!("Change to `{meant}`"), [Edit::replace(silence.span, meant)]);
        }
    }
}
