//! From what the other stages found to what the author is told. One rule a file.

mod advice;
mod cron;
mod findings;
mod reading;
mod report;
mod run;
mod silence;
mod spec;
#[cfg(test)]
mod tests;
mod wording;

pub(crate) use findings::{Findings, Scope};
pub(crate) use report::Report;

use crate::diagnostic::Diagnostic;
use crate::model::{World, nearest};
use crate::validate::Validation;

#[derive(Debug)]
struct Rule {
    /// Stable: comments and scripts name it.
    code: &'static str,
    /// What the rule finds, why that matters, and the cure.
    explanation: &'static str,
    /// YAML that breaks the rule. A last document without a `kind` is the spec of a Workflow.
    /// A line `# file: NAME` starts a file in a folder, and `# context: NAME` a context file.
    /// A comment `# argo-version: X.Y` names the version that it needs.
    example: &'static str,
    check: fn(&Findings, &mut Report),
}

impl Rule {
    /// Only the tests read the rules' texts, to write the reference. The download does without them.
    const fn shipped<const N: usize>(mut rules: [Self; N]) -> [Self; N] {
        let mut index = 0;
        while index < N && !cfg!(test) {
            (rules[index].explanation, rules[index].example) = ("", "");
            index += 1;
        }
        rules
    }
}

/// The rules under their headings.
const FAMILIES: [(&str, &[Rule]); 5] = [
    ("Reading", reading::RULES),
    ("Refused before a run", spec::RULES),
    ("Found by evaluation", run::RULES),
    ("Silent surprises", advice::RULES),
    ("Schedules", cron::RULES),
];

/// `written` if it is a rule's code, or else the code that it resembles.
pub fn nearest_code(written: &str) -> Option<&'static str> {
    let codes = || FAMILIES.iter().flat_map(|(_, rules)| *rules).map(|rule| rule.code);
    codes().find(|code| *code == written).or_else(|| nearest(written, codes()))
}

/// Makes warnings of the errors that only a strict reader finds, and adds the faults that they have hidden.
pub(crate) fn relax(world: &World, validation: &Validation, mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    reading::relax(world, &mut diagnostics);
    let mut report = Report::default();
    report.apply(spec::RULES, &Findings { world, validation, runs: &[], trials: &[], scope: Scope::Facts });
    diagnostics.extend(report.finish(world));
    report::distinct(diagnostics)
}
