use super::{numbers, values};
use crate::lang::expr::error::{Fallible, Fault};
use crate::lang::expr::library::{Function, Quirk, function, size};
use crate::lang::expr::value::Type::{Any, Bool, Int, List, Lists, Sequence};
use crate::lang::expr::value::Value;
use crate::lang::expr::value::compare::{self, identical};

pub(super) const FUNCTIONS: &[Function] = &[
    function("list tuple", &[Any], List, |a| Ok(a.to_vec().into())).variadic(),
    function("append push mustAppend mustPush", &[Sequence, Any], List, |a| {
        Ok([a[0].items()?, &a[1..]].concat().into())
    }),
    function("prepend mustPrepend", &[Sequence, Any], List, |a| Ok([&a[1..], a[0].items()?].concat().into())),
    function("concat", &[Sequence], List, concatenate).variadic(),
    function("first mustFirst", &[Sequence], Any, |a| Ok(a[0].items()?.first().cloned().unwrap_or(Value::Nil))),
    function("last mustLast", &[Sequence], Any, |a| Ok(a[0].items()?.last().cloned().unwrap_or(Value::Nil))),
    function("rest mustRest", &[Sequence], List, |a| Ok(remainder(a[0].items()?.split_first()))),
    function("initial mustInitial", &[Sequence], List, |a| Ok(remainder(a[0].items()?.split_last()))),
    function("reverse mustReverse", &[Sequence], List, |a| {
        Ok(Value::list(List, a[0].items()?.iter().rev().cloned().collect()))
    }),
    function("uniq mustUniq", &[Sequence], List, |a| Ok(compare::distinct(a[0].items()?, identical)?.into())),
    function("compact mustCompact", &[Sequence], List, |a| excluding(&a[0], &values::is_empty)),
    function("without mustWithout", &[Sequence, Any], List, |a| excluding(&a[0], &|item| has(&a[1..], item)))
        .variadic(),
    function("has mustHas", &[Any, Any], Bool, |a| Ok((!a[1].is_nil() && has(a[1].items()?, &a[0])).into()))
        .with(&[Quirk::IgnoresOrder]),
    function("slice mustSlice", &[Sequence, Any], Any, slice).variadic(),
    function("chunk mustChunk", &[Int, Sequence], Lists, |a| match size(a[0].integer()?) {
        Ok(length @ 1..) => {
            Ok(Value::list(Lists, a[1].items()?.chunks(length).map(|chunk| chunk.to_vec().into()).collect()))
        }
        Ok(0) => Err(Fault::runtime("the size must be at least 1")),
        _ => Err(Fault::Unpredictable),
    }),
];

pub(crate) fn concatenate(lists: &[Value]) -> Fallible<Value> {
    Ok(Value::list_or_nil(List, lists.iter().map(Value::items).collect::<Fallible<Vec<_>>>()?.concat()))
}

fn remainder(split: Option<(&Value, &[Value])>) -> Value {
    split.map_or_else(|| Value::list_or_nil(List, Vec::new()), |(_, others)| others.to_vec().into())
}

fn has(items: &[Value], wanted: &Value) -> bool {
    items.iter().any(|item| identical(item, wanted))
}

fn excluding(list: &Value, is_unwanted: &dyn Fn(&Value) -> bool) -> Fallible<Value> {
    Ok(Value::list(List, list.items()?.iter().filter(|item| !is_unwanted(item)).cloned().collect()))
}

fn slice(arguments: &[Value]) -> Fallible<Value> {
    let items = arguments[0].items()?;
    if items.is_empty() {
        return Ok(Value::Nil);
    }
    let bound = |position, default| arguments.get(position).map_or(Ok(default), |bound| size(numbers::to_int(bound)));
    let part = items.get(bound(1, 0)?..bound(2, items.len())?);
    let part = part.ok_or_else(|| Fault::Runtime(format!("the bounds do not fit a list of {}", items.len())))?;
    Ok(Value::list(arguments[0].ty(), part.to_vec()))
}
