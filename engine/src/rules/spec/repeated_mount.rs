use crate::rules::wording::code;
use crate::rules::{Findings, Report, Rule};
use crate::validate::FaultKind;

pub(super) const RULE: Rule = Rule {
    code: "repeated-mount",
    explanation: "Two volume mounts or input artifacts of one container have the same path.",
    example: "
entrypoint: main
templates:
  - name: main
    volumes: [{name: a, emptyDir: {}}, {name: b, emptyDir: {}}]
    container:
      image: alpine
      command: [ls]
      volumeMounts: [{name: a, mountPath: /data}, {name: b, mountPath: /data}]
",
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    for fault in &findings.validation.faults {
        if matches!(fault.kind, FaultKind::RepeatedMount) {
            report.refusal(
                fault,
                format!("Something else is mounted at {} already. Choose another path.", code(fault.value())),
            );
        }
    }
}
