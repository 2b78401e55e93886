//! What an object needs on its way to the server and back.

use serde_json::{Map, Value};

use crate::Kind;

pub(crate) fn metadata<'a>(object: &'a Value, field: &str) -> Option<&'a str> {
    object["metadata"][field].as_str().filter(|text| !text.is_empty())
}

/// Writes the namespace into the object: lint looks templates up in the body's, not the path's.
pub(crate) fn place(object: &mut Value, kind: Kind, namespace: &str) {
    let Some(metadata) = member(object, "metadata").and_then(Value::as_object_mut) else { return };
    if kind.is_namespaced() {
        metadata.insert("namespace".to_owned(), namespace.into());
    } else {
        metadata.remove("namespace");
    }
}

/// An update replaces the whole object, so what the cluster has added must be sent back.
pub(crate) fn carry_over(object: &mut Value, live: &Value) {
    if let (Some(object), Some(status)) = (object.as_object_mut(), live.get("status")) {
        object.insert("status".to_owned(), status.clone());
    }
    let Some(metadata) = member(object, "metadata") else { return };
    let live = &live["metadata"];
    for field in ["labels", "annotations"] {
        let Some(entries) = live[field].as_object() else { continue };
        let Some(ours) = member(metadata, field).and_then(Value::as_object_mut) else { continue };
        for (key, value) in entries {
            ours.entry(key).or_insert_with(|| value.clone());
        }
    }
    let Some(metadata) = metadata.as_object_mut() else { return };
    for field in ["resourceVersion", "ownerReferences", "finalizers"] {
        if let Some(value) = live.get(field) {
            metadata.insert(field.to_owned(), value.clone());
        }
    }
}

/// The server's replies leave out `apiVersion` and `kind`.
pub(crate) fn with_type(mut object: Map<String, Value>, kind: Kind) -> Value {
    object.insert("apiVersion".to_owned(), "argoproj.io/v1alpha1".into());
    object.insert("kind".to_owned(), kind.name().into());
    object.into()
}

/// A map's member, made an empty map if it is absent or null.
fn member<'a>(parent: &'a mut Value, key: &str) -> Option<&'a mut Value> {
    let member = parent.as_object_mut()?.entry(key).or_insert(Value::Null);
    if member.is_null() {
        *member = Map::new().into();
    }
    Some(member)
}
