//! The fires that a change of the clocks skips or doubles.

use chrono::{DateTime, NaiveDateTime, TimeDelta, Utc};

use super::search::Timer;
use super::{Entry, Schedule};
use crate::time::Zone;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ClockChange {
    /// The time on the zone's clocks that is skipped or repeated.
    pub reading: NaiveDateTime,
    pub disturbance: Disturbance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Disturbance {
    Skipped,
    Doubled,
}

impl Entry<'_> {
    /// The fires in the year after `now` that are skipped or doubled, one for each change of the clocks.
    /// A schedule that fires in every hour just keeps its pace.
    pub(crate) fn clock_changes(&self, now: DateTime<Utc>) -> Vec<ClockChange> {
        let (Some(timer), Ok(schedule), Some(fields)) = (&self.timer, &self.schedule, self.fields()) else {
            return Vec::new();
        };
        if fields.hour.is_full() {
            return Vec::new();
        }
        // In a zone without changes, the schedule fires at every reading that it names.
        let readings = Timer::new(&Schedule { zone: None, timing: schedule.timing.clone() }, &Zone::UTC);
        let changes = timer.zone.changes_after(now).take_while(|(at, _)| *at - now < TimeDelta::days(366));
        let disturbed = |(at, jump): (DateTime<Utc>, TimeDelta)| {
            let after = timer.zone.at(at).naive_local().and_utc();
            let (start, end) = (after.min(after - jump), after.max(after - jump));
            let reading = readings.next(start - TimeDelta::seconds(1)).filter(|&reading| reading < end)?.naive_utc();
            let disturbance = if jump > TimeDelta::zero() { Disturbance::Skipped } else { Disturbance::Doubled };
            Some(ClockChange { reading, disturbance })
        };
        changes.filter_map(disturbed).collect()
    }
}
