use super::quoted;
use crate::bind::NotVisible;
use crate::model::Kind;
use crate::pod::PodNote;
use crate::rules::{Findings, Report, Rule};
use crate::run::{FactKind, Note};

pub(super) const RULE: Rule = Rule {
    code: "object-out-of-reach",
    explanation: "The run looks up an object that is not among the files, so what depends on it is unknown. Add the \
        object's manifest to see the rest, or pass `--complete` if the cluster does not have it either.",
    example: "
podPriorityClassName: urgent
entrypoint: main
templates:
  - name: main
    container: {image: alpine, command: [echo]}
",
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    for met in findings.facts().filter(|met| !met.is_trial) {
        let FactKind::Note(
            Note::NotVisible(NotVisible { kind, name }) | Note::Pod(PodNote::NotVisible(NotVisible { kind, name })),
        ) = &met.kind
        else {
            continue;
        };

        let unknown = match kind {
            _ if name.has_holes() => continue,
            Kind::PriorityClass => "the pod's priority is",
            Kind::ServiceAccount => "the executor's token is",
            Kind::ConfigMap => "what comes from it is",
            // Validation tells of the templates whose names are written out.
            _ if name.is_substituted() => "what it runs is",
            _ => continue,
        };
        report.info(
            met.place(name),
            format!("The {kind} {} is not among the files, so {unknown} unknown.", quoted(name)),
        );
    }
}
