//! From a path to its steps.

use super::script::Script;
use super::{between, outermost, unquoted};
use crate::lang::expr::error::{Fallible, Fault};
use crate::lang::expr::value::Value;

pub(super) enum Step {
    Root,
    Current,
    /// By key or by index.
    Child(Argument),
    Length,
    Wildcard,
    Descendants,
    Union(Vec<Argument>),
    /// From, to and step.
    Range(Box<[Option<Argument>; 3]>),
    Filter(Script),
}

pub(super) enum Argument {
    Literal(Value),
    Script(Script),
}

pub(super) fn parse(path: &str, depth: usize) -> Fallible<Vec<Step>> {
    let after_root = path.strip_prefix(['$', '@']).filter(|rest| rest.is_empty() || rest.starts_with(['.', '[']));
    let mut rest =
        after_root.ok_or_else(|| Fault::Runtime(format!("the path `{path}` must start with `$.` or `$[`")))?;
    let mut steps = vec![named(&path[..1])?];
    while !rest.is_empty() {
        let unprefixed = rest.strip_prefix('.').unwrap_or(rest);
        let step;
        (step, rest) = if let Some(after) = rest.strip_prefix("..") {
            (Step::Descendants, after)
        } else if let Some(inside) = unprefixed.strip_prefix('[') {
            let end = outermost(inside, "]").next().ok_or_else(|| malformed(rest))?;
            (subscript(inside[..end].trim(), depth)?, &inside[end + 1..])
        } else {
            let end = outermost(unprefixed, ".").take(1).chain(unprefixed.find('[')).min();
            let (name, after) = unprefixed.split_at(end.unwrap_or(unprefixed.len()));
            (named(name.trim())?, after)
        };
        steps.push(step);
    }
    Ok(steps)
}

fn named(name: &str) -> Fallible<Step> {
    Ok(match name {
        "" => return Err(malformed(".")),
        "$" => Step::Root,
        "@" => Step::Current,
        "*" => Step::Wildcard,
        "length" => Step::Length,
        _ => Step::Child(Argument::Literal(name.into())),
    })
}

fn subscript(text: &str, depth: usize) -> Fallible<Step> {
    if text == "*" {
        return Ok(Step::Wildcard);
    }
    if let Some(filter) = text.strip_prefix('?') {
        let filter = between(filter, '(', ')').filter(|filter| !filter.trim().is_empty());
        return Script::parse(filter.ok_or_else(|| malformed(text))?.trim(), depth + 1).map(Step::Filter);
    }
    let read = |text: &str| argument(text.trim(), depth);
    let bound = |text: &str| (!text.trim().is_empty()).then(|| read(text)).transpose();
    match (&split(text, ",")[..], &split(text, ":")[..]) {
        ([_], [only]) => read(only).map(Step::Child),
        (names, [_]) => names.iter().map(|name| read(name)).collect::<Fallible<_>>().map(Step::Union),
        ([_], [from, to]) => Ok(Step::Range([bound(from)?, bound(to)?, None].into())),
        ([_], [from, to, step]) => Ok(Step::Range([bound(from)?, bound(to)?, bound(step)?].into())),
        _ => Err(malformed(text)),
    }
}

fn argument(text: &str, depth: usize) -> Fallible<Argument> {
    if let Some(key) = unquoted(text) {
        let quote = &text[..1];
        return Ok(Argument::Literal(key.replace(&format!("\\{quote}"), quote).into()));
    }
    match between(text, '(', ')') {
        Some(script) => Script::parse(script, depth + 1).map(Argument::Script),
        None => text.parse().map(|index| Argument::Literal(Value::Int(index))).map_err(|_| malformed(text)),
    }
}

fn split<'a>(text: &'a str, mark: &str) -> Vec<&'a str> {
    let mut start = 0;
    let ends = outermost(text, mark).chain([text.len()]);
    ends.map(|end| &text[std::mem::replace(&mut start, end + 1)..end]).collect()
}

fn malformed(part: &str) -> Fault {
    Fault::Runtime(format!("the path is malformed at `{part}`"))
}
