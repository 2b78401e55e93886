//! From what the other stages found to what the author is told. One rule a file.

mod advice;
mod cron;
mod reading;
mod run;
mod spec;

use crate::diagnostic::{Diagnostic, Severity};
use crate::model::World;
use crate::run::Run;
use crate::source::Span;
use crate::validate::Validation;

#[derive(Debug)]
pub struct Rule {
    /// Stable: comments and scripts name it.
    pub code: &'static str,
    /// What the rule finds, why that matters, and the cure.
    pub explanation: &'static str,
    /// YAML that breaks the rule. A last document without a `kind` is the spec of a Workflow.
    pub example: &'static str,
    check: fn(&Findings, &mut Report),
}

/// The rules under their headings.
pub const FAMILIES: [(&str, &[Rule]); 5] = [
    ("Reading", reading::RULES),
    ("Refused before a run", spec::RULES),
    ("Found by evaluation", run::RULES),
    ("Silent surprises", advice::RULES),
    ("Schedules", cron::RULES),
];

/// What the rules look at.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Findings<'a> {
    pub world: &'a World,
    pub validation: &'a Validation,
    pub runs: &'a [Run],
    /// Runs of the templates that no other run reaches. They have facts, and no nodes.
    pub trials: &'a [Run],
}

pub(crate) fn diagnose(findings: &Findings) -> Vec<Diagnostic> {
    let mut report = Report { code: "", diagnostics: Vec::new() };
    for rule in FAMILIES.iter().flat_map(|(_, rules)| *rules) {
        report.code = rule.code;
        (rule.check)(findings, &mut report);
    }
    let mut diagnostics = report.diagnostics;
    // One mistake is told once, at its gravest, however many nodes meet it.
    diagnostics.sort_by_key(|diagnostic| (diagnostic.span, diagnostic.code, diagnostic.severity));
    diagnostics.dedup_by_key(|diagnostic| (diagnostic.span, diagnostic.code));
    diagnostics
}

struct Report {
    code: &'static str,
    diagnostics: Vec<Diagnostic>,
}

impl Report {
    fn error(&mut self, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.add(Severity::Error, span, message)
    }

    fn warning(&mut self, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.add(Severity::Warning, span, message)
    }

    fn info(&mut self, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.add(Severity::Info, span, message)
    }

    fn add(&mut self, severity: Severity, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        let (code, message) = (self.code, message.into());
        self.diagnostics.push_mut(Diagnostic { code, severity, message, span, refused_by: None, fixes: Vec::new() })
    }
}
