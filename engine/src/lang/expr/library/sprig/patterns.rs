//! Regular expressions. The pattern comes first, then the text, then any replacement or count.

use regex::{Captures, Regex};

use super::values::or_else;
use crate::lang::expr::error::Fallible;
use crate::lang::expr::library::strings::at_most;
use crate::lang::expr::library::{Function, function, regex};
use crate::lang::expr::value::Type::{Bool, Int, Text, Texts};
use crate::lang::expr::value::{MAX_TEXT, Value, limit};

pub(super) const FUNCTIONS: &[Function] = &[
    function("regexMatch", &[Text, Text], Bool, |a| or_else(matches(a), false.into())),
    function("mustRegexMatch", &[Text, Text], Bool, matches),
    function("regexFind mustRegexFind", &[Text, Text], Text, |a| {
        Ok(pattern(a)?.find(a[1].text()?).map_or("", |found| found.as_str()).into())
    }),
    function("regexFindAll mustRegexFindAll", &[Text, Text, Int], Texts, |a| {
        let pattern = pattern(a)?;
        let found = pattern.find_iter(a[1].text()?).take(at_most(a[2].integer()?));
        Ok(Value::list_or_nil(Texts, found.map(|found| found.as_str().into()).collect()))
    }),
    function("regexReplaceAll mustRegexReplaceAll", &[Text, Text, Text], Text, |a| {
        replace(a, |found, template, output| found.expand(template, output))
    }),
    function("regexReplaceAllLiteral mustRegexReplaceAllLiteral", &[Text, Text, Text], Text, |a| {
        replace(a, |_, literal, output| output.push_str(literal))
    }),
    function("regexSplit mustRegexSplit", &[Text, Text, Int], Texts, split),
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

fn replace(arguments: &[Value], write: fn(&Captures, &str, &mut String)) -> Fallible<Value> {
    let (text, replacement) = (arguments[1].text()?, arguments[2].text()?);
    let (mut output, mut copied) = (String::new(), 0);
    for found in pattern(arguments)?.captures_iter(text) {
        let whole = found.get_match();
        let expansion = replacement.matches('$').count().saturating_mul(whole.len());
        limit(output.len().saturating_add(expansion), MAX_TEXT)?;
        output.push_str(&text[copied..whole.start()]);
        write(&found, replacement, &mut output);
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
