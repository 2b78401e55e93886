//! Values to and from JSON, as `encoding/json` does it.

use chrono::Datelike;
use data_encoding::BASE64;
use serde_json::Value as Json;

use super::{Map, Type, Value};
use crate::go::{self, bytes};
use crate::lang::expr::error::{Fallible, Fault};
use crate::time::layout;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    Compact,
    Indented,
    /// Compact, with `<`, `>` and `&` left as they are.
    Raw,
}

pub(crate) fn encode(value: &Value, style: Style) -> Fallible<String> {
    encode_at(value, style, 0)
}

/// The text of a value that is written as a JSON string.
pub(crate) fn as_string(value: &Value) -> Fallible<Option<String>> {
    Ok(match value {
        Value::Time(moment) if !(0..=9999).contains(&moment.reading().year()) => {
            return Err(Fault::Unencodable("a time outside the years 0 to 9999"));
        }
        Value::Time(moment) => Some(layout::format(layout::RFC_3339_NANO, moment)),
        Value::Text(_) | Value::Version(_) => Some(value.printed()?),
        _ => value.as_bytes().map(|bytes| BASE64.encode(&bytes)),
    })
}

fn encode_at(value: &Value, style: Style, depth: usize) -> Fallible<String> {
    if let Some(text) = as_string(value)? {
        return Ok(if style == Style::Raw { go::json_string_keeping_html(&text) } else { go::json_string(&text) });
    }
    let inner = |value: &Value| encode_at(value, style, depth + 1);
    let enclose = |open, parts: Vec<String>, close| {
        if style != Style::Indented || parts.is_empty() {
            return format!("{open}{}{close}", parts.join(","));
        }
        let line = format!("\n{}", "  ".repeat(depth));
        format!("{open}{line}  {}{line}{close}", parts.join(&format!(",{line}  ")))
    };
    match value {
        _ if value.is_nil() => Ok("null".to_owned()),
        Value::Bool(truth) => Ok(truth.to_string()),
        Value::Int(number) | Value::Integer(_, number) => Ok(number.to_string()),
        Value::Float(number) if number.is_finite() => Ok(go::json_float(*number)),
        Value::Float(_) => Err(Fault::Unencodable("a number that is infinite or undefined")),
        Value::Location(_) => Ok("{}".to_owned()),
        Value::List(list) => Ok(enclose('[', list.items.iter().map(inner).collect::<Fallible<_>>()?, ']')),
        Value::Map(map) if map.ty.key() == Type::Text => {
            let colon = if style == Style::Indented { ": " } else { ":" };
            let entry = |(key, value)| Ok(format!("{}{colon}{}", inner(&key)?, inner(&value)?));
            Ok(enclose('{', map.entries().into_iter().map(entry).collect::<Fallible<_>>()?, '}'))
        }
        Value::Map(_) => Err(Fault::Unencodable("a map from `groupBy` or `fromPairs`")),
        _ => Err(Fault::Unencodable("a function that is not called")),
    }
}

/// Every number becomes a float.
pub(crate) fn decode(text: &str) -> Fallible<Value> {
    let text: String = text.chars().map(bytes::rune).collect();
    serde_json::from_str(&text).map(from_json).map_err(|error| {
        let reason = error.to_string();
        // Go reads deeper documents, and mends half a surrogate pair.
        if ["recursion", "surrogate", "hex escape"].iter().any(|word| reason.contains(word)) {
            return Fault::Unpredictable;
        }
        Fault::Runtime(format!("the text is not JSON: {reason}"))
    })
}

fn from_json(json: Json) -> Value {
    match json {
        Json::Null => Value::Nil,
        Json::Bool(truth) => truth.into(),
        Json::Number(number) => number.as_f64().map_or(Value::Nil, Value::Float),
        Json::String(text) => text.as_str().into(),
        Json::Array(items) => Value::list(Type::List, items.into_iter().map(from_json).collect()),
        Json::Object(entries) => {
            Value::Map(Map::new(Type::Map, entries.into_iter().map(|(key, value)| (key.into(), from_json(value)))))
        }
    }
}
