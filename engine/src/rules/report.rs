//! Gathers what the rules say, and leaves out what is silenced or told already.

use foldhash::HashSet;
use itertools::Itertools;

use super::silence::Silences;
use super::{FAMILIES, Findings, Rule};
use crate::diagnostic::{Diagnostic, Refuser, Severity, tell_once};
use crate::limits::work;
use crate::model::World;
use crate::source::Span;

#[derive(Default)]
pub(crate) struct Report {
    /// That of the rule which is being applied.
    code: &'static str,
    diagnostics: Vec<Diagnostic>,
    /// The places in which one rule alone speaks, and its code. The first to claim a place has it.
    accounts: Vec<(Span, &'static str)>,
}

impl Report {
    /// An empty report in the name of one rule, for what is found outside its check.
    pub(super) fn of(rule: &Rule) -> Self {
        Self { code: rule.code, ..Self::default() }
    }

    /// Adds what all the rules have to say.
    pub(crate) fn check(&mut self, findings: &Findings) {
        for (_, rules) in FAMILIES {
            self.apply(rules, findings);
        }
        // A loop may meet one mistake thousands of times.
        let mut seen = HashSet::default();
        self.diagnostics.retain(|it| seen.insert((it.span, it.code, it.severity as u8, is_linted(it))));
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
        let silences = Silences::of(files.map(|file| world.sources.file(file)));
        diagnostics.retain(|diagnostic| {
            let account = accounts.iter().find(|(span, _)| span.contains(diagnostic.span));
            let is_silenced = world.context.silenced.iter().any(|code| code == diagnostic.code);
            account.is_none_or(|(_, code)| *code == diagnostic.code) && !is_silenced && !silences.cover(diagnostic)
        });
        distinct(diagnostics)
    }

    pub(super) fn apply(&mut self, rules: &[Rule], findings: &Findings) {
        for rule in rules {
            self.code = rule.code;
            (rule.check)(findings, self);
        }
    }

    pub(super) fn error(&mut self, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.add(Severity::Error, span, message)
    }

    pub(super) fn warning(&mut self, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.add(Severity::Warning, span, message)
    }

    pub(super) fn info(&mut self, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.add(Severity::Info, span, message)
    }

    pub(super) fn add(&mut self, severity: Severity, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        let (code, message) = (self.code, message.into());
        self.diagnostics.push_mut(Diagnostic { code, severity, message, span, refused_by: None, fixes: Vec::new() })
    }

    /// Whether some rule has found what `argo lint` refuses.
    pub(super) fn fails_lint(&self) -> bool {
        self.diagnostics.iter().any(is_linted)
    }

    /// Says that what the present rule found explains all else that is wrong in `span`.
    pub(super) fn account_for(&mut self, span: Span) {
        self.accounts.push((span, self.code));
    }
}

/// One mistake is told once, at its gravest, however many nodes and rules meet it.
pub(super) fn distinct(mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let linted: HashSet<_> = diagnostics.iter().filter(|it| is_linted(it)).map(|diagnostic| diagnostic.span).collect();
    diagnostics.retain(|diagnostic| is_linted(diagnostic) || !linted.contains(&diagnostic.span));
    tell_once(&mut diagnostics);
    diagnostics
}

fn is_linted(diagnostic: &Diagnostic) -> bool {
    diagnostic.refused_by == Some(Refuser::Lint)
}
