use super::{merge_fault, quoted, quoting_hint};
use crate::diagnostic::Refuser;
use crate::model::{FieldFaultKind, Shape};
use crate::pod::{PatchFault, PodFault};
use crate::rules::wording::described;
use crate::rules::{Findings, Report, Rule};

pub(super) const RULE: Rule = Rule {
    code: "broken-patch",
    explanation: "After substitution, `podSpecPatch` is not YAML or JSON, or does not fit a PodSpec. Values land in it \
        without escaping, so a quote in one can break it. The node ends in an error.",
    example: r#"
entrypoint: main
templates:
  - name: main
    podSpecPatch: '{"containers": [{"name": "main", "resources": {"limits": {"memory": "2GB"}}}]}'
    container: {image: alpine, command: [echo]}
"#,
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    for (met, fault) in findings.pod_faults() {
        let PodFault::Patch(fault) = fault else { continue };
        let (place, reason) = match fault {
            PatchFault::Syntax { patch, .. } if met.awaits_a_caller(patch) => continue,
            PatchFault::Syntax { fault, patch } => {
                (met.at(fault.span), format!("it is not valid YAML or JSON: {}.{}", fault.reason, quoting_hint(patch)))
            }
            PatchFault::Field(fault) if met.awaits_a_caller(&fault.node) => continue,
            PatchFault::Field(fault) => {
                let wanted = match fault.kind {
                    FieldFaultKind::WrongType { expected: Shape::String } => "a string; put it in quotes",
                    FieldFaultKind::WrongType { expected: Shape::Int } => "an integer without quotes",
                    FieldFaultKind::WrongType { expected: Shape::Bool } => "true or false without quotes",
                    FieldFaultKind::WrongType { expected } => described(expected),
                    _ => "a map",
                };
                let subject = if fault.key.is_empty() { "it".to_owned() } else { format!("`{}`", fault.key) };
                (met.place(&fault.node), format!("{subject} is {}, and must be {wanted}.", quoted(&fault.node)))
            }
            PatchFault::Merge(fault) => {
                let (value, reason) = merge_fault(fault);
                (met.place(value), reason)
            }
        };
        met.breaks(
            report,
            Refuser::Controller,
            place,
            format!("The patch cannot be applied, so the pod is never made: {reason}"),
        );
    }
}
