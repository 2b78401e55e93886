//! A month of the fires of every CronWorkflow in the text.

use std::rc::Rc;

use chrono::{DateTime, Datelike, NaiveDate, TimeDelta, Utc};
use foresail_engine::model::Kind;
use foresail_engine::schedule::{self, Cron};
use foresail_engine::words::counted;
use foresail_protocol::{Calendar, Day, Input};

use crate::schedule::start_of_list;
use crate::view::View;

/// More than these in a day are counted.
const TIMES_LISTED: usize = 2;

pub(crate) fn calendar(View { world, run, .. }: View, year: i32, month: u32, input: &Input) -> Option<Calendar> {
    let others = world
        .catalog
        .objects
        .iter()
        .filter(|other| other.kind == Kind::CronWorkflow && !Rc::ptr_eq(other, &run.subject));
    let crons: Vec<_> = [&run.subject].into_iter().chain(others).map(|object| Cron::new(object, world)).collect();
    let (zone, first, now) =
        (crons.first()?.display_zone(), NaiveDate::from_ymd_opt(year, month, 1)?, world.context.now);
    let names: Vec<_> = crons.iter().map(|cron| cron.object.label().to_owned()).collect();

    let clock = |instant: &DateTime<Utc>| zone.at(*instant).format("%R").to_string();
    let in_brief = |fires: &Vec<DateTime<Utc>>| match fires.len() {
        0 => None,
        count if count > TIMES_LISTED => Some(format!("{count} fires")),
        _ => Some(fires.iter().map(clock).collect::<Vec<_>>().join(", ")),
    };
    let day = |day: schedule::Day| Day {
        number: day.date.day(),
        date: day.date.to_string(),
        is_today: day.date == zone.at(now).date_naive(),
        fires: day.fires.iter().enumerate().filter_map(|(which, fires)| Some((which, in_brief(fires)?))).collect(),
        collision: day.collisions.split_first().map(|((minute, which), more)| {
            let who = which.iter().map(|&which| names[which].as_str()).collect::<Vec<_>>().join(" and ");
            let again = if more.is_empty() {
                String::new()
            } else {
                format!(", and share {}", counted(more.len(), "more minute"))
            };
            format!("{who} start together at {}{again}", clock(minute))
        }),
        clock_change: day.clock_change.map(|(at, jump)| {
            let direction = if jump > TimeDelta::zero() { "forward" } else { "back" };
            format!("Clocks go {direction} at {}", (zone.at(at) - jump).format("%R"))
        }),
    };
    let days = schedule::month(&crons, &zone, first, start_of_list(input, &zone).map_or(now, |start| start.min(now)))?
        .into_iter()
        .map(day)
        .collect();
    Some(Calendar {
        title: first.format("%B %Y").to_string(),
        blanks: first.weekday().num_days_from_monday(),
        crons: names,
        days,
    })
}
