use itertools::Itertools;

use super::PLACEMENT;
use crate::model::Template;
use crate::rules::wording::{code, listed};
use crate::rules::{Findings, Report, Rule};
use crate::validate::Link;

pub(super) const RULE: Rule = Rule {
    code: "left-by-template-ref",
    explanation: "A `templateRef` imports one template, and leaves the rest of its spec behind. The placement, \
                  service account and other pod settings written there apply only when that resource runs by itself \
                  or through `workflowTemplateRef`. Set them in the calling workflow, or on the template.",
    example: "
apiVersion: argoproj.io/v1alpha1
kind: WorkflowTemplate
metadata: {name: library}
spec:
  nodeSelector: {pool: gpu}
  templates:
    - name: say
      container: {image: alpine, command: [echo]}
---
entrypoint: main
templates:
  - name: main
    steps:
      - - {name: greet, templateRef: {name: library, template: say}}
",
    check,
};

/// Each setting of the spec, and what a template calls it.
const SETTINGS: [(&str, &str); 7] = [
    ("nodeSelector", "nodeSelector"),
    ("tolerations", "tolerations"),
    ("affinity", "affinity"),
    ("serviceAccountName", "serviceAccountName"),
    ("podPriorityClassName", "priorityClassName"),
    ("securityContext", "securityContext"),
    ("imagePullSecrets", "imagePullSecrets"),
];

fn check(findings: &Findings, report: &mut Report) {
    let imports = findings.imports().filter(|link| link.call["templateRef"].is_set());
    let losses = imports.map(|link| (link, left_behind(findings, link))).filter(|(_, lost)| !lost.is_empty());
    for (link, lost) in losses.unique_by(|(link, _)| (link.subject.yaml.span, link.owner.yaml.span)) {
        if let Some(span) = link.call["templateRef"].place() {
            report.warning(
                span,
                format!(
                    "A `templateRef` leaves the spec of {} behind, so its pods run without that spec's {} when {} \
                     calls it. Set that in the caller, or on the template.",
                    code(link.owner.label()),
                    listed(lost, "and"),
                    code(link.subject.label())
                ),
            );
        }
    }
}

fn left_behind(findings: &Findings, link: &Link) -> Vec<&'static str> {
    let specs = findings.specs_of(link);
    let makes_pods = Template(&link.callee).kind().is_some_and(|kind| kind.makes_a_pod() || kind.calls_others());
    let is_supplied = |field: &str, own: &str| {
        let in_specs = specs.iter().any(|spec| spec[field].is_set() || spec["templateDefaults"][own].is_set());
        in_specs || link.callee[own].is_set() || PLACEMENT.contains(&field) && link.caller[field].is_set()
    };
    let lost = SETTINGS
        .into_iter()
        .filter(|(field, own)| makes_pods && link.owner.spec()[field].is_set() && !is_supplied(field, own));
    lost.map(|(field, _)| field).collect()
}
