use crate::diagnostic::Refuser;
use crate::rules::{Findings, Report, Rule};

pub(super) const RULE: Rule = Rule {
    code: "broken-controller-config",
    explanation: "A setting in `workflow-controller-configmap` is not YAML, or has the wrong type. The controller \
                  does not start with it, and the preview goes without it.",
    example: r#"
apiVersion: v1
kind: ConfigMap
metadata: {name: workflow-controller-configmap}
data:
  mainContainer: "[unclosed"
---
entrypoint: main
templates:
  - name: main
    container: {image: alpine, command: [echo]}
"#,
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    let world = findings.world;
    for fault in &world.config.faults {
        if let Some(span) = fault.span.filter(|span| !world.context.live.contains(&span.file)) {
            report
                .error(span, format!("The controller cannot read this setting: {}.", fault.reason))
                .refused_by(Refuser::Controller);
        }
    }
}
