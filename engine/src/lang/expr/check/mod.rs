//! The type checks of expr's compiler.
//!
//! It knows the types of literals, of built-in functions and of names without dots. It does not
//! look into the arguments of a function whose type it does not know, so in a call to Sprig even an
//! undefined name passes, and is nil.

mod calls;
pub(super) mod operators;

use std::ops::Range;
use std::rc::Rc;

use super::EvalError;
use super::environment::Environment;
use super::error::{Fallible, Fault};
use super::library::{self, BUILTINS, Function};
use super::syntax::{Binary, Kind, LoopKind, Node};
use super::value::{Type, Value};

pub(super) fn check(root: &Node, environment: &Environment) -> Result<Promises, EvalError> {
    let mut checker = Checker { environment, locals: Vec::new(), loops: Vec::new(), promises: Promises::new() };
    checker.visit(root)?;
    Ok(checker.promises)
}

/// The comparisons, by span, that the compiler specialises for two integers or two strings. They
/// fail if it was wrong about a side, as in `max(1, 2.5) == 2`.
pub(super) type Promises = Vec<(Range<usize>, Type)>;

type Checked = Result<Shape, EvalError>;

/// A type, with what more is known of a list's items or of a function.
#[derive(Clone)]
struct Shape {
    ty: Type,
    element: Option<Rc<Shape>>,
    function: Option<&'static Function>,
}

impl From<Type> for Shape {
    fn from(ty: Type) -> Self {
        Self { ty, element: None, function: None }
    }
}

impl Shape {
    fn holding(ty: Type, element: Self) -> Self {
        Self { element: Some(element.into()), ..ty.into() }
    }

    fn function(function: Option<&'static Function>) -> Self {
        Self { function, ..Type::Function.into() }
    }

    fn element(&self) -> Self {
        match &self.element {
            Some(element) => (**element).clone(),
            None if self.ty.is_open() => Type::Untracked.into(),
            None => self.ty.element().into(),
        }
    }

    fn is_assignable_to(&self, other: &Self) -> bool {
        self.ty != Type::Untracked && (self.ty == other.ty || other.ty == Type::Any)
    }
}

struct Checker<'a> {
    environment: &'a Environment<'a>,
    locals: Vec<(&'a str, Shape)>,
    /// Each open loop, with the shape of its items.
    loops: Vec<(LoopKind, Shape)>,
    promises: Promises,
}

impl<'a> Checker<'a> {
    fn visit(&mut self, node: &'a Node) -> Checked {
        let here = |fault: Fault| fault.at(&node.span);
        match &node.kind {
            Kind::Constant(value) => Ok(value.ty().into()),
            Kind::Name(name) => self.name(name).ok_or_else(|| here(Fault::UnknownName(name.to_string()))),
            Kind::Pointer(name) => self.pointer(name).ok_or_else(|| here(Fault::UnknownName(format!("#{name}")))),
            Kind::Unary(operator, operand) => {
                operators::unary(*operator, self.visit(operand)?.ty).map(Shape::from).map_err(here)
            }
            Kind::Binary(operator, left, right) => self.operation(node, *operator, left, right),
            Kind::Member { base, key, is_optional } => match (&base.kind, key.constant_text()) {
                (Kind::Name(root), Some(name)) if &**root == "$env" && !is_optional => {
                    self.global(name).ok_or_else(|| here(Fault::UnknownName(name.to_owned())))
                }
                (_, name) => member(&self.visit(base)?, self.visit(key)?.ty, name).map_err(here),
            },
            Kind::Chain(inner) => self.visit(inner),
            Kind::Slice { base, from, to } => self.slice(base, [from.as_deref(), to.as_deref()]),
            Kind::Call { callee, arguments } => self.call(node, callee, arguments),
            Kind::Builtin { name, is_forced: false, .. } if self.global(name).is_some() => {
                Err(here(Fault::Type(format!("`{name}` is a variable here; call `::{name}(...)`"))))
            }
            Kind::Builtin { name, function, arguments, .. } => self.builtin(node, name, function, arguments),
            Kind::Loop(it) => self.iteration(it),
            Kind::Let { name, value, body } => self.declaration(node, name, value, body),
            Kind::Sequence(nodes) => nodes.iter().try_fold(Type::Nil.into(), |_, node| self.visit(node)),
            Kind::Conditional(parts) => self.conditional(parts),
            Kind::List(items) => self.all(items).map(list),
            Kind::Map(parts) => self.all(parts).map(|_| Type::Map.into()),
        }
    }

    fn all(&mut self, nodes: &'a [Node]) -> Result<Vec<Shape>, EvalError> {
        nodes.iter().map(|node| self.visit(node)).collect()
    }

    fn expect(&mut self, node: &'a Node, wanted: Type) -> Checked {
        let shape = self.visit(node)?;
        require(wanted, shape.ty).map(|()| shape).map_err(|fault| fault.at(&node.span))
    }

    fn name(&self, name: &str) -> Option<Shape> {
        if let Some((_, shape)) = self.locals.iter().find(|(local, _)| *local == name) {
            return Some(shape.clone());
        }
        let is_builtin = || BUILTINS.find(name).is_some() || LoopKind::named(name).is_some();
        let shape = self.global(name).or_else(|| is_builtin().then(|| Shape::function(None)));
        shape.or_else(|| (name == "$env").then(|| Type::Untracked.into()))
    }

    fn global(&self, name: &str) -> Option<Shape> {
        self.environment.get("", name).map(|value| match value {
            Value::Function(callable) => Shape::function(Some(callable.function)),
            _ => value.ty().into(),
        })
    }

    fn pointer(&self, name: &str) -> Option<Shape> {
        match (name, self.loops.last()?) {
            ("", (_, item)) => Some(item.clone()),
            ("index", (LoopKind::Map | LoopKind::Reduce, _)) => Some(Type::Int.into()),
            ("acc", (LoopKind::Reduce, _)) => Some(Type::Untracked.into()),
            _ => None,
        }
    }

    fn operation(&mut self, node: &Node, operator: Binary, left: &'a Node, right: &'a Node) -> Checked {
        let shapes = (self.visit(left)?, self.visit(right)?);
        if let (Binary::Equal | Binary::NotEqual, ty @ (Type::Int | Type::Text)) = (operator, shapes.0.ty)
            && ty == shapes.1.ty
        {
            self.promises.push((node.span.clone(), ty));
        }
        constant_operands(operator, left, right)
            .and_then(|()| binary(operator, shapes))
            .map_err(|fault| fault.at(&node.span))
    }

    fn slice(&mut self, base: &'a Node, bounds: [Option<&'a Node>; 2]) -> Checked {
        let shape = self.visit(base)?;
        if shape.ty.is_open() {
            return Ok(Type::Untracked.into());
        }
        if shape.ty != Type::Text {
            require(Type::Sequence, shape.ty).map_err(|fault| fault.at(&base.span))?;
        }
        for bound in bounds.into_iter().flatten() {
            self.expect(bound, Type::Int)?;
        }
        Ok(shape)
    }

    fn declaration(&mut self, node: &Node, name: &'a str, value: &'a Node, body: &'a Node) -> Checked {
        if self.name(name).is_some() {
            let message = format!("`{name}` already names a variable or a function; choose another name");
            return Err(Fault::Type(message).at(&node.span));
        }
        let shape = self.visit(value)?;
        self.locals.push((name, shape));
        let result = self.visit(body);
        self.locals.pop();
        result
    }

    fn conditional(&mut self, [condition, then, otherwise]: &'a [Node; 3]) -> Checked {
        self.expect(condition, Type::Bool)?;
        let (then, otherwise) = (self.visit(then)?, self.visit(otherwise)?);
        let has_other_items =
            then.ty.is_list() && otherwise.ty.is_list() && then.element().ty != otherwise.element().ty;
        Ok(match (then.ty, otherwise.ty) {
            (Type::Nil, _) => otherwise,
            (_, Type::Nil) => then,
            _ if !then.is_assignable_to(&otherwise) => Type::Untracked.into(),
            _ if has_other_items => Type::List.into(),
            _ => then,
        })
    }
}

/// The compiler takes any integer for an `int`.
fn require(wanted: Type, found: Type) -> Fallible<()> {
    let is_suitable = wanted.admits(found) || (wanted == Type::Int && found.is_integer());
    if is_suitable { Ok(()) } else { Err(Fault::expected(wanted, found)) }
}

fn list(mut items: Vec<Shape>) -> Shape {
    let is_uniform = items.windows(2).all(|pair| pair[0].ty.go_kind() == pair[1].ty.go_kind());
    let last = items.pop().unwrap_or(Type::Untracked.into());
    if is_uniform { Shape::holding(Type::List, last) } else { Type::List.into() }
}

fn member(base: &Shape, key: Type, name: Option<&str>) -> Fallible<Shape> {
    if base.ty.is_open() {
        return Ok(Type::Untracked.into());
    }
    if let Some(method) = name.and_then(|name| library::method(base.ty, name)) {
        return Ok(Shape::function(Some(method)));
    }
    match base.ty {
        ty if ty.is_map() => require(ty.key(), key)?,
        ty if ty.is_list() && name.is_none() => require(Type::Int, key)?,
        ty => return Err(no_member(ty, name)),
    }
    Ok(base.element())
}

pub(super) fn no_member(base: Type, name: Option<&str>) -> Fault {
    let advice = if base == Type::Text { "; if it holds JSON, read it with fromJSON(...)" } else { "" };
    Fault::Type(match name {
        Some(name) => format!("{base} has no field or method `{name}`{advice}"),
        None => format!("{base} cannot be indexed{advice}"),
    })
}

/// The compiler works these out ahead, and so fails even where they would never run.
fn constant_operands(operator: Binary, left: &Node, right: &Node) -> Fallible<()> {
    match (operator, left.constant(), right.constant()) {
        (Binary::Matches, _, Some(Value::Text(pattern))) => library::regex(pattern).map(drop),
        (Binary::Remainder, Some(Value::Int(_)), Some(Value::Int(0))) => Err(Fault::runtime("division by zero")),
        _ => Ok(()),
    }
}

fn binary(operator: Binary, (left, right): (Shape, Shape)) -> Fallible<Shape> {
    if operator == Binary::Coalesce {
        return Ok(match (left.ty, right.ty) {
            (Type::Nil, _) => right,
            (_, Type::Nil) => left,
            _ if right.is_assignable_to(&left) => left,
            _ => Type::Untracked.into(),
        });
    }
    if operator == Binary::In && right.ty.is_list() {
        let item = right.element().ty;
        operators::binary(Binary::Equal, left.ty, item).map_err(|_| Fault::expected(item, left.ty))?;
    }
    operators::binary(operator, left.ty, right.ty).map(Shape::from)
}
