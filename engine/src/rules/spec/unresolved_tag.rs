use crate::rules::wording::{code, nearest_or, suggest_name};
use crate::rules::{Findings, Report, Rule};
use crate::validate::{FaultKind, TagCause};

pub(super) const RULE: Rule = Rule {
    code: "unresolved-tag",
    explanation: "A tag names a variable that does not exist where it stands. Argo checks the simple tags that start \
                  with `inputs.`, `steps.`, `tasks.`, `item.`, `pod.` or `workflow.`, in comments inside a script too.",
    example: r#"
arguments: {parameters: [{name: region, value: north}]}
entrypoint: main
templates:
  - name: main
    container: {image: alpine, command: [echo, "{{workflow.parameters.regoin}}"]}
"#,
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    for fault in &findings.validation.faults {
        let FaultKind::Unresolved { name, cause } = &fault.kind else { continue };
        let (reason, nearest) = match cause {
            TagCause::Undefined { nearest } => (nearest_or(nearest.as_deref(), cure(name)), nearest.as_deref()),
            TagCause::LaterStep(step) => {
                (format!("The step {} has not run by then. Move this to a later group.", code(step)), None)
            }
            TagCause::NotInCaller(caller) => (
                format!(
                    "It is read from the running workflow, and {} has none. A `templateRef` does not bring its own \
                     spec's arguments along.",
                    code(caller)
                ),
                None,
            ),
            TagCause::NotInTemplate(template) => {
                (format!("It reaches the template {}, which has no such variable.", code(template)), None)
            }
        };
        let diagnostic =
            report.refusal(fault, format!("{} cannot be resolved. {reason}", code(format_args!("{{{{{name}}}}}"))));
        suggest_name(diagnostic, name, nearest, &findings.world.sources);
    }
}

fn cure(name: &str) -> &'static str {
    match name.split('.').collect::<Vec<_>>()[..] {
        _ if name.contains("{{") => {
            "Argo refuses a tag inside another. Use an expression, such as `{{= workflow.parameters[item] }}`."
        }
        _ if name.contains([' ', '(', '|']) => "An expression starts with `{{=`, with no space before the `=`.",
        ["inputs", ..] => "Declare it under this template's `inputs`.",
        ["item", ..] => {
            "No item of this step has that key, and a called template sees only the arguments that it is passed."
        }
        ["pod", "name"] => "Only a named template that runs a pod has it.",
        ["workflow", "parameters", ..] => "Declare it under the workflow's `arguments`.",
        ["workflow", "failures"] => "Only the templates of the workflow's `onExit` have it.",
        ["workflow", "priority"] => "It exists only where the workflow itself sets `priority`.",
        ["workflow", "outputs", ..] => "No template before this one exports it with `globalName`.",
        ["workflow", "labels" | "annotations", ..] => "Set it in the workflow's metadata.",
        [_, _, "ip"] => "Only a template with `daemon: true` has an address.",
        [_, _, "outputs", "parameters"] => "Only `withItems` and `withParam` gather their outputs.",
        ["steps" | "tasks", ..] => "This template has no such step or task, or that has no such output.",
        _ => "Argo has no such variable.",
    }
}
