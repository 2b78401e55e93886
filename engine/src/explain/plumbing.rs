//! A pod without what Argo adds to every pod.

use crate::pod::is_executor;
use crate::value::{Layer, Map, Node, Value};

pub fn without_plumbing(pod: &Node) -> Node {
    authored(pod, "", &|layer| layer != Layer::Argo).unwrap_or_default()
}

fn authored(node: &Node, key: &str, is_shown: &dyn Fn(Layer) -> bool) -> Option<Node> {
    match &node.value {
        Value::List(items) if !items.is_empty() => {
            // Argo's containers echo the author's mounts, so only a patch makes one worth showing.
            let kept = items.iter().filter_map(|item| {
                authored(item, key, if is_executor(item) { &|layer| layer == Layer::Patch } else { is_shown })
            });
            Some(node.with_value(kept.collect::<Vec<_>>())).filter(|list| !list.items().is_empty())
        }
        Value::Map(members) if !members.is_empty() => {
            let mut kept: Map = members
                .iter()
                .filter_map(|(key, value)| Some((key.clone(), authored(value, key, is_shown)?)))
                .collect();
            // What is shown of an item needs the name that tells it from the others.
            if let Some(name) =
                node.get("name").filter(|_| !kept.is_empty() && kept.iter().all(|(key, _)| &**key != "name"))
            {
                kept.insert(0, ("name".into(), name.clone()));
            }
            Some(node.with_value(kept)).filter(|map| !map.members().is_empty())
        }
        _ => (is_shown(node.origin.layer()) || node.has_holes() && matches!(key, "command" | "args"))
            .then(|| node.clone()),
    }
}
