//! One month of several CronWorkflows' fires, on the clocks of one zone.

use std::collections::BTreeMap;

use chrono::{DateTime, Datelike, Months, NaiveDate, NaiveTime, TimeDelta, Utc};
use itertools::Itertools;

use super::Cron;
use crate::time::Zone;

/// More than two months of a fire every minute.
const MOST_FIRES: usize = 100_000;

#[derive(Clone, Debug)]
pub struct Day {
    pub date: NaiveDate,
    /// For each CronWorkflow, in the order given.
    pub fires: Vec<Vec<DateTime<Utc>>>,
    /// The minutes at which several start, and which.
    pub collisions: Vec<(DateTime<Utc>, Vec<usize>)>,
    /// When the clocks jump, and by how much.
    pub clock_change: Option<(DateTime<Utc>, TimeDelta)>,
}

/// The days of the month that `day` lies in, with the fires after `start`.
pub fn month(crons: &[Cron], zone: &Zone, day: NaiveDate, start: DateTime<Utc>) -> Option<Vec<Day>> {
    let first = day.with_day(1)?;
    let next = first.checked_add_months(Months::new(1))?;
    let (from, until) = (
        zone.resolve(first.and_time(NaiveTime::MIN))? - TimeDelta::seconds(1),
        zone.resolve(next.and_time(NaiveTime::MIN))?,
    );
    let blank = |date| Day { date, fires: vec![Vec::new(); crons.len()], collisions: Vec::new(), clock_change: None };
    let mut days: Vec<_> = first.iter_days().take_while(|&date| date < next).map(blank).collect();
    let index_of = |instant| {
        Some(zone.at(instant).date_naive()).filter(|date| (first..next).contains(date)).map(|date| date.day0() as usize)
    };

    for (which, cron) in crons.iter().enumerate() {
        // Conditions count the runs since the start, so the ticks before this month matter to them.
        let has_conditions = cron.spec()["when"].is_set() || cron.spec()["stopStrategy"].is_set();
        let forecast = cron.forecast_while(if has_conditions { start } else { start.max(from) }, |count, tick| {
            tick < until && count < MOST_FIRES
        });
        for (index, fire) in forecast.fires.iter().filter_map(|fire| Some((index_of(fire.at)?, fire.at))) {
            days[index].fires[which].push(fire);
        }
    }
    for (index, change) in zone
        .changes_after(from)
        .take_while(|(at, _)| *at < until)
        .filter_map(|change| Some((index_of(change.0)?, change)))
    {
        days[index].clock_change = Some(change);
    }
    for day in &mut days {
        let mut by_minute: BTreeMap<i64, Vec<usize>> = BTreeMap::new();
        for (which, fires) in day.fires.iter().enumerate() {
            fires
                .iter()
                .map(|fire| fire.timestamp() / 60)
                .dedup()
                .for_each(|minute| by_minute.entry(minute).or_default().push(which));
        }
        let shared = by_minute.into_iter().filter(|(_, crons)| crons.len() > 1);
        day.collisions =
            shared.filter_map(|(minute, crons)| Some((DateTime::from_timestamp(minute * 60, 0)?, crons))).collect();
    }
    Some(days)
}
