use super::fix_default;
use crate::rules::wording::listed;
use crate::rules::{Findings, Report, Rule};
use crate::validate::{FaultKind, Part};

pub(super) const RULE: Rule = Rule {
    code: "missing-field",
    explanation: "Argo needs a field that is absent or empty, such as a workflow's `entrypoint`, a container's \
                  `image`, an argument's `value` or the `path` of a container's artifact.",
    example: "
entrypoint: main
templates:
  - name: main
    container: {command: [echo]}
",
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    for fault in &findings.validation.faults {
        let FaultKind::Missing(part, fields) = fault.kind else { continue };
        let needed = listed(fields, "or");
        let default = &fault.node["default"];
        let message = match part {
            Part::Spec => "The workflow has no `entrypoint`. Name the template that it starts with.".to_owned(),
            Part::MainContainer => "Artifacts and outputs belong to the container called `main`, and this set has \
                                    none. Rename one."
                .to_owned(),
            Part::Argument if default.is_set() => "An argument's `default` is never used, so this one has no value. \
                                                   Write `value` in its place."
                .to_owned(),
            Part::Artifact if fields == ["from"] && fault.node["fromExpression"].is_set() => {
                "Argo refuses an argument that has only `fromExpression`. Use `from`, or a location.".to_owned()
            }
            Part::Artifact if fields == ["from"] => {
                "This artifact has no source. Give it `from`, or a location with a key.".to_owned()
            }
            Part::ValueFrom => format!("`valueFrom` needs {needed} here."),
            _ => format!("This {part} needs {needed}."),
        };
        let diagnostic = report.refusal(fault, message);
        if part == Part::Argument {
            fix_default(diagnostic, default, &findings.world.sources);
        }
    }
}
