//! A tree as a person would write it.

use crate::model::{Shape, Type};
use crate::value::{Map, Node, Value};

/// Go writes these out even when they are empty. An empty `suspend` or `emptyDir` means something, and stays.
const PADDING: [&str; 10] =
    ["annotations", "arguments", "image", "inputs", "labels", "metadata", "name", "outputs", "resources", "status"];

/// The order of fields, in which `*` stands for all others.
const ORDER: [&str; 24] = [
    "apiVersion",
    "kind",
    "name",
    "generateName",
    "namespace",
    "metadata",
    "schedule",
    "schedules",
    "timezone",
    "entrypoint",
    "workflowTemplateRef",
    "template",
    "templateRef",
    "depends",
    "dependencies",
    "inputs",
    "arguments",
    "image",
    "command",
    "value",
    "*",
    "outputs",
    "templates",
    "workflowSpec",
];

pub(crate) fn tidied(node: &Node, ty: Type) -> Node {
    match (&node.value, ty.shape()) {
        (Value::List(items), Shape::List(item)) => Node::list(items.iter().map(|node| tidied(node, item))),
        (Value::Map(members), Shape::Map(value)) => {
            node.with_value(members.iter().map(|(key, node)| (key.clone(), tidied(node, value))).collect::<Map>())
        }
        (Value::Map(members), Shape::Struct(_)) => {
            let in_order = ORDER.iter().flat_map(|place| {
                members.iter().filter(move |(key, _)| **key == **place || *place == "*" && !ORDER.contains(&&**key))
            });
            let members = in_order.map(|(key, value)| (key.clone(), tidied(value, ty.member(key))));
            Node::map(members.filter(|(key, value)| !PADDING.contains(&&**key) || !is_empty(value)))
        }
        _ => node.clone(),
    }
}

fn is_empty(node: &Node) -> bool {
    match &node.value {
        Value::Map(members) => members.is_empty(),
        Value::Text(text) => text.marked().is_empty(),
        _ => false,
    }
}
