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

/// The server's replies leave out `apiVersion` and `kind`.
pub(crate) fn with_type(mut object: Value, kind: Kind) -> Value {
    if let Some(members) = object.as_object_mut() {
        members.insert("apiVersion".to_owned(), "argoproj.io/v1alpha1".into());
        members.insert("kind".to_owned(), kind.name().into());
    }
    object
}

/// A map's member, made an empty map if it is absent or null.
fn member<'a>(parent: &'a mut Value, key: &str) -> Option<&'a mut Value> {
    let member = parent.as_object_mut()?.entry(key).or_insert(Value::Null);
    if member.is_null() {
        *member = Map::new().into();
    }
    Some(member)
}
