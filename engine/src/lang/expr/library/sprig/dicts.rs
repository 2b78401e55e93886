use super::text::to_text;
use super::values::is_empty;
use crate::lang::expr::error::Fallible;
use crate::lang::expr::library::{Function, Quirk, function, in_map_order};
use crate::lang::expr::value::Type::{self, Any, Bool, List, Text, Texts};
use crate::lang::expr::value::{Map, Value};

const DICT: Type = Type::Map;
const IN_PLACE: &[Quirk] = &[Quirk::ChangesMap];

pub(super) const FUNCTIONS: &[Function] = &[
    function("dict", &[Any], DICT, dict).variadic(),
    function("get", &[DICT, Text], Any, |a| Ok(a[0].map()?.look_up(&a[1])?.unwrap_or_else(|| "".into()))),
    function("hasKey", &[DICT, Text], Bool, |a| Ok(a[0].map()?.look_up(&a[1])?.is_some().into())),
    function("set", &[Any, Text, Any], DICT, set).with(IN_PLACE),
    function("unset", &[DICT, Text], DICT, |a| without(a[0].map()?.clone(), &a[1..])).with(IN_PLACE),
    function("omit", &[DICT, Text], DICT, |a| without(a[0].map()?.copy(), &a[1..])).variadic(),
    function("pick", &[DICT, Text], DICT, |a| {
        let map = a[0].map()?;
        let picked = a[1..].iter().flat_map(Value::text).filter_map(|key| Some((key.into(), map.get(key)?)));
        Ok(Value::Map(Map::new(DICT, picked)))
    })
    .variadic(),
    function("pluck", &[Text, DICT], List, |a| {
        let key = a[0].text()?;
        Ok(Value::list(List, maps(&a[1..]).filter_map(|map| map.get(key)).collect()))
    })
    .variadic(),
    function("keys", &[DICT], Texts, |a| {
        let keys = maps(a).flat_map(Map::keys).collect();
        Ok(if maps(a).any(|map| map.len() > 1) { in_map_order(Texts, keys) } else { Value::list(Texts, keys) })
    })
    .variadic(),
    function("values", &[DICT], List, |a| Ok(in_map_order(List, a[0].map()?.values()))),
    function("merge mustMerge", &[DICT, DICT], DICT, |a| merge_all(a, is_empty)).variadic().with(IN_PLACE),
    function("mergeOverwrite mustMergeOverwrite", &[DICT, DICT], DICT, |a| merge_all(a, |_| true))
        .variadic()
        .with(IN_PLACE),
    function("dig", &[Any, Any, Any, Any], Any, dig).variadic(),
];

fn maps(arguments: &[Value]) -> impl Iterator<Item = &Map> {
    arguments.iter().flat_map(Value::map)
}

fn dict(arguments: &[Value]) -> Fallible<Value> {
    let map = Map::empty(DICT);
    for pair in arguments.chunks(2) {
        map.insert(&to_text(&pair[0])?.into(), pair.get(1).cloned().unwrap_or_else(|| "".into()))?;
    }
    Ok(Value::Map(map))
}

/// Unlike the others, this fails on nil.
fn set(arguments: &[Value]) -> Fallible<Value> {
    as_dict(&arguments[0])?.insert(&arguments[1], arguments[2].clone())?;
    Ok(arguments[0].clone())
}

fn as_dict(value: &Value) -> Fallible<&Map> {
    if value.ty() == DICT { value.map() } else { value.is_not(DICT) }
}

fn without(map: Map, keys: &[Value]) -> Fallible<Value> {
    keys.iter().try_for_each(|key| key.text().map(|key| map.remove(key)))?;
    Ok(Value::Map(map))
}

fn merge_all(arguments: &[Value], gives_way: fn(&Value) -> bool) -> Fallible<Value> {
    let target = arguments[0].map()?;
    maps(&arguments[1..]).try_for_each(|source| merge(target, source, gives_way))?;
    Ok(arguments[0].clone())
}

/// `gives_way` says which of the target's values the source's replace.
fn merge(target: &Map, source: &Map, gives_way: fn(&Value) -> bool) -> Fallible<()> {
    let overwrites = gives_way(&true.into());
    for (key, new) in source.entries() {
        match (target.look_up(&key)?, &new) {
            (_, Value::Nil) if !overwrites => {}
            (Some(Value::Map(old)), Value::Map(new)) if old.len() > 0 => {
                let merged = old.copy();
                merge(&merged, new, gives_way)?;
                target.insert(&key, Value::Map(merged))?;
            }
            (Some(old), _) if !gives_way(&old) => {}
            _ => target.insert(&key, new)?,
        }
    }
    Ok(())
}

/// The keys come first, then the default, then the map.
fn dig(arguments: &[Value]) -> Fallible<Value> {
    let (keys, [default, root]) = arguments.split_last_chunk().unwrap_or((&[], &[Value::Nil, Value::Nil]));
    let mut found = root.clone();
    for key in keys.iter().map(Value::text).collect::<Fallible<Vec<_>>>()? {
        let Some(inner) = as_dict(&found)?.get(key) else { return Ok(default.clone()) };
        found = inner;
    }
    Ok(found)
}
