//! The type that each operator gives. Evaluation asks too, when an operand is unknown.

use crate::lang::expr::error::{Fallible, Fault, cure};
use crate::lang::expr::syntax::{Binary, Unary};
use crate::lang::expr::value::Type;

/// One type of each kind that operators tell apart.
const SPECIMENS: [Type; 6] = [Type::Bool, Type::Int, Type::Text, Type::Time, Type::Duration, Type::List];

pub(crate) fn unary(operator: Unary, operand: Type) -> Fallible<Type> {
    let (wanted, result) = match operator {
        Unary::Not => (Type::Bool, Type::Bool),
        _ if operand.is_open() => (Type::Number, Type::Untracked),
        _ => (Type::Number, operand),
    };
    if wanted.admits(operand) { Ok(result) } else { Err(Fault::expected(wanted, operand)) }
}

pub(crate) fn binary(operator: Binary, left: Type, right: Type) -> Fallible<Type> {
    let is_comparison = matches!(operator, Binary::Equal | Binary::NotEqual);
    let result = if left.is_open() || right.is_open() {
        let choices = |ty: Type| SPECIMENS.map(|specimen| if ty.is_open() { specimen } else { ty });
        let mut pairs = choices(left).into_iter().flat_map(|left| choices(right).map(|right| (left, right)));
        let possible = pairs.find_map(|(left, right)| closed(operator, left, right));
        match operator {
            Binary::Add | Binary::Subtract | Binary::Multiply => possible.map(|_| Type::Untracked),
            _ if is_comparison || (operator == Binary::In && right == Type::Text) => Some(Type::Bool),
            _ => possible,
        }
    } else {
        closed(operator, left, right)
    };
    result.ok_or_else(|| mismatch(operator, left, right))
}

pub(crate) fn mismatch(operator: Binary, left: Type, right: Type) -> Fault {
    let advice = match (operator, left, right) {
        (Binary::In, _, Type::Text) => "; use `contains`, or read the list with fromJSON(...)",
        (Binary::Add, Type::Text, other) | (Binary::Add, other, Type::Text) if other.is_number() => {
            "; use asInt(...) to add, or string(...) to join"
        }
        (Binary::Subtract | Binary::Multiply | Binary::Divide | Binary::Remainder, Type::Text, Type::Text) => {
            cure(Type::Number, Type::Text)
        }
        (Binary::And | Binary::Or, Type::Text, _) => cure(Type::Bool, Type::Text),
        (Binary::Remainder, Type::Float, _) | (Binary::Remainder, _, Type::Float) => cure(Type::Int, Type::Float),
        (_, Type::Nil, _) | (_, _, Type::Nil) => cure(Type::Any, Type::Nil),
        (_, Type::Text, other) | (_, other, Type::Text) => cure(other, Type::Text),
        _ => "",
    };
    Fault::Type(format!("`{operator}` does not apply to {left} and {right}{advice}"))
}

fn closed(operator: Binary, left: Type, right: Type) -> Option<Type> {
    use Type::{Bool, Duration, Float, Int, Nil, Text, Time};
    let are_numbers = left.is_number() && right.is_number();
    let are_integers = left.is_integer() && right.is_integer();
    let holds = |is_allowed: bool| is_allowed.then_some(Bool);
    match (operator, left, right) {
        (Binary::Equal | Binary::NotEqual, ..) => {
            holds(left == right || left == Nil || right == Nil || are_numbers || (left.is_list() && right.is_list()))
        }
        (Binary::And | Binary::Or, Bool, Bool) | (Binary::Matches, Type::Bytes, Text) | (Binary::In, Text, Time) => {
            Some(Bool)
        }
        (Binary::In, ..) => holds(right.is_list() || (right.is_map() && right.key().admits(left))),
        (_, Text, Text) if operator.searches_text() => Some(Bool),
        _ if operator.is_ordering() => holds(are_numbers || (left == right && matches!(left, Text | Time | Duration))),
        (Binary::Range, ..) if are_integers => Some(Type::Ints),
        (Binary::Add | Binary::Subtract | Binary::Multiply | Binary::Remainder, ..) if are_integers => Some(Int),
        (Binary::Add | Binary::Subtract | Binary::Multiply | Binary::Divide | Binary::Power, ..) if are_numbers => {
            Some(Float)
        }
        (Binary::Add, Text, Text) => Some(Text),
        (Binary::Add | Binary::Subtract, Time, Duration) | (Binary::Add, Duration, Time) => Some(Time),
        (Binary::Add | Binary::Subtract | Binary::Multiply, Duration, Duration) | (Binary::Subtract, Time, Time) => {
            Some(Duration)
        }
        (Binary::Multiply, Duration, other) | (Binary::Multiply, other, Duration) if other.is_number() => {
            Some(Duration)
        }
        _ => None,
    }
}
