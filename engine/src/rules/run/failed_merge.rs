use super::merge_fault;
use crate::diagnostic::Refuser;
use crate::pod::PodFault;
use crate::rules::{Findings, Report, Rule};
use crate::run::Fault;

pub(super) const RULE: Rule = Rule {
    code: "failed-merge",
    explanation: "A spec cannot be merged with its `workflowTemplateRef` or the controller's defaults, or a template with \
        `templateDefaults`. Lists such as `tolerations` merge by a key, and when both sides have the list, every \
        item needs that key.",
    example: "
templateDefaults: {tolerations: [{operator: Exists}]}
entrypoint: main
templates:
  - name: main
    tolerations: [{key: gpu, operator: Exists}]
    container: {image: alpine, command: [echo]}
",
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    for (met, fault) in findings.faults() {
        if let Fault::Merge(fault) | Fault::Pod(PodFault::Merge(fault)) = fault {
            let (value, reason) = merge_fault(fault);
            met.breaks(
                report,
                Refuser::Controller,
                met.place(value),
                format!("Argo cannot merge this with its defaults or its referenced template: {reason}"),
            );
        }
    }
}
