use itertools::Itertools;

use crate::rules::wording::{code, listed, suggest_name};
use crate::rules::{Findings, Report, Rule};
use crate::validate::{FaultKind, Part};

pub(super) const RULE: Rule = Rule {
    code: "missing-argument",
    explanation: "A template has an input with no `value` or `default`, and its caller does not pass it. The \
                  entrypoint and the exit handler get the workflow's `arguments`. Any other template gets only what \
                  its step or task passes.",
    example: "
entrypoint: main
templates:
  - name: main
    steps:
      - - {name: greet, template: say}
  - name: say
    inputs: {parameters: [{name: text}]}
    container: {image: alpine, command: [echo]}
",
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    for (_, faults) in &findings.validation.faults.iter().chunk_by(|fault| fault.span) {
        let unsupplied = faults
            .filter_map(|fault| match &fault.kind {
                FaultKind::Unsupplied { part, name, template } => Some((fault, *part, name, template)),
                _ => None,
            })
            .collect_vec();
        let Some(&(fault, _, _, template)) = unsupplied.first() else { continue };
        let callee = if template.is_empty() {
            "The inline template".to_owned()
        } else {
            format!("The template {}", code(template))
        };
        let names = listed(unsupplied.iter().map(|(_, _, name, _)| name), "and");
        let cure = match unsupplied.iter().map(|&(_, part, ..)| part == Part::Artifact).all_equal_value() {
            Ok(false) => "`arguments.parameters`, or give the input a `default`",
            Ok(true) => "`arguments.artifacts`, or give the input `optional: true`",
            Err(_) => "`arguments.parameters` and `arguments.artifacts`",
        };
        report.refusal(fault, format!("{callee} needs {names}, which this does not pass. Add to {cure}."));
    }
    for fault in &findings.validation.faults {
        match &fault.kind {
            FaultKind::Unfilled { name } => {
                report.refusal(
                    fault,
                    format!(
                        "This argument has no `value`, so the input {} gets none, even if it has a default. Give it a \
                         `value`.",
                        code(name)
                    ),
                );
            }
            FaultKind::MisspeltArgument { input } => {
                let message = format!(
                    "The template needs {}, and this passes {}. Give both one name.",
                    code(input),
                    code(fault.value())
                );
                let diagnostic = report.refusal(fault, message);
                suggest_name(diagnostic, fault.node.str(), Some(input), &findings.world.sources);
            }
            _ => {}
        }
    }
}
