//! The pod's name, labels and annotations.

use super::Builder;
use crate::model::{Difference, TemplateKind};
use crate::time::duration;
use crate::value::{Node, Text};

const LONGEST_NAME_PREFIX: usize = 242;
const DEFAULT_GC_DELAY: i64 = 5 * duration::SECOND;

pub(crate) fn node_id(workflow: &str, node_name: &str) -> String {
    if node_name == workflow { workflow.to_owned() } else { [workflow, "-", &hash(node_name)].concat() }
}

/// An inline template has no name.
pub(crate) fn pod_name(workflow: &str, node_name: &str, template: &str) -> String {
    if node_name == workflow {
        return workflow.to_owned();
    }
    let prefix = if template.is_empty() { workflow.to_owned() } else { [workflow, "-", template].concat() };
    [&prefix[..prefix.floor_char_boundary(LONGEST_NAME_PREFIX)], "-", &hash(node_name)].concat()
}

/// 32-bit FNV-1a, in decimal.
fn hash(node_name: &str) -> String {
    if Text::has_holes(node_name) {
        return Text::unknown("hash of the node name").marked().to_owned();
    }
    const_fnv1a_hash::fnv1a_hash_str_32(node_name).to_string()
}

impl Builder<'_> {
    pub(super) fn add_identity(&mut self) {
        let (request, workflow, node_name) =
            (self.request, &self.request.workflow["name"], self.request.node_name.marked());
        // The name points at the part of it that the author chose for this pod.
        let chosen = self.template["name"].if_set().filter(|_| node_name != workflow.str()).unwrap_or(workflow);
        let name = chosen.with_value(pod_name(workflow.str(), node_name, self.template().name()));
        let labels = if request.in_exit_handler { &request.common.exit_labels } else { &request.common.labels };
        self.metadata = Node::map([
            ("name", name),
            ("namespace", request.workflow["namespace"].clone()),
            ("labels", self.with_authors("labels", labels.clone())),
            ("annotations", self.with_authors("annotations", self.own_annotations())),
            ("ownerReferences", request.common.owner_references.clone()),
        ]);
    }

    fn own_annotations(&self) -> Node {
        let members = &self.template["containerSet"]["containers"];
        let last_member = members.items().last().filter(|_| members.named(super::MAIN).is_none());
        let last_member = last_member.filter(|_| self.template().kind() == Some(TemplateKind::ContainerSet));
        let traced = |id| if self.has(Difference::Tracing) { id } else { Node::default() };
        Node::map([
            ("workflows.argoproj.io/node-name", self.request.node_name.clone().into()),
            ("workflows.argoproj.io/node-id", self.request.node_id.clone().into()),
            (
                "kubectl.kubernetes.io/default-container",
                last_member.map_or(super::MAIN, |member| member["name"].str()).into(),
            ),
            ("workflows.argoproj.io/pod-gc-strategy", self.gc_strategy().unwrap_or_default()),
            ("workflows.argoproj.io/trace-id", traced(shared!(Node::unknown("trace id")))),
            ("workflows.argoproj.io/span-id", traced(shared!(Node::unknown("span id")))),
        ])
    }

    fn gc_strategy(&self) -> Option<Node> {
        let gc = self.request.spec["podGC"].if_set()?;
        let delays = [&gc["deleteDelayDuration"], self.setting("podGCDeleteDelayDuration")];
        let delay = delays.iter().find_map(|delay| duration::parse(delay.str()).ok().filter(|&delay| delay >= 0));
        Some(gc.with_value(format!("{}/{}", gc["strategy"].str(), duration::format(delay.unwrap_or(DEFAULT_GC_DELAY)))))
    }

    fn with_authors(&self, key: &str, mut own: Node) -> Node {
        own.overlay(&self.request.spec["podMetadata"][key]);
        own.overlay(&self.template["metadata"][key]);
        own
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_end_in_the_hash_of_the_node_name() {
        assert_eq!(node_id("wf", "wf[0].a"), "wf-3986212215");
        assert_eq!(pod_name("wf", "wf[0].a", "say"), "wf-say-3986212215");
        assert_eq!(pod_name("wf", "wf[0].a", ""), "wf-3986212215");
        assert_eq!(pod_name("wf", "wf", "say"), "wf");
    }
}
