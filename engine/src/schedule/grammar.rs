//! The cron dialect of Argo's controller.

use std::collections::BTreeSet;
use std::ops::{Range, RangeInclusive};

use chrono::TimeDelta;
use itertools::Itertools;

use crate::time::Zone;
use crate::time::duration::{self, DurationError};
use crate::time::layout::{MONTHS, WEEKDAYS};

const DESCRIPTORS: [(&str, &str); 7] = [
    ("@yearly", "0 0 1 1 *"),
    ("@annually", "0 0 1 1 *"),
    ("@monthly", "0 0 1 * *"),
    ("@weekly", "0 0 * * 0"),
    ("@daily", "0 0 * * *"),
    ("@midnight", "0 0 * * *"),
    ("@hourly", "0 * * * *"),
];

#[derive(Clone, Debug)]
pub struct Schedule {
    /// From a `CRON_TZ=` or `TZ=` prefix.
    pub(crate) zone: Option<Zone>,
    pub(crate) timing: Timing,
}

#[derive(Clone, Debug)]
pub(crate) enum Timing {
    Fields(Box<Fields>),
    Every(TimeDelta),
}

#[derive(Clone, Debug)]
pub(crate) struct Fields {
    pub minute: Field,
    pub hour: Field,
    pub day: Field,
    pub month: Field,
    pub weekday: Field,
}

#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub unit: Unit,
    pub values: BTreeSet<u32>,
    /// Has an entry `*` or `?` with no step above 1.
    pub starred: bool,
    /// Where it is written. Empty for a descriptor.
    pub range: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Minute,
    Hour,
    Day,
    Month,
    Weekday,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GrammarFault {
    pub range: Range<usize>,
    pub kind: GrammarFaultKind,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GrammarFaultKind {
    #[error("it has {0} fields, and Argo takes exactly five: minute, hour, day of month, month and day of week")]
    FieldCount(usize),
    #[error("`{0}` is not a time zone")]
    Zone(String),
    #[error("it is none of @yearly, @annually, @monthly, @weekly, @daily, @midnight, @hourly and @every")]
    Descriptor,
    #[error("{0}")]
    Interval(DurationError),
    #[error("`{text}` is not a valid {}", .unit.name())]
    Value { unit: Unit, text: String },
    #[error("the {} runs from {} to {}, so {value} is out of range", .unit.name(), .unit.bounds().start(), .unit.bounds().end())]
    OutOfRange { unit: Unit, value: u32 },
    #[error("a range cannot wrap around")]
    Backwards,
    #[error("a step must be a number above 0")]
    Step,
}

impl Unit {
    pub const ALL: [Self; 5] = [Self::Minute, Self::Hour, Self::Day, Self::Month, Self::Weekday];

    pub fn name(self) -> &'static str {
        match self {
            Self::Minute => "minute",
            Self::Hour => "hour",
            Self::Day => "day of month",
            Self::Month => "month",
            Self::Weekday => "day of week",
        }
    }

    pub(crate) fn bounds(self) -> RangeInclusive<u32> {
        match self {
            Self::Minute => 0..=59,
            Self::Hour => 0..=23,
            Self::Day => 1..=31,
            Self::Month => 1..=12,
            Self::Weekday => 0..=6,
        }
    }

    /// The names of the values, from the lowest. A schedule may use the first three letters.
    pub(crate) fn value_names(self) -> &'static [&'static str] {
        match self {
            Self::Month => &MONTHS,
            Self::Weekday => &WEEKDAYS,
            Self::Minute | Self::Hour | Self::Day => &[],
        }
    }

    /// A number or a name, whether or not it is in range.
    pub(super) fn value(self, text: &str) -> Result<u32, GrammarFaultKind> {
        let named = self.bounds().zip(self.value_names()).find(|(_, name)| name[..3].eq_ignore_ascii_case(text));
        let value = named.map(|(value, _)| value).or_else(|| text.parse().ok());
        value.ok_or_else(|| GrammarFaultKind::Value { unit: self, text: text.to_owned() })
    }
}

impl Schedule {
    pub fn parse(source: &str) -> Result<Self, GrammarFault> {
        let fault = |part: &str, kind| GrammarFault { range: range_of(part, source), kind };
        let (zone, timing) = match source.strip_prefix("CRON_TZ=").or_else(|| source.strip_prefix("TZ=")) {
            Some(rest) => {
                let (name, timing) = rest.split_once(' ').unwrap_or((rest, &rest[rest.len()..]));
                let zone = Zone::named(name).ok_or_else(|| fault(name, GrammarFaultKind::Zone(name.to_owned())))?;
                (Some(zone), timing.trim())
            }
            None => (None, source),
        };
        let timing = if let Some(interval) = timing.strip_prefix("@every ") {
            let nanoseconds =
                duration::parse(interval).map_err(|error| fault(interval, GrammarFaultKind::Interval(error)))?;
            Timing::Every(TimeDelta::seconds((nanoseconds / duration::SECOND).max(1)))
        } else if timing.starts_with('@') {
            let known = DESCRIPTORS.iter().find(|(name, _)| *name == timing);
            let (_, fields) = known.ok_or_else(|| fault(timing, GrammarFaultKind::Descriptor))?;
            Timing::Fields(Fields::parse(fields, |_| 0..0)?)
        } else {
            Timing::Fields(Fields::parse(timing, |part| range_of(part, source))?)
        };
        Ok(Self { zone, timing })
    }
}

impl Fields {
    fn parse(text: &str, locate: impl Fn(&str) -> Range<usize>) -> Result<Box<Self>, GrammarFault> {
        let words: Vec<_> = text.split_whitespace().collect();
        let [minute, hour, day, month, weekday] = words[..] else {
            return Err(GrammarFault { range: locate(text), kind: GrammarFaultKind::FieldCount(words.len()) });
        };
        let field = |unit, word: &str| {
            let mut field = Field { unit, values: BTreeSet::new(), starred: false, range: locate(word) };
            for entry in word.split(',').filter(|entry| !entry.is_empty()) {
                field.add(entry).map_err(|kind| GrammarFault { range: locate(entry), kind })?;
            }
            Ok(field)
        };
        Ok(Box::new(Self {
            minute: field(Unit::Minute, minute)?,
            hour: field(Unit::Hour, hour)?,
            day: field(Unit::Day, day)?,
            month: field(Unit::Month, month)?,
            weekday: field(Unit::Weekday, weekday)?,
        }))
    }

    pub(crate) fn all(&self) -> [&Field; 5] {
        [&self.minute, &self.hour, &self.day, &self.month, &self.weekday]
    }

    /// With neither day field starred, a day needs to match only one of them.
    pub(crate) fn matches_either_day(&self) -> bool {
        !self.day.starred && !self.weekday.starred
    }
}

impl Field {
    fn add(&mut self, entry: &str) -> Result<(), GrammarFaultKind> {
        let unit = self.unit;
        let (lowest, highest) = unit.bounds().into_inner();
        let (range, step) = entry.split_once('/').map_or((entry, None), |(range, step)| (range, Some(step)));
        let (first, last) = range.split_once('-').map_or((range, None), |(first, last)| (first, Some(last)));
        let is_star = matches!(first, "*" | "?");
        let (first, last) = match last {
            _ if is_star => (lowest, highest),
            Some(last) => (unit.value(first)?, unit.value(last)?),
            // `5/20` runs from 5 to the field's end.
            None if step.is_some() => (unit.value(first)?, highest),
            None => (unit.value(first)?, unit.value(first)?),
        };
        let step =
            step.map_or(Some(1), |step| step.parse().ok().filter(|&step| step > 0)).ok_or(GrammarFaultKind::Step)?;
        if let Some(value) = [first, last].into_iter().find(|value| !unit.bounds().contains(value)) {
            return Err(GrammarFaultKind::OutOfRange { unit, value });
        }
        if first > last {
            return Err(GrammarFaultKind::Backwards);
        }
        self.values.extend((first..=last).step_by(step));
        self.starred |= is_star && step == 1;
        Ok(())
    }

    pub(crate) fn is_full(&self) -> bool {
        self.values.len() == self.unit.bounds().count()
    }

    /// The step, if the values start at the field's lowest and divide it evenly.
    pub(super) fn even_step(&self) -> Option<usize> {
        let step = self.unit.bounds().count().checked_div(self.values.len())?;
        let is_even = step * self.values.len() == self.unit.bounds().count();
        (is_even && self.values.len() > 1 && self.unit.bounds().step_by(step).eq(self.values.iter().copied()))
            .then_some(step)
    }

    /// The step of an entry such as `*/7`, and the shorter gap that it leaves as the field starts over.
    pub(crate) fn uneven_step(&self) -> Option<(u32, u32)> {
        let (first, second) = self.values.iter().copied().next_tuple()?;
        let (lowest, highest) = self.unit.bounds().into_inner();
        let step = second - first;
        let gap = highest + 1 - self.values.last()?;
        let is_stepped = first == lowest && (lowest..=highest).step_by(step as usize).eq(self.values.iter().copied());
        (is_stepped && gap != step && matches!(self.unit, Unit::Minute | Unit::Hour)).then_some((step, gap))
    }
}

/// Where `part`, a slice of `whole`, lies in it.
pub(super) fn range_of(part: &str, whole: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    start..start + part.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fields(source: &str) -> Fields {
        match Schedule::parse(source).unwrap().timing {
            Timing::Fields(fields) => *fields,
            Timing::Every(_) => panic!("{source} is an interval"),
        }
    }

    #[test]
    fn entries_take_names_steps_and_oddities() {
        let parsed = fields("5/20 *-5 1,,+2 jan-MAR/2 ?");
        let values = parsed.all().map(|field| field.values.iter().copied().take(3).collect::<Vec<_>>());
        assert_eq!(values, [vec![5, 25, 45], vec![0, 1, 2], vec![1, 2], vec![1, 3], vec![0, 1, 2]]);
    }

    #[test]
    fn only_a_plain_star_makes_both_day_fields_count() {
        let either = |source| fields(source).matches_either_day();
        assert_eq!(
            ["0 0 */2 * 1", "0 0 1-31 * 1", "0 0 */1 * 1", "0 0 5,* * 1"].map(either),
            [true, true, false, false]
        );
    }

    #[test]
    fn a_fault_points_at_its_entry() {
        for (source, part) in
            [("0 9 * * 1,7", "7"), ("TZ=UTC 0 22-2 * * *", "22-2"), ("@every 1d", "1d"), ("TZ=Mars 1", "Mars")]
        {
            assert_eq!(&source[Schedule::parse(source).unwrap_err().range], part);
        }
    }
}
