use crate::rules::wording::code;
use crate::rules::{Findings, Report, Rule};
use crate::validate::{FaultKind, NameFault, Part};

pub(super) const RULE: Rule = Rule {
    code: "invalid-name",
    explanation: "A name breaks Argo's rules. Templates, steps and tasks take letters, digits and `-`, up to 128 of \
                  them. Parameters and artifacts may also have `_`. A resource's own name has at most 63 characters.",
    example: "
entrypoint: main
templates:
  - name: main
    steps:
      - - {name: say_hello, template: say}
  - name: say
    container: {image: alpine, command: [echo]}
",
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    for fault in &findings.validation.faults {
        let FaultKind::Name(part, problem) = fault.kind else { continue };
        let name = code(fault.value());
        let message = match (problem, part) {
            (NameFault::Repeated, _) => continue,
            (NameFault::TooLong(limit), _) => {
                format!("The name of this {part} has {} characters. Shorten it to {limit}.", fault.node.str().len())
            }
            (NameFault::LeadingDigit, _) => {
                format!("A task cannot start with a digit where `depends` or `dependencies` is used. Rename {name}.")
            }
            (NameFault::Reserved, _) => {
                format!("{name} is kept for one of Argo's own containers. Choose another name.")
            }
            (NameFault::Malformed, Part::Parameter | Part::Artifact | Part::GlobalName) => {
                format!("{name} is not a valid {part} name. Use only letters, digits, `-` and `_`.")
            }
            (NameFault::Malformed, Part::Metric | Part::MetricLabel) => {
                format!("{name} is not a valid {part} name. Use only letters, digits and `_`, and no digit first.")
            }
            (NameFault::Malformed, _) => {
                format!("{name} is not a valid {part} name. Use only letters, digits and `-`, and no `-` first.")
            }
        };
        report.refusal(fault, message);
    }
}
