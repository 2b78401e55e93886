//! Members, items and slices.

use super::depending_on;
use crate::go::{bytes, number};
use crate::lang::expr::check::no_member;
use crate::lang::expr::error::{Fallible, Fault};
use crate::lang::expr::library;
use crate::lang::expr::value::{List, Type, Value};

pub(crate) fn member(base: &Value, key: &Value) -> Fallible<Value> {
    let (ty, name) = (base.ty(), key.text().ok());
    if let Some(name) = name
        && let Some(method) = library::method(ty, name)
    {
        return Ok(Value::function(method, name, Some(base.clone())));
    }
    let is_indexed = (ty.is_list() || ty == Type::Text) && Type::Number.admits(key.ty());
    match base {
        _ if !(is_indexed || ty.is_map() || ty.is_open()) => Err(no_member(ty, name)),
        _ if base.is_unknown() || key.is_unknown() => Ok(depending_on([base, key], ty.element())),
        Value::Map(map) => Ok(map.look_up(key)?.unwrap_or_else(|| match ty.element() {
            Type::Text => "".into(),
            Type::List => Value::list_or_nil(Type::List, Vec::new()),
            _ => Value::Nil,
        })),
        _ => {
            let index = key.truncated()?;
            item(base, index).ok_or_else(|| Fault::Runtime(format!("there is no item {index}; counting starts at 0")))
        }
    }
}

/// An item of a list or a byte of a string. A negative index counts from the end.
pub(crate) fn item(base: &Value, index: i64) -> Option<Value> {
    let within = |length| usize::try_from(from_end(index, length)).ok();
    match base {
        Value::List(list) => list.items.get(within(list.items.len())?).cloned(),
        Value::Text(text) => {
            let bytes = bytes::encode(text);
            bytes.get(within(bytes.len())?).map(|&byte| Value::Integer(Type::Byte, byte.into()))
        }
        _ => None,
    }
}

pub(crate) fn slice(base: &Value, from: &Value, to: &Value) -> Fallible<Value> {
    let ty = if base.ty() == Type::Pair { Type::List } else { base.ty() };
    if ty != Type::Text && !Type::Sequence.admits(ty) {
        return base.is_not(Type::Sequence);
    }
    if [base, from, to].into_iter().any(Value::is_unknown) {
        return Ok(depending_on([base, from, to], ty));
    }
    let (from, to) = (from.truncated()?, to.truncated()?);
    let range = |length: usize| {
        let clamp = |index| usize::try_from(from_end(index, length).clamp(0, number::count(length))).unwrap_or(0);
        clamp(from).min(clamp(to))..clamp(to)
    };
    if let Value::List(list) = base {
        return Ok(Value::List(List { ty, items: list.items[range(list.items.len())].into(), ..*list }));
    }
    let bytes = bytes::encode(base.text()?);
    Ok(bytes::decode(&bytes[range(bytes.len())]).into())
}

fn from_end(index: i64, length: usize) -> i64 {
    if index < 0 { index + number::count(length) } else { index }
}
