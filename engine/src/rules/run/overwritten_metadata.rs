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
    let templates =
        findings.runs.iter().flat_map(|run| &run.nodes).filter(|node| node.pod.is_some()).map(|node| &node.template);
    for (key, value) in
        templates.flat_map(|template| template["metadata"].members()).flat_map(|(_, values)| values.members())
    {
        let own = value.origin.overrode().filter(|own| own.origin.layer() == Layer::Template);
        if let Some(place) = own.and_then(Node::place) {
            let version = findings.world.context.version;
            report.warning(
                place,
                format!("In Argo {version} the spec's `podMetadata` wins, so the pod's `{key}` is {}.", quoted(value)),
            );
        }
    }
}
