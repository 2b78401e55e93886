use crate::rules::{Findings, Report, Rule};
use crate::run::{FactKind, Note};
use crate::source::{FileId, Span};
use crate::words::counted;

pub(super) const RULE: Rule = Rule {
    code: "truncated-preview",
    explanation: "A run, a value or a file is beyond the preview's limits, so only a part of it is shown and checked. \
        Argo has no such limit.",
    example: "
entrypoint: main
templates:
  - name: main
    steps:
      - - {name: wait, template: wait, withSequence: {count: 1000000}}
  - {name: wait, suspend: {}}
",
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    for met in findings.facts() {
        let (place, message) = match &met.kind {
            FactKind::Note(Note::Truncated(place)) if !met.is_trial => {
                let nodes = counted(met.run.nodes.len(), "node");
                (place, format!("The preview reaches its limit here, with {nodes}, and follows the run no further."))
            }
            FactKind::Note(Note::TooLarge(place)) => {
                (place, "This takes more room or work than the preview allows, so it counts as unknown.".to_owned())
            }
            _ => continue,
        };
        report.info(met.place(place), message);
    }
}

impl Report {
    /// Says that the work on a file was given up.
    pub(crate) fn unchecked(file: FileId) -> Self {
        let message = "This file takes more work than the preview allows, so some of its resources or templates are \
                       not checked. Split it, or make them smaller.";
        let mut report = Self::of(&RULE);
        report.warning(Span::new(file, 0..0), message);
        report
    }
}
