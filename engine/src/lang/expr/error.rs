use std::ops::Range;

use super::value::Type;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct SyntaxError {
    pub message: String,
    pub span: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct EvalError {
    pub kind: EvalErrorKind,
    pub message: String,
    pub span: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EvalErrorKind {
    /// A name that is not defined, or a missing path that something is read from.
    UnknownName(String),
    UnknownFunction(String),
    Type,
    Runtime,
    /// The value has no JSON form.
    Unencodable,
    /// Beyond our own limits. Argo may well evaluate it.
    TooLarge,
}

pub(super) type Fallible<T> = Result<T, Fault>;

/// Why an operation gave no value, before it is known where in the text that happened.
#[derive(Debug)]
pub(super) enum Fault {
    UnknownName(String),
    UnknownFunction(String),
    Type(String),
    Runtime(String),
    Unencodable(&'static str),
    TooLarge,
    /// Go would give a value, but which one depends on the clock, on chance or on the machine.
    Unpredictable,
}

impl Fault {
    pub(super) fn runtime(message: &str) -> Self {
        Self::Runtime(message.to_owned())
    }

    pub(super) fn expected(wanted: Type, found: Type) -> Self {
        Self::Type(format!("expected {wanted} but found {found}{}", cure(wanted, found)))
    }

    pub(super) fn at(self, span: &Range<usize>) -> EvalError {
        let (kind, message) = match self {
            Self::UnknownName(name) => {
                let message = format!("`{name}` is not defined");
                (EvalErrorKind::UnknownName(name), message)
            }
            Self::UnknownFunction(name) => {
                let message = format!("there is no function `{name}`");
                (EvalErrorKind::UnknownFunction(name), message)
            }
            Self::Type(message) => (EvalErrorKind::Type, message),
            Self::Runtime(message) => (EvalErrorKind::Runtime, message),
            Self::Unencodable(what) => (EvalErrorKind::Unencodable, format!("{what} cannot be written as JSON")),
            Self::TooLarge | Self::Unpredictable => {
                (EvalErrorKind::TooLarge, "this expression is more than a preview can work out".to_owned())
            }
        };
        EvalError { kind, message, span: span.clone() }
    }
}

/// Advice to append to a message, where the way from one type to the other is plain.
pub(super) fn cure(wanted: Type, found: Type) -> &'static str {
    match (wanted, found) {
        (Type::Int | Type::Int64 | Type::Float | Type::Number, Type::Text) => {
            "; parameters are strings, so use asInt(...) or asFloat(...)"
        }
        (Type::Bool, Type::Text) => "; parameters are strings, so compare with 'true'",
        (Type::Time, Type::Text) => "; read it with date(...)",
        (Type::Duration, Type::Text) => "; read it with duration(...)",
        (Type::Sequence | Type::Mapping | Type::Map, Type::Text) => "; read it with fromJSON(...)",
        (Type::Int, Type::Float | Type::Int64) => "; convert it with int(...)",
        (_, Type::Nil) => "; a name may be misspelt",
        (Type::Text, Type::Int | Type::Int64 | Type::Float | Type::Bool) => "; convert it with string(...)",
        _ => "",
    }
}
