use super::quoted;
use crate::model::Kind;
use crate::rules::{Findings, Report, Rule};

pub(super) const RULE: Rule = Rule {
    code: "priority-class-changed",
    explanation: "A PriorityClass has another `value` or `preemptionPolicy` than in the cluster, or than when its file was \
        opened. Kubernetes refuses to update either in place: delete the class and create it again. Pods that \
        exist keep the old value.",
    example: r#"
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: urgent, resourceVersion: "7"}
value: 1000
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: urgent}
value: 9000
---
podPriorityClassName: urgent
entrypoint: main
templates:
  - name: main
    container: {image: alpine, command: [echo]}
"#,
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    let Some(contents) = findings.contents() else { return };
    for class in contents.objects.iter().filter(|object| object.kind == Kind::PriorityClass) {
        let Some(before) = findings.world.catalog.before(class) else { continue };
        for field in ["value", "preemptionPolicy"] {
            let (old, new) = (&before.node[field], &class.node[field]);
            if let Some(place) = new.place().filter(|_| old.is_set() && old != new) {
                let message = format!(
                    "This was {}. Kubernetes refuses to update a PriorityClass's `{field}` in place, so the class must be deleted and created again. Existing pods keep the old value.",
                    quoted(old)
                );
                report.info(place, message);
            }
        }
    }
}
