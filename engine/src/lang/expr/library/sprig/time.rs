use chrono::DateTime;

use super::numbers::decimal_int;
use super::values::or_else;
use crate::lang::expr::error::{Fallible, Fault};
use crate::lang::expr::library::methods::in_range;
use crate::lang::expr::library::{Function, function, unpredictable};
use crate::lang::expr::value::Type::{Any, Int64, Text, Time};
use crate::lang::expr::value::{Unknown, Value};
use crate::time::duration::{self, SECOND};
use crate::time::{Location, Moment, layout};

const HTML_LAYOUT: &str = "2006-01-02";
const DAY: u64 = 86_400;
/// In seconds.
const ROUND_UNITS: [(u64, &str); 6] =
    [(365 * DAY, "y"), (30 * DAY, "mo"), (DAY, "d"), (3600, "h"), (60, "m"), (1, "s")];

pub(super) const FUNCTIONS: &[Function] = &[
    function("now", &[], Time, unpredictable),
    function("ago", &[Any], Text, unpredictable),
    function("date", &[Text, Any], Text, |a| format(a[0].text()?, &a[1], "Local")),
    function("dateInZone date_in_zone", &[Text, Any, Text], Text, |a| format(a[0].text()?, &a[1], a[2].text()?)),
    function("htmlDate", &[Any], Text, |a| format(HTML_LAYOUT, &a[0], "Local")),
    function("htmlDateInZone", &[Any, Text], Text, |a| format(HTML_LAYOUT, &a[0], a[1].text()?)),
    function("dateModify date_modify", &[Text, Time], Time, |a| or_else(modify(a), a[1].clone())),
    function("mustDateModify must_date_modify", &[Text, Time], Time, modify),
    function("toDate", &[Text, Text], Time, |a| or_else(parse(a), Moment::zero().into())),
    function("mustToDate", &[Text, Text], Time, parse),
    function("unixEpoch", &[Time], Text, |a| Ok(a[0].time()?.instant.timestamp().to_string().into())),
    function("duration", &[Any], Text, |a| {
        let seconds = match &a[0] {
            Value::Text(text) => decimal_int(text),
            Value::Integer(Int64, seconds) => *seconds,
            _ => 0,
        };
        Ok(duration::format(seconds.wrapping_mul(SECOND)).into())
    }),
    function("durationRound", &[Any], Text, round),
];

fn format(shape: &str, time: &Value, zone: &str) -> Fallible<Value> {
    let instant = match time {
        Value::Time(moment) => moment.instant,
        Value::Int(seconds) | Value::Integer(Int64, seconds) => {
            DateTime::from_timestamp(*seconds, 0).ok_or(Fault::Unpredictable)?
        }
        // Sprig takes anything else, a string included, for the present.
        _ => return Ok(Unknown::new("now()".into(), Text).into()),
    };
    Ok(layout::format(shape, &Moment { instant, location: Location::named(zone).unwrap_or(Location::UTC) }).into())
}

fn modify(arguments: &[Value]) -> Fallible<Value> {
    let span = duration::parse(arguments[0].text()?).map_err(|error| Fault::Runtime(error.to_string()))?;
    in_range(arguments[1].time()?.add(span))
}

fn parse(arguments: &[Value]) -> Fallible<Value> {
    let (shape, text) = (arguments[0].text()?, arguments[1].text()?);
    let moment = layout::parse(shape, text, &Location::Local);
    moment.map(Value::from).ok_or_else(|| Fault::Runtime(format!("'{text}' does not have the layout '{shape}'")))
}

/// In the largest unit that the duration exceeds.
fn round(arguments: &[Value]) -> Fallible<Value> {
    let span = match &arguments[0] {
        Value::Text(text) => duration::parse(text).unwrap_or(0),
        Value::Integer(Int64, span) => *span,
        Value::Time(_) => return Err(Fault::Unpredictable),
        _ => 0,
    }
    .unsigned_abs();
    let mut units = ROUND_UNITS.iter().map(|(seconds, name)| (seconds * SECOND.unsigned_abs(), name));
    Ok(units
        .find(|(size, _)| span > *size)
        .map_or("0s".to_owned(), |(size, name)| format!("{}{name}", span / size))
        .into())
}
