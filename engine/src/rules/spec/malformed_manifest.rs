use crate::rules::{Findings, Report, Rule};
use crate::validate::FaultKind;

pub(super) const RULE: Rule = Rule {
    code: "malformed-manifest",
    explanation: "The `manifest` of a resource template is not YAML once the validator has filled in the tags that it \
                  knows. Any other tag that starts a value must be in quotes.",
    example: "
entrypoint: main
templates:
  - name: main
    resource:
      action: create
      manifest: |
        kind: ConfigMap
        data: [unclosed
",
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    for fault in &findings.validation.faults {
        if let FaultKind::MalformedManifest(reason) = &fault.kind {
            report.refusal(fault, format!("The manifest is not valid YAML: {reason}."));
        }
    }
}
