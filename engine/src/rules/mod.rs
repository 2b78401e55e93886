//! From what the other stages found to what the author is told. One rule a file.

mod advice;
mod cron;
mod edits;
mod reading;
mod run;
mod silence;
mod spec;
#[cfg(test)]
mod tests;
mod wording;

use std::collections::HashSet;
use std::rc::Rc;

use itertools::Itertools;

use crate::diagnostic::{Diagnostic, Refuser, Severity};
use crate::model::{Object, World};
use crate::run::Run;
use crate::source::Span;
use crate::validate::{Validation, nearest, validate};

#[derive(Debug)]
pub struct Rule {
    /// Stable: comments and scripts name it.
    pub code: &'static str,
    /// What the rule finds, why that matters, and the cure.
    pub explanation: &'static str,
    /// YAML that breaks the rule. A last document without a `kind` is the spec of a Workflow.
    /// A comment `# argo-version: X.Y` names the version that it needs.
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

/// `written` if it is a rule's code, or else the code that it resembles.
pub fn nearest_code(written: &str) -> Option<&'static str> {
    let codes = || FAMILIES.iter().flat_map(|(_, rules)| *rules).map(|rule| rule.code);
    codes().find(|code| *code == written).or_else(|| nearest(written, codes()))
}

/// What the rules look at.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Findings<'a> {
    pub world: &'a World,
    pub validation: &'a Validation,
    pub runs: &'a [Run],
    /// Runs of the templates that no other run reaches. They have facts, and no nodes.
    pub trials: &'a [Run],
}

impl<'a> Findings<'a> {
    /// The Argo resources to report on: all, or the selected one and those that it references.
    fn objects(&self) -> impl Iterator<Item = &'a Rc<Object>> {
        let live = &self.world.context.live;
        let all = self.world.subjects().chain(&self.validation.referenced);
        all.filter(|object| !live.contains(&object.yaml.span.file)).unique_by(|object| object.yaml.span)
    }
}

pub(crate) fn diagnose(findings: &Findings) -> Vec<Diagnostic> {
    apply(FAMILIES.iter().flat_map(|(_, rules)| *rules), findings)
}

/// What is left of `diagnostics` for a reader that drops unknown fields and takes the last of two keys,
/// as `argo lint --strict=false` does.
pub fn relax(world: &World, mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    reading::relax(world, &mut diagnostics);
    let validation = validate(world).into_echoes();
    diagnostics.extend(apply(spec::RULES, &Findings { world, validation: &validation, runs: &[], trials: &[] }));
    distinct(diagnostics)
}

fn apply<'a>(rules: impl IntoIterator<Item = &'a Rule>, findings: &Findings) -> Vec<Diagnostic> {
    let mut report = Report::default();
    for rule in rules {
        report.code = rule.code;
        (rule.check)(findings, &mut report);
    }
    let Report { mut diagnostics, accounts, .. } = report;
    let silences = silence::Silences::of(findings.world);
    diagnostics.retain(|diagnostic| {
        let account = accounts.iter().find(|(span, _)| span.contains(diagnostic.span));
        let is_silenced = findings.world.context.silenced.iter().any(|code| code == diagnostic.code);
        account.is_none_or(|(_, code)| *code == diagnostic.code) && !is_silenced && !silences.cover(diagnostic)
    });
    distinct(diagnostics)
}

/// One mistake is told once, at its gravest, however many nodes and rules meet it.
fn distinct(mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let is_linted = |diagnostic: &Diagnostic| diagnostic.refused_by == Some(Refuser::Lint);
    let linted: HashSet<_> = diagnostics.iter().filter(|it| is_linted(it)).map(|diagnostic| diagnostic.span).collect();
    diagnostics.retain(|diagnostic| is_linted(diagnostic) || !linted.contains(&diagnostic.span));
    diagnostics.sort_by_key(|diagnostic| (diagnostic.span, diagnostic.code, diagnostic.severity));
    diagnostics.dedup_by_key(|diagnostic| (diagnostic.span, diagnostic.code));
    diagnostics
}

#[derive(Default)]
struct Report {
    code: &'static str,
    diagnostics: Vec<Diagnostic>,
    /// The places in which one rule alone speaks, and its code. The first to claim a place has it.
    accounts: Vec<(Span, &'static str)>,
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

    /// Says that what the present rule found explains all else that is wrong in `span`.
    fn account_for(&mut self, span: Span) {
        self.accounts.push((span, self.code));
    }
}
