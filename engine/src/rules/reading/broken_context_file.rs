use crate::rules::{Findings, Report, Rule};

pub(super) const RULE: Rule = Rule {
    code: "broken-context-file",
    explanation: "A file that `foresail.yaml` names under `context` is not YAML, so the preview goes without what it \
                  says of the cluster.",
    example: "
# context: cluster/batch.yaml
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: batch
# file: workflow.yaml
apiVersion: argoproj.io/v1alpha1
kind: WorkflowTemplate
metadata: {name: library}
spec: {}
",
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    for fault in findings.contents().into_iter().flat_map(|contents| &contents.context_faults) {
        report.error(fault.span, format!("This context file cannot be read: {}.", fault.kind));
    }
}
