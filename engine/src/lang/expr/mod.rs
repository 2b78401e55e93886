//! The language of `{{= }}` tags and `expression` fields: expr, with the functions that Argo adds.
//!
//! An expression is parsed once. Each evaluation first checks types as expr's compiler does, which
//! refuses mistakes even in a branch that is not taken, and then walks the tree. What only a run
//! can know, and what cannot be reproduced to the last digit, flows through as an unknown.

mod check;
mod environment;
mod error;
mod eval;
mod library;
mod spelling;
mod syntax;
#[cfg(test)]
mod tests;
mod value;

use std::ops::Range;
use std::rc::Rc;

use chrono::{DateTime, Utc};

use environment::Environment;
use error::Fault;
pub use error::{EvalError, EvalErrorKind, SyntaxError};
pub(crate) use library::signatures;
pub(crate) use spelling::{is_identifier, spelling};
pub(crate) use syntax::{Lexeme, lexemes};
use syntax::{Node, ParseError};

use crate::limits;

#[derive(Clone, Debug)]
pub struct Expression {
    /// Absent if the expression is beyond our limits, which is no fault of its syntax.
    root: Option<Node>,
    references: Vec<Reference>,
    length: usize,
}

impl Expression {
    pub fn parse(source: &str) -> Result<Self, SyntaxError> {
        let parsed = if source.len() > limits::CODE_BYTES { Err(ParseError::TooLarge) } else { syntax::parse(source) };
        let root = match parsed {
            Ok(root) => Some(root),
            Err(ParseError::TooLarge) => None,
            Err(ParseError::Syntax(error)) => return Err(error),
        };
        let references = root.as_ref().map(syntax::references).unwrap_or_default();
        Ok(Self { root, references, length: source.len() })
    }

    /// Every name, and every constant path with each of its prefixes. As in Argo, that includes the
    /// names of `let` variables and of functions that are not built in.
    pub fn references(&self) -> &[Reference] {
        &self.references
    }

    /// The paths as far as they are written out, without their prefixes.
    pub(crate) fn whole_paths(&self) -> impl Iterator<Item = &str> {
        // A prefix comes right before the path that extends it.
        let paths = self.references.chunk_by(|one, next| next.span.contains(&one.span.start));
        paths.filter_map(<[_]>::last).map(|reference| reference.path.as_str())
    }

    /// Adds to `steps` what the evaluation takes.
    pub(crate) fn evaluate_counting(
        &self,
        variables: &dyn Variables,
        functions: Functions,
        notation: Notation,
        steps: &mut usize,
    ) -> Result<Outcome, EvalError> {
        *steps += self.length;
        let root = self.root.as_ref().ok_or_else(|| Fault::TooLarge.at(&(0..self.length)))?;
        let environment = Environment::new(variables, functions);
        let promises = check::check(root, &environment)?;
        eval::evaluate(root, environment, promises, notation, steps)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reference {
    /// With dots, however it was written.
    pub path: String,
    pub span: Range<usize>,
    /// Whether this is a member on the left of `??` or `?.`. A bare name is never guarded.
    pub(crate) guarded: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Functions {
    /// Only expr's own.
    Builtin,
    /// Also `asInt`, `asFloat`, `toJson`, `jsonpath` and `sprig`.
    Argo,
}

impl Functions {
    /// Whether a path such as `asInt`, `sprig` or `sprig.trim` is among the names added to expr.
    pub(crate) fn defines(self, path: &str) -> bool {
        self == Self::Argo
            && match path.strip_prefix("sprig.") {
                Some(name) => library::SPRIG.find(name).is_some(),
                None => path == "sprig" || library::ARGO.find(path).is_some(),
            }
    }
}

/// How a result becomes text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    Json,
    /// As Go prints it, such as `[1 2]` or `2e+06`. An output parameter takes it so.
    Plain,
}

/// A flat table of dotted names, which an expression sees as nested maps.
pub(crate) trait Variables {
    fn get(&self, name: &str) -> Option<Variable>;
    /// Whether any name starts with `prefix` and a dot.
    fn has_children(&self, prefix: &str) -> bool;
    /// The distinct segments that follow `prefix`. The root's prefix is empty.
    fn children(&self, prefix: &str) -> Vec<String>;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Variable {
    Text(Rc<str>),
    Int(i64),
    Time(DateTime<Utc>),
    Nil,
    /// A string that only a run can know, with its source.
    Unknown(Rc<str>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Nil,
    Bool(bool),
    /// A string, or anything else whose JSON is one.
    Text(String),
    /// Any other value, as Go's compact JSON.
    Json(String),
    /// What the result depends on: variables' sources, or calls such as `now()`.
    Unknown(Vec<Rc<str>>),
}
