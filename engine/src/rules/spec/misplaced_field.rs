use crate::edit::remove_entry;
use crate::rules::{Findings, Report, Rule};
use crate::validate::FaultKind;

pub(super) const RULE: Rule = Rule {
    code: "misplaced-field",
    explanation: "A field is refused in this kind of template. Time limits and artifact paths belong to templates \
                  that do work of their own, and `parallelism` to steps and DAG templates.",
    example: "
entrypoint: main
templates:
  - name: main
    timeout: 10m
    steps:
      - - {name: greet, template: say}
  - name: say
    container: {image: alpine, command: [echo]}
",
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    for fault in &findings.validation.faults {
        let (field, message) = match fault.kind {
            FaultKind::Misplaced(field, kind) => {
                let cure = match field {
                    "parallelism" => "Set it on the steps or DAG template that calls this one.",
                    "path" => "Only a template that runs a container has files.",
                    _ if kind.calls_others() => "Set it on the templates that this one calls.",
                    _ => "Remove it.",
                };
                (field, format!("Argo refuses `{field}` in a `{}` template. {cure}", kind.field()))
            }
            FaultKind::Forbidden("from", part) => {
                ("from", format!("An {part} cannot have `from`. Pass it under the caller's `arguments`."))
            }
            FaultKind::Forbidden(field, part) => (field, format!("Argo refuses `{field}` in this {part}. Remove it.")),
            _ => continue,
        };
        let diagnostic = report.refusal(fault, message);
        diagnostic.suggest(format!("Remove `{field}`"), remove_entry(&fault.node, &findings.world.sources));
    }
}
