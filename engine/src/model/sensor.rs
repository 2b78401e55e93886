//! Workflows embedded in the triggers of an Argo Events Sensor.

use super::Context;
use super::object::{Kind, Object, Setting};
use super::tree::from_manifest;
use crate::source::Yaml;
use crate::value::{Layer, Node, Text, Value};

pub(super) fn embedded_workflows(sensor: &Yaml, context: &Context) -> Vec<Object> {
    let mut workflows = Vec::new();
    for trigger in sensor["spec"]["triggers"].items() {
        for action_name in ["argoWorkflow", "k8s"] {
            let action = &trigger["template"][action_name];
            let resource = &action["source"]["resource"];
            if resource["kind"].as_str() != Some("Workflow") {
                continue;
            }
            let mut workflow = from_manifest(resource, Kind::Workflow);
            // The trigger's own parameters address its template, and the action's address the resource.
            let inside = format!("{action_name}.source.resource.");
            for (holder, prefix) in [(trigger, inside.as_str()), (action, "")] {
                for parameter in holder["parameters"].items() {
                    if let Some(path) = parameter["dest"].as_str().and_then(|dest| dest.strip_prefix(prefix)) {
                        overwrite(&mut workflow, path, parameter);
                    }
                }
            }
            if let Some(namespace) = sensor["metadata"]["namespace"].as_str()
                && !workflow["metadata"]["namespace"].is_set()
            {
                workflow.member_mut("metadata").set("namespace", namespace);
            }
            workflows.push(Object::from_tree(Kind::Workflow, Setting::Trigger, resource, workflow, context));
        }
    }
    workflows
}

/// Puts an unknown, named after the event, where the Sensor writes the event's data.
fn overwrite(workflow: &mut Node, path: &str, parameter: &Yaml) {
    let source = &parameter["src"];
    let parts = ["dependencyName", "dataKey", "contextKey"].into_iter().filter_map(|key| source[key].as_str());
    let event = Text::unknown(&["event"].into_iter().chain(parts).collect::<Vec<_>>().join("."));

    let layer = if path.starts_with("spec.templates.") { Layer::Template } else { Layer::Workflow };
    let Some(target) = segments(path).iter().try_fold(workflow, |node, segment| descend(node, segment)) else { return };
    let value = match parameter["operation"].as_str() {
        Some("append") => format!("{}{}", target.str(), event.marked()).into(),
        Some("prepend") => format!("{}{}", event.marked(), target.str()).into(),
        _ => event,
    };
    *target = Node::from_yaml(&parameter["dest"], layer).with_value(value).overriding(target);
}

/// Splits at dots, but for those after a backslash.
fn segments(path: &str) -> Vec<String> {
    path.replace("\\.", "\0").split('.').take(crate::limits::YAML_DEPTH).map(|part| part.replace('\0', ".")).collect()
}

fn descend<'a>(node: &'a mut Node, segment: &str) -> Option<&'a mut Node> {
    if !matches!(node.value, Value::List(_)) {
        return Some(node.member_mut(segment));
    }
    let items = node.items_mut();
    // `#(name=="x")` picks an item by a member.
    if let Some(query) = segment.strip_prefix("#(").and_then(|query| query.strip_suffix(')')) {
        let (key, value) = query.split_once('=')?;
        return items.iter_mut().find(|item| item[key.trim()].str() == value.trim_matches(['=', '"', ' ']));
    }
    let index = if segment == "-1" { items.len() } else { segment.parse().ok()? };
    if index == items.len() {
        items.push(Node::default());
    }
    items.get_mut(index)
}
