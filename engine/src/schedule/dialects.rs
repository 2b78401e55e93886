//! Schedules written for other schedulers, and their equals in Argo's dialect.

use itertools::Itertools;

use super::grammar::{Schedule, Unit};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Translation {
    pub schedule: String,
    /// What the source was taken for, such as `Sunday as 7`.
    pub(crate) dialect: &'static str,
}

/// The schedules that `source` may have meant. There are two where the numbering of weekdays is in doubt.
pub fn translate(source: &str) -> Vec<Translation> {
    let words: Vec<_> = source.split_whitespace().collect();
    let candidates = match words[..] {
        [descriptor] => vec![(descriptor.to_lowercase(), "a descriptor in capitals")],
        ["@every", interval] => {
            let days = interval.strip_suffix('d').and_then(|days| days.parse::<u16>().ok());
            days.map(|days| (format!("@every {}h", u32::from(days) * 24), "an interval in days")).into_iter().collect()
        }
        [minute, hour, day, month, weekday] => {
            vec![(unwrapped([minute, hour, day, month, weekday]), "wrapped ranges, full names or Sunday as 7")]
        }
        ["0" | "00", minute, hour, day, month, weekday] | ["0" | "00", minute, hour, day, month, weekday, "*"] => {
            let with = |weekday: &str| unwrapped([minute, hour, day, month, weekday]).replace('?', "*");
            let quartz = (with(&count_from_zero(weekday)), "Quartz, where Sunday is 1");
            let plain = (with(weekday), "six fields, seconds first");
            // Only Quartz has a year, and it always has a `?`.
            match (words.len(), source.contains('?')) {
                (7, _) => vec![quartz],
                (_, true) => vec![quartz, plain],
                _ => vec![plain],
            }
        }
        _ => Vec::new(),
    };
    let valid = candidates.into_iter().filter(|(schedule, _)| Schedule::parse(schedule).is_ok());
    valid
        .unique_by(|(schedule, _)| schedule.clone())
        .map(|(schedule, dialect)| Translation { schedule, dialect })
        .collect()
}

fn unwrapped(fields: [&str; 5]) -> String {
    let field = |(unit, field): (Unit, &str)| {
        field.split(',').map(|entry| unwrap(unit, entry).unwrap_or_else(|| entry.to_owned())).join(",")
    };
    Unit::ALL.into_iter().zip(fields).map(field).join(" ")
}

/// Rewrites an entry that runs past the field's end, or spells a name out.
fn unwrap(unit: Unit, entry: &str) -> Option<String> {
    let (lowest, highest) = unit.bounds().into_inner();
    let value = |text: &str| {
        let spelt_out = unit.bounds().zip(unit.value_names()).find(|(_, name)| name.eq_ignore_ascii_case(text));
        spelt_out.map(|(value, _)| value).or_else(|| unit.value(text).ok())
    };
    let (first, last) = entry.split_once('-').unwrap_or((entry, entry));
    let is_native = unit.value(first).is_ok() && unit.value(last).is_ok();
    let (first, last) = (value(first)?, value(last)?);
    let range = |first: u32, last: u32| if first == last { first.to_string() } else { format!("{first}-{last}") };
    match (unit, first, last) {
        (Unit::Weekday, 0, 7) => Some(range(0, 6)),
        (Unit::Weekday, 7, _) => Some(range(0, last % 7)),
        (Unit::Weekday, _, 7) => Some(format!("{},0", range(first, 6))),
        _ if first > last => Some(format!("{},{}", range(first, highest), range(lowest, last))),
        _ => (!is_native).then(|| range(first, last)),
    }
}

fn count_from_zero(weekdays: &str) -> String {
    let lower = |value: &str| {
        value
            .parse::<u32>()
            .ok()
            .and_then(|day| day.checked_sub(1))
            .map_or_else(|| value.to_owned(), |day| day.to_string())
    };
    let entry = |entry: &str| {
        let (range, step) = entry.split_at(entry.find('/').unwrap_or(entry.len()));
        range.split('-').map(lower).join("-") + step
    };
    weekdays.split(',').map(entry).join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_dialects_are_translated() {
        for (source, meant) in [
            ("0 9 * * 7", &["0 9 * * 0"][..]),
            ("0 9 * * 5-7", &["0 9 * * 5-6,0"]),
            ("0 22-2 * * FRI-MON", &["0 22-23,0-2 * * 5-6,0-1"]),
            ("0 9 * * Monday", &["0 9 * * 1"]),
            ("0 30 9 * * 1-5", &["30 9 * * 1-5"]),
            ("0 30 9 ? * 2-6 *", &["30 9 * * 1-5"]),
            ("0 30 9 ? * 2", &["30 9 * * 1", "30 9 * * 2"]),
            ("@every 2d", &["@every 48h"]),
            ("0 0 L * *", &[]),
            ("30 0 9 * * *", &[]),
        ] {
            assert_eq!(
                translate(source).into_iter().map(|found| found.schedule).collect::<Vec<_>>(),
                meant,
                "{source}"
            );
        }
    }
}
