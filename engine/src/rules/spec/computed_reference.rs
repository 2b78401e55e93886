use crate::rules::{Findings, Report, Rule};
use crate::validate::FaultKind;

pub(super) const RULE: Rule = Rule {
    code: "computed-reference",
    explanation: "A tag is part of a name that Argo's validator looks up before it knows the tag's value: a \
                  `template`, a `templateRef.name`, a dependency, a `target`, or another tag. Only \
                  `templateRef.template` can come from an input.",
    example: r#"
entrypoint: main
templates:
  - name: main
    steps:
      - - {name: go, template: choose, arguments: {parameters: [{name: which, value: say}]}}
  - name: choose
    inputs: {parameters: [{name: which}]}
    steps:
      - - {name: go, template: "{{inputs.parameters.which}}"}
  - name: say
    container: {image: alpine, command: [echo]}
"#,
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    for fault in &findings.validation.faults {
        if matches!(fault.kind, FaultKind::ComputedReference) {
            report.refusal(
                fault,
                "Argo looks this name up before it knows the tag's value, and finds nothing. Write the name out, and \
                 choose among several with `when`.",
            );
        }
    }
}
