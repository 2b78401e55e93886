//! When a CronWorkflow fires, and what applying an edit to it will do.

mod calendar;
mod child;
mod clock_change;
mod describe;
mod dialects;
mod gate;
mod grammar;
mod on_apply;
mod policies;
mod search;

use std::ops::Range;

use chrono::{DateTime, Utc};
use itertools::Itertools;

pub use calendar::{Day, month};
pub(crate) use clock_change::{ClockChange, Disturbance};
pub use describe::{describe, span_of_time};
pub use dialects::{Translation, translate};
pub(crate) use gate::Gate;
pub use gate::Halt;
pub(crate) use grammar::{Fields, Timing};
pub use grammar::{GrammarFault, GrammarFaultKind, Schedule, Unit};
pub use on_apply::{OnApply, Reason};
use search::Timer;

use crate::model::{Object, World};
use crate::source::{Sources, Span};
use crate::time::Zone;
use crate::value::Node;

/// A CronWorkflow's timing.
#[derive(Debug)]
pub struct Cron<'a> {
    pub object: &'a Object,
    /// The object as the cluster holds it, whose status an apply keeps.
    pub live: Option<&'a Object>,
    /// `None` if `timezone` names no zone.
    pub(crate) zone: Option<Zone>,
    pub entries: Vec<Entry<'a>>,
}

/// One of the schedules.
#[derive(Debug)]
pub struct Entry<'a> {
    pub source: &'a Node,
    pub schedule: Result<Schedule, GrammarFault>,
    timer: Option<Timer>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fire {
    pub at: DateTime<Utc>,
    /// False where `when` or `stopStrategy` reads what cannot be known yet.
    pub certain: bool,
    /// An interval restarts whenever the controller looks at the object.
    pub estimated: bool,
}

#[derive(Debug, Default)]
pub struct Forecast {
    pub fires: Vec<Fire>,
    /// Why no more follow.
    pub(crate) halt: Option<Halt>,
}

impl<'a> Cron<'a> {
    pub fn new(object: &'a Object, world: &'a World) -> Self {
        Self { live: world.catalog.live(object), ..Self::alone(object) }
    }

    /// Without regard to a copy in the cluster.
    pub fn alone(object: &'a Object) -> Self {
        let spec = &object.node["spec"];
        let zone = Zone::named(spec["timezone"].str());
        // The singular field is previewed even where it has been dropped, since that is what was meant.
        let singular = Some(&object.written["spec"]["schedule"]).filter(|schedule| !schedule.str().is_empty());
        let sources = spec["schedules"].items().iter().chain(singular.filter(|_| !spec["schedules"].is_set()));
        let entry = |source: &'a Node| {
            let schedule = Schedule::parse(source.str());
            let timer = schedule.as_ref().ok().zip(zone.as_ref()).map(|(schedule, zone)| Timer::new(schedule, zone));
            Entry { source, schedule, timer }
        };
        Self { object, live: None, entries: sources.map(entry).collect(), zone }
    }

    pub fn spec(&self) -> &'a Node {
        &self.object.node["spec"]
    }

    /// The zone in which the author thinks of the fires.
    pub fn display_zone(&self) -> Zone {
        self.entries.iter().find_map(Entry::zone).cloned().unwrap_or(Zone::UTC)
    }

    fn status(&self) -> &'a Node {
        &self.live.unwrap_or(self.object).node["status"]
    }

    /// Whether the controller can register every schedule.
    fn is_valid(&self) -> bool {
        let registers = |entry: &Entry| entry.timer.is_some() && !self.names_two_zones(entry);
        !self.entries.is_empty() && self.entries.iter().all(registers)
    }

    /// `timezone` works by a prefix, and the controller cannot read a schedule that has two.
    pub(crate) fn names_two_zones(&self, entry: &Entry) -> bool {
        self.spec()["timezone"].is_set() && entry.schedule.as_ref().is_ok_and(|schedule| schedule.zone.is_some())
    }

    /// The instants at which any schedule is due, whether or not a Workflow is then created.
    pub(crate) fn ticks_after(&self, after: DateTime<Utc>) -> impl Iterator<Item = Fire> + '_ {
        let timers = self.entries.iter().filter_map(|entry| entry.timer.as_ref()).filter(|_| self.is_valid());
        let ticks = timers.map(move |timer| timer.fires_after(after).map(|at| (at, timer.is_interval())));
        ticks.kmerge().dedup_by(|a, b| a.0 == b.0).map(|(at, estimated)| Fire { at, certain: true, estimated })
    }

    /// The next fires, if every run succeeds before the next tick.
    pub fn forecast(&self, after: DateTime<Utc>, count: usize) -> Forecast {
        self.forecast_while(after, |fires, _| fires < count)
    }

    /// The fires for as long as `wanted` holds of their count and the next tick.
    fn forecast_while(&self, after: DateTime<Utc>, wanted: impl Fn(usize, DateTime<Utc>) -> bool) -> Forecast {
        let (mut forecast, mut gate) = (Forecast::default(), Gate::new(self));
        for tick in self.ticks_after(after) {
            if !wanted(forecast.fires.len(), tick.at) {
                break;
            }
            match gate.admit(tick.at) {
                Ok(certain) => forecast.fires.push(Fire { certain, ..tick }),
                // A tick that creates nothing changes no variable, so all later ones end alike.
                Err(halt) => return Forecast { halt: Some(halt), ..forecast },
            }
        }
        forecast
    }
}

impl Entry<'_> {
    pub(crate) fn zone(&self) -> Option<&Zone> {
        self.timer.as_ref().map(|timer| &timer.zone)
    }

    pub(crate) fn never_fires(&self, after: DateTime<Utc>) -> bool {
        self.timer.as_ref().is_some_and(|timer| timer.next(after).is_none())
    }

    /// Where a part of the schedule is written, or all of it if escapes hide that.
    pub fn place_of(&self, part: Range<usize>, sources: &Sources) -> Option<Span> {
        let (text, scalar) = (self.source.str(), self.source.place()?);
        let whole = sources.narrow_to(scalar, text);
        Some(if sources.text(whole) == text && !part.is_empty() { whole.part(part) } else { scalar })
    }

    /// Where each field stands in a schedule that is just five words, valid or not.
    pub fn written_fields(&self) -> Option<[Range<usize>; 5]> {
        let text = self.source.str();
        text.split_whitespace()
            .map(|word| grammar::range_of(word, text))
            .collect_array()
            .filter(|_| !text.contains('='))
    }

    pub(crate) fn fields(&self) -> Option<&Fields> {
        match &self.schedule.as_ref().ok()?.timing {
            Timing::Fields(fields) => Some(fields),
            Timing::Every(_) => None,
        }
    }
}

#[cfg(test)]
mod tests;
