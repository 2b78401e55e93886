use std::rc::Rc;

use crate::diagnostic::Refuser;
use crate::model::{Kind, Object};
use crate::rules::{Findings, Report, Rule};

pub(super) const RULE: Rule = Rule {
    code: "invalid-priority-class",
    explanation: "Kubernetes refuses a PriorityClass whose `value` is no integer or above one billion, whose name starts \
        with `system-`, or that is a second global default.",
    example: "
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: urgent}
value: 2000000000
---
entrypoint: main
templates:
  - name: main
    container: {image: alpine, command: [echo]}
",
    check,
};

const HIGHEST: i64 = 1_000_000_000;

fn check(findings: &Findings, report: &mut Report) {
    let Some(contents) = findings.contents() else { return };
    let mut has_default = false;
    // A class that comes from a cluster has been accepted, and may be one of the built-in ones.
    let is_authored = |object: &&Rc<Object>| object.kind == Kind::PriorityClass && !object.looks_stored();
    for class in contents.objects.iter().filter(is_authored) {
        let (value, default) = (&class.node["value"], &class.node["globalDefault"]);
        let is_valid = !value.is_set()
            || value.as_text().is_none()
                && value.as_int().is_some_and(|value| (i32::MIN.into()..=HIGHEST).contains(&value));
        let faults = [
            (!is_valid, value.place(), "its value must be an integer of at most 1000000000"),
            (class.name().starts_with("system-"), Some(class.place()), "names that start with `system-` are reserved"),
            (has_default && default.is_true(), default.place(), "only one class can be the global default"),
        ];
        for (place, reason) in
            faults.into_iter().filter_map(|(applies, place, reason)| Some((place.filter(|_| applies)?, reason)))
        {
            report
                .warning(place, format!("Kubernetes refuses this PriorityClass: {reason}."))
                .refused_by(Refuser::Kubernetes);
        }
        has_default |= default.is_true();
    }
}
