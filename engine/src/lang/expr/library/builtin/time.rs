use crate::lang::expr::error::{Fallible, Fault};
use crate::lang::expr::library::{Function, function, unpredictable};
use crate::lang::expr::value::Type::{self, Any, Duration, Text, Time};
use crate::lang::expr::value::Value;
use crate::time::{Location, duration, layout};

/// What `date` tries when it is given no layout.
const LAYOUTS: [&str; 7] = [
    "2006-01-02",
    "15:04:05",
    "2006-01-02 15:04:05",
    layout::RFC_3339,
    "02 Jan 06 15:04 MST",
    "Monday, 02-Jan-06 15:04:05 MST",
    "Mon, 02 Jan 2006 15:04:05 MST",
];

pub(super) const FUNCTIONS: &[Function] = &[
    function("now", &[Type::Location], Time, unpredictable).optional(1),
    function("duration", &[Text], Duration, |a| {
        duration::parse(a[0].text()?).map(Value::duration).map_err(|error| Fault::Runtime(error.to_string()))
    }),
    function("date", &[Any, Any, Any, Any], Time, date).optional(3),
    function("timezone", &[Text], Type::Location, |a| Ok(Value::Location(location(&a[0])?.into()))),
];

fn location(name: &Value) -> Fallible<Location> {
    let name = name.text()?;
    Location::named(name).ok_or_else(|| Fault::Runtime(format!("'{name}' is not a time zone")))
}

fn date(arguments: &[Value]) -> Fallible<Value> {
    let (given, arguments) = match arguments {
        [Value::Location(location), rest @ ..] => (Some((**location).clone()), rest),
        _ => (None, arguments),
    };
    let (text, layouts, place) = match arguments {
        [text] => (text.text()?, &LAYOUTS[..], given),
        [text, layout] => (text.text()?, &[layout.text()?][..], given),
        [text, layout, zone] => (text.text()?, &[layout.text()?][..], Some(location(zone)?)),
        _ => return Err(Fault::runtime("it takes a text, and then perhaps a layout and a zone")),
    };
    let place = place.unwrap_or(Location::UTC);
    let moment = layouts.iter().find_map(|shape| layout::parse(shape, text, &place));
    moment
        .map(Value::from)
        .ok_or_else(|| Fault::Runtime(format!("'{text}' is not a time in the layout '{}'", layouts.join("' or '"))))
}
