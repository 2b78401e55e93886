//! The walk that gives an expression its value.

pub(super) mod access;
mod branches;
mod loops;
mod operators;

use super::check::Promises;
use super::environment::Environment;
use super::error::{Fallible, Fault};
use super::library::{self, Convention, Function};
use super::syntax::{Kind, Node};
use super::value::json::{self, Style};
use super::value::{Map, Type, Unknown, Value};
use super::{EvalError, EvalErrorKind, Notation, Outcome};
use crate::go::{bytes, regexp};

/// Nodes visited plus items read and made. It is just under the million items at which expr gives
/// up, so that no result is shown where Argo would run out.
const MAX_WORK: usize = 990_000;

pub(super) fn evaluate(
    root: &Node,
    environment: Environment,
    promises: Promises,
    notation: Notation,
    steps: &mut usize,
) -> Result<Outcome, EvalError> {
    let mut evaluator = Evaluator {
        environment,
        promises,
        budget: MAX_WORK,
        locals: Vec::new(),
        frames: Vec::new(),
        doubts: Vec::new(),
        changed: Vec::new(),
    };
    let result = match evaluator.whole(root) {
        Ok(value) | Err(Stop::Abandoned(value)) => outcome(&value, notation).map_err(|fault| fault.at(&root.span)),
        Err(Stop::Failed(error)) => Err(*error),
        Err(Stop::ChainBroken) => Ok(Outcome::Nil),
    };
    *steps += MAX_WORK - evaluator.budget;
    // A changed map may contain itself, or end a chain too long to drop by recursion.
    evaluator.changed.iter().for_each(Map::clear);
    result
}

fn outcome(value: &Value, notation: Notation) -> Fallible<Outcome> {
    let text = match value {
        Value::Nil => return Ok(Outcome::Nil),
        Value::Bool(truth) => return Ok(Outcome::Bool(*truth)),
        Value::Unknown(unknown) => return Ok(Outcome::Unknown(unknown.sources.iter().cloned().collect())),
        _ if notation == Notation::Plain => Some(value.printed()?),
        _ => json::as_string(value)?,
    };
    Ok(match text {
        Some(text) => Outcome::Text(text.chars().map(bytes::rune).collect()),
        None => Outcome::Json(json::encode(value, Style::Compact)?),
    })
}

type Evaluated<T = Value> = Result<T, Stop>;

enum Stop {
    Failed(Box<EvalError>),
    /// A `?.` met nil.
    ChainBroken,
    /// A map may have been changed in an unknown way, so the whole result is this unknown.
    Abandoned(Value),
}

impl Stop {
    /// Whether Argo would fail too.
    fn is_mistake(&self) -> bool {
        matches!(self, Self::Failed(error) if error.kind != EvalErrorKind::TooLarge)
    }
}

trait Locate<T> {
    fn at(self, node: &Node) -> Evaluated<T>;
}

impl<T> Locate<T> for Fallible<T> {
    fn at(self, node: &Node) -> Evaluated<T> {
        self.map_err(|fault| Stop::Failed(fault.at(&node.span).into()))
    }
}

struct Evaluator<'a> {
    environment: Environment<'a>,
    promises: Promises,
    budget: usize,
    locals: Vec<(&'a str, Value)>,
    frames: Vec<loops::Frame>,
    /// The unknowns that decide whether the present node is reached at all.
    doubts: Vec<Value>,
    /// Maps that Sprig has changed in place.
    changed: Vec<Map>,
}

impl<'a> Evaluator<'a> {
    fn visit(&mut self, node: &'a Node) -> Evaluated {
        self.spend(1, node)?;
        match &node.kind {
            Kind::Constant(value) => Ok(value.clone()),
            Kind::Name(name) => Ok(self.name(name)),
            Kind::Pointer(name) => self.frames.last().map_or(Ok(Value::Nil), |frame| frame.pointer(name)).at(node),
            Kind::Unary(operator, operand) => operators::unary(*operator, &self.visit(operand)?).at(node),
            Kind::Binary(operator, left, right) => self.binary(node, *operator, left, right),
            Kind::Member { base, key, is_optional } => match self.visit(base)? {
                value if *is_optional && value.is_nil() => Err(Stop::ChainBroken),
                value => self.member(node, base, value, key),
            },
            Kind::Chain(inner) => match self.visit(inner) {
                Err(Stop::ChainBroken) => Ok(Value::Nil),
                result => result,
            },
            Kind::Slice { base, from, to } => self.slice(node, base, [from.as_deref(), to.as_deref()]),
            Kind::Call { callee, arguments } => self.call(node, callee, arguments),
            Kind::Builtin { name, function, arguments, .. } => {
                let arguments = self.all(arguments)?;
                self.apply(node, function, name, Convention::Builtin, arguments)
            }
            Kind::Loop(it) => self.iteration(node, it),
            Kind::Let { name, value, body } => self.declaration(name, value, body),
            Kind::Sequence(nodes) => nodes.iter().try_fold(Value::Nil, |_, node| self.visit(node)),
            Kind::Conditional(parts) => self.conditional(parts),
            Kind::List(items) => self.all(items).map(list),
            Kind::Map(parts) => map(&self.all(parts)?).at(node),
        }
    }

    fn spend(&mut self, work: usize, node: &Node) -> Evaluated<()> {
        self.budget = self.budget.checked_sub(work).ok_or(Fault::TooLarge).at(node)?;
        Ok(())
    }

    fn spend_on_pattern(&mut self, pattern: &Value, node: &Node) -> Evaluated<()> {
        let Value::Text(pattern) = pattern else { return Ok(()) };
        self.spend(regexp::steps_to_compile(pattern), node)
    }

    /// The value of a node for a use that may read all of it.
    fn whole(&mut self, node: &'a Node) -> Evaluated {
        let value = self.visit(node)?;
        self.read(value).at(node)
    }

    fn read(&mut self, value: Value) -> Fallible<Value> {
        let value = self.environment.open(value)?;
        value.in_any_order().weigh(&mut self.budget, 0).map(|()| value)
    }

    fn all(&mut self, nodes: &'a [Node]) -> Evaluated<Vec<Value>> {
        nodes.iter().map(|node| self.whole(node)).collect()
    }

    fn name(&self, name: &str) -> Value {
        match self.locals.iter().rfind(|(local, _)| *local == name) {
            Some((_, value)) => value.clone(),
            None if name == "$env" => Value::Table("".into()),
            None => self.environment.get("", name).unwrap_or(Value::Nil),
        }
    }

    fn declaration(&mut self, name: &'a str, value: &'a Node, body: &'a Node) -> Evaluated {
        let value = self.visit(value)?;
        self.locals.push((name, value));
        let result = self.visit(body);
        self.locals.pop();
        result
    }

    fn member(&mut self, node: &Node, base_node: &Node, base: Value, key: &'a Node) -> Evaluated {
        let key = self.visit(key)?;
        let result = match (&base, &key, base.is_nil().then(|| base_node.path()).flatten()) {
            (Value::Table(prefix), Value::Text(key), _) => Ok(self.environment.get(prefix, key).unwrap_or(Value::Nil)),
            (Value::Nil, _, Some(path)) => Err(Fault::UnknownName(path)),
            (Value::Table(_), Value::Unknown(_), _) => access::member(&Value::Map(Map::empty(Type::Map)), &key),
            _ => self.environment.open(base).and_then(|base| access::member(&base, &key)),
        };
        result.at(node)
    }

    fn slice(&mut self, node: &Node, base: &'a Node, bounds: [Option<&'a Node>; 2]) -> Evaluated {
        let base = self.whole(base)?;
        let [from, to] = bounds.map(|bound| bound.map(|bound| self.visit(bound)));
        access::slice(&base, &from.unwrap_or(Ok(Value::Int(0)))?, &to.unwrap_or(Ok(Value::Int(i64::MAX)))?).at(node)
    }

    fn call(&mut self, node: &Node, callee: &'a Node, arguments: &'a [Node]) -> Evaluated {
        let target = self.visit(callee)?;
        let mut arguments = self.all(arguments)?;
        match (&target, callee.path()) {
            (Value::Function(callable), _) => {
                let convention = callable.receiver.as_ref().map_or(Convention::Go, |_| Convention::Method);
                arguments.splice(..0, callable.receiver.clone());
                self.apply(node, callable.function, &callable.name, convention, arguments)
            }
            (Value::Nil, Some(path)) => Err(Fault::UnknownFunction(path)).at(callee),
            (Value::Unknown(_), _) if target.ty().is_open() => {
                Ok(depending_on(arguments.iter().chain([&target]), Type::Any))
            }
            _ => target.is_not(Type::Function).at(callee),
        }
    }

    fn apply(
        &mut self,
        node: &Node,
        function: &Function,
        name: &str,
        convention: Convention,
        arguments: Vec<Value>,
    ) -> Evaluated {
        if let Some(pattern) = arguments.first().filter(|_| function.compiles_a_pattern()) {
            self.spend_on_pattern(pattern, node)?;
        }
        if function.changes_its_map() {
            if let Some(unknown) = Unknown::among(arguments.iter().chain(&self.doubts), Type::Any) {
                return Err(Stop::Abandoned(unknown.into()));
            }
            self.changed.extend(arguments.first().and_then(|first| first.map().ok()).cloned());
        }
        library::call(function, name, convention, arguments).and_then(|result| self.read(result)).at(node)
    }
}

fn list(items: Vec<Value>) -> Value {
    Unknown::among(&items, Type::List).map_or_else(|| items.into(), Value::from)
}

fn map(parts: &[Value]) -> Fallible<Value> {
    if let Some(unknown) = Unknown::among(parts, Type::Map) {
        return Ok(unknown.into());
    }
    let map = Map::empty(Type::Map);
    // Of two equal keys, the first wins.
    for [key, value] in parts.as_chunks().0.iter().rev() {
        map.insert(key, value.clone())?;
    }
    Ok(Value::Map(map))
}

/// An unknown of type `ty`, given that at least one of `values` is unknown.
fn depending_on<'v>(values: impl IntoIterator<Item = &'v Value>, ty: Type) -> Value {
    Unknown::among(values, ty).map_or(Value::Nil, Value::from)
}
