//! Go's values, each with the Go type that decides what may be done with it.

pub(super) mod compare;
pub(super) mod json;
mod map;
mod print;
mod types;
mod unknown;

use std::rc::Rc;

pub(super) use map::Map;
pub(super) use types::Type;
pub(super) use unknown::Unknown;

use super::error::{Fallible, Fault};
use super::library::{Function, Version};
use crate::go::{bytes, number};
use crate::time::{Location, Moment};

/// How deeply lists and maps may nest. Printing and comparing recurse.
pub(super) const MAX_DEPTH: usize = 64;
pub(super) const MAX_ITEMS: usize = 250_000;
pub(super) const MAX_TEXT: usize = 1 << 20;
/// How much text weighs as much as one item.
const BYTES_PER_WEIGHT: usize = 32;

/// No list or map holds a table or an unknown.
#[derive(Clone, Debug)]
pub(crate) enum Value {
    Nil,
    Bool(bool),
    Int(i64),
    /// An integer of any other type, such as `int64` or `time.Duration`.
    Integer(Type, i64),
    Float(f64),
    Text(Rc<str>),
    List(List),
    Map(Map),
    Time(Rc<Moment>),
    Location(Rc<Location>),
    Version(Rc<Version>),
    Function(Rc<Callable>),
    /// The variables under a prefix, not yet read.
    Table(Rc<str>),
    Unknown(Rc<Unknown>),
}

#[derive(Clone, Debug)]
pub(crate) struct List {
    pub(crate) ty: Type,
    pub(crate) items: Rc<[Value]>,
    /// A nil slice is empty, equals nil, and is `null` in JSON.
    pub(crate) is_nil: bool,
}

#[derive(Debug)]
pub(crate) struct Callable {
    pub(crate) function: &'static Function,
    pub(crate) name: String,
    pub(crate) receiver: Option<Value>,
}

impl Value {
    pub(crate) fn list(ty: Type, items: Vec<Self>) -> Self {
        Self::List(List { ty, items: items.into(), is_nil: false })
    }

    /// For the results of Go functions that leave a slice nil until they append to it.
    pub(crate) fn list_or_nil(ty: Type, items: Vec<Self>) -> Self {
        Self::List(List { ty, is_nil: items.is_empty(), items: items.into() })
    }

    pub(crate) fn texts<T: Into<Self>>(items: impl IntoIterator<Item = T>) -> Self {
        Self::list(Type::Texts, items.into_iter().map(Into::into).collect())
    }

    pub(crate) fn bytes(bytes: &[u8]) -> Self {
        Self::list(Type::Bytes, bytes.iter().map(|&byte| Self::Integer(Type::Byte, byte.into())).collect())
    }

    pub(crate) fn int64(number: i64) -> Self {
        Self::Integer(Type::Int64, number)
    }

    pub(crate) fn duration(nanoseconds: i64) -> Self {
        Self::Integer(Type::Duration, nanoseconds)
    }

    pub(crate) fn function(function: &'static Function, name: &str, receiver: Option<Self>) -> Self {
        Self::Function(Callable { function, name: name.to_owned(), receiver }.into())
    }

    pub(crate) fn ty(&self) -> Type {
        match self {
            Self::Nil => Type::Nil,
            Self::Bool(_) => Type::Bool,
            Self::Int(_) => Type::Int,
            Self::Integer(ty, _) | Self::List(List { ty, .. }) => *ty,
            Self::Float(_) => Type::Float,
            Self::Text(_) => Type::Text,
            Self::Map(map) => map.ty,
            Self::Time(_) => Type::Time,
            Self::Location(_) => Type::Location,
            Self::Version(version) => version.ty,
            Self::Function(_) => Type::Function,
            Self::Table(_) => Type::Map,
            Self::Unknown(unknown) => unknown.ty,
        }
    }

    pub(crate) fn is_nil(&self) -> bool {
        matches!(self, Self::Nil | Self::List(List { is_nil: true, .. }))
    }

    pub(crate) fn is_unknown(&self) -> bool {
        matches!(self, Self::Unknown(_))
    }

    pub(crate) fn truth(&self) -> Fallible<bool> {
        if let Self::Bool(truth) = self { Ok(*truth) } else { self.is_not(Type::Bool) }
    }

    pub(crate) fn text(&self) -> Fallible<&str> {
        if let Self::Text(text) = self { Ok(text) } else { self.is_not(Type::Text) }
    }

    pub(crate) fn items(&self) -> Fallible<&[Self]> {
        if let Self::List(list) = self { Ok(&list.items) } else { self.is_not(Type::Sequence) }
    }

    pub(crate) fn map(&self) -> Fallible<&Map> {
        if let Self::Map(map) = self { Ok(map) } else { self.is_not(Type::Mapping) }
    }

    pub(crate) fn time(&self) -> Fallible<&Moment> {
        if let Self::Time(moment) = self { Ok(moment) } else { self.is_not(Type::Time) }
    }

    /// An integer of any type, a duration included.
    pub(crate) fn integer(&self) -> Fallible<i64> {
        match self {
            Self::Int(number) | Self::Integer(_, number) => Ok(*number),
            _ => self.is_not(Type::Int),
        }
    }

    /// Any number, less its fraction.
    pub(crate) fn truncated(&self) -> Fallible<i64> {
        match self {
            Self::Float(number) => Ok(number::to_int(*number)),
            _ if self.ty().is_integer() => self.integer(),
            _ => self.is_not(Type::Int),
        }
    }

    pub(crate) fn number(&self) -> Fallible<f64> {
        match self {
            Self::Float(number) => Ok(*number),
            _ if self.ty().is_integer() => self.integer().map(number::to_float),
            _ => self.is_not(Type::Number),
        }
    }

    pub(crate) fn is_not<T>(&self, wanted: Type) -> Fallible<T> {
        Err(Fault::expected(wanted, self.ty()))
    }

    /// Takes the work of reading all of the value out of `budget`. Whatever passes is safe to
    /// recurse into, even if it shares its parts or was made to contain itself.
    pub(crate) fn weigh(&self, budget: &mut usize, depth: usize) -> Fallible<()> {
        let weight = match self {
            Self::Text(text) => 1 + limit(text.len(), MAX_TEXT)? / BYTES_PER_WEIGHT,
            _ => 1,
        };
        *budget = budget.checked_sub(weight).ok_or(Fault::TooLarge)?;
        let depth = limit(depth + 1, MAX_DEPTH)?;
        match self {
            Self::List(list) => list.items.iter().try_for_each(|item| item.weigh(budget, depth)),
            Self::Map(map) => map
                .entries()
                .iter()
                .try_for_each(|(key, value)| key.weigh(budget, depth).and_then(|()| value.weigh(budget, depth))),
            _ => Ok(()),
        }
    }
}

pub(crate) fn limit(size: usize, most: usize) -> Fallible<usize> {
    if size <= most { Ok(size) } else { Err(Fault::TooLarge) }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Bool(truth)
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self::Int(number)
    }
}

impl From<u32> for Value {
    fn from(number: u32) -> Self {
        Self::Int(number.into())
    }
}

impl From<usize> for Value {
    fn from(length: usize) -> Self {
        Self::Int(number::count(length))
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Float(number)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Value {
    /// Pieces of a character that have been put together again become that character.
    fn from(text: String) -> Self {
        Self::Text(bytes::decode(&bytes::encode(&text)).into())
    }
}

impl From<Vec<Self>> for Value {
    fn from(items: Vec<Self>) -> Self {
        Self::list(Type::List, items)
    }
}

impl From<Moment> for Value {
    fn from(moment: Moment) -> Self {
        Self::Time(moment.into())
    }
}

impl From<Unknown> for Value {
    fn from(unknown: Unknown) -> Self {
        Self::Unknown(unknown.into())
    }
}
