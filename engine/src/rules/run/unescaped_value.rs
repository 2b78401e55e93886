use super::{quoted, quoting_hint};
use crate::diagnostic::Refuser;
use crate::lang::tags::TagFaultKind;
use crate::model::from_embedded;
use crate::pod::PodFault;
use crate::rules::{Findings, Report, Rule};
use crate::value::Layer;

pub(super) const RULE: Rule = Rule {
    code: "unescaped-value",
    explanation: "A value breaks the text that it lands in. Argo does not escape what it inserts into a `resource` \
        manifest, nor what its last pass inserts into the pod, and it cannot insert control characters at all.",
    example: r#"
entrypoint: main
templates:
  - name: main
    steps:
      - - {name: register, template: register, arguments: {parameters: [{name: shop, value: "Rosa's"}]}}
  - name: register
    inputs: {parameters: [{name: shop}]}
    resource:
      action: create
      manifest: |
        kind: ConfigMap
        data: {shop: '{{inputs.parameters.shop}}'}
"#,
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    for (met, fault) in findings.tag_faults() {
        if let TagFaultKind::ControlCharacter(character) = fault.kind {
            let message = format!(
                "The value of this tag holds the control character U+{:04X}, which Argo cannot insert.",
                u32::from(character)
            );
            met.breaks(report, Refuser::Controller, met.narrow(&fault.holder, &fault.tag), message);
        }
    }
    for (met, fault) in findings.pod_faults() {
        let (place, message) = match fault {
            PodFault::CorruptsTemplate(value) => (
                met.place(value),
                format!(
                    "{} is nested so deeply that only Argo's last pass inserts it, which does not escape quotes or line breaks. The pod is never made.",
                    quoted(value)
                ),
            ),
            PodFault::UnreadableManifest(fault) => (
                met.at(fault.span),
                format!("`setOwnerReference` cannot read the manifest, so the pod is never made: {}.", fault.reason),
            ),
            _ => continue,
        };
        met.breaks(report, Refuser::Controller, place, message);
    }
    for (run, node) in findings.nodes().filter(|(_, node)| node.pod.is_some()) {
        let manifest = &node.template["resource"]["manifest"];
        let hint = quoting_hint(manifest);
        if !hint.is_empty()
            && let Err(fault) = from_embedded(manifest, Layer::Template, &findings.world.sources)
            && let Some(place) = fault.span
        {
            report.warning(
                findings.place_in(run, &node.call, place),
                format!("After substitution the manifest is not YAML, so its pod fails: {}.{hint}", fault.reason),
            );
        }
    }
}
