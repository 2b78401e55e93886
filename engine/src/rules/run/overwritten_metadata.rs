use super::quoted;
use crate::rules::{Findings, Report, Rule};
use crate::value::{Layer, Node};

pub(super) const RULE: Rule = Rule {
    code: "overwritten-metadata",
    explanation: "In Argo 3.7.0 to 3.7.14 and 4.0.0 to 4.0.5, the spec's `podMetadata` wins over a template's own label or \
        annotation of the same key. In all other releases the template wins.",
    example: "
# argo-version: 4.0.4
podMetadata: {labels: {network: open}}
entrypoint: main
templates:
  - name: main
    metadata: {labels: {network: isolated}}
    container: {image: alpine, command: [echo]}
",
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    let version = findings.world.context.version;
    for (run, node) in findings.nodes().filter(|(_, node)| node.pod.is_some()) {
        for (key, value) in node.template["metadata"].members().iter().flat_map(|(_, values)| values.members()) {
            let own = value.origin.overrode().filter(|own| own.origin.layer() == Layer::Template);
            let Some(place) = own.and_then(Node::place) else { continue };
            report.warning(
                findings.place_in(run, &node.call, place),
                format!("In Argo {version} the spec's `podMetadata` wins, so the pod's `{key}` is {}.", quoted(value)),
            );
        }
    }
}
