//! The values of a condition.

use std::fmt;

use regex::Regex;

use crate::go::{number, regexp};

#[derive(Clone, PartialEq)]
pub(super) enum Value {
    Nil,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Value>),
}

pub(super) fn pattern(text: &str) -> Result<Regex, String> {
    regexp::compile(text).map_err(|error| format!("the pattern `{text}` fails: {error}"))
}

impl Value {
    pub(super) fn described(&self) -> String {
        match self {
            Self::Nil => "nothing".to_owned(),
            Self::Bool(truth) => format!("`{truth}`"),
            Self::Number(_) => format!("the number {self}"),
            Self::Text(text) => format!("the string '{text}'"),
            Self::List(_) => "a list".to_owned(),
        }
    }
}

/// As Go's `%v`.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Nil => f.write_str("<nil>"),
            Self::Bool(truth) => truth.fmt(f),
            Self::Number(number) => f.write_str(&number::float_text(*number)),
            Self::Text(text) => f.write_str(text),
            Self::List(items) => {
                write!(f, "[{}]", items.iter().map(Self::to_string).collect::<Vec<_>>().join(" "))
            }
        }
    }
}
