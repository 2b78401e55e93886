use super::quoted;
use crate::diagnostic::Refuser;
use crate::pod::PodFault;
use crate::rules::{Findings, Report, Rule};
use crate::run::Fault;

pub(super) const RULE: Rule = Rule {
    code: "bad-setting",
    explanation: "A setting that passes validation stops the controller: a count, duration, label or cache key that is none after \
        substitution, an incomplete volume claim, a missing account for the executor, or a field that the \
        controller's `workflowRestrictions` forbid.",
    example: "
automountServiceAccountToken: false
entrypoint: main
templates:
  - name: main
    container: {image: alpine, command: [echo]}
",
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    for (met, fault) in findings.faults() {
        let (value, message) = match fault {
            Fault::NotANumber(value) | Fault::Pod(PodFault::NotANumber(value)) => match value.as_text() {
                Some(_) if met.awaits_a_caller(value) => continue,
                Some(_) => (
                    value,
                    format!("This becomes {}, where Argo needs a number or a duration such as `90s`.", quoted(value)),
                ),
                None => (value, "A `backoff` needs a `duration`, or the first retry ends in an error.".to_owned()),
            },
            Fault::InvalidLabel(value) | Fault::InvalidCacheKey(value) if met.awaits_a_caller(value) => {
                continue;
            }
            Fault::InvalidLabel(value) => (
                value,
                format!(
                    "{} is no label value, so the workflow ends in an error. It must be a string of at most 63 letters, digits, `-`, `_` and `.`.",
                    quoted(value)
                ),
            ),
            Fault::InvalidCacheKey(key) => (
                key,
                format!(
                    "This key becomes {}. A cache takes only letters, digits and `-`, so the node ends in an error.",
                    quoted(key)
                ),
            ),
            Fault::IncompleteClaim { claim, lacks } => (
                claim,
                format!("This claim has no `{lacks}`, so it cannot be created and the workflow ends in an error."),
            ),
            Fault::Restricted(field) if field.is_set() => {
                (field, "The controller is set to refuse this field beside a `workflowTemplateRef`.".to_owned())
            }
            Fault::Restricted(none) => {
                (none, "The controller is set to run only workflows that have a `workflowTemplateRef`.".to_owned())
            }
            Fault::Pod(PodFault::ExecutorNeedsAccount(flag)) => (
                flag,
                "Without the pod's token, Argo's own containers need one: set `executor.serviceAccountName`."
                    .to_owned(),
            ),
            Fault::Pod(PodFault::AbsentServiceAccount(name)) => {
                (name, format!("There is no ServiceAccount {}, so the pod is never made.", quoted(name)))
            }
            _ => continue,
        };
        met.breaks(report, Refuser::Controller, met.place(value), message);
    }
}
