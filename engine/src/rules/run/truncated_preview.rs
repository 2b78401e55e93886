use crate::rules::{Findings, Report, Rule};
use crate::run::{FactKind, Note};

pub(super) const RULE: Rule = Rule {
    code: "truncated-preview",
    explanation: "The run is larger than the preview's limits, so only a part of it is shown and checked. Argo has no such \
        limit.",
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
    for met in findings.facts().filter(|met| !met.is_trial) {
        if let FactKind::Note(Note::Truncated(place)) = &met.kind {
            report.info(
                met.place(place),
                format!(
                    "The preview reaches its limit here, and shows only the first {} nodes of the run.",
                    met.run.nodes.len()
                ),
            );
        }
    }
}
