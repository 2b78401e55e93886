use crate::lang::expr::error::{Fallible, Fault};
use crate::lang::expr::eval::access;
use crate::lang::expr::library::{Function, Quirk, function, in_map_order, size, sprig};
use crate::lang::expr::value::Type::{
    Any, Int, Ints, List, LooseMap, Mapping, Measurable, Pair, Pairs, Sequence, Text, Texts,
};
use crate::lang::expr::value::{Map, Value, compare};

pub(super) const FUNCTIONS: &[Function] = &[
    function("len", &[Measurable], Int, |a| match &a[0] {
        Value::Text(text) => Ok(text.chars().count().into()),
        Value::Map(map) => Ok(map.len().into()),
        other => Ok(other.items()?.len().into()),
    })
    .with(&[Quirk::IgnoresOrder]),
    function("first", &[Sequence], Any, |a| Ok(access::item(&a[0], 0).unwrap_or(Value::Nil))).with(&[Quirk::Lenient]),
    function("last", &[Sequence], Any, |a| Ok(access::item(&a[0], -1).unwrap_or(Value::Nil))).with(&[Quirk::Lenient]),
    function("get", &[Any, Any], Any, get),
    function("take", &[Sequence, Int], Any, |a| {
        let taken = a[0].items()?.iter().take(size(a[1].integer()?)?);
        let list = if a[0].is_nil() { Value::list_or_nil } else { Value::list };
        Ok(list(a[0].ty(), taken.cloned().collect()))
    })
    .with(&[Quirk::Lenient]),
    function("keys", &[Mapping], List, |a| Ok(in_map_order(List, a[0].map()?.keys()))),
    function("values", &[Mapping], List, |a| Ok(in_map_order(List, a[0].map()?.values()))),
    function("toPairs", &[Mapping], List, |a| {
        let pairs = a[0].map()?.entries().into_iter().map(|(key, value)| Value::list(Pair, vec![key, value]));
        Ok(in_map_order(Pairs, pairs.collect()))
    }),
    function("fromPairs", &[Sequence], LooseMap, from_pairs),
    function("reverse", &[Sequence], List, |a| Ok(Value::list(List, a[0].items()?.iter().rev().cloned().collect()))),
    function("uniq", &[Sequence], List, |a| Ok(compare::distinct(a[0].items()?, compare::equal)?.into())),
    function("concat", &[Sequence, Sequence], List, sprig::concatenate).variadic(),
    function("flatten", &[Sequence], List, |a| Ok(flatten(a[0].items()?).into())),
    function("sort", &[Sequence, Text], List, sort).optional(1).with(&[Quirk::Lenient, Quirk::IgnoresOrder]),
];

fn get(arguments: &[Value]) -> Fallible<Value> {
    let (base, key) = (&arguments[0], &arguments[1]);
    let found = match base {
        Value::Map(map) => map.look_up(key)?,
        Value::List(_) | Value::Text(_) => access::item(base, key.truncated()?),
        _ => access::member(base, key).ok(),
    };
    Ok(found.unwrap_or(Value::Nil))
}

fn from_pairs(arguments: &[Value]) -> Fallible<Value> {
    let map = Map::empty(LooseMap);
    for pair in arguments[0].items()? {
        let [key, value] = pair.items()? else {
            return Err(Fault::runtime("each pair must have two items"));
        };
        map.insert(key, value.clone())?;
    }
    Ok(Value::Map(map))
}

pub(super) fn flatten(items: &[Value]) -> Vec<Value> {
    items.iter().flat_map(|item| item.items().map_or_else(|_| vec![item.clone()], flatten)).collect()
}

/// Whatever is not a plain list sorts to nil.
fn sort(arguments: &[Value]) -> Fallible<Value> {
    let items = arguments[0].items().ok().filter(|_| matches!(arguments[0].ty(), List | Texts | Ints));
    let keyed = items.unwrap_or_default().iter().map(|item| (item.clone(), item.clone()));
    let sorted = compare::sorted(keyed.collect(), arguments.get(1))?;
    Ok(if items.is_some() { sorted.into() } else { Value::list_or_nil(List, sorted) })
}
