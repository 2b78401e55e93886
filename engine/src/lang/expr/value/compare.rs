//! Equality and order.

use std::cmp::Ordering;

use super::{Type, Value};
use crate::lang::expr::error::{Fallible, Fault, cure};
use crate::sort;

/// Up to this length Go sorts by insertion, which keeps ties in order.
const STABLE_LENGTH: usize = 12;
/// Beyond this, integers that differ may equal the same float.
const EXACT_INTEGERS: u64 = 1 << 53;

/// As expr's `==`, which looks past the types of numbers and of lists.
pub(crate) fn equal(a: &Value, b: &Value) -> bool {
    let is_plain = |ty| matches!(ty, Type::List | Type::Texts | Type::Ints | Type::Bytes);
    match (a, b) {
        (Value::List(a), Value::List(b))
            if is_plain(a.ty) && is_plain(b.ty) && (a.ty == b.ty || a.ty == Type::List || b.ty == Type::List) =>
        {
            pairwise(&a.items, &b.items, equal)
        }
        _ => match order(a, b) {
            Ok(order) => order == Some(Ordering::Equal),
            Err(_) => (a.is_nil() && b.is_nil()) || identical(a, b),
        },
    }
}

/// As `reflect.DeepEqual`, to which `1` and `1.0` differ.
pub(crate) fn identical(a: &Value, b: &Value) -> bool {
    a.ty() == b.ty()
        && match (a, b) {
            (Value::Nil, _) => true,
            (Value::Bool(a), Value::Bool(b)) => a == b,
            (Value::Int(a) | Value::Integer(_, a), Value::Int(b) | Value::Integer(_, b)) => a == b,
            (Value::Float(a), Value::Float(b)) => a.partial_cmp(b) == Some(Ordering::Equal),
            (Value::Text(a), Value::Text(b)) => a == b,
            (Value::Time(a), Value::Time(b)) => a == b,
            (Value::Location(a), Value::Location(b)) => a == b,
            (Value::Version(a), Value::Version(b)) => a == b,
            (Value::List(a), Value::List(b)) => a.is_nil == b.is_nil && pairwise(&a.items, &b.items, identical),
            (Value::Map(a), Value::Map(b)) => {
                pairwise(&a.keys(), &b.keys(), identical) && pairwise(&a.values(), &b.values(), identical)
            }
            _ => false,
        }
}

fn pairwise(a: &[Value], b: &[Value], same: fn(&Value, &Value) -> bool) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b))
}

/// Gives no order where one side is NaN.
pub(crate) fn order(a: &Value, b: &Value) -> Fallible<Option<Ordering>> {
    let (first, second) = (a.ty(), b.ty());
    Ok(match (a, b) {
        (Value::Text(a), Value::Text(b)) => Some(a.cmp(b)),
        (Value::Time(a), Value::Time(b)) => Some(a.instant.cmp(&b.instant)),
        (Value::Integer(Type::Duration, a), Value::Integer(Type::Duration, b)) => Some(a.cmp(b)),
        _ if first.is_integer() && second.is_integer() => Some(a.integer()?.cmp(&b.integer()?)),
        _ if first.is_number() && second.is_number() => a.number()?.partial_cmp(&b.number()?),
        _ => {
            return Err(Fault::Type(format!("{first} cannot be compared with {second}{}", cure(second, first))));
        }
    })
}

/// The items, each given with its key, in the order that Go's unstable sort leaves them.
pub(crate) fn sorted(mut keyed: Vec<(Value, Value)>, direction: Option<&Value>) -> Fallible<Vec<Value>> {
    let is_descending = match direction.map_or(Ok("asc"), Value::text)? {
        "asc" => false,
        "desc" => true,
        _ => return Err(Fault::runtime("the order must be 'asc' or 'desc'")),
    };
    let has_floats = keyed.iter().any(|(key, _)| key.ty() == Type::Float);
    for pair in keyed.windows(2) {
        let is_rounded = |(key, _): &(Value, Value)| key.integer().is_ok_and(|n| n.unsigned_abs() > EXACT_INTEGERS);
        if order(&pair[0].0, &pair[1].0)?.is_none() || (has_floats && pair.iter().any(is_rounded)) {
            return Err(Fault::Unpredictable);
        }
    }
    sort::by(&mut keyed, |(a, _), (b, _)| {
        let order = order(a, b).ok().flatten().unwrap_or(Ordering::Equal);
        if is_descending { order.reverse() } else { order }
    });
    if keyed.len() > STABLE_LENGTH && has_visible_tie(&keyed) {
        return Err(Fault::Unpredictable);
    }
    Ok(keyed.into_iter().map(|(_, item)| item).collect())
}

fn has_visible_tie(sorted: &[(Value, Value)]) -> bool {
    sorted.windows(2).any(|pair| equal(&pair[0].0, &pair[1].0) && !identical(&pair[0].1, &pair[1].1))
}

/// The first of each set of items that are the `same`.
pub(crate) fn distinct(items: &[Value], same: fn(&Value, &Value) -> bool) -> Fallible<Vec<Value>> {
    const MAX_COMPARISONS: usize = 5_000_000;
    let mut kept = Vec::new();
    let mut comparisons = 0;
    for item in items {
        comparisons = super::limit(comparisons + kept.len(), MAX_COMPARISONS)?;
        if !kept.iter().any(|earlier| same(earlier, item)) {
            kept.push(item.clone());
        }
    }
    Ok(kept)
}
