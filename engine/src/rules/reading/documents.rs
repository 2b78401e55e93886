//! The documents and faults that the reading rules report on.

use std::rc::Rc;

use crate::diagnostic::{Diagnostic, Refuser};
use crate::model::{Completeness, FieldFault, Foreign, Object, is_for_argo};
use crate::rules::{Findings, Report};
use crate::source::{Document, Span, SyntaxFault};

impl<'a> Findings<'a> {
    /// Those that are, or may be meant for Argo. What is wrong with a Deployment beside them is not ours to say.
    pub(super) fn documents(&self) -> impl Iterator<Item = &'a Document> {
        let (world, validation) = (self.world, self.validation);
        let documents = self.contents().map_or(&[][..], |contents| &contents.documents);
        let selected: Option<Vec<_>> = self.selection().map(|objects| objects.map(|object| object.yaml.span).collect());
        documents.iter().filter(move |document| match &selected {
            Some(objects) if document.root.is_some() => objects.iter().any(|object| document.span.contains(*object)),
            Some(_) if validation.out_of_reach.is_empty() => false,
            _ => {
                is_for_argo(world.sources.text(document.span))
                    || document.is_unread()
                    || validation.linted.has_nothing()
            }
        })
    }

    /// A selected resource is told of the files that are set aside only if it misses something.
    pub(super) fn set_aside(&self) -> impl Iterator<Item = Foreign> {
        let is_told = self.world.context.selected.is_none() || !self.validation.out_of_reach.is_empty();
        self.contents().filter(|_| is_told).into_iter().flat_map(|contents| &contents.foreign).map(|(_, why)| *why)
    }

    /// When the files are looked over for a selected resource, that resource and those that it references.
    pub(super) fn selection(&self) -> Option<impl Iterator<Item = &'a Rc<Object>>> {
        let is_narrowed = self.contents().is_some() && self.world.context.selected.is_some();
        is_narrowed.then(|| self.world.subjects().chain(&self.validation.referenced))
    }

    pub(super) fn syntax_faults(&self) -> impl Iterator<Item = (&'a Document, &'a SyntaxFault)> {
        self.documents().flat_map(|document| document.faults.iter().map(move |fault| (document, fault)))
    }

    pub(super) fn field_faults(&self) -> impl Iterator<Item = (&'a Object, &'a FieldFault)> {
        self.objects().flat_map(|object| object.faults.iter().map(|fault| (&**object, fault)))
    }

    /// `argo lint` skips a document that it cannot read, and fails only if it then misses something.
    pub(super) fn refuser_of(&self, document: &Document) -> Option<Refuser> {
        let validation = self.validation;
        // Templates are looked up by a lenient reader.
        let is_lost = document.fatal_fault().is_some();
        let is_needed = match document.root {
            Some(_) => validation.referenced.iter().any(|object| document.span.contains(object.yaml.span)),
            None => !validation.out_of_reach.is_empty(),
        };
        let is_offline = self.world.context.completeness != Completeness::Partial;
        (validation.linted.has_nothing() || is_offline && is_lost && is_needed).then_some(Refuser::Lint)
    }
}

impl Report {
    /// An error that makes Argo skip `document`.
    pub(super) fn dropped(
        &mut self,
        findings: &Findings,
        document: &Document,
        span: Span,
        message: impl Into<String>,
    ) -> &mut Diagnostic {
        let diagnostic = self.error(span, message);
        diagnostic.refused_by = findings.refuser_of(document);
        if diagnostic.refused_by.is_none() {
            diagnostic.message.push_str(" As it is, Argo skips this document and goes on.");
        }
        diagnostic
    }
}
