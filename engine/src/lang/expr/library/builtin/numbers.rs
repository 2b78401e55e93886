use std::cmp::Ordering;

use crate::go::number;
use crate::lang::expr::error::{Fallible, Fault};
use crate::lang::expr::library::{Function, Quirk, function, size};
use crate::lang::expr::value::Type::{Any, Float, Int, Number, NumberOrText};
use crate::lang::expr::value::{Value, compare};

const LENIENT: &[Quirk] = &[Quirk::Lenient];
const ORDERLESS: &[Quirk] = &[Quirk::IgnoresOrder];

pub(super) const FUNCTIONS: &[Function] = &[
    function("abs", &[Number], Any, |a| match a[0] {
        Value::Int(number) => Ok(number.wrapping_abs().into()),
        Value::Integer(ty, number) => Ok(Value::Integer(ty, number.wrapping_abs())),
        _ => a[0].number().map(|number| if number < 0.0 { -number } else { number }.into()),
    }),
    function("ceil", &[Number], Float, |a| Ok(a[0].number()?.ceil().into())),
    function("floor", &[Number], Float, |a| Ok(a[0].number()?.floor().into())),
    function("round", &[Number], Float, |a| Ok(a[0].number()?.round().into())),
    function("int", &[NumberOrText], Int, to_int).with(LENIENT),
    function("float", &[NumberOrText], Float, to_float),
    function("max", &[Any, Any], Any, |a| extreme(a, Ordering::Greater)).variadic().with(ORDERLESS),
    function("min", &[Any, Any], Any, |a| extreme(a, Ordering::Less)).variadic().with(ORDERLESS),
    function("mean", &[Any, Any], Float, |a| {
        Ok((total(a)? / number::to_float(number::count(numbers(a)?.len().max(1)))).into())
    })
    .variadic(),
    function("median", &[Any, Any], Float, median).variadic().with(ORDERLESS),
    function("bitand", &[Int, Int], Int, |a| bitwise(a, |x, y| x & y)).with(LENIENT),
    function("bitor", &[Int, Int], Int, |a| bitwise(a, |x, y| x | y)).with(LENIENT),
    function("bitxor", &[Int, Int], Int, |a| bitwise(a, |x, y| x ^ y)).with(LENIENT),
    function("bitnand", &[Int, Int], Int, |a| bitwise(a, |x, y| x & !y)).with(LENIENT),
    function("bitnot", &[Int], Int, |a| Ok((!a[0].integer()?).into())).with(LENIENT),
    function("bitshl", &[Int, Int], Int, |a| shift(a, i64::unbounded_shl)).with(LENIENT),
    function("bitshr", &[Int, Int], Int, |a| shift(a, i64::unbounded_shr)).with(LENIENT),
    function("bitushr", &[Int, Int], Int, |a| shift(a, |x, y| x.cast_unsigned().unbounded_shr(y).cast_signed()))
        .with(LENIENT),
];

pub(crate) fn to_int(arguments: &[Value]) -> Fallible<Value> {
    match &arguments[0] {
        Value::Text(text) => text.parse().map_err(|_| Fault::Runtime(format!("'{text}' is not a whole number"))),
        other => other.integer().or_else(|_| other.truncated()),
    }
    .map(Value::Int)
}

pub(crate) fn to_float(arguments: &[Value]) -> Fallible<Value> {
    match &arguments[0] {
        Value::Text(text) => {
            number::parse_float(text).ok_or_else(|| Fault::Runtime(format!("'{text}' is not a number")))
        }
        other => other.number(),
    }
    .map(Value::Float)
}

/// The numbers among `values` and within their lists.
fn numbers(values: &[Value]) -> Fallible<Vec<Value>> {
    let leaves = super::collections::flatten(values);
    leaves.iter().try_for_each(|leaf| leaf.number().map(drop)).map(|()| leaves)
}

fn extreme(arguments: &[Value], side: Ordering) -> Fallible<Value> {
    if let [only] = arguments
        && !only.ty().is_list()
    {
        return Ok(only.clone());
    }
    let beats = |next: &Value, best: &Value| compare::order(next, best).is_ok_and(|order| order == Some(side));
    let best = numbers(arguments)?.into_iter().reduce(|best, next| if beats(&next, &best) { next } else { best });
    Ok(best.unwrap_or(Value::Nil))
}

fn total(values: &[Value]) -> Fallible<f64> {
    values.iter().try_fold(0.0, |sum, value| Ok(sum + value.items().map_or_else(|_| value.number(), total)?))
}

#[expect(clippy::manual_midpoint, reason = "Go's sum may overflow")]
fn median(arguments: &[Value]) -> Fallible<Value> {
    // expr's compiler may refuse a duration or a month, which the function itself would take for a number.
    if super::collections::flatten(arguments)
        .iter()
        .any(|leaf| matches!(leaf, Value::Integer(..)) && leaf.number().is_err())
    {
        return Err(Fault::Unpredictable);
    }
    let keyed = numbers(arguments)?.iter().flat_map(Value::number).map(|it| (it.into(), it.into())).collect();
    let sorted = compare::sorted(keyed, None)?;
    let middle = sorted.len() / 2;
    Ok(match sorted.len() {
        0 => 0.0,
        length if length % 2 == 1 => sorted[middle].number()?,
        _ => (sorted[middle - 1].number()? + sorted[middle].number()?) / 2.0,
    }
    .into())
}

fn bitwise(arguments: &[Value], operation: fn(i64, i64) -> i64) -> Fallible<Value> {
    Ok(operation(arguments[0].integer()?, arguments[1].integer()?).into())
}

fn shift(arguments: &[Value], operation: fn(i64, u32) -> i64) -> Fallible<Value> {
    let places = u32::try_from(size(arguments[1].integer()?)?).unwrap_or(u32::MAX);
    Ok(operation(arguments[0].integer()?, places).into())
}
