//! `map`, `filter` and the other functions that evaluate a body for each item.

use std::rc::Rc;

use super::branches::truth;
use super::{Evaluated, Evaluator, Locate, depending_on, list, operators};
use crate::go::bytes;
use crate::lang::expr::error::{Fallible, Fault};
use crate::lang::expr::syntax::{Binary, Kind, Loop, LoopKind, Node};
use crate::lang::expr::value::{Map, Type, Unknown, Value, compare};

/// One turn of a loop.
pub(super) struct Frame {
    item: Value,
    index: Value,
    accumulator: Value,
}

impl Frame {
    pub(super) fn pointer(&self, name: &str) -> Fallible<Value> {
        match name {
            "" => Ok(self.item.clone()),
            "index" => Ok(self.index.clone()),
            "acc" => Ok(self.accumulator.clone()),
            _ => Err(Fault::UnknownName(format!("#{name}"))),
        }
    }
}

/// An item, where it stands, and what the body made of it.
struct Turn {
    item: Value,
    index: usize,
    result: Value,
}

impl<'a> Evaluator<'a> {
    pub(super) fn iteration(&mut self, node: &Node, it: &'a Loop) -> Evaluated {
        let given = self.whole(&it.list)?;
        let extra = it.extra.as_ref().map(|extra| self.whole(extra)).transpose()?;
        let collection = if minds_order(it.kind) { &given } else { given.in_any_order() };
        let result = if collection.is_unknown() && Type::Measurable.admits(collection.ty()) {
            self.over_unknown(it, collection, extra.as_ref())?
        } else if it.kind == LoopKind::Reduce {
            self.reduce(node, it, &items(collection).at(&it.list)?, extra)?
        } else {
            let turns = self.turns(it, &given, &items(collection).at(&it.list)?)?;
            match Unknown::among(turns.iter().map(|turn| &turn.result).chain(&extra), result_type(it.kind)) {
                Some(unknown) => unknown.into(),
                None => conclude(it, &given, turns, extra.as_ref())
                    .or_else(|fault| match fault {
                        Fault::Unpredictable => {
                            Ok(Unknown::new("the order of equal items".into(), result_type(it.kind)).into())
                        }
                        fault => Err(fault),
                    })
                    .at(node)?,
            }
        };
        self.read(result).at(node)
    }

    /// Evaluates the body once, only to learn what else the result depends on.
    fn over_unknown(&mut self, it: &'a Loop, collection: &Value, extra: Option<&Value>) -> Evaluated {
        let unknown = |ty| depending_on([collection], ty);
        let frame = Frame {
            item: unknown(collection.ty().element()),
            index: unknown(Type::Int),
            accumulator: unknown(Type::Any),
        };
        let result = self.body(it, frame, Some(collection))?;
        Ok(depending_on([collection, &result].into_iter().chain(extra), result_type(it.kind)))
    }

    fn reduce(&mut self, node: &Node, it: &'a Loop, items: &[Value], initial: Option<Value>) -> Evaluated {
        let mut items = items.iter().cloned().enumerate();
        let initial = initial.or_else(|| items.next().map(|(_, first)| first));
        let initial = initial.ok_or_else(|| Fault::runtime("an empty list needs a starting value")).at(node)?;
        items.try_fold(initial, |accumulator, (index, item)| {
            self.body(it, Frame { item, index: index.into(), accumulator }, None)
        })
    }

    /// Takes turns until the result is settled.
    fn turns(&mut self, it: &'a Loop, given: &Value, items: &[Value]) -> Evaluated<Vec<Turn>> {
        let mut order: Vec<_> = (0..items.len()).collect();
        if matches!(it.kind, LoopKind::FindLast | LoopKind::FindLastIndex) {
            order.reverse();
        }
        let mut turns = Vec::new();
        let mut doubt = None;
        for index in order {
            let item = items[index].clone();
            let position = if given.is_unknown() { depending_on([given], Type::Int) } else { index.into() };
            let frame = Frame { item: item.clone(), index: position, accumulator: Value::Nil };
            let result = self.body(it, frame, doubt.as_ref())?;
            let mut is_settled = false;
            if it.kind.tests_items() && doubt.is_none() {
                match truth(&result, it.body.as_ref().unwrap_or(&it.list))? {
                    Some(truth) => is_settled = settling_answer(it.kind) == Some(truth),
                    None => doubt = Some(result.clone()),
                }
            }
            turns.push(Turn { item, index, result });
            if is_settled {
                break;
            }
        }
        Ok(turns)
    }

    /// Where there is a `doubt` that this turn is taken at all, a mistake in it gives nil.
    fn body(&mut self, it: &'a Loop, frame: Frame, doubt: Option<&Value>) -> Evaluated {
        let Some(body) = &it.body else { return Ok(frame.item) };
        self.frames.push(frame);
        let result = match doubt {
            Some(doubt) => self.perhaps(doubt, body).map(|result| result.unwrap_or(Value::Nil)),
            None => self.whole(body),
        };
        self.frames.pop();
        result
    }
}

/// A string is taken for its bytes.
fn items(collection: &Value) -> Fallible<Rc<[Value]>> {
    match collection {
        Value::List(list) => Ok(list.items.clone()),
        Value::Text(text) => items(&Value::bytes(&bytes::encode(text))),
        Value::Map(map) if map.len() == 0 => Ok([].into()),
        _ => collection.is_not(Type::Sequence),
    }
}

fn conclude(it: &Loop, given: &Value, turns: Vec<Turn>, direction: Option<&Value>) -> Fallible<Value> {
    let mut passed = turns.iter().filter(|turn| matches!(turn.result, Value::Bool(true)));
    let in_given_order = |items| match given {
        Value::Unknown(unknown) => unknown.shuffle(list(items)),
        _ => list(items),
    };
    Ok(match it.kind {
        LoopKind::All => (passed.count() == turns.len()).into(),
        LoopKind::None => (passed.count() == 0).into(),
        LoopKind::Any => (passed.count() > 0).into(),
        LoopKind::One => (passed.count() == 1).into(),
        LoopKind::Count => passed.count().into(),
        LoopKind::Find | LoopKind::FindLast => passed.next().map_or(Value::Nil, |turn| turn.item.clone()),
        LoopKind::FindIndex | LoopKind::FindLastIndex => passed.next().map_or(Value::Nil, |turn| turn.index.into()),
        LoopKind::Filter => in_given_order(passed.map(|turn| turn.item.clone()).collect()),
        LoopKind::Map | LoopKind::Reduce => in_given_order(turns.into_iter().map(|turn| turn.result).collect()),
        LoopKind::Sum => sum(it, given, &turns)?,
        LoopKind::GroupBy => groups(turns)?,
        LoopKind::SortBy => {
            let mut keyed: Vec<_> = turns.into_iter().map(|turn| (turn.result, turn.item)).collect();
            let sorted = Value::from(compare::sorted(keyed.clone(), direction)?);
            // Ties stay in the order they came in, which matters if that is unknown.
            keyed.reverse();
            if given.is_unknown() && !compare::identical(&sorted, &compare::sorted(keyed, direction)?.into()) {
                return Ok(depending_on([given], Type::List));
            }
            sorted
        }
    })
}

fn sum(it: &Loop, given: &Value, turns: &[Turn]) -> Fallible<Value> {
    let mut terms = turns.iter().map(|turn| &turn.result);
    // Rounding makes the order of fractions matter.
    if given.is_unknown() && terms.clone().any(|term| term.number().is_ok_and(|number| number.fract() != 0.0)) {
        return Ok(depending_on([given], Type::Float));
    }
    // The compiler writes `sum([a, b])` as `a + b`, which also joins strings.
    let is_written_out = match (&it.list.kind, &it.body) {
        (Kind::List(items), None) => items.len() > 1 && items.iter().any(|item| item.constant().is_none()),
        _ => false,
    };
    let add = |total: Value, term: &Value| operators::binary(Binary::Add, term, &total);
    if is_written_out && let Some(last) = terms.next_back() {
        return terms.try_rfold(last.clone(), add);
    }
    terms.try_fold(Value::Int(0), add)
}

fn groups(turns: Vec<Turn>) -> Fallible<Value> {
    let positions = Map::empty(Type::LooseMap);
    let mut members: Vec<(Value, Vec<Value>)> = Vec::new();
    for Turn { item, result: key, .. } in turns {
        let position = positions.look_up(&key)?.and_then(|position| usize::try_from(position.integer().ok()?).ok());
        if let Some(position) = position {
            members[position].1.push(item);
        } else {
            positions.insert(&key, members.len().into())?;
            members.push((key, vec![item]));
        }
    }
    let groups = Map::empty(Type::Groups);
    members.into_iter().try_for_each(|(key, items)| groups.insert(&key, items.into()))?;
    Ok(Value::Map(groups))
}

/// The answer from the body that ends the loop.
fn settling_answer(kind: LoopKind) -> Option<bool> {
    match kind {
        LoopKind::One | LoopKind::Count | LoopKind::Filter => None,
        _ => Some(kind != LoopKind::All),
    }
}

fn minds_order(kind: LoopKind) -> bool {
    use LoopKind::{Find, FindIndex, FindLast, FindLastIndex, GroupBy, Reduce};
    matches!(kind, Find | FindIndex | FindLast | FindLastIndex | GroupBy | Reduce)
}

fn result_type(kind: LoopKind) -> Type {
    match kind {
        LoopKind::All | LoopKind::None | LoopKind::Any | LoopKind::One => Type::Bool,
        LoopKind::Count => Type::Int,
        LoopKind::Filter | LoopKind::Map | LoopKind::SortBy => Type::List,
        LoopKind::GroupBy => Type::Groups,
        _ => Type::Any,
    }
}
