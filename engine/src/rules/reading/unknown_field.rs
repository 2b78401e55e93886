use super::whereabouts::Whereabouts;
use crate::diagnostic::Diagnostic;
use crate::edit::{remove_entry, respell};
use crate::model::{Field, FieldFault, FieldFaultKind, Type, decode};
use crate::rules::wording::code;
use crate::rules::{Findings, Report, Rule};

pub(super) const RULE: Rule = Rule {
    code: "unknown-field",
    explanation: "Argo has no field of this name here. `argo lint` and `argo submit` refuse it, while the API drops \
                  it without a word. Inside a step's `arguments`, `inline` and the like, every tool drops it, so \
                  there it is a warning.",
    example: "
entrypoint: main
templates:
  - name: main
    container:
      image: alpine
      comand: [echo]
",
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    let version = findings.world.context.version;
    for (object, fault) in findings.field_faults() {
        let FieldFaultKind::Unknown { owner, tolerated } = fault.kind else { continue };
        let Some(span) = fault.node.origin.key() else { continue };
        let (key, around) = (code(&fault.key), Whereabouts::of(object, span, owner, version));
        let (home, meant) = (
            known_mistake(owner, &fault.key).map(str::to_owned).or_else(|| around.home_of(&fault.key)),
            around.nearest_field(&fault.key),
        );
        let is_only_case = meant.is_some_and(|field| field.name.eq_ignore_ascii_case(&fault.key));
        let meant = meant.filter(|_| home.is_none() || is_only_case);
        let has_use = home.is_some() && &*fault.key != "namespace";
        let cure = match (meant, home) {
            (Some(field), _) => format!("Did you mean `{}`?", field.name),
            (None, Some(home)) => home,
            (None, None) => "Remove it.".to_owned(),
        };
        let diagnostic = match (tolerated, is_only_case) {
            (true, true) => report.info(span, format!("Argo accepts {key} inside a step, and nowhere else. {cure}")),
            (true, false) => {
                report.warning(span, format!("There is no field {key} {}, so Argo drops it. {cure}", around.place()))
            }
            (false, _) => report
                .error(span, format!("There is no field {key} {}. {cure}", around.place()))
                .refused_by(findings.validation.linted.first_refuser(object)),
        };
        match meant {
            Some(field) => offer_renaming(findings, diagnostic, fault, field),
            None if has_use => {}
            None => {
                diagnostic.suggest(format!("Remove {key}"), remove_entry(&fault.node, &findings.world.sources));
            }
        }
    }
}

/// A value that fits the field confirms the guess.
fn offer_renaming(findings: &Findings, diagnostic: &mut Diagnostic, fault: &FieldFault, field: &Field) {
    let Some(edit) = respell(diagnostic.span, &fault.key, field.name, &findings.world.sources) else { return };
    let (_, faults) = decode(&fault.node, field.ty, findings.world.context.version);
    let title = format!("Change to `{}`", field.name);
    let is_whole = |other: &FieldFault| other.node.origin.span() == fault.node.origin.span();
    if faults.iter().any(|other| is_whole(other) && matches!(other.kind, FieldFaultKind::WrongType { .. })) {
        diagnostic.suggest(title, [edit]);
    } else {
        diagnostic.fix(title, [edit]);
    }
}

fn known_mistake(owner: Type, key: &str) -> Option<&'static str> {
    Some(match (owner.name(), key) {
        ("WorkflowTemplateRef" | "TemplateRef", "namespace") => {
            "A WorkflowTemplate is always looked up in the workflow's own namespace. To share one, make it a \
             ClusterWorkflowTemplate."
        }
        ("WorkflowTemplateRef", "template") => "Choose the template with `entrypoint`.",
        ("WorkflowStep", "depends" | "dependencies") => {
            "Only a DAG's tasks have it. Steps run in the order of their groups."
        }
        ("WorkflowStep" | "DAGTask", "inputs") => "A caller passes `arguments`, and the template declares `inputs`.",
        ("WorkflowStep" | "DAGTask", _) if Type::TEMPLATE.field(key).is_some() => {
            "It belongs in the template that this calls."
        }
        ("Template", "arguments") => "A template declares `inputs`, and its caller passes `arguments`.",
        (
            "Template",
            "when" | "withItems" | "withParam" | "withSequence" | "continueOn" | "depends" | "dependencies"
            | "templateRef",
        ) => "It belongs in the step or task that calls this template.",
        ("Template", "podPriorityClassName") => "In a template it is called `priorityClassName`.",
        ("WorkflowSpec", "priorityClassName") => "In the spec it is called `podPriorityClassName`.",
        _ => return None,
    })
}
