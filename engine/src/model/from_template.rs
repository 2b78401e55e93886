//! The Workflow that `argo submit --from` makes of a template.

use super::names::argo_key;
use super::{Kind, Object};
use crate::lang::tags::tags;
use crate::value::{Node, Traits};

pub(super) fn from_template(template: &Object) -> Node {
    let name = &template.node["metadata"]["name"];
    let cluster_scope = if template.kind.is_namespaced() { Node::default() } else { true.into() };
    let reference = Node::map([("name", name.with_value(template.label())), ("clusterScope", cluster_scope)]);
    let labels = Node::map([(template_label(template.kind), template.label().into())]);
    let metadata = Node::map([("generateName", name.with_value(format!("{}-", template.label()))), ("labels", labels)]);
    let mut spec = Node::map([("workflowTemplateRef", reference)]);
    if let parameters @ [_, ..] = &undeclared_parameters(template.spec())[..] {
        spec.set("arguments", Node::map([("parameters", Node::list(parameters.to_vec()))]));
    }
    Node::map([("metadata", metadata), ("spec", spec)])
}

/// The label by which a Workflow names the template that it comes from.
pub(crate) fn template_label(kind: Kind) -> String {
    argo_key(if kind.is_namespaced() { "workflow-template" } else { "cluster-workflow-template" })
}

/// The workflow parameters that a template uses and leaves to its callers, as entries without a value.
fn undeclared_parameters(spec: &Node) -> Vec<Node> {
    let mut parameters: Vec<Node> = Vec::new();
    spec.each_text_with(Traits::TAG, &mut |text| {
        for name in tags(text.str()).filter_map(|tag| tag.name().strip_prefix("workflow.parameters.")) {
            let is_declared = spec["arguments"]["parameters"]
                .items()
                .iter()
                .chain(&parameters)
                .any(|known| known["name"].str() == name);
            if !is_declared && name != "json" && !name.contains("{{") {
                parameters.push(Node::map([("name", text.with_value(name))]));
            }
        }
    });
    parameters
}
