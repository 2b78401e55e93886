//! A schedule as a plain sentence.

use chrono::TimeDelta;
use itertools::Itertools;

use super::grammar::{Field, Fields, Schedule, Timing};
use crate::words::{counted, series};

/// Up to this many times of day are spelt out.
const LISTED_TIMES: usize = 6;

pub fn describe(schedule: &Schedule) -> String {
    let sentence = match &schedule.timing {
        Timing::Every(interval) => format!("About every {}", span_of_time(*interval)),
        Timing::Fields(fields)
            if [&fields.minute, &fields.hour, &fields.month].iter().any(|field| field.values.is_empty()) =>
        {
            "Never".to_owned()
        }
        Timing::Fields(fields) => {
            [Some(times(fields)), days(fields), months(&fields.month)].into_iter().flatten().join(", ")
        }
    };
    match &schedule.zone {
        Some(zone) => format!("{sentence} ({})", zone.name()),
        None => sentence,
    }
}

/// Such as `1 hour 30 minutes`.
pub fn span_of_time(span: TimeDelta) -> String {
    let seconds = span.num_seconds();
    let parts = [
        (seconds / 86_400, "day"),
        (seconds / 3600 % 24, "hour"),
        (seconds / 60 % 60, "minute"),
        (seconds % 60, "second"),
    ];
    let mut parts = parts.into_iter().filter(|(count, _)| *count != 0).peekable();
    if parts.peek().is_none() {
        return "0 seconds".to_owned();
    }
    parts.map(|(count, unit)| counted(count, unit)).join(" ")
}

fn times(Fields { minute, hour, .. }: &Fields) -> String {
    if minute.values.len() * hour.values.len() <= LISTED_TIMES
        && minute.even_step().is_none_or(|_| minute.values.len() <= 2)
    {
        let times =
            hour.values.iter().cartesian_product(&minute.values).map(|(hour, minute)| format!("{hour:02}:{minute:02}"));
        return format!("At {}", series(&times.collect_vec(), "and"));
    }
    let (minutes, within) = match minute.even_step() {
        Some(1) => ("Every minute".to_owned(), "during"),
        Some(step) => (format!("Every {step} minutes"), "during"),
        None => (format!("At {} {}", plural("minute", minute), runs(minute)), "of"),
    };
    match (hour.even_step(), hour.values.first().zip(hour.values.last())) {
        (Some(1), _) if within == "during" => minutes,
        (Some(1), _) => format!("{minutes} of every hour"),
        (Some(step), _) => format!("{minutes} {within} every {} hour", ordinal(step)),
        (None, Some((first, last))) if hour.values.len() == (*first..=*last).count() => {
            format!("{minutes} from {first:02}:00 through {last:02}:59")
        }
        (None, _) => format!("{minutes} {within} {} {}", plural("hour", hour), runs(hour)),
    }
}

fn days(fields: &Fields) -> Option<String> {
    let Fields { day, weekday, month, .. } = fields;
    let of_month = || format!("on {} {} of the month", plural("day", day), runs(day));
    let of_week = || format!("on {}", runs(weekday));
    let names_a_time = fields.minute.values.len() * fields.hour.values.len() <= LISTED_TIMES;
    match (day.is_full(), weekday.is_full()) {
        (true, true) => (names_a_time && month.is_full()).then(|| "every day".to_owned()),
        (true, _) | (_, true) if fields.matches_either_day() => {
            Some("every day, because either day field may match and one of them always does".to_owned())
        }
        (true, false) => Some(of_week()),
        (false, true) => Some(of_month()),
        (false, false) => Some(format!("{} or {}", of_month(), of_week())),
    }
}

fn months(month: &Field) -> Option<String> {
    (!month.is_full()).then(|| format!("in {}", runs(month)))
}

/// Such as `Monday to Wednesday and Friday`.
fn runs(field: &Field) -> String {
    let name = |value: u32| {
        let name = field.unit.value_names().get((value - field.unit.bounds().start()) as usize);
        name.map_or_else(|| value.to_string(), |&name| name.to_owned())
    };
    let values: Vec<u32> = field.values.iter().copied().collect();
    let parts = values.chunk_by(|a, b| a + 1 == *b).flat_map(|run| match run {
        [first, _, .., last] => vec![format!("{} to {}", name(*first), name(*last))],
        short => short.iter().copied().map(name).collect(),
    });
    if values.is_empty() { "none".to_owned() } else { series(&parts.collect_vec(), "and") }
}

fn plural(noun: &str, field: &Field) -> String {
    format!("{noun}{}", if field.values.len() == 1 { "" } else { "s" })
}

fn ordinal(count: usize) -> String {
    format!("{count}{}", ["nd", "rd"].get(count.wrapping_sub(2)).unwrap_or(&"th"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn schedules_read_as_sentences() {
        for (source, sentence) in [
            ("* * * * *", "Every minute"),
            ("@daily", "At 00:00, every day"),
            ("30 9,17 * * 1-5", "At 09:30 and 17:30, on Monday to Friday"),
            ("*/15 9-17 * * *", "Every 15 minutes from 09:00 through 17:59"),
            ("5 * * * *", "At minute 5 of every hour"),
            ("0 */3 * * *", "At minute 0 of every 3rd hour"),
            ("*/25 * * * *", "At minutes 0, 25 and 50 of every hour"),
            ("0 0 1,15 jan,jul mon", "At 00:00, on days 1 and 15 of the month or on Monday, in January and July"),
            ("0 0 1-31 * 1", "At 00:00, every day, because either day field may match and one of them always does"),
            ("@every 90m", "About every 1 hour 30 minutes"),
        ] {
            assert_eq!(describe(&Schedule::parse(source).unwrap()), sentence);
        }
    }
}
