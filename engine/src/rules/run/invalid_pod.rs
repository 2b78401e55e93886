use super::quoted;
use crate::diagnostic::Refuser;
use crate::pod::{Invalid, PodFault, PodNote};
use crate::rules::{Findings, Report, Rule};

pub(super) const RULE: Rule = Rule {
    code: "invalid-pod",
    explanation: "Kubernetes refuses the pod that Argo builds: a name, label, port, mount, quantity or the like breaks its \
        rules. Argo checks none of these, so the node ends in an error when its turn comes. A template's name is \
        part of its pods' names, so it must have no capitals.",
    example: "
entrypoint: main
templates:
  - name: main
    container: {image: alpine, command: [echo], resources: {requests: {cpu: 2}, limits: {cpu: 1}}}
",
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    let stray: Vec<_> = findings
        .pod_notes()
        .filter_map(|(_, note)| if let PodNote::PatchAddsContainer { name, .. } = note { Some(name) } else { None })
        .collect();
    for (met, fault) in findings.pod_faults() {
        let PodFault::Invalid(Invalid { value, subject, requirement }) = fault else { continue };
        // A tag that stays, or a container that a patch adds by mistake, is told of by its own rule.
        if stray.contains(&&value["name"]) || met.awaits_a_caller(value) {
            continue;
        }
        let shown = if value.as_text().is_some() || value.as_int().is_some() {
            format!(" {}", quoted(value))
        } else {
            String::new()
        };
        let message = format!("Kubernetes refuses this pod: the {subject}{shown} {requirement}.");
        met.breaks(report, Refuser::Kubernetes, met.place(value), message);
    }
}
