//! The methods of Go's times and durations. The receiver is each body's first argument.

use chrono::{Datelike, NaiveDateTime, Timelike};

use super::Type::{self, Any, Bool, Duration, Float, Int, Int64, Month, Text, Time, Weekday};
use super::{Fallible, Fault, Function, Library, Quirk, Value, function, unpredictable, version};
use crate::go::number::to_float;
use crate::time::duration::SECOND;
use crate::time::{Location, Moment, layout};

pub(crate) fn method(receiver: Type, name: &str) -> Option<&'static Function> {
    static OF_TIME: Library = Library::of(&[TIME, STRINGER]);
    static OF_DURATION: Library = Library::of(&[DURATION, STRINGER]);
    static OF_STRINGER: Library = Library::of(&[STRINGER]);
    static OF_VERSION: Library = Library::of(&[version::METHODS, version::POINTER_METHODS, STRINGER]);
    static OF_VERSION_COPY: Library = Library::of(&[version::METHODS, STRINGER]);
    let methods = match receiver {
        Time => &OF_TIME,
        Duration => &OF_DURATION,
        Month | Weekday | Type::Location => &OF_STRINGER,
        Type::Version => &OF_VERSION,
        Type::VersionCopy => &OF_VERSION_COPY,
        _ => return None,
    };
    methods.find(name)
}

const STRINGER: &[Function] = &[function("String", &[], Text, printed)];

/// Of several results, expr keeps the first.
const TIME: &[Function] = &[
    function("Year", &[], Int, year),
    function("Date", &[], Int, year).with(&[Quirk::ReturnsThree]),
    function("Month", &[], Month, |a| Ok(Value::Integer(Month, reading(a)?.month().into()))),
    function("Day", &[], Int, |a| Ok(reading(a)?.day().into())),
    function("Hour", &[], Int, hour),
    function("Clock", &[], Int, hour).with(&[Quirk::ReturnsThree]),
    function("Minute", &[], Int, |a| Ok(reading(a)?.minute().into())),
    function("Second", &[], Int, |a| Ok(reading(a)?.second().into())),
    function("Nanosecond", &[], Int, |a| Ok(reading(a)?.nanosecond().into())),
    function("YearDay", &[], Int, |a| Ok(reading(a)?.ordinal().into())),
    function("Weekday", &[], Weekday, |a| {
        Ok(Value::Integer(Weekday, reading(a)?.weekday().num_days_from_sunday().into()))
    }),
    function("ISOWeek", &[], Int, |a| Ok(Value::Int(reading(a)?.iso_week().year().into()))),
    function("Unix", &[], Int64, |a| unix(a, 1)),
    function("UnixMilli", &[], Int64, |a| unix(a, 1_000)),
    function("UnixMicro", &[], Int64, |a| unix(a, 1_000_000)),
    function("UnixNano", &[], Int64, |a| unix(a, SECOND)),
    function("Format", &[Text], Text, |a| Ok(layout::format(a[1].text()?, a[0].time()?).into())),
    function("Add", &[Duration], Time, |a| in_range(a[0].time()?.add(a[1].integer()?))),
    function("AddDate", &[Int, Int, Int], Time, |a| {
        in_range(a[0].time()?.add_date(a[1].integer()?, a[2].integer()?, a[3].integer()?))
    }),
    function("Sub", &[Time], Duration, |a| gap(a).map(Value::duration)),
    function("Before", &[Time], Bool, |a| Ok((gap(a)? < 0).into())),
    function("After", &[Time], Bool, |a| Ok((gap(a)? > 0).into())),
    function("Equal", &[Time], Bool, |a| Ok((gap(a)? == 0).into())),
    function("Compare", &[Time], Int, |a| Ok(gap(a)?.signum().into())),
    function("IsZero", &[], Bool, |a| Ok((a[0].time()?.instant == Moment::zero().instant).into())),
    function("IsDST", &[], Bool, |a| a[0].time()?.is_summer_time().map(Value::from).ok_or(Fault::Unpredictable)),
    function("UTC", &[], Time, |a| Ok(a[0].time()?.within(Location::UTC).into())),
    function("Local", &[], Time, |a| Ok(a[0].time()?.within(Location::Local).into())),
    function("In", &[Type::Location], Time, |a| match &a[1] {
        Value::Location(location) => Ok(a[0].time()?.within((**location).clone()).into()),
        other => other.is_not(Type::Location),
    }),
    function("Location", &[], Type::Location, |a| Ok(Value::Location(a[0].time()?.location.clone().into()))),
    function("Zone", &[], Text, |a| Ok(a[0].time()?.abbreviation().into())),
    function("Truncate", &[Duration], Time, |a| in_range(a[0].time()?.add(-a[0].time()?.excess_over(a[1].integer()?)))),
    function("Round", &[Duration], Time, |a| {
        let (moment, step) = (a[0].time()?, a[1].integer()?.max(1));
        in_range(moment.add(to_nearest(moment.excess_over(step), step)))
    }),
    function("AppendBinary AppendFormat AppendText", &[Any], Any, unpredictable).variadic(),
    function("GobEncode MarshalBinary MarshalJSON MarshalText", &[], Any, unpredictable),
    function("GoString ZoneBounds", &[], Any, unpredictable),
];

const DURATION: &[Function] = &[
    function("Hours", &[], Float, |a| in_units(a, 3600 * SECOND)),
    function("Minutes", &[], Float, |a| in_units(a, 60 * SECOND)),
    function("Seconds", &[], Float, |a| in_units(a, SECOND)),
    function("Milliseconds", &[], Int64, |a| Ok(Value::int64(a[0].integer()? / 1_000_000))),
    function("Microseconds", &[], Int64, |a| Ok(Value::int64(a[0].integer()? / 1_000))),
    function("Nanoseconds", &[], Int64, |a| a[0].integer().map(Value::int64)),
    function("Abs", &[], Duration, |a| Ok(Value::duration(a[0].integer()?.saturating_abs()))),
    function("Truncate", &[Duration], Duration, |a| {
        let (span, step) = (a[0].integer()?, a[1].integer()?.max(1));
        Ok(Value::duration(span - span % step))
    }),
    function("Round", &[Duration], Duration, |a| {
        let (span, step) = (a[0].integer()?, a[1].integer()?.max(1));
        Ok(Value::duration(span.saturating_add(span.signum() * to_nearest((span % step).abs(), step))))
    }),
];

/// Go's times reach further than ours.
pub(super) fn in_range(moment: Option<Moment>) -> Fallible<Value> {
    moment.map(Value::from).ok_or(Fault::Unpredictable)
}

fn printed(arguments: &[Value]) -> Fallible<Value> {
    arguments[0].printed().map(Value::from)
}

fn reading(arguments: &[Value]) -> Fallible<NaiveDateTime> {
    arguments[0].time().map(Moment::reading)
}

fn year(arguments: &[Value]) -> Fallible<Value> {
    Ok(Value::Int(reading(arguments)?.year().into()))
}

fn hour(arguments: &[Value]) -> Fallible<Value> {
    Ok(reading(arguments)?.hour().into())
}

fn gap(arguments: &[Value]) -> Fallible<i64> {
    Ok(arguments[0].time()?.since(arguments[1].time()?))
}

fn unix(arguments: &[Value], per_second: i64) -> Fallible<Value> {
    let instant = arguments[0].time()?.instant;
    let fraction = i64::from(instant.timestamp_subsec_nanos()) / (SECOND / per_second);
    Ok(Value::int64(instant.timestamp().wrapping_mul(per_second).wrapping_add(fraction)))
}

fn in_units(arguments: &[Value], unit: i64) -> Fallible<Value> {
    let span = arguments[0].integer()?;
    Ok((to_float(span / unit) + to_float(span % unit) / to_float(unit)).into())
}

/// What to add to be rid of `excess`, with a half going up.
fn to_nearest(excess: i64, step: i64) -> i64 {
    if excess < step - excess { -excess } else { step - excess }
}
