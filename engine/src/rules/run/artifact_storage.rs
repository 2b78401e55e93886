use super::quoted;
use crate::diagnostic::Refuser;
use crate::pod::{PodFault, PodNote, RepositoryFault};
use crate::rules::{Findings, Report, Rule};
use crate::run::Fault;

pub(super) const RULE: Rule = Rule {
    code: "artifact-storage",
    explanation: "An artifact has nowhere to go: no repository is configured, `artifactRepositoryRef` leads to none, or \
        the controller does not have the artifact's plugin. A broken reference stops even a workflow that has no \
        artifacts.",
    example: "
apiVersion: v1
kind: ConfigMap
metadata: {name: workflow-controller-configmap}
---
entrypoint: main
templates:
  - name: main
    outputs: {artifacts: [{name: report, path: /tmp/report}]}
    container: {image: alpine, command: [echo]}
",
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    for (met, fault) in findings.faults() {
        let (place, message) = match fault {
            Fault::Repository(RepositoryFault::Absent(reference)) => (
                met.place(reference),
                "No ConfigMap has the repository that this names, so the workflow ends in an error.".to_owned(),
            ),
            Fault::Repository(RepositoryFault::Unreadable(fault)) => {
                (met.at(fault.span), format!("This repository cannot be read: {}.", fault.reason))
            }
            Fault::Pod(PodFault::UnknownArtifactPlugin(name)) => (
                met.place(name),
                format!("The controller has no artifact driver {}, so the pod is never made.", quoted(name)),
            ),
            Fault::Pod(PodFault::ArtifactPath(path)) => (
                met.place(path),
                "A volume is mounted below this path, which a pod without an init container cannot have.".to_owned(),
            ),
            _ => continue,
        };
        met.breaks(report, Refuser::Controller, place, message);
    }
    for (met, note) in findings.pod_notes() {
        if let PodNote::NoRepository(artifact) = note {
            report.warning(
                met.place(artifact),
                "No artifact repository is configured, so the pod fails when it saves this artifact.",
            );
        }
    }
}
