//! A stored object without what the cluster has added to it.

use super::tidied;
use crate::model::{Kind, Type};
use crate::value::Node;

/// What the Argo Server, the controller and `kubectl` write into labels and annotations, without Argo's prefix.
const BOOKKEEPING: [&str; 18] = [
    "action",
    "actor",
    "actor-email",
    "actor-preferred-username",
    "completed",
    "controller-instanceid",
    "creator",
    "creator-email",
    "creator-preferred-username",
    "cron-workflow",
    "phase",
    "pod-name-format",
    "resubmitted-from-workflow",
    "span-id",
    "trace-id",
    "workflow-archiving-status",
    "cronworkflows.argoproj.io/last-used-schedule",
    "kubectl.kubernetes.io/last-applied-configuration",
];

pub(super) const MAPS_OF_METADATA: [&str; 2] = ["labels", "annotations"];

/// The manifest that an object was made from, as near as can be told. Fields that are not known stay in it.
pub fn manifest(object: &Node) -> Node {
    let (stored, kind) = (&object["metadata"], Kind::named(object["kind"].str()));
    // A Workflow's name is taken, and its prefix gives another.
    let name = if kind == Some(Kind::Workflow) && stored["generateName"].is_set() { "generateName" } else { "name" };
    let mut metadata = Node::map([name, "namespace"].map(|key| (key, stored[key].clone())));
    for map in MAPS_OF_METADATA {
        metadata.set(map, Node::map(stored[map].members().iter().filter(|(key, _)| !is_bookkeeping(key)).cloned()));
    }
    let mut spec = object["spec"].clone();
    // Stopping a run writes this.
    if kind == Some(Kind::Workflow) && object["status"].is_set() {
        spec.remove("shutdown");
    }
    let manifest = object.clone().without("status").with("metadata", metadata).with("spec", spec);
    tidied(&manifest, kind.and_then(Kind::schema).unwrap_or(Type::ANY))
}

pub(super) fn is_bookkeeping(key: &str) -> bool {
    key.strip_prefix("workflows.argoproj.io/")
        .or(key.contains('/').then_some(key))
        .is_some_and(|key| BOOKKEEPING.contains(&key))
}
