use chrono::{Datelike, NaiveDateTime, Timelike};

use super::{Field, MONTHS, Padding, Unit, WEEKDAYS, fields, shortened};
use crate::time::Moment;

pub(crate) fn format(layout: &str, moment: &Moment) -> String {
    let reading = moment.reading();
    let write = |(field, spelling): (Field, &str)| match field {
        Field::Literal => spelling.to_owned(),
        Field::Year if reading.year() < 0 => format!("{:05}", reading.year()),
        Field::Year => format!("{:04}", reading.year()),
        Field::ShortYear => format!("{:02}", reading.year().max(0) % 100),
        Field::MonthName => shortened(MONTHS[reading.month0() as usize], spelling).to_owned(),
        Field::WeekdayName => {
            let day = reading.weekday().num_days_from_sunday();
            shortened(WEEKDAYS[day as usize], spelling).to_owned()
        }
        Field::Number(unit, padding) => {
            let (number, width) = (number(unit, reading), spelling.len());
            match padding {
                Padding::Zeros => format!("{number:0width$}"),
                Padding::None | Padding::Spaces => format!("{number:width$}"),
            }
        }
        Field::Meridiem if reading.hour() >= 12 => spelling.to_owned(),
        Field::Meridiem => spelling.replace('P', "A").replace('p', "a"),
        Field::Abbreviation => match moment.abbreviation() {
            name if name.is_empty() => offset("-0700", moment.offset()),
            name => name,
        },
        Field::Offset => offset(spelling, moment.offset()),
        Field::Fraction => fraction(spelling, reading.nanosecond()),
    };
    fields(layout).map(write).collect()
}

fn number(unit: Unit, reading: NaiveDateTime) -> u32 {
    match unit {
        Unit::Month => reading.month(),
        Unit::Day => reading.day(),
        Unit::DayOfYear => reading.ordinal(),
        Unit::Hour => reading.hour(),
        Unit::Hour12 => reading.hour12().1,
        Unit::Minute => reading.minute(),
        Unit::Second => reading.second(),
    }
}

fn offset(spelling: &str, seconds: i32) -> String {
    if seconds == 0 && spelling.starts_with('Z') {
        return "Z".to_owned();
    }
    let (sign, size) = (if seconds <= -60 { '-' } else { '+' }, seconds.abs());
    let colon = if spelling.contains(':') { ":" } else { "" };
    let mut text = format!("{sign}{:02}{colon}{:02}{colon}{:02}", size / 3600, size / 60 % 60, size % 60);
    text.truncate(spelling.len());
    text
}

fn fraction(spelling: &str, nanoseconds: u32) -> String {
    let mut text = format!("{}{nanoseconds:09}", &spelling[..1]);
    text.truncate(spelling.len());
    if spelling.ends_with('9') {
        text.truncate(text.trim_end_matches(['0', '.', ',']).len());
    }
    text
}
