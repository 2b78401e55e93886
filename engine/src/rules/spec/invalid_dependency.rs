use itertools::Itertools;

use crate::rules::wording::code;
use crate::rules::{Findings, Report, Rule};
use crate::validate::FaultKind;

pub(super) const RULE: Rule = Rule {
    code: "invalid-dependency",
    explanation: "Tasks or containers wait for each other in a circle, a task reads from one that it does not wait \
                  for, or `depends` asks for a loop's result of a task that has no loop.",
    example: "
entrypoint: main
templates:
  - name: main
    dag:
      tasks:
        - {name: build, template: say, depends: test}
        - {name: test, template: say, depends: build}
  - name: say
    container: {image: alpine, command: [echo]}
",
    check,
};

const LONGEST_CYCLE: usize = 12;

fn check(findings: &Findings, report: &mut Report) {
    for fault in &findings.validation.faults {
        let message = match &fault.kind {
            FaultKind::Cycle(names) => {
                let gap = if names.len() > LONGEST_CYCLE { " → …" } else { "" };
                let circle = names.iter().take(LONGEST_CYCLE).map(code).join(" → ");
                format!(
                    "These wait for each other, so none can start: {circle}{gap} → {}. Remove one dependency.",
                    code(&names[0])
                )
            }
            FaultKind::NotAnAncestor { ancestor, .. }
                if findings.world.sources.text(fault.span) == "{{tasks.name}}" =>
            {
                format!(
                    "At the start of an argument, Argo takes this for a task called `{ancestor}`. Write `{{{{ \
                     tasks.name }}}}`, with spaces."
                )
            }
            FaultKind::NotAnAncestor { task, ancestor } => format!(
                "The task {} reads from {}, and does not wait for it. Add that to its dependencies.",
                code(task),
                code(ancestor)
            ),
            FaultKind::NotLooped(task) => format!(
                "Only a looped task has this result, and {} has no loop. Use `Succeeded` or `Failed`.",
                code(task)
            ),
            _ => continue,
        };
        report.refusal(fault, message);
    }
}
