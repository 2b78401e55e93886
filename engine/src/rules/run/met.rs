//! The facts of all runs, each with what is needed to place and to grade it.

use std::ops::Deref;

use crate::bind::BindFault;
use crate::diagnostic::{Diagnostic, Refuser};
use crate::lang::tags::TagFault;
use crate::model::World;
use crate::pod::{PodFault, PodNote};
use crate::rules::{Findings, Report};
use crate::run::{Doubt, Fact, FactKind, Fault, LiteralCause, LiteralTag, Note, Run, RunNode};
use crate::source::Span;
use crate::value::{Node, Text};

/// A fact, as one run met it.
#[derive(Clone, Copy)]
pub(super) struct Met<'a> {
    fact: &'a Fact,
    pub run: &'a Run,
    /// Whether the run starts at a template that nothing calls, so that its callers' part is missing.
    pub is_trial: bool,
    world: &'a World,
}

impl<'a> Findings<'a> {
    pub(super) fn facts(&self) -> impl Iterator<Item = Met<'a>> {
        let (world, runs) =
            (self.world, self.runs.iter().map(|run| (run, false)).chain(self.trials.iter().map(|run| (run, true))));
        runs.flat_map(move |(run, is_trial)| run.facts.iter().map(move |fact| Met { fact, run, is_trial, world }))
    }

    pub(super) fn nodes(&self) -> impl Iterator<Item = (&'a Run, &'a RunNode)> {
        self.runs.iter().flat_map(|run| run.nodes.iter().map(move |node| (run, node)))
    }

    /// Where to tell of `span`, which `call` leads to.
    pub(super) fn place_in(&self, run: &Run, call: &Node, span: Span) -> Span {
        in_edited_file(Some(span), call, run, self.world)
    }

    pub(super) fn faults(&self) -> impl Iterator<Item = (Met<'a>, &'a Fault)> {
        self.facts()
            .filter_map(|met| if let FactKind::Fault(fault) = &met.fact.kind { Some((met, fault)) } else { None })
    }

    pub(super) fn pod_faults(&self) -> impl Iterator<Item = (Met<'a>, &'a PodFault)> {
        self.faults().filter_map(|(met, fault)| if let Fault::Pod(fault) = fault { Some((met, fault)) } else { None })
    }

    pub(super) fn tag_faults(&self) -> impl Iterator<Item = (Met<'a>, &'a TagFault)> {
        self.faults().filter_map(|(met, fault)| match fault {
            Fault::Tag(fault) | Fault::Pod(PodFault::Tag(fault)) | Fault::Bind(BindFault::Tag(fault)) => {
                Some((met, &**fault))
            }
            _ => None,
        })
    }

    pub(super) fn pod_notes(&self) -> impl Iterator<Item = (Met<'a>, &'a PodNote)> {
        self.facts().filter_map(|met| {
            if let FactKind::Note(Note::Pod(note)) = &met.fact.kind { Some((met, note)) } else { None }
        })
    }
}

impl Met<'_> {
    pub(super) fn place(self, value: &Node) -> Span {
        self.at(value.place())
    }

    /// The part of a written value that reads `needle`.
    pub(super) fn narrow(self, value: &Node, needle: &str) -> Span {
        self.world.sources.narrow_to(self.place(value), needle)
    }

    pub(super) fn at(self, span: Option<Span>) -> Span {
        in_edited_file(span, &self.call, self.run, self.world)
    }

    /// Whether a value still has a tag only because the run lacks the caller that would fill it in.
    pub(super) fn awaits_a_caller(self, value: &Node) -> bool {
        self.is_trial && value.str().contains("{{")
    }

    /// Whether a caller that is not in view could define what the tag lacks.
    pub(super) fn may_be_supplied(self, literal: &LiteralTag) -> bool {
        let LiteralCause::Undefined { name, .. } = &literal.cause else { return false };
        let is_given = ["workflow.", "retries", "lastRetry"].iter().any(|prefix| name.starts_with(prefix));
        is_given && (self.is_trial || self.run.subject.kind.is_template())
    }

    /// An error, or a warning where the run may never get there.
    pub(super) fn breaks(
        self,
        report: &mut Report,
        refuser: Refuser,
        place: Span,
        message: impl Into<String>,
    ) -> &mut Diagnostic {
        let message = Text::from(message.into());
        let diagnostic = match &self.doubt {
            _ if self.is_trial => report.warning(place, format!("{message} (No run here gets this far.)")),
            None => report.error(place, message.to_string()),
            Some(Doubt::Sample(_)) => report.warning(place, format!("{message} (If the loop has items.)")),
            Some(_) => report.warning(place, format!("{message} (If this branch runs.)")),
        };
        diagnostic.refused_by(refuser)
    }
}

/// What is not written in an edited file is put down to the step that leads to it, or else to the run.
fn in_edited_file(span: Option<Span>, call: &Node, run: &Run, world: &World) -> Span {
    let mut candidates = [span, call.place()].into_iter().flatten();
    candidates.find(|span| world.context.checks(span.file)).unwrap_or_else(|| run.subject.place())
}

impl Deref for Met<'_> {
    type Target = Fact;

    fn deref(&self) -> &Fact {
        self.fact
    }
}
