//! The next fire of one schedule, found the way the controller finds it.
//!
//! Months and days advance on the calendar, and hours and minutes in elapsed time. So a time that a clock
//! change skips does not fire, and one that it repeats fires twice.

use std::ops::Range;

use chrono::{DateTime, Datelike, Days, FixedOffset, Months, NaiveDateTime, NaiveTime, TimeDelta, Timelike, Utc};
use cron::TimeUnitSpec;

use super::grammar::{Field, Fields, Schedule, Timing};
use crate::time::Zone;

const YEARS_SEARCHED: i32 = 5;

#[derive(Clone, Debug)]
pub(super) struct Timer {
    pub zone: Zone,
    pattern: Pattern,
}

#[derive(Clone, Debug)]
enum Pattern {
    Calendar(Box<Calendar>),
    Every(TimeDelta),
    /// A field such as `,` parses, and matches nothing.
    Never,
}

#[derive(Clone, Debug)]
struct Calendar {
    /// A day matches if it matches any of these. They share their other fields.
    alternatives: Vec<cron::Schedule>,
}

impl Timer {
    pub(super) fn new(schedule: &Schedule, zone: &Zone) -> Self {
        let pattern = match &schedule.timing {
            Timing::Every(interval) => Pattern::Every(*interval),
            Timing::Fields(fields) => {
                Calendar::lower(fields).map_or(Pattern::Never, |calendar| Pattern::Calendar(calendar.into()))
            }
        };
        Self { zone: schedule.zone.as_ref().unwrap_or(zone).clone(), pattern }
    }

    /// The first fire strictly after `after`.
    pub(super) fn next(&self, after: DateTime<Utc>) -> Option<DateTime<Utc>> {
        let second = after.with_nanosecond(0)?;
        match &self.pattern {
            Pattern::Every(interval) => second.checked_add_signed(*interval),
            Pattern::Never => None,
            Pattern::Calendar(calendar) => {
                let at = second.checked_add_signed(TimeDelta::seconds(1))?;
                Search { calendar, zone: &self.zone, at: self.zone.at(at), moved: false }.run()
            }
        }
    }

    pub(super) fn fires_after(&self, after: DateTime<Utc>) -> impl Iterator<Item = DateTime<Utc>> + '_ {
        std::iter::successors(self.next(after), |&last| self.next(last))
    }

    /// The latest fire that follows `since` and precedes `now`.
    pub(super) fn last_between(&self, since: DateTime<Utc>, now: DateTime<Utc>) -> Option<DateTime<Utc>> {
        if let Pattern::Every(interval) = self.pattern {
            let passed = ((now - since).num_seconds() - 1) / interval.num_seconds();
            return (passed > 0).then(|| since + TimeDelta::seconds(passed * interval.num_seconds()));
        }
        // Looking back in growing steps keeps a long outage cheap.
        let mut window = TimeDelta::minutes(1);
        loop {
            let start = now.checked_sub_signed(window).map_or(since, |start| start.max(since));
            let last = self.fires_after(start).take_while(|&fire| fire < now).last();
            if last.is_some() || start == since {
                return last;
            }
            window = window.checked_mul(2)?;
        }
    }

    pub(super) fn is_interval(&self) -> bool {
        matches!(self.pattern, Pattern::Every(_))
    }
}

impl Calendar {
    /// The `cron` crate counts weekdays from 1, and always wants both day fields to match.
    fn lower(fields: &Fields) -> Option<Self> {
        let list = |field: &Field, shift: u32| {
            field.values.iter().map(|value| (value + shift).to_string()).collect::<Vec<_>>().join(",")
        };
        let (day, weekday) = (list(&fields.day, 0), list(&fields.weekday, 1));
        let days =
            if fields.matches_either_day() { vec![(&*day, "*"), ("*", &*weekday)] } else { vec![(&*day, &*weekday)] };
        let (minute, hour, month) = (list(&fields.minute, 0), list(&fields.hour, 0), list(&fields.month, 0));
        let complete = days.into_iter().filter(|(day, weekday)| ![&*minute, &hour, day, &month, weekday].contains(&""));
        let lowered =
            complete.filter_map(|(day, weekday)| format!("0 {minute} {hour} {day} {month} {weekday}").parse().ok());
        Some(Self { alternatives: lowered.collect() }).filter(|calendar| !calendar.alternatives.is_empty())
    }

    fn matches(&self, stage: Stage, clock: NaiveDateTime) -> bool {
        self.alternatives.iter().any(|fields| match stage {
            Stage::Month => fields.months().includes(clock.month()),
            Stage::Day => {
                fields.days_of_month().includes(clock.day())
                    && fields.days_of_week().includes(clock.weekday().number_from_sunday())
            }
            Stage::Hour => fields.hours().includes(clock.hour()),
            Stage::Minute => fields.minutes().includes(clock.minute()),
            Stage::Second => clock.second() == 0,
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Month,
    Day,
    Hour,
    Minute,
    Second,
}

struct Search<'a> {
    calendar: &'a Calendar,
    zone: &'a Zone,
    at: DateTime<FixedOffset>,
    /// The first move clears the smaller units.
    moved: bool,
}

impl Search<'_> {
    fn run(mut self) -> Option<DateTime<Utc>> {
        let last_year = self.clock().year() + YEARS_SEARCHED;
        'restart: while self.clock().year() <= last_year {
            for stage in [Stage::Month, Stage::Day, Stage::Hour, Stage::Minute, Stage::Second] {
                while !self.calendar.matches(stage, self.clock()) {
                    if self.advance(stage)? {
                        continue 'restart;
                    }
                }
            }
            return Some(self.at.to_utc());
        }
        None
    }

    /// Moves on to the next unit that may match, and says whether that spilled into a larger one.
    fn advance(&mut self, stage: Stage) -> Option<bool> {
        if !std::mem::replace(&mut self.moved, true) {
            self.at = self.zone.at(self.start_of(stage)?);
        }
        let (before, clock, fields) = (self.at.to_utc(), self.clock(), self.calendar.alternatives.first()?);
        self.at = self.zone.at(match stage {
            Stage::Month => {
                let first = clock.with_day(1)?.checked_add_months(Months::new(1))?;
                self.zone.resolve(first.checked_add_days(Days::new(clock.day0().into()))?)?
            }
            Stage::Day => {
                // Where a clock change has moved midnight, the controller steps back to it by whole hours.
                let next = self.zone.resolve(clock.checked_add_days(Days::new(1))?)?;
                let hour = i64::from(self.zone.at(next).hour());
                next.checked_add_signed(TimeDelta::hours(if hour > 12 { 24 - hour } else { -hour }))?
            }
            Stage::Hour => self.leap(TimeDelta::hours(1), clock.hour()..24, &|hour| fields.hours().includes(hour))?,
            Stage::Minute => {
                self.leap(TimeDelta::minutes(1), clock.minute()..60, &|minute| fields.minutes().includes(minute))?
            }
            Stage::Second => before.checked_add_signed(TimeDelta::seconds(60 - i64::from(clock.second())))?,
        });
        let clock = self.clock();
        (self.at > before).then_some(match stage {
            Stage::Month => clock.month() == 1,
            Stage::Day => clock.day() == 1,
            Stage::Hour => clock.hour() == 0,
            Stage::Minute => clock.minute() == 0,
            Stage::Second => true,
        })
    }

    /// Passes all of the `remaining` hours or minutes that do not match, unless the clocks change among them.
    fn leap(&self, unit: TimeDelta, remaining: Range<u32>, matches: &dyn Fn(u32) -> bool) -> Option<DateTime<Utc>> {
        let misses = remaining.skip(1).take_while(|&value| !matches(value));
        let far = self.at.to_utc().checked_add_signed(unit * (1 + i32::try_from(misses.count()).ok()?))?;
        if self.zone.at(far).offset() == self.at.offset() {
            Some(far)
        } else {
            self.at.to_utc().checked_add_signed(unit)
        }
    }

    fn start_of(&self, stage: Stage) -> Option<DateTime<Utc>> {
        let clock = self.clock();
        match stage {
            Stage::Month => self.zone.resolve(clock.date().with_day(1)?.and_time(NaiveTime::MIN)),
            Stage::Day => self.zone.resolve(clock.date().and_time(NaiveTime::MIN)),
            Stage::Hour => self.zone.resolve(clock.date().and_hms_opt(clock.hour(), 0, 0)?),
            Stage::Minute => self.at.to_utc().with_second(0),
            Stage::Second => Some(self.at.to_utc()),
        }
    }

    fn clock(&self) -> NaiveDateTime {
        self.at.naive_local()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn timer(source: &str, zone: &str) -> Timer {
        Timer::new(&Schedule::parse(source).unwrap(), &Zone::named(zone).unwrap())
    }

    fn fires(source: &str, zone: &str, after: &str) -> Vec<String> {
        let timer = timer(source, zone);
        timer.fires_after(after.parse().unwrap()).take(2).map(|at| at.format("%F %R").to_string()).collect()
    }

    #[test]
    fn a_skipped_time_does_not_fire_and_a_repeated_one_fires_twice() {
        assert_eq!(
            fires("30 2 * * *", "Europe/Berlin", "2027-03-27T00:00:00Z"),
            ["2027-03-27 01:30", "2027-03-29 00:30"]
        );
        assert_eq!(
            fires("30 2 * * *", "Europe/Berlin", "2027-10-31T00:00:00Z"),
            ["2027-10-31 00:30", "2027-10-31 01:30"]
        );
    }

    #[test]
    fn some_schedules_never_fire() {
        assert!(fires("0 0 30 2 *", "UTC", "2027-01-01T00:00:00Z").is_empty());
        assert!(fires(", * * * *", "UTC", "2027-01-01T00:00:00Z").is_empty());
    }

    #[test]
    fn an_interval_counts_from_now() {
        assert_eq!(fires("@every 1.5h", "UTC", "2027-01-01T00:10:00Z"), ["2027-01-01 01:40", "2027-01-01 03:10"]);
    }

    fn scan(fields: &Fields, zone: &Zone, after: DateTime<Utc>) -> DateTime<Utc> {
        let minutes = (1..).map(|count| after.with_second(0).unwrap() + TimeDelta::minutes(count));
        let matches = |at: &DateTime<Utc>| {
            let clock = zone.at(*at);
            let day = fields.day.values.contains(&clock.day());
            let weekday = fields.weekday.values.contains(&clock.weekday().num_days_from_sunday());
            fields.minute.values.contains(&clock.minute())
                && fields.hour.values.contains(&clock.hour())
                && if fields.matches_either_day() { day || weekday } else { day && weekday }
        };
        minutes.into_iter().find(matches).unwrap()
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn the_search_agrees_with_a_scan_of_every_minute(
            source in r"(\*|0|30|\*/7|5-50/15) (\*|0|1|2|3|23|\*/5|1-3) (\*|\*/2|1-20) \* (\*|0|1-5|sat,sun)",
            zone in "UTC|Europe/Berlin|Europe/London|America/New_York|America/St_Johns|Australia/Sydney|Asia/Kolkata",
            // Days around the clock changes of those zones in 2027.
            day in prop::sample::select(vec![71, 85, 92, 274, 302, 309]),
            second in 0..3 * 86_400_i64,
        ) {
            let after = "2027-01-01T00:00:00Z".parse::<DateTime<Utc>>().unwrap() + TimeDelta::days(day - 1) + TimeDelta::seconds(second);
            let Timing::Fields(fields) = Schedule::parse(&source).unwrap().timing else { unreachable!() };
            prop_assert_eq!(timer(&source, &zone).next(after), Some(scan(&fields, &Zone::named(&zone).unwrap(), after)));
        }
    }
}
