use crate::bind::BindFault;
use crate::diagnostic::Refuser;
use crate::lang::tags::TagFaultKind;
use crate::rules::{Findings, Report, Rule};
use crate::run::Fault;

pub(super) const RULE: Rule = Rule {
    code: "skipped-output",
    explanation: "A step or task reads an output of one that is skipped. Give the output a `valueFrom.default`, give the \
        input a `default`, or read it in an expression with `??`.",
    example: r#"
entrypoint: main
templates:
  - name: main
    steps:
      - - {name: build, template: build, when: "false"}
      - - {name: use, template: use, arguments: {parameters: [{name: tag, value: "{{steps.build.outputs.parameters.tag}}"}]}}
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
    let in_tags = findings.tag_faults().filter_map(|(met, fault)| match &fault.kind {
        TagFaultKind::AbsentOutput(name) => Some((met, name.as_str(), met.narrow(&fault.holder, &fault.tag))),
        _ => None,
    });
    let in_arguments = findings.faults().filter_map(|(met, fault)| match fault {
        Fault::Bind(BindFault::AbsentOutput { argument }) => Some((met, argument.str(), met.place(argument))),
        _ => None,
    });
    for (met, name, place) in in_tags.chain(in_arguments) {
        let message = format!(
            "`{name}` has no value, because its node does not run, so this one ends in an error. Give that output a `valueFrom.default`."
        );
        met.breaks(report, Refuser::Controller, place, message);
    }
}
