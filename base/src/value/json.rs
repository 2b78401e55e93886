//! Trees as JSON: for our own output through serde, and as Go writes them where Argo embeds JSON in a string.

use serde::{Serialize, Serializer};

use super::{Map, Node, Text, Value};
use crate::go::{json_float, push_json_string};
use crate::sort;

/// Writes holes as `⟦source⟧`.
impl Serialize for Node {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match &self.value {
            Value::Null => out.serialize_unit(),
            Value::Bool(flag) => out.serialize_bool(*flag),
            Value::Int(number) => out.serialize_i64(*number),
            Value::Float(number) => out.serialize_f64(*number),
            Value::Text(text) => text.serialize(out),
            Value::List(items) => out.collect_seq(items.iter()),
            Value::Map(members) => out.collect_map(members.iter().map(|(key, value)| (Text::from(key.clone()), value))),
        }
    }
}

impl Serialize for Text {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.known() {
            Some(text) => out.serialize_str(text),
            None => out.collect_str(self),
        }
    }
}

impl Node {
    /// Parses JSON, with the keys of each object sorted. Holes inside its strings stay holes.
    pub fn from_json(text: &str) -> Result<Self, serde_json::Error> {
        serde_json::from_str(text).map(from_serde)
    }

    /// Compact JSON in Go's spelling, with members in their present order and holes still marked.
    pub fn to_json(&self) -> String {
        let mut out = String::with_capacity(128);
        self.write_json(&mut out);
        out
    }

    fn write_json(&self, out: &mut String) {
        match &self.value {
            Value::Null => out.push_str("null"),
            Value::Bool(flag) => out.push_str(&flag.to_string()),
            Value::Int(number) => out.push_str(&number.to_string()),
            Value::Float(number) => out.push_str(&json_float(*number)),
            Value::Text(text) => push_json_string(out, text.marked()),
            Value::List(items) => {
                out.push('[');
                for (index, item) in items.iter().enumerate() {
                    out.push_str(if index == 0 { "" } else { "," });
                    item.write_json(out);
                }
                out.push(']');
            }
            Value::Map(members) => {
                out.push('{');
                for (index, (key, value)) in members.iter().enumerate() {
                    out.push_str(if index == 0 { "" } else { "," });
                    push_json_string(out, key);
                    out.push(':');
                    value.write_json(out);
                }
                out.push('}');
            }
        }
    }
}

fn from_serde(json: serde_json::Value) -> Node {
    use serde_json::Value as Json;
    match json {
        Json::Null => Value::Null,
        Json::Bool(flag) => Value::Bool(flag),
        Json::Number(number) => {
            number.as_i64().map_or_else(|| Value::Float(number.as_f64().unwrap_or(0.0)), Value::Int)
        }
        Json::String(text) => text.into(),
        Json::Array(items) => items.into_iter().map(from_serde).collect::<Vec<_>>().into(),
        Json::Object(members) => {
            let mut members: Map = members.into_iter().map(|(key, value)| (key.into(), from_serde(value))).collect();
            sort::by(&mut members, |a, b| a.0.cmp(&b.0));
            members.into()
        }
    }
    .into()
}
