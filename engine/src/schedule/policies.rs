//! A CronWorkflow's settings in words.

use chrono::{DateTime, TimeDelta, Utc};
use itertools::Itertools;

use super::describe::span_of_time;
use super::{Cron, Fire, Forecast};
use crate::time::Zone;

/// Enough to cover a week of any schedule whose gaps are not already a minute long.
const TICKS_COMPARED: usize = 5_041;

impl Cron<'_> {
    pub fn zone_in_words(&self) -> String {
        let zone = self.display_zone();
        if self.spec()["timezone"].is_set() || zone != Zone::UTC {
            return format!("Times are in {}.", zone.name());
        }
        "No time zone is set, so the controller's own applies. That is taken to be UTC, as in Argo's image.".to_owned()
    }

    /// Such as `The next fire is tomorrow at 14:05 CET.`
    pub fn next_in_words(&self, now: DateTime<Utc>) -> Option<String> {
        let (zone, next) = (self.display_zone(), self.forecast(now, 1).fires.first()?.at);
        let day = match (zone.at(next).date_naive() - zone.at(now).date_naive()).num_days() {
            0 => "today".to_owned(),
            1 => "tomorrow".to_owned(),
            _ => zone.at(next).format("on %A, %-d %B %Y,").to_string(),
        };
        Some(format!("The next fire is {day} at {} {}.", zone.at(next).format("%R"), zone.abbreviation(next)))
    }

    /// A sentence each on overlapping runs, missed fires and stopping.
    pub fn policies_in_words(&self, now: DateTime<Utc>) -> Vec<String> {
        let stop = self.spec()["stopStrategy"]["expression"].if_set();
        let stop = stop.map(|expression| format!("It stops firing once `{}` holds.", expression.str().trim()));
        [self.overlap_in_words(now), Some(self.outage_in_words()), stop].into_iter().flatten().collect()
    }

    /// What happens when a run outlasts the gap to the next fire.
    fn overlap_in_words(&self, now: DateTime<Utc>) -> Option<String> {
        let gap = self.shortest_gap(now)?;
        let (policy, outcome) = match self.spec()["concurrencyPolicy"].str() {
            "" => ("the default policy, Allow", "the next one starts beside it"),
            "Allow" => ("Allow", "the next one starts beside it"),
            "Forbid" => ("Forbid", "the next fire is skipped"),
            "Replace" => ("Replace", "it is terminated, without its exit handler, and the next one starts"),
            _ => return None,
        };
        Some(format!("The shortest gap between fires is {gap}. Under {policy}, if a run takes longer, {outcome}."))
    }

    /// What happens to the fires that the controller misses.
    fn outage_in_words(&self) -> String {
        match self.deadline() {
            None => "Without startingDeadlineSeconds, fires that are missed during an outage or a suspension are lost."
                .to_owned(),
            Some(deadline) => format!(
                "After an outage or a suspension, the latest missed fire still runs if it is less than {} old. Earlier ones are lost.",
                span_of_time(deadline)
            ),
        }
    }

    fn shortest_gap(&self, now: DateTime<Utc>) -> Option<String> {
        let horizon = now.checked_add_signed(TimeDelta::days(3 * 366))?;
        let ticks = self.ticks_after(now).take(TICKS_COMPARED).take_while_inclusive(|tick| tick.at < horizon);
        let gaps = ticks.tuple_windows().map(|(one, next)| next.at - one.at).collect_vec();
        let gap = *gaps.iter().min()?;
        // A rare schedule may have no tick among those of a frequent one that were compared.
        let is_bound = gaps.len() + 1 == TICKS_COMPARED && self.entries.len() > 1 && gap > TimeDelta::minutes(1);
        Some(format!("{}{}", if is_bound { "at most " } else { "" }, span_of_time(gap)))
    }
}

impl Fire {
    pub fn caveat(&self) -> Option<&'static str> {
        match (self.estimated, self.certain) {
            (true, _) => Some("estimate"),
            (_, false) => Some("if its conditions hold"),
            _ => None,
        }
    }
}

impl Forecast {
    /// Why the list is empty, or ends early.
    pub fn end_in_words(&self) -> Option<String> {
        Some(match (&self.halt, self.fires.is_empty()) {
            (None, false) => return None,
            (None, true) => "It never fires.".to_owned(),
            (Some(halt), true) => format!("It creates no Workflow, because {halt}."),
            (Some(halt), false) => format!("Then no more follow if every run succeeds, because {halt}."),
        })
    }
}
