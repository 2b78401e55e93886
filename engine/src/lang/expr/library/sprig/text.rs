//! Strings, paths and versions. The string that is worked on comes last.

use crate::go::{self, bytes, path};
use crate::lang::expr::error::{Fallible, Fault};
use crate::lang::expr::library::strings::{self, cut, length};
use crate::lang::expr::library::{Function, Quirk, Version, function};
use crate::lang::expr::value::Type::{self, Any, Bool, Int, Text, TextMap, Texts};
use crate::lang::expr::value::{Map, Value};
use crate::sort;

pub(super) const FUNCTIONS: &[Function] = &[
    function("hello", &[], Text, |_| Ok("Hello!".into())),
    function("fail", &[Text], Text, |a| Err(Fault::runtime(a[0].text()?))),
    function("trim", &[Text], Text, |a| Ok(a[0].text()?.trim().into())),
    function("trimAll trimall", &[Text, Text], Text, |a| Ok(strings::trim(a[1].text()?, a[0].text()?))),
    function("trimPrefix", &[Text, Text], Text, |a| Ok(strings::trim_prefix(a[1].text()?, a[0].text()?))),
    function("trimSuffix", &[Text, Text], Text, |a| Ok(strings::trim_suffix(a[1].text()?, a[0].text()?))),
    function("trunc", &[Int, Text], Text, truncate),
    function("substr", &[Int, Int, Text], Text, substring),
    function("repeat", &[Int, Text], Text, |a| Ok(strings::repeat(a[1].text()?, a[0].integer()?)?.into())),
    function("replace", &[Text, Text, Text], Text, |a| {
        Ok(strings::replace(a[2].text()?, a[0].text()?, a[1].text()?, -1)?.into())
    }),
    function("contains", &[Text, Text], Bool, |a| Ok(a[1].text()?.contains(a[0].text()?).into())),
    function("hasPrefix", &[Text, Text], Bool, |a| Ok(a[1].text()?.starts_with(a[0].text()?).into())),
    function("hasSuffix", &[Text, Text], Bool, |a| Ok(a[1].text()?.ends_with(a[0].text()?).into())),
    function("quote", &[Any], Text, |a| spaced(a, |value| Ok(go::quote(&to_text(value)?)))).variadic(),
    function("squote", &[Any], Text, |a| spaced(a, |value| Ok(format!("'{}'", value.printed()?)))).variadic(),
    function("cat", &[Any], Text, |a| spaced(a, Value::printed)).variadic(),
    function("indent", &[Int, Text], Text, |a| indent(a, "")),
    function("nindent", &[Int, Text], Text, |a| indent(a, "\n")),
    function("plural", &[Text, Text, Int], Text, |a| Ok(a[usize::from(a[2].integer()? != 1)].clone())),
    function("toString", &[Any], Text, |a| Ok(to_text(&a[0])?.into())),
    function("toStrings", &[Any], Texts, |a| Ok(texts_like(&a[0], to_texts(&a[0])?))),
    function("join", &[Text, Any], Text, |a| strings::join(&to_texts(&a[1])?, a[0].text()?)),
    function("sortAlpha", &[Any], Texts, |a| {
        let mut texts = if a[0].ty().is_list() { to_texts(&a[0])? } else { vec![to_text(&a[0])?] };
        sort::by(&mut texts, Ord::cmp);
        Ok(texts_like(&a[0], texts))
    })
    .with(&[Quirk::IgnoresOrder]),
    function("splitList", &[Text, Text], Texts, |a| Ok(Value::texts(strings::split(a[1].text()?, a[0].text()?, -1)))),
    function("split", &[Text, Text], TextMap, |a| numbered_parts(&a[1], &a[0], -1)),
    function("splitn", &[Text, Int, Text], TextMap, |a| numbered_parts(&a[2], &a[0], a[1].integer()?)),
    function("base osBase", &[Text], Text, |a| Ok(path::base(a[0].text()?).into())),
    function("dir osDir", &[Text], Text, |a| Ok(path::dir(a[0].text()?).into())),
    function("clean osClean", &[Text], Text, |a| Ok(path::clean(a[0].text()?).into())),
    function("ext osExt", &[Text], Text, |a| Ok(path::extension(a[0].text()?).into())),
    function("isAbs osIsAbs", &[Text], Bool, |a| Ok(a[0].text()?.starts_with('/').into())),
    function("semver", &[Text], Type::Version, |a| Ok(Value::Version(Version::parse(a[0].text()?)?.into()))),
    function("semverCompare", &[Text, Text], Bool, |a| {
        Ok(Version::parse(a[1].text()?)?.satisfies(a[0].text()?)?.into())
    })
    .with(&[Quirk::Compiles]),
];

pub(super) fn to_text(value: &Value) -> Fallible<String> {
    value.as_bytes().map_or_else(|| value.printed(), |content| Ok(bytes::decode(&content)))
}

fn to_texts(value: &Value) -> Fallible<Vec<String>> {
    without_nils(value.items().unwrap_or(std::slice::from_ref(value)), to_text)
}

/// A nil list of strings stays nil.
fn texts_like(original: &Value, texts: Vec<String>) -> Value {
    if original.ty() == Texts && original.is_nil() { original.clone() } else { Value::texts(texts) }
}

fn without_nils(values: &[Value], print: fn(&Value) -> Fallible<String>) -> Fallible<Vec<String>> {
    values.iter().filter(|value| value.ty() != Type::Nil).map(print).collect()
}

fn spaced(values: &[Value], print: fn(&Value) -> Fallible<String>) -> Fallible<Value> {
    strings::join(&without_nils(values, print)?, " ")
}

/// A negative count keeps the end.
fn truncate(arguments: &[Value]) -> Fallible<Value> {
    let (count, text) = (arguments[0].integer()?, arguments[1].text()?);
    let length = length(text);
    let (from, to) = if count < 0 { ((length + count).max(0), length) } else { (0, count.min(length)) };
    cut(text, from, to).map(Value::from)
}

fn substring(arguments: &[Value]) -> Fallible<Value> {
    let (from, to, text) = (arguments[0].integer()?, arguments[1].integer()?, arguments[2].text()?);
    let runs_to_end = from >= 0 && !(0..=length(text)).contains(&to);
    cut(text, from.max(0), if runs_to_end { length(text) } else { to }).map(Value::from)
}

fn indent(arguments: &[Value], opening: &str) -> Fallible<Value> {
    let margin = strings::repeat(" ", arguments[0].integer()?)?;
    let lines = strings::replace(arguments[1].text()?, "\n", &format!("\n{margin}"), -1)?;
    Ok(format!("{opening}{margin}{lines}").into())
}

fn numbered_parts(text: &Value, separator: &Value, count: i64) -> Fallible<Value> {
    let parts = strings::split(text.text()?, separator.text()?, count).into_iter().enumerate();
    Ok(Value::Map(Map::new(TextMap, parts.map(|(index, part)| (format!("_{index}").into(), part.into())))))
}
