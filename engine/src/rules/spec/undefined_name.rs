use crate::rules::wording::{code, nearest_or, suggest_name};
use crate::rules::{Findings, Report, Rule};
use crate::validate::{FaultKind, Part};

pub(super) const RULE: Rule = Rule {
    code: "undefined-name",
    explanation: "A name leads to no template, task, task result, container or artifact. Inside a template that was \
                  reached by `templateRef`, a plain `template` is looked up in that template's own resource.",
    example: "
entrypoint: main
templates:
  - name: main
    steps:
      - - {name: greet, template: sya}
  - name: say
    container: {image: alpine, command: [echo]}
",
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    for fault in &findings.validation.faults {
        let FaultKind::Undefined { part, name, nearest } = &fault.kind else { continue };
        let cure = match part {
            Part::Task if ["and", "or", "not"].contains(&name.to_lowercase().as_str()) => {
                "Join tasks with `&&`, `||` and `!`."
            }
            Part::TaskResult => {
                "Use `Succeeded`, `Failed`, `Errored`, `Skipped`, `Omitted`, `Daemoned`, `AnySucceeded` or `AllFailed`."
            }
            _ => "Define it, or correct the name.",
        };
        let diagnostic = report.refusal(
            fault,
            format!("There is no {part} called {}. {}", code(name), nearest_or(nearest.as_deref(), cure)),
        );
        suggest_name(diagnostic, name, nearest.as_deref(), &findings.world.sources);
    }
}
