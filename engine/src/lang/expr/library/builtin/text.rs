use data_encoding::BASE64;

use crate::lang::expr::error::{Fallible, Fault};
use crate::lang::expr::library::{Function, Quirk, function, strings, within_memory_budget};
use crate::lang::expr::value::Type::{self, Any, Bool, Int, Sequence, Text, Texts};
use crate::lang::expr::value::Value;
use crate::lang::expr::value::json::{self, Style};

pub(super) const FUNCTIONS: &[Function] = &[
    function("type", &[Any], Text, |a| Ok(type_name(a[0].ty()).into())).with(&[Quirk::IgnoresOrder]),
    function("string", &[Any], Text, |a| match &a[0] {
        // Expr follows the pointer, and prints the zone's inner workings.
        Value::Location(_) => Err(Fault::Unpredictable),
        value => Ok(value.printed()?.into()),
    }),
    function("trim", &[Text, Text], Text, |a| match a.get(1) {
        Some(any_of) => Ok(strings::trim(a[0].text()?, any_of.text()?)),
        None => Ok(a[0].text()?.trim().into()),
    })
    .optional(1),
    function("trimPrefix", &[Text, Text], Text, |a| Ok(strings::trim_prefix(a[0].text()?, second_or(a, " ")?)))
        .optional(1),
    function("trimSuffix", &[Text, Text], Text, |a| Ok(strings::trim_suffix(a[0].text()?, second_or(a, " ")?)))
        .optional(1),
    function("upper", &[Text], Text, strings::upper),
    function("lower", &[Text], Text, strings::lower),
    function("split", &[Text, Text, Int], Texts, |a| split(a, "")).optional(1).with(&[Quirk::Lenient]),
    function("splitAfter", &[Text, Text, Int], Texts, |a| split(a, a[1].text()?)).optional(1).with(&[Quirk::Lenient]),
    function("replace", &[Text, Text, Text, Int], Text, replace).optional(1).with(&[Quirk::Lenient]),
    function("repeat", &[Text, Int], Text, repeat).with(&[Quirk::Lenient]),
    function("join", &[Sequence, Text], Text, join).optional(1),
    function("indexOf", &[Text, Text], Int, |a| offset(&a[0], a[0].text()?.find(a[1].text()?))),
    function("lastIndexOf", &[Text, Text], Int, |a| offset(&a[0], a[0].text()?.rfind(a[1].text()?))),
    function("hasPrefix", &[Text, Text], Bool, |a| Ok(a[0].text()?.starts_with(a[1].text()?).into())),
    function("hasSuffix", &[Text, Text], Bool, |a| Ok(a[0].text()?.ends_with(a[1].text()?).into())),
    function("toJSON", &[Any], Text, |a| Ok(json::encode(&a[0], Style::Indented)?.into())),
    function("fromJSON", &[Text], Any, |a| json::decode(a[0].text()?)),
    function("toBase64", &[Text], Text, |a| strings::encode(&BASE64, &a[0])),
    function("fromBase64", &[Text], Text, |a| {
        let decoded = strings::decode_base64(a[0].text()?);
        decoded
            .map(Value::from)
            .map_err(|offset| Fault::Runtime(format!("the text is not padded base64 at byte {offset}")))
    }),
];

fn type_name(ty: Type) -> &'static str {
    match ty {
        Type::Nil => "nil",
        Type::Int64 => "int",
        Type::Byte | Type::Uint64 => "uint",
        Type::Float => "float",
        Type::Location => "time.Location",
        Type::Version | Type::VersionCopy => "github.com/Masterminds/semver/v3.Version",
        _ if ty.is_list() => "array",
        _ if ty.is_map() => "map",
        _ => ty.go_name(),
    }
}

fn second_or<'a>(arguments: &'a [Value], default: &'a str) -> Fallible<&'a str> {
    arguments.get(1).map_or(Ok(default), Value::text)
}

/// Every part but the last ends with `kept`.
fn split(arguments: &[Value], kept: &str) -> Fallible<Value> {
    let count = arguments.get(2).map_or(Ok(-1), Value::truncated)?;
    let parts = strings::split(arguments[0].text()?, arguments[1].text()?, count);
    if count == 0 {
        return Ok(Value::list_or_nil(Texts, Vec::new()));
    }
    let endings = std::iter::repeat_n(kept, parts.len().saturating_sub(1)).chain([""]);
    Ok(Value::texts(parts.iter().zip(endings).map(|(part, ending)| format!("{part}{ending}"))))
}

fn replace(arguments: &[Value]) -> Fallible<Value> {
    let count = arguments.get(3).map_or(Ok(-1), Value::truncated)?;
    Ok(strings::replace(arguments[0].text()?, arguments[1].text()?, arguments[2].text()?, count)?.into())
}

fn repeat(arguments: &[Value]) -> Fallible<Value> {
    let (text, count) = (arguments[0].text()?, arguments[1].truncated()?);
    within_memory_budget(count.saturating_mul(strings::length(text).max(1)))?;
    Ok(strings::repeat(text, count)?.into())
}

fn join(arguments: &[Value]) -> Fallible<Value> {
    if !matches!(arguments[0].ty(), Type::List | Texts) {
        return arguments[0].is_not(Texts);
    }
    let parts = arguments[0].items()?.iter().map(|item| item.text().map(str::to_owned));
    strings::join(&parts.collect::<Fallible<Vec<_>>>()?, second_or(arguments, "")?)
}

fn offset(text: &Value, found: Option<usize>) -> Fallible<Value> {
    let text = text.text()?;
    Ok(found.map_or(-1, |found| strings::length(&text[..found])).into())
}
