//! The functions and methods that an expression can call, each a signature and a body.

mod argo;
mod builtin;
mod jsonpath;
mod methods;
mod signature;
mod sprig;
mod strings;
mod version;

use std::sync::OnceLock;

use foldhash::HashMap;
use regex::Regex;

pub(super) use argo::ARGO;
pub(super) use builtin::BUILTINS;
pub(super) use methods::method;
pub(crate) use signature::signatures;
pub(super) use sprig::SPRIG;
pub(super) use version::Version;

use super::error::{Fallible, Fault};
use super::value::{Map, Type, Unknown, Value};
use crate::go::regexp::{self, RegexpError};
use crate::time::Moment;

pub(super) struct Library {
    groups: &'static [&'static [Function]],
    by_name: OnceLock<HashMap<&'static str, &'static Function>>,
}

impl Library {
    const fn of(groups: &'static [&'static [Function]]) -> Self {
        Self { groups, by_name: OnceLock::new() }
    }
    pub(super) fn find(&self, name: &str) -> Option<&'static Function> {
        let index =
            || self.functions().flat_map(|function| function.names().map(move |name| (name, function))).collect();
        self.by_name.get_or_init(index).get(name).copied()
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &'static str> {
        self.functions().flat_map(Function::names)
    }

    fn functions(&self) -> impl Iterator<Item = &'static Function> {
        self.groups.iter().copied().flatten()
    }
}

/// It gets as many arguments as the signature asks for, and none of them is unknown.
type Body = fn(&[Value]) -> Fallible<Value>;

#[derive(Debug)]
pub(crate) struct Function {
    /// Aliases are separated by spaces.
    names: &'static str,
    parameters: &'static [Type],
    required: usize,
    is_variadic: bool,
    pub(super) result: Type,
    quirks: &'static [Quirk],
    body: Body,
}

#[derive(Debug, PartialEq, Eq)]
enum Quirk {
    /// When it runs it takes more than the checker would let through.
    Lenient,
    /// The order of a list's items has no bearing on the result.
    IgnoresOrder,
    /// It changes its first argument in place.
    ChangesMap,
    /// The checker does not know the type of the result.
    ReturnsAny,
    /// The checker refuses it, so it can be called only on a value of unknown type.
    ReturnsThree,
    /// It compiles a regular expression.
    Compiles,
}

/// How arguments reach a function.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Convention {
    Builtin,
    /// By reflection: types must match exactly, and nil becomes the zero value.
    Go,
    /// As `Go`, after the receiver.
    Method,
}

const fn function(names: &'static str, parameters: &'static [Type], result: Type, body: Body) -> Function {
    Function { names, parameters, required: parameters.len(), is_variadic: false, result, quirks: &[], body }
}

impl Function {
    const fn optional(self, count: usize) -> Self {
        Self { required: self.required - count, ..self }
    }

    /// The last parameter may be given any number of times.
    const fn variadic(self) -> Self {
        Self { is_variadic: true, ..self.optional(1) }
    }

    const fn with(self, quirks: &'static [Quirk]) -> Self {
        Self { quirks, ..self }
    }

    fn names(&self) -> impl Iterator<Item = &'static str> {
        self.names.split(' ')
    }

    /// The type of each argument in turn, without end.
    pub(super) fn parameters(&self) -> impl Iterator<Item = Type> {
        self.parameters.iter().chain(self.parameters.last().into_iter().cycle()).copied()
    }

    pub(super) fn declared_result(&self) -> Fallible<Type> {
        match self.quirks {
            [Quirk::ReturnsAny] => Ok(Type::Any),
            [Quirk::ReturnsThree] => Err(Fault::Type("a method with three results cannot be called".to_owned())),
            _ => Ok(self.result),
        }
    }

    pub(super) fn compiles_a_pattern(&self) -> bool {
        self.quirks.contains(&Quirk::Compiles)
    }

    pub(super) fn changes_its_map(&self) -> bool {
        self.quirks.contains(&Quirk::ChangesMap)
    }

    pub(super) fn check_count(&self, given: usize) -> Fallible<()> {
        let (fewest, most) = (self.required, self.parameters.len());
        let wanted = match (self.is_variadic, fewest == most) {
            _ if given >= fewest && (self.is_variadic || given <= most) => return Ok(()),
            (true, _) => format!("at least {fewest}"),
            (_, true) => fewest.to_string(),
            _ => format!("{fewest} to {most}"),
        };
        Err(Fault::Type(format!("the number of arguments must be {wanted}, not {given}")))
    }
}

pub(super) fn call(
    function: &Function,
    name: &str,
    convention: Convention,
    mut arguments: Vec<Value>,
) -> Fallible<Value> {
    let result = prepare(function, convention, &mut arguments).and_then(|()| {
        match Unknown::among(&arguments, function.result) {
            Some(unknown) => Ok(unknown.into()),
            None => (function.body)(&arguments),
        }
    });
    result.or_else(|fault| match fault {
        Fault::Unpredictable => Ok(Unknown::new(format!("{name}()").into(), function.result).into()),
        Fault::Type(message) => Err(Fault::Type(format!("`{name}`: {message}"))),
        Fault::Runtime(message) => Err(Fault::Runtime(format!("`{name}`: {message}"))),
        fault => Err(fault),
    })
}

fn prepare(function: &Function, convention: Convention, arguments: &mut [Value]) -> Fallible<()> {
    let arguments = &mut arguments[usize::from(convention == Convention::Method)..];
    function.check_count(arguments.len())?;
    for (argument, wanted) in arguments.iter_mut().zip(function.parameters()) {
        if function.quirks.contains(&Quirk::IgnoresOrder) {
            *argument = argument.in_any_order().clone();
        }
        if convention != Convention::Builtin && argument.ty() == Type::Nil {
            *argument = zero(wanted);
        }
        if !wanted.admits(argument.ty()) && !function.quirks.contains(&Quirk::Lenient) {
            return argument.is_not(wanted);
        }
    }
    Ok(())
}

fn zero(ty: Type) -> Value {
    match ty {
        Type::Bool => false.into(),
        Type::Int => Value::Int(0),
        Type::Float => 0.0.into(),
        Type::Text => "".into(),
        Type::Duration => Value::duration(0),
        Type::Time => Moment::zero().into(),
        Type::List => Value::list_or_nil(ty, Vec::new()),
        Type::Map => Value::Map(Map::empty(ty)),
        _ => Value::Nil,
    }
}

fn unpredictable(_: &[Value]) -> Fallible<Value> {
    Err(Fault::Unpredictable)
}

/// A list made by walking a map, which Go does in random order.
fn in_map_order(ty: Type, items: Vec<Value>) -> Value {
    Unknown::new("the order of a map's keys".into(), ty).shuffle(Value::list(ty, items))
}

pub(super) fn regex(pattern: &str) -> Fallible<Regex> {
    regexp::compile(pattern).map_err(|error| match error {
        RegexpError::Invalid => Fault::Runtime(format!("the pattern `{pattern}` fails: {error}")),
        RegexpError::TooLarge => Fault::TooLarge,
    })
}

pub(super) fn divisor(number: i64) -> Fallible<i64> {
    if number == 0 { Err(Fault::runtime("division by zero")) } else { Ok(number) }
}

/// A count of items or bytes, which expr itself limits.
pub(super) fn within_memory_budget(count: i64) -> Fallible<usize> {
    const MEMORY_BUDGET: i64 = 1_000_000;
    if count >= MEMORY_BUDGET {
        return Err(Fault::runtime("expr stops at a million items"));
    }
    size(count)
}

fn size(number: i64) -> Fallible<usize> {
    if number < 0 {
        return Err(Fault::Runtime(format!("{number} cannot be a count or a position")));
    }
    Ok(usize::try_from(number).unwrap_or(usize::MAX))
}
