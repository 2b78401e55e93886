use std::ops::RangeInclusive;

use chrono::{Datelike, NaiveDate, NaiveDateTime, TimeDelta};

use super::{Field, MONTHS, Padding, Unit, WEEKDAYS, fields, shortened};
use crate::time::{Location, Moment};

/// Reads `text`, which is taken to be in `location` unless it names a zone.
pub(crate) fn parse(layout: &str, text: &str, location: &Location) -> Option<Moment> {
    let mut reader = Reader { rest: text, ..Reader::default() };
    let fields: Vec<_> = fields(layout).collect();
    for (index, &(field, spelling)) in fields.iter().enumerate() {
        // A run of spaces matches any run of spaces.
        if spelling == " " && index > 0 && fields[index - 1].1 == " " {
            continue;
        }
        reader.read(field, spelling)?;
        // Seconds may have a fraction that the layout does not mention.
        let mut later = fields[index + 1..].iter().filter(|(field, _)| *field != Field::Literal);
        if matches!(field, Field::Number(Unit::Second, _)) && !matches!(later.next(), Some((Field::Fraction, _))) {
            reader.fraction();
        }
    }
    reader.rest.is_empty().then(|| reader.place(location))?
}

#[derive(Default)]
struct Reader<'a> {
    rest: &'a str,
    year: u32,
    month: Option<u32>,
    day: Option<u32>,
    day_of_year: Option<u32>,
    hour: u32,
    minute: u32,
    second: u32,
    nanosecond: u32,
    is_afternoon: Option<bool>,
    offset: Option<i32>,
    abbreviation: &'a str,
}

impl<'a> Reader<'a> {
    fn read(&mut self, field: Field, spelling: &str) -> Option<()> {
        match field {
            Field::Literal if spelling == " " && self.rest.is_empty() => {}
            Field::Literal if spelling == " " => {
                self.rest = self.rest.strip_prefix(' ')?.trim_start_matches(' ');
            }
            Field::Literal => self.rest = self.rest.strip_prefix(spelling)?,
            Field::Year => self.year = self.digits(4..=4)?,
            Field::ShortYear => {
                let year = self.digits(2..=2)?;
                self.year = year + if year >= 69 { 1900 } else { 2000 };
            }
            Field::MonthName => self.month = Some(self.name(&MONTHS, spelling)?),
            Field::WeekdayName => _ = self.name(&WEEKDAYS, spelling)?,
            Field::Number(unit, padding) => self.number(unit, padding)?,
            Field::Meridiem => {
                let found = self.take(2)?;
                let morning = if spelling == "PM" { "AM" } else { "am" };
                self.is_afternoon = Some([morning, spelling].iter().position(|it| *it == found)? == 1);
            }
            Field::Abbreviation => {
                self.abbreviation = self.take(abbreviation_length(self.rest)?)?;
            }
            Field::Offset if spelling.starts_with('Z') && self.rest.starts_with('Z') => {
                self.take(1)?;
                self.abbreviation = "UTC";
            }
            Field::Offset => self.offset = Some(self.offset(spelling)?),
            Field::Fraction if spelling.ends_with('9') => self.fraction(),
            Field::Fraction => {
                let mut exact = Reader { rest: self.take(spelling.len())?, ..Reader::default() };
                exact.fraction();
                self.nanosecond = exact.rest.is_empty().then_some(exact.nanosecond)?;
            }
        }
        Some(())
    }

    fn number(&mut self, unit: Unit, padding: Padding) -> Option<()> {
        let width = if unit == Unit::DayOfYear { 3 } else { 2 };
        if padding == Padding::Spaces {
            for _ in 1..width {
                self.rest = self.rest.strip_prefix(' ').unwrap_or(self.rest);
            }
        }
        let fewest = if padding == Padding::Zeros && unit != Unit::Hour { width } else { 1 };
        let number = self.digits(fewest..=width)?;
        match unit {
            Unit::Month => self.month = Some(number),
            Unit::Day => self.day = Some(number),
            Unit::DayOfYear => self.day_of_year = Some(number),
            Unit::Hour12 if number > 12 => return None,
            Unit::Hour | Unit::Hour12 => self.hour = number,
            Unit::Minute => self.minute = number,
            Unit::Second => self.second = number,
        }
        Some(())
    }

    /// The position of the name here, counting from one.
    fn name(&mut self, names: &[&str], spelling: &str) -> Option<u32> {
        let (name, position) = names
            .iter()
            .map(|name| shortened(name, spelling))
            .zip(1..)
            .find(|(name, _)| self.rest.get(..name.len()).is_some_and(|found| found.eq_ignore_ascii_case(name)))?;
        self.take(name.len()).map(|_| position)
    }

    fn offset(&mut self, spelling: &str) -> Option<i32> {
        let sign = match self.take(1)? {
            "+" => 1,
            "-" => -1,
            _ => return None,
        };
        let parts = spelling.matches(char::is_numeric).count() / 2;
        let mut seconds = 0;
        for (size, most) in [(3600, 24), (60, 60), (1, 60)].into_iter().take(parts) {
            if size < 3600 && spelling.contains(':') {
                self.rest = self.rest.strip_prefix(':')?;
            }
            seconds += size * self.digits(2..=2).filter(|&number| number <= most)?;
        }
        Some(sign * seconds.cast_signed())
    }

    fn fraction(&mut self) {
        let Some(rest) = self.rest.strip_prefix(['.', ',']) else { return };
        let (digits, rest) = rest.split_at(leading_digits(rest));
        if !digits.is_empty() {
            self.nanosecond = format!("{digits:0<9.9}").parse().unwrap_or(0);
            self.rest = rest;
        }
    }

    fn digits(&mut self, lengths: RangeInclusive<usize>) -> Option<u32> {
        let length = leading_digits(self.rest).min(*lengths.end());
        self.take(length).filter(|_| lengths.contains(&length))?.parse().ok()
    }

    fn take(&mut self, length: usize) -> Option<&'a str> {
        let taken;
        (taken, self.rest) = self.rest.split_at_checked(length)?;
        Some(taken)
    }

    fn reading(&self) -> Option<NaiveDateTime> {
        let year = self.year.cast_signed();
        let date = match self.day_of_year {
            Some(ordinal) => NaiveDate::from_yo_opt(year, ordinal).filter(|date| {
                self.month.is_none_or(|month| month == date.month()) && self.day.is_none_or(|day| day == date.day())
            }),
            None => NaiveDate::from_ymd_opt(year, self.month.unwrap_or(1), self.day.unwrap_or(1)),
        };
        let hour = match (self.is_afternoon, self.hour) {
            (Some(true), hour @ ..12) => hour + 12,
            (Some(false), 12) => 0,
            (_, hour) => hour,
        };
        date?.and_hms_nano_opt(hour, self.minute, self.second, self.nanosecond)
    }

    fn place(&self, location: &Location) -> Option<Moment> {
        let reading = self.reading()?;
        let name = self.abbreviation;
        let fixed = |offset| Location::Fixed { name: name.into(), offset };
        match (name, self.offset) {
            ("UTC", _) => Location::UTC.resolve(reading),
            ("", None) => location.resolve(reading),
            (_, Some(offset)) => {
                let moment = fixed(offset).resolve(reading)?;
                let local = moment.within(location.clone());
                let agrees = local.offset() == offset && (name.is_empty() || name == local.abbreviation());
                Some(if agrees { local } else { moment })
            }
            (_, None) => {
                if let Some(offset) = offset_named(name, location, reading) {
                    return Some(fixed(offset).resolve(reading)?.within(location.clone()));
                }
                // Go keeps a name that it does not know, and reads the clock as UTC.
                let hours = name.strip_prefix("GMT").and_then(|hours| hours.parse().ok());
                Some(Location::UTC.resolve(reading)?.within(fixed(hours.unwrap_or(0) * 3600)))
            }
        }
    }
}

/// The offset that goes by `name` in `location`, in any season around `reading`.
fn offset_named(name: &str, location: &Location, reading: NaiveDateTime) -> Option<i32> {
    [0, -91, 91, 182]
        .into_iter()
        .filter_map(|days| location.resolve(reading.checked_add_signed(TimeDelta::days(days))?))
        .find(|moment| moment.abbreviation() == name)
        .map(|moment| moment.offset())
}

fn abbreviation_length(text: &str) -> Option<usize> {
    let signed_hours = |text: &str| {
        let rest = text.strip_prefix(['+', '-'])?;
        let digits = &rest[..leading_digits(rest)];
        digits.parse::<u8>().is_ok_and(|hours| hours < 24).then_some(digits.len() + 1)
    };
    let capitals = &text[..text.bytes().take_while(u8::is_ascii_uppercase).count()];
    match capitals.len() {
        _ if text.len() < 3 => None,
        _ if text.starts_with("UTC") => Some(3),
        _ if text.starts_with("ChST") || text.starts_with("MeST") => Some(4),
        _ if text.starts_with("GMT") => Some(3 + signed_hours(&text[3..]).unwrap_or(0)),
        0 => signed_hours(text),
        3 => Some(3),
        4 | 5 if capitals.ends_with('T') || capitals == "WITA" => Some(capitals.len()),
        _ => None,
    }
}

fn leading_digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}
