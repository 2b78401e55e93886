//! Defaults, JSON and reflection: the functions that take a value of any type.

use crate::lang::expr::error::{Fallible, Fault};
use crate::lang::expr::library::{Function, Quirk, function};
use crate::lang::expr::value::Type::{self, Any, Bool, Text};
use crate::lang::expr::value::json::{self, Style};
use crate::lang::expr::value::{List, Value, compare};

pub(super) const FUNCTIONS: &[Function] = &[
    function("default", &[Any, Any], Any, |a| Ok(a.get(1).filter(|given| !is_empty(given)).unwrap_or(&a[0]).clone()))
        .variadic(),
    function("empty", &[Any], Bool, |a| Ok(is_empty(&a[0]).into())).with(&[Quirk::IgnoresOrder]),
    function("coalesce", &[Any], Any, |a| Ok(a.iter().find(|value| !is_empty(value)).cloned().unwrap_or(Value::Nil)))
        .variadic(),
    function("all", &[Any], Bool, |a| Ok((!a.iter().any(is_empty)).into())).variadic(),
    function("any", &[Any], Bool, |a| Ok((!a.iter().all(is_empty)).into())).variadic(),
    function("ternary", &[Any, Any, Bool], Any, |a| Ok(a[usize::from(!a[2].truth()?)].clone())),
    function("fromJson", &[Text], Any, |a| or_else(json::decode(a[0].text()?), Value::Nil)),
    function("mustFromJson", &[Text], Any, |a| json::decode(a[0].text()?)),
    function("toJson", &[Any], Text, |a| or_else(to_json(a, Style::Compact), "".into())),
    function("mustToJson", &[Any], Text, |a| to_json(a, Style::Compact)),
    function("toPrettyJson", &[Any], Text, |a| or_else(to_json(a, Style::Indented), "".into())),
    function("mustToPrettyJson", &[Any], Text, |a| to_json(a, Style::Indented)),
    function("toRawJson mustToRawJson", &[Any], Text, |a| to_json(a, Style::Raw)),
    function("deepCopy mustDeepCopy", &[Any], Any, |a| match a[0] {
        Value::Nil => Err(Fault::runtime("nil cannot be copied")),
        _ => deep_copy(&a[0]),
    }),
    function("deepEqual", &[Any, Any], Bool, |a| Ok(compare::identical(&a[0], &a[1]).into())),
    function("typeOf", &[Any], Text, |a| type_name(&a[0]).map(Value::from)),
    function("typeIs", &[Text, Any], Bool, |a| Ok((a[0].text()? == type_name(&a[1])?).into())),
    function("typeIsLike", &[Text, Any], Bool, |a| {
        let name = type_name(&a[1])?;
        Ok([name, name.trim_start_matches('*')].contains(&a[0].text()?).into())
    }),
    function("kindOf", &[Any], Text, |a| Ok(a[0].ty().go_kind().into())),
    function("kindIs", &[Text, Any], Bool, |a| Ok((a[0].text()? == a[1].ty().go_kind()).into())),
];

pub(crate) fn is_empty(value: &Value) -> bool {
    match value {
        Value::Nil => true,
        Value::Bool(truth) => !truth,
        Value::Int(number) | Value::Integer(_, number) => *number == 0,
        Value::Float(number) => *number == 0.0,
        Value::Text(text) => text.is_empty(),
        Value::List(list) => list.items.is_empty(),
        Value::Map(map) => map.len() == 0,
        _ => false,
    }
}

/// Swallows Go's errors, but not our own doubts.
pub(super) fn or_else(result: Fallible<Value>, fallback: Value) -> Fallible<Value> {
    match result {
        Err(Fault::Runtime(_) | Fault::Unencodable(_)) => Ok(fallback),
        result => result,
    }
}

fn to_json(arguments: &[Value], style: Style) -> Fallible<Value> {
    json::encode(&arguments[0], style).map(Value::from)
}

fn type_name(value: &Value) -> Fallible<&'static str> {
    if value.ty() == Type::Function { Err(Fault::Unpredictable) } else { Ok(value.ty().go_name()) }
}

fn deep_copy(value: &Value) -> Fallible<Value> {
    match value {
        Value::List(list) => {
            Ok(Value::List(List { items: list.items.iter().map(deep_copy).collect::<Fallible<_>>()?, ..*list }))
        }
        Value::Map(map) => {
            let copy = map.copy();
            map.entries().iter().try_for_each(|(key, value)| copy.insert(key, deep_copy(value)?))?;
            Ok(Value::Map(copy))
        }
        // The copy loses private fields.
        Value::Version(_) | Value::Location(_) => Err(Fault::Unpredictable),
        _ => Ok(value.clone()),
    }
}
