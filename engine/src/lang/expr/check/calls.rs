use super::{Checked, Checker, Shape, member, require};
use crate::lang::expr::error::{Fallible, Fault};
use crate::lang::expr::library::Function;
use crate::lang::expr::syntax::{Kind, Loop, LoopKind, Node};
use crate::lang::expr::value::Type;

impl<'a> Checker<'a> {
    pub(super) fn call(&mut self, node: &Node, callee: &'a Node, arguments: &'a [Node]) -> Checked {
        if let Kind::Name(name) = &callee.kind
            && self.name(name).is_none()
        {
            return Err(Fault::UnknownFunction(name.to_string()).at(&callee.span));
        }
        let shape = self.visit(callee)?;
        let Some(function) = shape.function else {
            require(Type::Function, shape.ty).map_err(|fault| fault.at(&callee.span))?;
            return Ok(Type::Untracked.into());
        };
        self.arguments(node, function, arguments)?;
        function.declared_result().map(Shape::from).map_err(|fault| fault.at(&node.span))
    }

    pub(super) fn builtin(&mut self, node: &Node, name: &str, function: &Function, arguments: &'a [Node]) -> Checked {
        let shapes = self.arguments(node, function, arguments)?;
        refine(name, &shapes).map(|shape| shape.unwrap_or(function.result.into())).map_err(|fault| fault.at(&node.span))
    }

    fn arguments(
        &mut self,
        node: &Node,
        function: &Function,
        arguments: &'a [Node],
    ) -> Result<Vec<Shape>, super::EvalError> {
        function.check_count(arguments.len()).map_err(|fault| fault.at(&node.span))?;
        arguments.iter().zip(function.parameters()).map(|(argument, wanted)| self.expect(argument, wanted)).collect()
    }

    pub(super) fn iteration(&mut self, Loop { kind, list, body, extra }: &'a Loop) -> Checked {
        let list = self.expect(list, Type::Sequence)?;
        let item = list.element();
        let mut result = item.clone();
        if let Some(body) = body {
            self.loops.push((*kind, item.clone()));
            result = self.expect(body, if kind.tests_items() { Type::Bool } else { Type::Any })?;
            self.loops.pop();
            if result.ty == Type::Nil && !matches!(kind, LoopKind::Sum) {
                return Err(Fault::Type("this is always nil".to_owned()).at(&body.span));
            }
        }
        if let Some(extra) = extra {
            self.expect(extra, if *kind == LoopKind::SortBy { Type::Text } else { Type::Any })?;
        }
        Ok(match kind {
            LoopKind::All | LoopKind::None | LoopKind::Any | LoopKind::One => Type::Bool.into(),
            LoopKind::Count | LoopKind::FindIndex | LoopKind::FindLastIndex => Type::Int.into(),
            LoopKind::Filter => Shape::holding(Type::List, item),
            LoopKind::Map => Shape::holding(Type::List, result),
            LoopKind::Find | LoopKind::FindLast => item,
            LoopKind::Sum | LoopKind::Reduce => result,
            LoopKind::GroupBy => Type::Groups.into(),
            LoopKind::SortBy => list,
        })
    }
}

/// The rules of those built-in functions that a plain signature does not describe.
fn refine(name: &str, arguments: &[Shape]) -> Fallible<Option<Shape>> {
    let Some(first) = arguments.first() else { return Ok(None) };
    let ty = if first.ty.is_open() { Type::Any } else { first.ty };
    Ok(match name {
        "abs" | "take" => Some(ty.into()),
        "first" | "last" => Some(ty.element().into()),
        "get" => arguments.get(1).map(|key| member(first, key.ty, None)).transpose()?,
        "join" if ty != Type::List => require(Type::Texts, ty).map(|()| None)?,
        "max" | "min" | "mean" | "median" => match arguments.iter().find(|argument| !argument.ty.is_number()) {
            None => Some(ty.into()),
            Some(other) if Type::Sequence.admits(other.ty) => Some(Type::Any.into()),
            Some(other) => return Err(Fault::expected(Type::Number, other.ty)),
        },
        _ => None,
    })
}
