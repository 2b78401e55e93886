use super::whereabouts::path_to;
use crate::edit::{respell, wrap_in_list};
use crate::model::{Field, FieldFault, FieldFaultKind, Object};
use crate::rules::wording::code;
use crate::rules::{Findings, Report, Rule};
use crate::source::{Edit, Sources};

pub(super) const RULE: Rule = Rule {
    code: "field-not-in-version",
    explanation: "The chosen version of Argo has removed this field, or does not have it yet. 4.0 replaced the \
                  singular `schedule`, `mutex` and `semaphore` with lists, and 3.7 removed `podPriority` and a \
                  template's `priority`.",
    example: "
synchronization:
  mutex:
    name: migration
entrypoint: main
templates:
  - name: main
    container: {image: alpine, command: [echo]}
",
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    let (sources, version) = (&findings.world.sources, findings.world.context.version);
    for (object, fault) in findings.field_faults() {
        let FieldFaultKind::NotInVersion { field, tolerated } = fault.kind else { continue };
        let Some(span) = fault.node.origin.key() else { continue };
        let name = code(field.name);
        let message = match (field.removed.filter(|removed| *removed <= version), plural(field)) {
            (Some(removed), Some(plural)) => {
                format!("Argo {} removed {name}. Write it as an item of `{plural}`.", removed.line())
            }
            (Some(removed), None) => format!(
                "Argo {} removed {name}. Name a PriorityClass in the spec's `podPriorityClassName` or a template's \
                 `priorityClassName`.",
                removed.line()
            ),
            (None, _) => format!(
                "Argo {version} does not have {name}, which came with {}. Remove it, or choose another \
                 `--argo-version`.",
                field.since.unwrap_or_default().line()
            ),
        };
        let diagnostic = if tolerated {
            report.warning(span, message)
        } else {
            report.error(span, message).refused_by(findings.validation.linted.first_refuser(object))
        };
        if let Some(plural) = plural(field)
            && let Some(edits) = as_list(sources, object, fault, plural)
        {
            diagnostic.fix(format!("Change to `{plural}`"), edits);
        }
    }
}

fn plural(field: &Field) -> Option<&'static str> {
    ["schedules", "mutexes", "semaphores"].into_iter().find(|plural| plural.starts_with(field.name))
}

fn as_list(sources: &Sources, object: &Object, fault: &FieldFault, plural: &str) -> Option<Vec<Edit>> {
    let key = fault.node.origin.key()?;
    if path_to(object, key).last()?.map.entry(plural).is_some() {
        return None;
    }
    let mut edits = wrap_in_list(&fault.node, sources)?;
    edits.push(respell(key, &fault.key, plural, sources)?);
    Some(edits)
}
