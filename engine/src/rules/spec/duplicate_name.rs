use crate::rules::wording::code;
use crate::rules::{Findings, Report, Rule};
use crate::validate::{FaultKind, NameFault};

pub(super) const RULE: Rule = Rule {
    code: "duplicate-name",
    explanation: "Two templates, steps, tasks, parameters, artifacts or containers of one list have the same name. \
                  Steps must differ across all the groups of their template.",
    example: "
entrypoint: main
templates:
  - name: main
    steps:
      - - {name: greet, template: say}
      - - {name: greet, template: say}
  - name: say
    container: {image: alpine, command: [echo]}
",
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    for fault in &findings.validation.faults {
        if let FaultKind::Name(part, NameFault::Repeated) = fault.kind {
            report.refusal(
                fault,
                format!("An earlier {part} is also called {}. Rename or remove one.", code(fault.value())),
            );
        }
    }
}
