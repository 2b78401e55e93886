//! Regular expressions. The pattern comes first, then the text, then any replacement or count.

use regex::Regex;

use super::values::or_else;
use crate::lang::expr::error::Fallible;
use crate::lang::expr::library::strings::at_most;
use crate::lang::expr::library::{Function, Quirk, function, regex};
use crate::lang::expr::value::Type::{Bool, Int, Text, Texts};
use crate::lang::expr::value::{MAX_TEXT, Value, limit};

const COMPILES: &[Quirk] = &[Quirk::Compiles];

pub(super) const FUNCTIONS: &[Function] = &[
    function("regexMatch", &[Text, Text], Bool, |a| or_else(matches(a), false.into())).with(COMPILES),
    function("mustRegexMatch", &[Text, Text], Bool, matches).with(COMPILES),
    function("regexFind mustRegexFind", &[Text, Text], Text, find).with(COMPILES),
    function("regexFindAll mustRegexFindAll", &[Text, Text, Int], Texts, find_all).with(COMPILES),
    function("regexReplaceAll mustRegexReplaceAll", &[Text; 3], Text, |a| replace(a, &template(a[2].text()?)))
        .with(COMPILES),
    function("regexReplaceAllLiteral mustRegexReplaceAllLiteral", &[Text; 3], Text, |a| {
        replace(a, &a[2].text()?.replace('$', "$$"))
    })
    .with(COMPILES),
    function("regexSplit mustRegexSplit", &[Text, Text, Int], Texts, split).with(COMPILES),
    function("regexQuoteMeta", &[Text], Text, |a| {
        let escaped = |c| r"\.+*?()|[]{}^$".contains(c).then_some('\\').into_iter().chain([c]);
        Ok(a[0].text()?.chars().flat_map(escaped).collect::<String>().into())
    }),
];

fn pattern(arguments: &[Value]) -> Fallible<Regex> {
    regex(arguments[0].text()?)
}

fn matches(arguments: &[Value]) -> Fallible<Value> {
    Ok(pattern(arguments)?.is_match(arguments[1].text()?).into())
}

fn find(arguments: &[Value]) -> Fallible<Value> {
    Ok(pattern(arguments)?.find(arguments[1].text()?).map_or("", |found| found.as_str()).into())
}

fn find_all(arguments: &[Value]) -> Fallible<Value> {
    let pattern = pattern(arguments)?;
    let found = pattern.find_iter(arguments[1].text()?).take(at_most(arguments[2].integer()?));
    Ok(Value::list_or_nil(Texts, found.map(|found| found.as_str().into()).collect()))
}

/// Go takes `${` literally unless a name and `}` follow; the `regex` crate would drop it.
fn template(replacement: &str) -> String {
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
    let mut escaped = String::new();
    let mut rest = replacement;
    while let Some((before, after)) = rest.split_once("${") {
        let is_literal = !after.starts_with(is_in_name) || !after.trim_start_matches(is_in_name).starts_with('}');
        let is_escaped = before.chars().rev().take_while(|&c| c == '$').count() % 2 == 1;
        escaped.extend([before, if is_literal && !is_escaped { "$${" } else { "${" }]);
        rest = after;
    }
    escaped + rest
}

fn replace(arguments: &[Value], replacement: &str) -> Fallible<Value> {
    let text = arguments[1].text()?;
    let (mut output, mut copied) = (String::new(), 0);
    for found in pattern(arguments)?.captures_iter(text) {
        let whole = found.get_match();
        let expansion = replacement.matches('$').count().saturating_mul(whole.len());
        limit(output.len().saturating_add(expansion), MAX_TEXT)?;
        output.push_str(&text[copied..whole.start()]);
        found.expand(replacement, &mut output);
        copied = whole.end();
    }
    Ok((output + &text[copied..]).into())
}

/// An empty match at either end makes no empty part.
fn split(arguments: &[Value]) -> Fallible<Value> {
    let (pattern, text, count) = (pattern(arguments)?, arguments[1].text()?, at_most(arguments[2].integer()?));
    if count == 0 {
        return Ok(Value::list_or_nil(Texts, Vec::new()));
    }
    let (mut parts, mut start) = (Vec::new(), 0);
    let separators = pattern.find_iter(text).filter(|found| found.end() > 0 && found.start() < text.len());
    for separator in separators.take(count - 1) {
        parts.push(&text[start..separator.start()]);
        start = separator.end();
    }
    parts.extend((!text.is_empty() || !pattern.as_str().is_empty()).then_some(&text[start..]));
    Ok(Value::texts(parts))
}
