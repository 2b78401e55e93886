//! Nodes that decide which of their operands to evaluate.

use super::{Evaluated, Evaluator, Locate, depending_on, operators};
use crate::lang::expr::syntax::{Binary, Kind, Node, Unary};
use crate::lang::expr::value::{Type, Value, compare};

impl<'a> Evaluator<'a> {
    pub(super) fn conditional(&mut self, [condition, then, otherwise]: &'a [Node; 3]) -> Evaluated {
        let decision = self.visit(condition)?;
        if let Some(truth) = truth(&decision, condition)? {
            return self.visit(if truth { then } else { otherwise });
        }
        match (self.perhaps(&decision, then)?, self.perhaps(&decision, otherwise)?) {
            (Err(mistake), Err(_)) => Err(mistake),
            (Ok(only), Err(_)) | (Err(_), Ok(only)) => Ok(either(&decision, &only, &only)),
            (Ok(then), Ok(otherwise)) => Ok(either(&decision, &then, &otherwise)),
        }
    }

    pub(super) fn binary(&mut self, node: &Node, operator: Binary, left: &'a Node, right: &'a Node) -> Evaluated {
        match operator {
            Binary::And => self.logic(false, left, right),
            Binary::Or => self.logic(true, left, right),
            Binary::Coalesce => self.coalesce(left, right),
            Binary::In => self.membership(node, left, right),
            Binary::Equal | Binary::NotEqual => self.equality(node, operator, left, right),
            _ => {
                let (left, right) = (self.whole(left)?, self.whole(right)?);
                if operator == Binary::Matches {
                    self.spend_on_pattern(&right, node)?;
                }
                operators::binary(operator, &left, &right).at(node)
            }
        }
    }

    /// Evaluates a node that Argo may never reach, depending on `doubt`. The inner error is a
    /// mistake, which counts only if the node is reached.
    pub(super) fn perhaps(&mut self, doubt: &Value, node: &'a Node) -> Evaluated<Evaluated> {
        self.doubts.push(doubt.clone());
        let result = self.visit(node);
        self.doubts.pop();
        match result {
            Err(stop) if !stop.is_mistake() => Err(stop),
            result => Ok(result),
        }
    }

    /// `decisive` is the value of one side that settles the result.
    fn logic(&mut self, decisive: bool, left: &'a Node, right: &'a Node) -> Evaluated {
        // The compiler folds a constant on the right away, and the left with it if that is idle.
        if let Some(constant) = folded_truth(right) {
            return if constant == decisive { Ok(decisive.into()) } else { self.visit(left) };
        }
        let first = self.visit(left)?;
        match truth(&first, left)? {
            Some(truth) if truth == decisive => Ok(first),
            Some(_) => self.visit(right),
            None => {
                let second = self.perhaps(&first, right)?.unwrap_or(decisive.into());
                Ok(either(&first, &decisive.into(), &second))
            }
        }
    }

    fn coalesce(&mut self, left: &'a Node, right: &'a Node) -> Evaluated {
        let first = self.visit(left)?;
        if first.is_nil() {
            return self.visit(right);
        }
        let may_be_nil = first.in_any_order().is_unknown() && Type::Sequence.admits(first.ty());
        if !may_be_nil {
            return Ok(first);
        }
        let second = self.perhaps(&first, right)?.unwrap_or(Value::Nil);
        Ok(either(&first, &first, &second))
    }

    fn equality(&mut self, node: &Node, operator: Binary, left: &'a Node, right: &'a Node) -> Evaluated {
        let sides = [self.whole(left)?, self.whole(right)?];
        if let Some(&(_, promised)) = self.promises.iter().find(|(span, _)| *span == node.span)
            && let Some(other) = sides.iter().find(|side| !promised.admits(side.ty()))
        {
            return other.is_not(promised).at(node);
        }
        operators::binary(operator, &sides[0], &sides[1]).at(node)
    }

    fn membership(&mut self, node: &Node, left: &'a Node, right: &'a Node) -> Evaluated {
        let mut item = self.whole(left)?;
        match &right.kind {
            // The compiler turns this into two comparisons, however long the range.
            Kind::Binary(Binary::Range, from, to) => {
                if let (Value::Int(item), Some(Value::Int(from)), Some(Value::Int(to))) =
                    (&item, from.constant(), to.constant())
                {
                    return Ok((from..=to).contains(&item).into());
                }
            }
            // And this into a set, which can be asked only for a string.
            Kind::List(items) if !items.is_empty() && items.iter().all(|it| it.constant_text().is_some()) => match item
            {
                Value::Nil => item = "".into(),
                _ if !Type::Text.admits(item.ty()) => return item.is_not(Type::Text).at(left),
                _ => {}
            },
            _ => {}
        }
        match (self.visit(right)?, &item) {
            (Value::Table(prefix), Value::Text(key)) => Ok(self.environment.get(&prefix, key).is_some().into()),
            (collection, _) => {
                self.read(collection).and_then(|collection| operators::binary(Binary::In, &item, &collection)).at(node)
            }
        }
    }
}

/// The truth of a node that the compiler works out ahead.
fn folded_truth(node: &Node) -> Option<bool> {
    match &node.kind {
        Kind::Unary(Unary::Not, operand) => folded_truth(operand).map(|truth| !truth),
        Kind::Binary(Binary::Equal, left, right) => {
            let (left, right) = (left.constant()?, right.constant()?);
            let is_folded = left.ty() == right.ty() && matches!(left.ty(), Type::Int | Type::Text | Type::Bool);
            is_folded.then(|| compare::identical(left, right))
        }
        _ => node.constant()?.truth().ok(),
    }
}

/// Gives nothing for an unknown that may be true or false.
pub(super) fn truth(value: &Value, node: &Node) -> Evaluated<Option<bool>> {
    if value.is_unknown() && Type::Bool.admits(value.ty()) {
        return Ok(None);
    }
    value.truth().map(Some).at(node)
}

/// One of two values, as the unknown `decision` has it.
fn either(decision: &Value, first: &Value, second: &Value) -> Value {
    let ty = if first.ty() == second.ty() && first.ty() != Type::Nil { first.ty() } else { Type::Any };
    depending_on([decision, first, second], ty)
}
