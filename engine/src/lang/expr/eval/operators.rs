//! Operators, given the values of their operands.

use std::cmp::Ordering;

use super::depending_on;
use crate::go::{bytes, number};
use crate::lang::expr::check::operators as typing;
use crate::lang::expr::error::{Fallible, Fault};
use crate::lang::expr::library;
use crate::lang::expr::syntax::{Binary, Unary};
use crate::lang::expr::value::{MAX_ITEMS, Type, Unknown, Value, compare, limit};

pub(super) fn unary(operator: Unary, operand: &Value) -> Fallible<Value> {
    // A plus sign is dropped unchecked.
    if operator == Unary::Plus {
        return Ok(operand.clone());
    }
    let ty = typing::unary(operator, operand.ty())?;
    match operand {
        Value::Bool(truth) => Ok(Value::Bool(!truth)),
        Value::Float(number) => Ok(Value::Float(-number)),
        Value::Int(number) => Ok(Value::Int(number.wrapping_neg())),
        Value::Integer(Type::Int64, number) => Ok(Value::int64(number.wrapping_neg())),
        Value::Unknown(_) => Ok(depending_on([operand], ty)),
        _ => Ok(Unknown::new("the negation of an unsigned integer".into(), ty).into()),
    }
}

pub(super) fn binary(operator: Binary, left: &Value, right: &Value) -> Fallible<Value> {
    let right = if operator == Binary::In && !left.is_unknown() { right.in_any_order() } else { right };
    if left.is_unknown() || right.is_unknown() {
        return uncertain(operator, left, right);
    }
    let result = match operator {
        Binary::Equal => Ok(compare::equal(left, right).into()),
        Binary::NotEqual => Ok((!compare::equal(left, right)).into()),
        Binary::Less => ordered(left, right, Ordering::is_lt),
        Binary::Greater => ordered(left, right, Ordering::is_gt),
        Binary::LessOrEqual => ordered(left, right, Ordering::is_le),
        Binary::GreaterOrEqual => ordered(left, right, Ordering::is_ge),
        Binary::In => is_in(left, right).map(Value::Bool),
        Binary::Range => range(left, right),
        _ if operator.searches_text() && (left.is_nil() || right.is_nil()) => Ok(false.into()),
        _ if operator.searches_text() => search(operator, left, right).map(Value::Bool),
        _ => arithmetic(operator, left, right),
    };
    match result {
        Err(Fault::Type(_)) => Err(typing::mismatch(operator, left.ty(), right.ty())),
        Err(Fault::Unpredictable) => {
            Ok(Unknown::new(format!("the exact result of `{operator}`").into(), Type::Any).into())
        }
        result => result,
    }
}

fn uncertain(operator: Binary, left: &Value, right: &Value) -> Fallible<Value> {
    let (first, second) = (left.ty(), right.ty());
    let ty = match operator {
        Binary::Equal | Binary::NotEqual => Type::Bool,
        Binary::In if second.is_map() || second == Type::Nil => Type::Bool,
        _ if operator.searches_text() && (left.is_nil() || right.is_nil()) => Type::Bool,
        Binary::Range if Type::Number.admits(first) && Type::Number.admits(second) => Type::Ints,
        Binary::Multiply if first == Type::Float || second == Type::Float => {
            typing::binary(operator, first, second).map(|ty| if ty.is_open() { ty } else { Type::Float })?
        }
        _ => typing::binary(operator, first, second)?,
    };
    Ok(depending_on([left, right], ty))
}

fn ordered(left: &Value, right: &Value, holds: fn(Ordering) -> bool) -> Fallible<Value> {
    Ok(compare::order(left, right)?.is_some_and(holds).into())
}

fn is_in(item: &Value, collection: &Value) -> Fallible<bool> {
    match collection {
        Value::Nil => Ok(false),
        Value::Map(map) => Ok(map.look_up(item)?.is_some()),
        Value::Time(_) | Value::Location(_) | Value::Version(_) => item.text().map(|_| false),
        _ => Ok(collection.items()?.iter().any(|other| compare::equal(other, item))),
    }
}

fn range(from: &Value, to: &Value) -> Fallible<Value> {
    let (from, to) = (from.truncated()?, to.truncated()?);
    let length = library::within_memory_budget(to.saturating_sub(from).saturating_add(1).max(0))?;
    limit(length, MAX_ITEMS)?;
    Ok(Value::list(Type::Ints, (from..=to).map(Value::Int).collect()))
}

fn search(operator: Binary, text: &Value, wanted: &Value) -> Fallible<bool> {
    if operator == Binary::Matches {
        let text = text.as_bytes().map_or_else(|| text.clone(), |text| bytes::decode(&text).into());
        return Ok(library::regex(wanted.text()?)?.is_match(text.text()?));
    }
    let (text, wanted) = (text.text()?, wanted.text()?);
    Ok(match operator {
        Binary::StartsWith => text.starts_with(wanted),
        Binary::EndsWith => text.ends_with(wanted),
        _ => text.contains(wanted),
    })
}

fn arithmetic(operator: Binary, left: &Value, right: &Value) -> Fallible<Value> {
    let float = |value: &Value| value.number().or_else(|_| value.integer().map(number::to_float));
    let has_float = left.ty() == Type::Float || right.ty() == Type::Float;
    match (typing::binary(operator, left.ty(), right.ty())?, left, right) {
        (Type::Text, ..) => Ok([left.text()?, right.text()?].concat().into()),
        (_, Value::Time(later), Value::Time(earlier)) => Ok(Value::duration(later.since(earlier))),
        (_, Value::Time(moment), span) | (_, span, Value::Time(moment)) => {
            let nanoseconds = integers(operator, 0, span.integer()?)?;
            moment.add(nanoseconds).map(Value::from).ok_or(Fault::Unpredictable)
        }
        (Type::Int, ..) => integers(operator, left.integer()?, right.integer()?).map(Value::Int),
        (Type::Duration, ..) if !has_float => {
            integers(operator, left.integer()?, right.integer()?).map(Value::duration)
        }
        _ => floats(operator, float(left)?, float(right)?).map(Value::Float),
    }
}

fn integers(operator: Binary, left: i64, right: i64) -> Fallible<i64> {
    match operator {
        Binary::Add => Ok(left.wrapping_add(right)),
        Binary::Subtract => Ok(left.wrapping_sub(right)),
        Binary::Multiply => Ok(left.wrapping_mul(right)),
        _ => library::divisor(right).map(|right| left.wrapping_rem(right)),
    }
}

fn floats(operator: Binary, left: f64, right: f64) -> Fallible<f64> {
    match operator {
        Binary::Add => Ok(left + right),
        Binary::Subtract => Ok(left - right),
        Binary::Multiply => Ok(left * right),
        Binary::Divide => Ok(left / right),
        _ => number::pow(left, right).ok_or(Fault::Unpredictable),
    }
}
