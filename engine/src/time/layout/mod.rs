//! Go's time layouts, which spell out how 2006-01-02 15:04:05 -0700 would look.

mod format;
mod parse;

pub(crate) use format::format;
pub(crate) use parse::parse;

pub(crate) const RFC_3339: &str = "2006-01-02T15:04:05Z07:00";
pub(crate) const RFC_3339_NANO: &str = "2006-01-02T15:04:05.999999999Z07:00";

pub(crate) const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];
pub(crate) const WEEKDAYS: [&str; 7] = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    Literal,
    Year,
    ShortYear,
    MonthName,
    WeekdayName,
    Number(Unit, Padding),
    Meridiem,
    Abbreviation,
    Offset,
    Fraction,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Unit {
    Month,
    Day,
    DayOfYear,
    Hour,
    Hour12,
    Minute,
    Second,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Padding {
    None,
    Zeros,
    Spaces,
}

/// A spelling comes before any that it starts with.
const SPELLINGS: [(&str, Field); 23] = [
    ("January", Field::MonthName),
    ("Jan", Field::MonthName),
    ("Monday", Field::WeekdayName),
    ("Mon", Field::WeekdayName),
    ("MST", Field::Abbreviation),
    ("2006", Field::Year),
    ("06", Field::ShortYear),
    ("01", Field::Number(Unit::Month, Padding::Zeros)),
    ("02", Field::Number(Unit::Day, Padding::Zeros)),
    ("03", Field::Number(Unit::Hour12, Padding::Zeros)),
    ("04", Field::Number(Unit::Minute, Padding::Zeros)),
    ("05", Field::Number(Unit::Second, Padding::Zeros)),
    ("002", Field::Number(Unit::DayOfYear, Padding::Zeros)),
    ("15", Field::Number(Unit::Hour, Padding::Zeros)),
    ("1", Field::Number(Unit::Month, Padding::None)),
    ("2", Field::Number(Unit::Day, Padding::None)),
    ("3", Field::Number(Unit::Hour12, Padding::None)),
    ("4", Field::Number(Unit::Minute, Padding::None)),
    ("5", Field::Number(Unit::Second, Padding::None)),
    ("_2", Field::Number(Unit::Day, Padding::Spaces)),
    ("__2", Field::Number(Unit::DayOfYear, Padding::Spaces)),
    ("PM", Field::Meridiem),
    ("pm", Field::Meridiem),
];

/// Each field with its spelling. Literal text comes one character at a time.
fn fields(mut layout: &str) -> impl Iterator<Item = (Field, &str)> {
    std::iter::from_fn(move || {
        let first = layout.chars().next()?;
        let (field, length) = field_at(layout).unwrap_or((Field::Literal, first.len_utf8()));
        let spelling;
        (spelling, layout) = layout.split_at(length);
        Some((field, spelling))
    })
}

fn field_at(layout: &str) -> Option<(Field, usize)> {
    if let Some(rest) = layout.strip_prefix(['-', 'Z']) {
        let shapes = ["070000", "07:00:00", "0700", "07:00", "07"];
        return shapes.iter().find(|shape| rest.starts_with(*shape)).map(|shape| (Field::Offset, shape.len() + 1));
    }
    if let Some(rest) = layout.strip_prefix(['.', ',']) {
        let after = rest.trim_start_matches(rest.chars().next().filter(|c| matches!(c, '0' | '9'))?);
        let is_whole = !after.starts_with(|c: char| c.is_ascii_digit());
        return is_whole.then_some((Field::Fraction, layout.len() - after.len()));
    }
    let &(spelling, field) = SPELLINGS.iter().find(|(spelling, _)| layout.starts_with(spelling))?;
    let after = &layout[spelling.len()..];
    let is_part_of_more = match spelling {
        "Jan" | "Mon" => after.starts_with(|c: char| c.is_ascii_lowercase()),
        "_2" => after.starts_with("006"),
        _ => false,
    };
    (!is_part_of_more).then_some((field, spelling.len()))
}

/// A name in full, or its first three letters where the layout has only three.
fn shortened<'a>(name: &'a str, spelling: &str) -> &'a str {
    if spelling.len() == 3 { &name[..3] } else { name }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::time::Location;

    fn check(layout: &str, text: &str, zone: &str) -> Option<String> {
        let moment = parse(layout, text, &Location::named(zone).unwrap())?;
        Some(format("2006-01-02 15:04:05.999 -0700 MST", &moment))
    }

    #[test]
    fn every_field_is_written() {
        let moment = parse(RFC_3339, "2021-07-04T00:08:09.120+05:30", &Location::UTC).unwrap();
        for (layout, text) in [
            ("Monday January _2 06", "Sunday July  4 21"),
            ("Mon Jan 2 3:4:5pm", "Sun Jul 4 12:8:9am"),
            ("002 __2 _2006 Month", "185 185 _2021 Month"),
            ("05.0000 05,999 .9", "09.1200 09,12 .1"),
            ("Z07 -0700 Z07:00:00 MST", "+05 +0530 +05:30:00 +0530"),
            ("YYYY-MM-DD", "YYYY-MM-DD"),
        ] {
            assert_eq!(format(layout, &moment), text);
        }
    }

    #[test]
    fn readings_are_placed_in_their_zone() {
        for (layout, text, zone, moment) in [
            ("2006-01-02", "2021-07-04", "Europe/Paris", "2021-07-04 00:00:00 +0200 CEST"),
            ("3:04PM", "12:30AM", "UTC", "0000-01-01 00:30:00 +0000 UTC"),
            ("Jan _2 06", "feb   3 69", "UTC", "1969-02-03 00:00:00 +0000 UTC"),
            ("2006 002", "2024 060", "UTC", "2024-02-29 00:00:00 +0000 UTC"),
            ("2006 15 MST", "2021 10 PST", "UTC", "2021-01-01 10:00:00 +0000 PST"),
            ("2006 15 MST", "2021 10 CEST", "Europe/Paris", "2021-01-01 09:00:00 +0100 CET"),
        ] {
            assert_eq!(check(layout, text, zone).as_deref(), Some(moment));
        }
    }

    #[test]
    fn impossible_and_misshapen_readings_are_refused() {
        for text in ["2023-02-29", "2023-2-28", "2023-02-28 ", "23-02-28", "2023-02-2é"] {
            assert_eq!(check("2006-01-02", text, "UTC"), None, "{text}");
        }
    }
}
