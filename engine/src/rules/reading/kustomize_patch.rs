use crate::model::Foreign;
use crate::rules::{Findings, Report, Rule};

pub(super) const RULE: Rule = Rule {
    code: "kustomize-patch",
    explanation: "A file in a folder is a kustomize patch: a kustomization lists it as one, or it has the name of \
                  another resource and nothing to run. It gets this one note, is not checked, and is not applied. \
                  Pipe the built manifests in, as in `kustomize build . | foresail preview -`.",
    example: "
# file: base/nightly.yaml
apiVersion: argoproj.io/v1alpha1
kind: CronWorkflow
metadata: {name: nightly}
spec:
  schedules: ['0 4 * * *']
  workflowSpec:
    workflowTemplateRef: {name: report}
# file: overlay/nightly.yaml
apiVersion: argoproj.io/v1alpha1
kind: CronWorkflow
metadata: {name: nightly}
spec:
  suspend: true
",
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    for foreign in findings.set_aside() {
        if let Foreign::Patch(span) = foreign {
            report.info(
                span,
                "This is a kustomize patch, so it is neither checked nor applied. Build it first, as in `kustomize \
                 build . | foresail preview -`.",
            );
        }
    }
}
