//! A pod without the parts that echo its template, its name or Argo's release.

use crate::pod::is_executor;
use crate::value::{Layer, Map, Node};

pub(super) fn metadata(pod: &Node) -> Node {
    let authored = |key: &'static str| {
        let mut entries = pod["metadata"][key].clone();
        entries.members_mut().retain(|(_, value)| !is_argos(value));
        (key, entries)
    };
    Node::map(["labels", "annotations"].map(authored))
}

/// `template` says whether the main container is the author's.
pub(super) fn spec(pod: &Node, template: &Node) -> Node {
    let has_own_main = !template["resource"].is_set() && !template["data"].is_set();
    let mut spec = pod["spec"].clone();
    for list in ["initContainers", "containers"] {
        for container in spec.member_mut(list).items_mut() {
            let is_executor = is_executor(container) || container["name"].str() == "main" && !has_own_main;
            retain(container, "env", |variable| !is_argos(&variable["name"]));
            if is_executor {
                keep_settings(container);
            } else {
                retain(container, "volumeMounts", |mount| !is_argos(&mount["name"]));
                unwrap_command(container);
            }
        }
    }
    retain(&mut spec, "volumes", |volume| !is_argos(&volume["name"]) || !is_argos(&volume["secret"]["secretName"]));
    spec
}

/// Of Argo's own container, what the controller's configuration or a patch sets.
fn keep_settings(executor: &mut Node) {
    retain(executor, "volumeMounts", |mount| mount["name"].origin.layer() == Layer::Patch);
    let is_kept = |key: &str, value: &Node| match key {
        "command" => value.origin.layer() == Layer::Patch,
        "image" | "securityContext" => !is_argos(value),
        _ => true,
    };
    let kept: Map = executor.members().iter().filter(|(key, value)| is_kept(key, value)).cloned().collect();
    *executor = executor.with_value(kept);
}

fn unwrap_command(container: &mut Node) {
    let command = &container["command"];
    if let Some(end) = command.items().iter().position(|word| word.str() == "--" && is_argos(word))
        && command.items().get(1).is_some_and(|word| word.str() == "emissary")
    {
        container.member_mut("command").items_mut().drain(..=end);
    }
}

fn retain(holder: &mut Node, list: &str, is_kept: fn(&Node) -> bool) {
    if holder[list].is_set() {
        holder.member_mut(list).items_mut().retain(is_kept);
    }
}

fn is_argos(value: &Node) -> bool {
    value.origin.layer() == Layer::Argo
}
