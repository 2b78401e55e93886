//! What the author is told.

use serde::Serialize;

use crate::sort;
use crate::source::{Edit, Span};

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub code: &'static str,
    pub severity: Severity,
    /// What will happen, and what to do. Code is in backticks.
    pub message: String,
    pub span: Span,
    pub refused_by: Option<Refuser>,
    pub fixes: Vec<Fix>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The manifest will be refused, or its run will break or hang.
    Error,
    /// It will run, and probably not as meant.
    Warning,
    Info,
}

/// The first thing that would stop a manifest, in the order in which it meets them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Refuser {
    Lint,
    Server,
    Crd,
    Controller,
    Kubernetes,
}

#[derive(Clone, Debug)]
pub struct Fix {
    pub title: String,
    pub edits: Vec<Edit>,
    /// Whether it can be applied unseen, because nothing else can have been meant.
    pub is_safe: bool,
}

impl Diagnostic {
    pub(crate) fn refused_by(&mut self, refuser: Refuser) -> &mut Self {
        self.refused_by = Some(refuser);
        self
    }

    /// Offers the one mechanical cure, unless it has no edits.
    pub(crate) fn fix(&mut self, title: impl Into<String>, edits: impl IntoIterator<Item = Edit>) -> &mut Self {
        self.offer(Fix { title: title.into(), edits: edits.into_iter().collect(), is_safe: true })
    }

    /// Offers a cure that the author has to choose, unless it has no edits.
    pub(crate) fn suggest(&mut self, title: impl Into<String>, edits: impl IntoIterator<Item = Edit>) -> &mut Self {
        self.offer(Fix { title: title.into(), edits: edits.into_iter().collect(), is_safe: false })
    }

    fn offer(&mut self, fix: Fix) -> &mut Self {
        if !fix.edits.is_empty() {
            self.fixes.push(fix);
        }
        self
    }
}

/// Sorts by place, and keeps the gravest of each rule's diagnostics there.
pub fn tell_once(diagnostics: &mut Vec<Diagnostic>) {
    sort::by_key(diagnostics, |diagnostic| (diagnostic.span, diagnostic.code, diagnostic.severity));
    diagnostics.dedup_by_key(|diagnostic| (diagnostic.span, diagnostic.code));
}
