//! The walk that gives a condition its value.

use std::cmp::Ordering;

use super::lexer::{Operator, Prefix};
use super::parser::Node;
use super::value::{Value, pattern};
use crate::go::number::{self, to_float, to_int};

pub(super) fn value_of(node: &Node) -> Result<Value, String> {
    match node {
        Node::Constant(value) => Ok(value.clone()),
        Node::Unset(name) => Err(format!("`{name}` is read as a variable, and has no value; put it in quotes")),
        Node::Prefixed(prefix, operand) => match (prefix, value_of(operand)?) {
            (Prefix::Not, Value::Bool(truth)) => Ok(Value::Bool(!truth)),
            (Prefix::Negate, Value::Number(number)) => Ok(Value::Number(-number)),
            (Prefix::Complement, Value::Number(number)) => Ok(Value::Number(to_float(!to_int(number)))),
            (_, value) => Err(format!("{} cannot be negated", value.described())),
        },
        Node::Chain(first, rest) => {
            rest.iter().try_fold(value_of(first)?, |left, (operator, spelling, right)| match (operator, &left) {
                (Operator::Then, Value::Bool(false)) => Ok(Value::Nil),
                (Operator::Then, Value::Bool(true)) | (Operator::Otherwise, Value::Nil) => value_of(right),
                (Operator::And, Value::Bool(false)) | (Operator::Or, Value::Bool(true)) | (Operator::Otherwise, _) => {
                    Ok(left)
                }
                _ => apply(*operator, spelling, left, value_of(right)?),
            })
        }
    }
}

fn apply(operator: Operator, spelling: &str, left: Value, right: Value) -> Result<Value, String> {
    use Value::{Bool, List, Number, Text};
    let mismatch = |left: &Value, right: &Value| {
        format!("`{spelling}` does not apply to {} and {}", left.described(), right.described())
    };
    match (operator, left, right) {
        (Operator::Comma, List(mut items), last) => {
            items.push(last);
            Ok(List(items))
        }
        (Operator::Comma, first, second) => Ok(List(vec![first, second])),
        (Operator::Equal, left, right) => Ok(Bool(left == right)),
        (Operator::NotEqual, left, right) => Ok(Bool(left != right)),
        (Operator::And | Operator::Or, Bool(_), Bool(right)) => Ok(Bool(right)),
        (Operator::In, item, List(items)) => Ok(Bool(items.contains(&item))),
        (Operator::In, ..) => Err("`in` needs a list of two or more, such as `(a, b)`".to_owned()),
        (Operator::Matches | Operator::DoesNotMatch, Text(text), Text(wanted)) => {
            Ok(Bool(pattern(&wanted)?.is_match(&text) == (operator == Operator::Matches)))
        }
        (Operator::Add, left @ Text(_), right) | (Operator::Add, left, right @ Text(_)) => {
            Ok(Text(format!("{left}{right}")))
        }
        (_, left, right) => match (&left, &right) {
            (Text(a), Text(b)) => compare(operator, Some(a.cmp(b))),
            (Number(a), Number(b)) => {
                compare(operator, a.partial_cmp(b)).or_else(|| calculate(operator, *a, *b).map(Number))
            }
            _ => None,
        }
        .ok_or_else(|| mismatch(&left, &right)),
    }
}

fn compare(operator: Operator, order: Option<Ordering>) -> Option<Value> {
    let holds = match operator {
        Operator::Less => Ordering::is_lt,
        Operator::LessOrEqual => Ordering::is_le,
        Operator::Greater => Ordering::is_gt,
        Operator::GreaterOrEqual => Ordering::is_ge,
        _ => return None,
    };
    Some(Value::Bool(order.is_some_and(holds)))
}

#[expect(clippy::cast_precision_loss, reason = "every number here is a float")]
fn calculate(operator: Operator, left: f64, right: f64) -> Option<f64> {
    let shift = |by: fn(u64, u32) -> u64| {
        by(to_int(left).cast_unsigned(), u32::try_from(to_int(right)).unwrap_or(u32::MAX)) as f64
    };
    Some(match operator {
        Operator::Add => left + right,
        Operator::Subtract => left - right,
        Operator::Multiply => left * right,
        Operator::Divide => left / right,
        Operator::Remainder => left % right,
        Operator::Power => number::pow(left, right).unwrap_or_else(|| number::estimate_pow(left, right)),
        Operator::BitAnd => to_float(to_int(left) & to_int(right)),
        Operator::BitOr => to_float(to_int(left) | to_int(right)),
        Operator::BitXor => to_float(to_int(left) ^ to_int(right)),
        Operator::ShiftLeft => shift(u64::unbounded_shl),
        Operator::ShiftRight => shift(u64::unbounded_shr),
        _ => return None,
    })
}
