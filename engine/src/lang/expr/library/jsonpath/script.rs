//! The expressions inside `[?( )]` and `[( )]`.
//!
//! They are split at the first place where the loosest operator occurs, so operators group from the
//! right, and a key with `-` or `in` in it falls apart. Values are compared by their text.

use super::steps::{self, Step};
use super::{MAX_DEPTH, Query, between, children, outermost, unquoted};
use crate::go::number;
use crate::lang::expr::error::{Fallible, Fault};
use crate::lang::expr::library::{divisor, regex, sprig};
use crate::lang::expr::value::{Value, compare, json, limit};

/// Loosest first.
const OPERATORS: [&str; 18] =
    ["||", "&&", "==", "!=", "<=", ">=", "<", ">", "=~", "!", "+", "-", "**", "*", "/", "%", "not in", "in"];

pub(super) enum Script {
    /// Text that is no path: a number, a word, or a string in its quotes.
    Bare(String),
    Path(Vec<Step>),
    Not(Box<Script>),
    Binary(&'static str, Box<[Script; 2]>),
}

impl Script {
    pub(super) fn parse(text: &str, depth: usize) -> Fallible<Self> {
        limit(depth, MAX_DEPTH / 2)?;
        let inner = |text: &str| Self::parse(text.trim(), depth + 1);
        // Parentheses at both ends go, even if they are not a pair.
        if let Some(enclosed) = between(text, '(', ')') {
            return inner(enclosed);
        }
        for operator in OPERATORS {
            let Some(offset) = outermost(text, operator).next() else { continue };
            match (operator, text[..offset].trim(), text[offset + operator.len()..].trim()) {
                (_, _, "") => {}
                ("!", "", operand) => return Ok(Self::Not(inner(operand)?.into())),
                ("!", ..) | (_, "", _) => {}
                (_, left, right) => {
                    return Ok(Self::Binary(operator, [inner(left)?, inner(right)?].into()));
                }
            }
        }
        if text.starts_with(['@', '$']) {
            steps::parse(text, depth).map(Self::Path)
        } else {
            Ok(Self::Bare(text.to_owned()))
        }
    }

    pub(super) fn holds(&self, query: &Query, current: &Value) -> bool {
        self.result(query, current).is_ok_and(|result| match &result {
            Value::Text(text) => !unquoted(text).unwrap_or(text).is_empty(),
            other => !sprig::is_empty(other),
        })
    }

    /// The value of a whole script.
    pub(super) fn result(&self, query: &Query, current: &Value) -> Fallible<Value> {
        let value = self.value(query, current)?;
        Ok(match self {
            Self::Bare(_) if !value.is_nil() => {
                number(&value).map(Value::Float).or(truth(&value).map(Value::Bool)).unwrap_or(value)
            }
            _ => value,
        })
    }

    fn value(&self, query: &Query, current: &Value) -> Fallible<Value> {
        query.visit(&|| match self {
            Self::Bare(word) if word == "nil" || word == "null" => Ok(Value::Nil),
            Self::Bare(list) if list.starts_with(['[', '{']) => {
                Ok(json::decode(list).unwrap_or_else(|_| list.as_str().into()))
            }
            Self::Bare(text) => Ok(unquoted(text).map_or_else(|| text.as_str().into(), quoted)),
            Self::Path(steps) => query.follow(current, steps).map(|found| match &found {
                Value::Text(text) => quoted(between(text, '\'', '\'').unwrap_or(text)),
                _ => found,
            }),
            Self::Not(operand) => Ok((!truth(&operand.value(query, current)?)?).into()),
            Self::Binary(operator, sides) => {
                apply(operator, &sides[0].value(query, current)?, &sides[1].value(query, current)?)
            }
        })
    }
}

fn apply(operator: &str, left: &Value, right: &Value) -> Fallible<Value> {
    let comparable = |value: &Value| number(value).map(Value::Float).or_else(|_| value.printed().map(Value::from));
    let plain = |value: &Value| value.printed().map(|text| between(&text, '\'', '\'').unwrap_or(&text).to_owned());
    let integer = |value: &Value| value.printed()?.parse::<i64>().map_err(|_| unsuitable());
    Ok(match operator {
        "||" => (truth(left)? | truth(right)?).into(),
        "&&" => (truth(left)? & truth(right)?).into(),
        "==" | "!=" => (compare::identical(&comparable(left)?, &comparable(right)?) == (operator == "==")).into(),
        "in" | "not in" => {
            let item = comparable(left)?;
            (children(right)?.iter().any(|other| compare::identical(other, &item)) == (operator == "in")).into()
        }
        "=~" => regex(&plain(right)?)?.is_match(&plain(left)?).into(),
        "%" => Value::int64(integer(left)?.wrapping_rem(divisor(integer(right)?)?)),
        _ => calculate(operator, number(left)?, number(right)?),
    })
}

fn calculate(operator: &str, left: f64, right: f64) -> Value {
    match operator {
        "<" => (left < right).into(),
        "<=" => (left <= right).into(),
        ">" => (left > right).into(),
        ">=" => (left >= right).into(),
        "+" => (left + right).into(),
        "-" => (left - right).into(),
        "*" => (left * right).into(),
        "/" => (left / right).into(),
        _ => number::pow(left, right).unwrap_or_else(|| number::estimate_pow(left, right)).into(),
    }
}

fn quoted(text: &str) -> Value {
    format!("'{text}'").into()
}

fn number(value: &Value) -> Fallible<f64> {
    number::parse_float(&value.printed()?).ok_or_else(unsuitable)
}

fn truth(value: &Value) -> Fallible<bool> {
    match value.printed()?.as_str() {
        "1" | "t" | "T" | "true" | "True" | "TRUE" => Ok(true),
        "0" | "f" | "F" | "false" | "False" | "FALSE" | "<nil>" => Ok(false),
        _ => Err(unsuitable()),
    }
}

fn unsuitable() -> Fault {
    Fault::runtime("an operand in the path's script has the wrong type")
}
