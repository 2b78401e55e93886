use crate::diagnostic::Refuser;
use crate::lang::tags::TagFaultKind;
use crate::rules::{Findings, Report, Rule};
use crate::run::Fault;

pub(super) const RULE: Rule = Rule {
    code: "endless-run",
    explanation: "The run never ends. The controller waits for ever for a `steps.` or `tasks.` variable that will not \
        come: of a step in the same group, of a task that is no ancestor, or of one that is skipped. A retry \
        strategy without a `limit` repeats a lasting failure for ever.",
    example: r#"
entrypoint: main
templates:
  - name: main
    steps:
      - - {name: build, template: build}
        - {name: use, template: use, arguments: {parameters: [{name: tag, value: "{{steps.build.outputs.parameters.tag}}"}]}}
  - name: build
    container: {image: alpine, command: [echo]}
    outputs: {parameters: [{name: tag, valueFrom: {path: /tmp/tag}}]}
  - name: use
    inputs: {parameters: [{name: tag}]}
    container: {image: alpine, command: [echo]}
"#,
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    for (met, fault) in findings.faults() {
        let (place, message) = match fault {
            Fault::Hang(fault) => {
                let TagFaultKind::Missing(name) = &fault.kind else { continue };
                let rule = if name.starts_with("tasks") {
                    "A task sees only the tasks that it depends on, and only what those give if they run."
                } else {
                    "A step sees only the steps of earlier groups, and only what those give if they run."
                };
                (met.narrow(&fault.holder, &fault.tag), format!("The run waits for ever for `{name}`. {rule}"))
            }
            Fault::EndlessRetries(strategy) => (
                met.place(strategy),
                "Every attempt fails, and without a `limit` the node is retried for ever.".to_owned(),
            ),
            _ => continue,
        };
        met.breaks(report, Refuser::Controller, place, message);
    }
}
