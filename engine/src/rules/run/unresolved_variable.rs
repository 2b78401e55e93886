use crate::diagnostic::Refuser;
use crate::lang::tags::TagFaultKind;
use crate::pod::PodFault;
use crate::rules::{Findings, Report, Rule};
use crate::run::Fault;

pub(super) const RULE: Rule = Rule {
    code: "unresolved-variable",
    explanation: "A name does not exist where Argo insists on it. In a looped step every tag must resolve, another tool's \
        braces too, and only the top-level keys of an item can be named. The same goes for a template's outputs, \
        an artifact's `from` and the archive location.",
    example: r#"
entrypoint: main
templates:
  - name: main
    steps:
      - - {name: say, template: say, withParam: '[{"a": {"b": 1}}]', arguments: {parameters: [{name: x, value: "{{item.a.b}}"}]}}
  - name: say
    inputs: {parameters: [{name: x}]}
    container: {image: alpine, command: [echo]}
"#,
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    for (met, fault) in findings.tag_faults() {
        let TagFaultKind::Missing(name) = &fault.kind else { continue };
        let hint = match name.split('.').collect::<Vec<_>>()[..] {
            ["workflow", ..] if met.is_trial || met.run.subject.kind.is_template() => continue,
            ["item", key, _, ..] => format!(
                " Only an item's top-level keys can be named; read deeper with `{{{{= jsonpath(item.{key}, '$...') }}}}`."
            ),
            ["item", _] => " Not every item has this key.".to_owned(),
            ["steps" | "tasks" | "workflow" | "inputs", ..] => String::new(),
            _ => " In a looped step every tag must be one of Argo's.".to_owned(),
        };
        met.breaks(
            report,
            Refuser::Controller,
            met.narrow(&fault.holder, &fault.tag),
            format!("There is no `{name}` here, so the node ends in an error.{hint}"),
        );
    }
    for (met, fault) in findings.faults() {
        let (place, message) = match fault {
            Fault::MissingArtifact(source) if met.is_trial && source.str().contains("workflow.") => continue,
            Fault::MissingArtifact(source) => (met.place(source), "This names no artifact when its turn comes, so the node ends in an error. If it may be missing, set `optional: true`.".to_owned()),
            Fault::OutputWithoutSource(output) => (met.place(output), "An output of a steps or DAG template needs `valueFrom`. With only `value`, the template ends in an error.".to_owned()),
            Fault::Pod(PodFault::UnresolvedArchiveLocation { holder, tag }) => {
                (met.narrow(holder, tag), format!("`{tag}` stays unresolved in the archive location, so the pod is never made."))
            }
            _ => continue,
        };
        met.breaks(report, Refuser::Controller, place, message);
    }
}
