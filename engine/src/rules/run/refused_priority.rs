use super::quoted;
use crate::diagnostic::Refuser;
use crate::model::{Kind, nearest};
use crate::pod::PodFault;
use crate::rules::wording::hint;
use crate::rules::{Findings, Report, Rule};

pub(super) const RULE: Rule = Rule {
    code: "refused-priority",
    explanation: "Kubernetes' admission refuses the pod: its PriorityClass does not exist, or it brings a `priority` or \
        `preemptionPolicy` of its own that differs from its class's. A missing class is an error only when all \
        classes are known.",
    example: r#"
entrypoint: main
templates:
  - name: main
    podSpecPatch: '{"priority": 1000}'
    container: {image: alpine, command: [echo]}
"#,
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    for (met, fault) in findings.pod_faults() {
        let (value, reason) = match fault {
            PodFault::AbsentPriorityClass(name) => {
                let nearest =
                    nearest(name.str(), findings.world.catalog.all(Kind::PriorityClass).map(|class| class.name()));
                let hint = hint(nearest);
                (name, format!("there is no PriorityClass {}.{hint}", quoted(name)))
            }
            PodFault::PriorityConflict { given, computed } => (
                given,
                format!(
                    "admission sets this to {} from the pod's PriorityClass, and {} differs. Name a class in its place.",
                    quoted(computed),
                    quoted(given)
                ),
            ),
            _ => continue,
        };
        met.breaks(report, Refuser::Kubernetes, met.place(value), format!("Kubernetes refuses this pod: {reason}"));
    }
}
