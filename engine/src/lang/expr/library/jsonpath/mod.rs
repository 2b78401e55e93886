//! The dialect of `evilmonkeyinc/jsonpath`, which Argo's `jsonpath` uses.
//!
//! After a step that selects many values, the rest of the path applies to each, and those for which
//! it fails or gives null are dropped.

mod script;
mod steps;

use std::cell::Cell;

use steps::{Argument, Step};

use super::{Fallible, Fault, Type, Value, strings};
use crate::go::number;
use crate::lang::expr::eval::access;

const MAX_VISITS: usize = 500_000;
/// Of steps within steps, and of scripts within scripts.
const MAX_DEPTH: usize = 100;

pub(super) fn query(document: &Value, path: &str) -> Fallible<Value> {
    let query = Query { root: document, visits: Cell::new(0), depth: Cell::new(0) };
    let found = query.follow(document, &steps::parse(path, 0)?);
    if query.visits.get() > MAX_VISITS { Err(Fault::TooLarge) } else { found }
}

struct Query<'a> {
    root: &'a Value,
    /// Errors are dropped along the way, so reaching a limit is remembered here.
    visits: Cell<usize>,
    depth: Cell<usize>,
}

impl Query<'_> {
    fn follow(&self, current: &Value, steps: &[Step]) -> Fallible<Value> {
        self.visit(&|| match steps {
            [] => Ok(current.clone()),
            [step, rest @ ..] => self.take(step, current, rest),
        })
    }

    fn visit(&self, work: &dyn Fn() -> Fallible<Value>) -> Fallible<Value> {
        let depth = self.depth.get();
        self.spend(if depth < MAX_DEPTH { 1 } else { MAX_VISITS })?;
        self.depth.set(depth + 1);
        let result = work();
        self.depth.set(depth);
        result
    }

    fn spend(&self, visits: usize) -> Fallible<()> {
        self.visits.update(|spent| spent.saturating_add(visits));
        if self.visits.get() > MAX_VISITS { Err(Fault::TooLarge) } else { Ok(()) }
    }

    fn take(&self, step: &Step, current: &Value, rest: &[Step]) -> Fallible<Value> {
        let selected = match step {
            Step::Root => return self.follow(self.root, rest),
            Step::Current => return self.follow(current, rest),
            Step::Child(name) => {
                return self.follow(&child(current, &self.argument(name, current)?)?, rest);
            }
            Step::Length => return self.follow(&length(current)?, rest),
            Step::Wildcard => return Ok(self.each(children(current)?, rest)),
            Step::Descendants => return self.descendants(current, rest),
            Step::Union(names) => self.union(current, names)?,
            Step::Range(bounds) => self.range(current, bounds)?,
            Step::Filter(test) => children(current)?.into_iter().filter(|item| test.holds(self, item)).collect(),
        };
        // Here an index picks among the selected values.
        if let [Step::Child(Argument::Literal(Value::Int(_))), ..] = rest {
            return self.follow(&selected.into(), rest);
        }
        Ok(self.each(selected, rest))
    }

    fn each(&self, selected: Vec<Value>, rest: &[Step]) -> Value {
        let results = selected.into_iter().flat_map(|item| self.follow(&item, rest));
        Value::list(Type::List, results.filter(|result| rest.is_empty() || !result.is_nil()).collect())
    }

    /// Lists among the results are spliced in.
    fn descendants(&self, current: &Value, rest: &[Step]) -> Fallible<Value> {
        let mut found = match self.follow(current, rest) {
            Ok(Value::List(list)) if !rest.is_empty() => list.items.to_vec(),
            Ok(Value::Nil) | Err(_) => Vec::new(),
            Ok(one) => vec![one],
        };
        self.spend(found.len())?;
        for inner in children(current).unwrap_or_default() {
            found.extend_from_slice(self.visit(&|| self.descendants(&inner, rest))?.items()?);
        }
        Ok(found.into())
    }

    fn union(&self, current: &Value, names: &[Argument]) -> Fallible<Vec<Value>> {
        let mut found = Vec::new();
        for name in names {
            match child(current, &self.argument(name, current)?) {
                Err(Fault::Runtime(_)) => {}
                result => found.push(result?),
            }
        }
        Ok(found)
    }

    /// A negative step walks the same stretch backwards.
    fn range(&self, current: &Value, bounds: &[Option<Argument>; 3]) -> Fallible<Vec<Value>> {
        let bound = |position: usize, default| {
            bounds[position].as_ref().map_or(Ok(Value::Int(default)), |bound| self.argument(bound, current))
        };
        current.items()?;
        let mut items = access::slice(current, &bound(0, 0)?, &bound(1, i64::MAX)?)?.items()?.to_vec();
        let step = bound(2, 1)?.integer()?;
        if step < 0 {
            items.reverse();
        }
        Ok(items.into_iter().step_by(super::size(super::divisor(step)?.saturating_abs())?).collect())
    }

    fn argument(&self, argument: &Argument, current: &Value) -> Fallible<Value> {
        match argument {
            Argument::Literal(value) => Ok(value.clone()),
            Argument::Script(script) => Ok(match script.result(self, current)? {
                Value::Float(index) if index.fract() == 0.0 => number::to_int(index).into(),
                other => other,
            }),
        }
    }
}

fn child(parent: &Value, name: &Value) -> Fallible<Value> {
    let found = match name {
        Value::Text(key) => parent.map()?.get(key),
        _ => parent.items().and(name.integer()).map(|index| access::item(parent, index))?,
    };
    found.ok_or_else(|| Fault::Runtime(format!("the JSON has no `{}` there", name.printed().unwrap_or_default())))
}

fn children(parent: &Value) -> Fallible<Vec<Value>> {
    parent.map().map(super::Map::values).or_else(|_| parent.items().map(<[Value]>::to_vec))
}

fn length(value: &Value) -> Fallible<Value> {
    match value {
        Value::Text(text) => Ok(Value::int64(strings::length(text))),
        Value::Map(map) => Ok(map.get("length").unwrap_or(Value::int64(number::count(map.len())))),
        _ => Ok(Value::int64(number::count(value.items()?.len()))),
    }
}

/// The offsets of `mark` outside quotes and brackets.
fn outermost<'a>(text: &'a str, mark: &'a str) -> impl Iterator<Item = usize> + 'a {
    let (mut quote, mut depth, mut is_escaped) = (None, 0, false);
    text.char_indices().filter_map(move |(offset, c)| {
        let is_found = quote.is_none() && depth <= 0 && text[offset..].starts_with(mark);
        match (quote, c) {
            (Some(open), _) if open == c && !is_escaped => quote = None,
            (None, '\'' | '"') => quote = Some(c),
            (None, '(' | '[') => depth += 1,
            (None, ')' | ']') => depth -= 1,
            _ => {}
        }
        is_escaped = c == '\\';
        is_found.then_some(offset)
    })
}

fn between(text: &str, open: char, close: char) -> Option<&str> {
    text.strip_prefix(open)?.strip_suffix(close)
}

fn unquoted(text: &str) -> Option<&str> {
    between(text, '\'', '\'').or_else(|| between(text, '"', '"'))
}
