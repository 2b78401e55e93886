//! Arithmetic. These convert whatever they are given, and take what they cannot read for zero.

use std::num::{IntErrorKind, ParseIntError};

use super::decimal::Decimal;
use crate::go::number;
use crate::lang::expr::error::{Fallible, Fault};
use crate::lang::expr::library::{Function, divisor, function, strings};
use crate::lang::expr::value::Type::{Any, Float, Int, Int64, Ints, Text};
use crate::lang::expr::value::{MAX_ITEMS, Value, limit};

pub(super) const FUNCTIONS: &[Function] = &[
    function("atoi", &[Text], Int, |a| Ok(decimal_int(a[0].text()?).into())),
    function("int", &[Any], Int, |a| Ok(to_int(&a[0]).into())),
    function("int64", &[Any], Int64, |a| Ok(Value::int64(to_int(&a[0])))),
    function("float64", &[Any], Float, |a| Ok(to_float(&a[0]).into())),
    function("toDecimal", &[Any], Int64, |a| Ok(Value::int64(i64::from_str_radix(&a[0].printed()?, 8).unwrap_or(0)))),
    function("add1", &[Any], Int64, |a| Ok(Value::int64(to_int(&a[0]).wrapping_add(1)))),
    function("add", &[Any], Int64, |a| Ok(integers(a, i64::wrapping_add))).variadic(),
    function("sub", &[Any, Any], Int64, |a| Ok(integers(a, i64::wrapping_sub))),
    function("mul", &[Any, Any], Int64, |a| Ok(integers(a, i64::wrapping_mul))).variadic(),
    function("div", &[Any, Any], Int64, |a| divisor(to_int(&a[1])).map(|_| integers(a, i64::wrapping_div))),
    function("mod", &[Any, Any], Int64, |a| divisor(to_int(&a[1])).map(|_| integers(a, i64::wrapping_rem))),
    function("max biggest", &[Any, Any], Int64, |a| Ok(integers(a, i64::max))).variadic(),
    function("min", &[Any, Any], Int64, |a| Ok(integers(a, i64::min))).variadic(),
    function("add1f", &[Any], Float, |a| decimals(&[a[0].clone(), Value::Int(1)], Decimal::add)),
    function("addf", &[Any], Float, |a| decimals(a, Decimal::add)).variadic(),
    function("subf", &[Any, Any], Float, |a| decimals(a, Decimal::subtract)).variadic(),
    function("mulf", &[Any, Any], Float, |a| decimals(a, Decimal::multiply)).variadic(),
    function("divf", &[Any, Any], Float, quotient).variadic(),
    function("maxf", &[Any, Any], Float, |a| extreme(a, f64::max)).variadic(),
    function("minf", &[Any, Any], Float, |a| extreme(a, f64::min)).variadic(),
    function("ceil", &[Any], Float, |a| Ok(to_float(&a[0]).ceil().into())),
    function("floor", &[Any], Float, |a| Ok(to_float(&a[0]).floor().into())),
    function("round", &[Any, Int, Float], Float, round).variadic(),
    function("until", &[Int], Ints, |a| steps(0, a[0].integer()?, a[0].integer()?.signum())),
    function("untilStep", &[Int, Int, Int], Ints, |a| steps(a[0].integer()?, a[1].integer()?, a[2].integer()?)),
    function("seq", &[Int], Text, sequence).variadic(),
];

/// A number too large becomes the nearest that fits.
pub(super) fn decimal_int(text: &str) -> i64 {
    text.parse().unwrap_or_else(|error: ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow => i64::MAX,
        IntErrorKind::NegOverflow => i64::MIN,
        _ => 0,
    })
}

pub(super) fn to_int(value: &Value) -> i64 {
    match value {
        Value::Bool(truth) => (*truth).into(),
        Value::Float(number) => number::to_int(*number),
        Value::Text(text) => {
            let is_decimal = text.trim_start_matches(['+', '-']).chars().all(|c| c.is_ascii_digit() || c == '.');
            let whole = text.rsplit_once('.').filter(|_| is_decimal).map_or(&**text, |(whole, _)| whole);
            number::parse_prefixed_int(whole).unwrap_or(0)
        }
        _ => value.integer().unwrap_or(0),
    }
}

fn to_float(value: &Value) -> f64 {
    match value {
        Value::Float(number) => *number,
        Value::Text(text) => number::parse_float(text).unwrap_or(0.0),
        _ => number::to_float(to_int(value)),
    }
}

fn integers(arguments: &[Value], operation: fn(i64, i64) -> i64) -> Value {
    Value::int64(arguments.iter().map(to_int).reduce(operation).unwrap_or(0))
}

fn decimals(arguments: &[Value], operation: fn(Decimal, Decimal) -> Option<Decimal>) -> Fallible<Value> {
    let mut operands = arguments
        .iter()
        .map(|value| Decimal::of(to_float(value)).ok_or_else(|| Fault::runtime("a number is not finite")));
    let first = operands.next().unwrap_or(Ok(Decimal::ZERO))?;
    let result = operands.try_fold(first, |result, next| operation(result, next?).ok_or(Fault::Unpredictable))?;
    Ok(result.to_float().into())
}

fn quotient(arguments: &[Value]) -> Fallible<Value> {
    if arguments[1..].iter().any(|divisor| to_float(divisor) == 0.0) {
        return Err(Fault::runtime("division by zero"));
    }
    decimals(arguments, Decimal::divide)
}

fn extreme(arguments: &[Value], pick: fn(f64, f64) -> f64) -> Fallible<Value> {
    let numbers = arguments.iter().map(to_float);
    let has_nan = numbers.clone().any(f64::is_nan);
    numbers.reduce(pick).filter(|_| !has_nan).map(Value::Float).ok_or(Fault::Unpredictable)
}

fn round(arguments: &[Value]) -> Fallible<Value> {
    let scale = number::pow(10.0, arguments[1].number()?).ok_or(Fault::Unpredictable)?;
    let scaled = scale * to_float(&arguments[0]);
    let rounds_up = scaled.fract() >= arguments.get(2).map_or(Ok(0.5), Value::number)?;
    Ok((if rounds_up { scaled.ceil() } else { scaled.floor() } / scale).into())
}

fn steps(start: i64, end: i64, step: i64) -> Fallible<Value> {
    let numbers = std::iter::successors(Some(start), |number| number.checked_add(step));
    let is_short_of_end = |number: &i64| step != 0 && end.cmp(number) == step.cmp(&0);
    let items: Vec<_> = numbers.take_while(is_short_of_end).take(MAX_ITEMS + 1).map(Value::Int).collect();
    limit(items.len(), MAX_ITEMS).map(|_| Value::list(Ints, items))
}

/// As the shell's `seq`.
fn sequence(arguments: &[Value]) -> Fallible<Value> {
    let given: Vec<_> = arguments.iter().flat_map(Value::integer).collect();
    let (first, step, last) = match given[..] {
        [last] => (1, None, last),
        [first, last] => (first, None, last),
        [first, step, last] => (first, Some(step), last),
        _ => return Ok("".into()),
    };
    let direction = if last < first { -1 } else { 1 };
    let numbers = steps(first, last.wrapping_add(direction), step.unwrap_or(direction))?;
    strings::join(&numbers.items()?.iter().flat_map(Value::printed).collect::<Vec<_>>(), " ")
}
