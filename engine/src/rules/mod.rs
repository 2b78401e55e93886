//! From what the other stages found to what the author is told. One rule a file.

mod advice;
mod cron;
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
use crate::limits::work;
use crate::model::{Contents, Object, World};
use crate::run::Run;
use crate::schedule::Cron;
use crate::sort;
use crate::source::{FileId, Span};
use crate::validate::{Validation, nearest, validate};

#[derive(Debug)]
pub struct Rule {
    /// Stable: comments and scripts name it.
    pub code: &'static str,
    /// What the rule finds, why that matters, and the cure.
    pub explanation: &'static str,
    /// YAML that breaks the rule. A last document without a `kind` is the spec of a Workflow.
    /// A line `# file: NAME` starts a file in a folder, and `# context: NAME` a context file.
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
    /// Runs of the templates that no other run reaches. Only their facts count.
    pub trials: &'a [Run],
    pub scope: Scope<'a>,
}

/// What the rules report on, besides the faults and the facts.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Scope<'a> {
    Facts,
    /// Its rules learn of other objects only by asking the catalog, so that it is known what they depend on.
    Resource {
        subject: &'a Rc<Object>,
        cron: Option<&'a Cron<'a>>,
    },
    /// The text of the files, and how their objects go together. With the objects that any resource has looked up.
    Files(&'a [&'a Rc<Object>]),
}

impl<'a> Findings<'a> {
    fn subject(&self) -> Option<&'a Rc<Object>> {
        if let Scope::Resource { subject, .. } = self.scope { Some(subject) } else { None }
    }

    fn contents(&self) -> Option<&'a Contents> {
        matches!(self.scope, Scope::Files(_)).then_some(&self.world.catalog)
    }

    /// The Argo resources to report on. Those that a selected one references have no turn of their own.
    fn objects(&self) -> impl Iterator<Item = &'a Rc<Object>> {
        let (context, subject) = (&self.world.context, self.subject());
        let referenced = self.validation.referenced.iter().filter(move |object| {
            let is_another = subject.is_some_and(|subject| !Rc::ptr_eq(subject, object));
            context.selected.is_some() && is_another && context.checks(object.yaml.span.file)
        });
        subject.into_iter().chain(referenced)
    }
}

/// What is left of `diagnostics` for a reader that drops unknown fields and takes the last of two keys,
/// as `argo lint --strict=false` does.
pub fn relax(world: &World, mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    reading::relax(world, &mut diagnostics);
    let (validation, mut report) = (&validate(world).into_echoes(), Report::default());
    report.apply(spec::RULES, &Findings { world, validation, runs: &[], trials: &[], scope: Scope::Facts });
    diagnostics.extend(report.finish(world));
    distinct(diagnostics)
}

/// One mistake is told once, at its gravest, however many nodes and rules meet it.
fn distinct(mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let is_linted = |diagnostic: &Diagnostic| diagnostic.refused_by == Some(Refuser::Lint);
    let linted: HashSet<_> = diagnostics.iter().filter(|it| is_linted(it)).map(|diagnostic| diagnostic.span).collect();
    diagnostics.retain(|diagnostic| is_linted(diagnostic) || !linted.contains(&diagnostic.span));
    sort::by_key(&mut diagnostics, |diagnostic| (diagnostic.span, diagnostic.code, diagnostic.severity));
    diagnostics.dedup_by_key(|diagnostic| (diagnostic.span, diagnostic.code));
    diagnostics
}

#[derive(Default)]
pub(crate) struct Report {
    code: &'static str,
    diagnostics: Vec<Diagnostic>,
    /// The places in which one rule alone speaks, and its code. The first to claim a place has it.
    accounts: Vec<(Span, &'static str)>,
}

impl Report {
    /// Adds what all the rules have to say.
    pub(crate) fn check(&mut self, findings: &Findings) {
        for (_, rules) in FAMILIES {
            self.apply(rules, findings);
        }
        // A loop may meet one mistake thousands of times.
        let mut seen = HashSet::new();
        self.diagnostics
            .retain(|it| seen.insert((it.span, it.code, it.severity as u8, it.refused_by == Some(Refuser::Lint))));
    }

    pub(crate) fn unchecked(file: FileId) -> Self {
        let mut report = Self::default();
        run::tell_of_unchecked(file, &mut report);
        report
    }

    pub(crate) fn work(&self) -> usize {
        self.diagnostics.len().saturating_mul(work::DIAGNOSTIC)
    }

    pub(crate) fn extend(&mut self, other: &Self) {
        self.diagnostics.extend_from_slice(&other.diagnostics);
        self.accounts.extend_from_slice(&other.accounts);
    }

    /// What the author is told, in the order of the text.
    pub(crate) fn finish(self, world: &World) -> Vec<Diagnostic> {
        let Self { mut diagnostics, accounts, .. } = self;
        let files = diagnostics.iter().map(|diagnostic| diagnostic.span.file).unique();
        let silences = silence::Silences::of(files.map(|file| world.sources.file(file)));
        diagnostics.retain(|diagnostic| {
            let account = accounts.iter().find(|(span, _)| span.contains(diagnostic.span));
            let is_silenced = world.context.silenced.iter().any(|code| code == diagnostic.code);
            account.is_none_or(|(_, code)| *code == diagnostic.code) && !is_silenced && !silences.cover(diagnostic)
        });
        distinct(diagnostics)
    }

    fn apply(&mut self, rules: &[Rule], findings: &Findings) {
        for rule in rules {
            self.code = rule.code;
            (rule.check)(findings, self);
        }
    }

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
