//! What is compared of a run and of a node. Each thing is in one place: where it takes effect.

use super::plumbing;
use crate::model::Kind;
use crate::run::{Doubt, NodeKind, Run, RunNode};
use crate::value::Node;

/// The fields of a template or a spec that show in pods.
const IN_PODS: [&str; 25] = [
    "affinity",
    "automountServiceAccountToken",
    "container",
    "dnsConfig",
    "dnsPolicy",
    "hostAliases",
    "hostNetwork",
    "imagePullSecrets",
    "initContainers",
    "metadata",
    "nodeSelector",
    "podMetadata",
    "podPriority",
    "podPriorityClassName",
    "podResources",
    "podSpecPatch",
    "priorityClassName",
    "resourceClaims",
    "schedulerName",
    "securityContext",
    "serviceAccountName",
    "sidecars",
    "templateDefaults",
    "tolerations",
    "volumes",
];

/// Those of a template alone. In a spec, the same names are the workflow's own.
const OF_A_POD: [&str; 3] = ["activeDeadlineSeconds", "priority", "timeout"];

/// The fields of a step or a task that decide whether and when it runs.
const CONDITIONS: [&str; 6] = ["when", "depends", "dependencies", "continueOn", "hooks", "onExit"];

pub(super) fn phase(run: &Run) -> Node {
    run.phase.name().into()
}

/// The parameters and the settings. `has_all_pods` says that the pods can speak for the settings that they take.
pub(super) fn workflow(run: &Run, has_all_pods: bool) -> Node {
    let parameters =
        Node::map(run.parameters.iter().map(|parameter| (parameter.name.as_str(), parameter.value.clone())));
    let mut spec = run.spec.clone().without("templates");
    if !run.parameters.is_empty() {
        spec.member_mut("arguments").remove("parameters");
    }
    if has_all_pods {
        spec = without(&spec, &IN_PODS);
    }
    let own = &run.subject.node["metadata"];
    let metadata = Node::map(["labels", "annotations"].map(|key| (key, own[key].clone())));
    let view = Node::map([("parameters", parameters)]);
    match run.subject.kind {
        Kind::CronWorkflow => view.with("spec", Node::map([("workflowSpec", spec)])),
        Kind::Workflow => view.with("metadata", metadata).with("spec", spec),
        _ => view.with("spec", spec.without("workflowTemplateRef")),
    }
}

/// What can be compared of two nodes however unlike they are.
pub(super) fn outline(node: &RunNode) -> Node {
    let mut view = Node::map(CONDITIONS.map(|key| (key, node.call[key].clone()))).with("type", node.kind.name());
    if let Some(Doubt::Sample(items)) = &node.doubt {
        view.set("items", items.clone());
    }
    view
}

/// A node that holds others ends as they do, so its phase says nothing new.
pub(super) fn ending(node: &RunNode) -> Node {
    let holds_others = matches!(node.kind, NodeKind::Steps | NodeKind::Dag | NodeKind::TaskGroup);
    if holds_others { Node::default() } else { node.phase.name().into() }
}

pub(super) fn contents(node: &RunNode) -> Node {
    if node.kind == NodeKind::Unknown {
        return Node::map(["template", "templateRef", "arguments"].map(|key| (key, node.call[key].clone())));
    }
    let inputs = Node::map(node.inputs().map(|(name, value)| (name, value.clone())));
    let view = Node::map([("inputs", inputs), ("template", template(node))]);
    let Some(pod) = &node.pod else { return view };
    view.with("metadata", plumbing::metadata(pod)).with("spec", plumbing::spec(pod, &node.template))
}

/// What only Argo and its executor read.
fn template(node: &RunNode) -> Node {
    let mut template = node.template.clone().without("steps");
    for (holder, shown_elsewhere) in [("inputs", "parameters"), ("dag", "tasks")] {
        template.set(holder, without(&template[holder], &[shown_elsewhere]));
    }
    if node.pod.is_none() {
        return if node.kind == NodeKind::Pod { template } else { without(&template, &IN_PODS) };
    }
    template.set("script", Node::map([("source", template["script"]["source"].clone())]));
    template.set("containerSet", without(&template["containerSet"], &["containers", "volumeMounts"]));
    without(&without(&template, &IN_PODS), &OF_A_POD)
}

fn without(map: &Node, keys: &[&str]) -> Node {
    let mut map = map.clone();
    if map.is_set() {
        map.members_mut().retain(|(key, _)| !keys.contains(&&**key));
    }
    map
}
