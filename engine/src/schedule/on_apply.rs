//! Whether applying a CronWorkflow makes the controller catch up on a missed fire.

use std::fmt;

use chrono::{DateTime, TimeDelta, Utc};
use itertools::Itertools;

use super::describe::span_of_time;
use super::{Cron, Gate, Halt};
use crate::value::Node;

const LAST_USED_SCHEDULE: &str = "cronworkflows.argoproj.io/last-used-schedule";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OnApply {
    /// The missed fire for which a run starts at once.
    pub scheduled_for: Option<DateTime<Utc>>,
    pub reason: Reason,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    Invalid,
    NeverTicked,
    /// With a fire of the new schedule between the last run and now.
    ScheduleChanged {
        just_missed: bool,
    },
    NeverRan,
    NothingMissed,
    NoDeadline,
    DeadlinePassed {
        late: TimeDelta,
        deadline: TimeDelta,
    },
    Halted(Halt),
    StillActive,
    CatchesUp {
        late: TimeDelta,
        deadline: TimeDelta,
        certain: bool,
    },
}

impl OnApply {
    pub fn headline(&self) -> String {
        match self.scheduled_for {
            Some(fire) => format!("Applying this starts a run at once, for the fire of {} UTC.", fire.format("%F %R")),
            None => "Applying this does not start a run.".to_owned(),
        }
    }
}

impl Cron<'_> {
    /// `None` without the object as the cluster holds it.
    pub fn on_apply(&self, now: DateTime<Utc>) -> Option<OnApply> {
        let last_used = self.live?.node["metadata"]["annotations"].get(LAST_USED_SCHEDULE);
        Some(match self.catch_up(last_used.map(Node::str), now) {
            Ok((missed, reason)) => OnApply { scheduled_for: Some(missed), reason },
            Err(reason) => OnApply { scheduled_for: None, reason },
        })
    }

    fn catch_up(&self, last_used: Option<&str>, now: DateTime<Utc>) -> Result<(DateTime<Utc>, Reason), Reason> {
        if !self.is_valid() {
            return Err(Reason::Invalid);
        }
        let last_run = self.status()["lastScheduledTime"].str().parse::<DateTime<Utc>>().ok();
        let timers = self.entries.iter().filter_map(|entry| entry.timer.as_ref());
        let missed: Vec<_> = timers.filter_map(|timer| timer.last_between(last_run?, now)).collect();
        if last_used.ok_or(Reason::NeverTicked)? != self.schedule_text() {
            return Err(Reason::ScheduleChanged { just_missed: !missed.is_empty() });
        }
        last_run.ok_or(Reason::NeverRan)?;
        let latest = *missed.iter().max().ok_or(Reason::NothingMissed)?;
        let deadline = self.deadline().ok_or(Reason::NoDeadline)?;
        // The first schedule in the list with a fire in time supplies it, not the latest fire.
        let in_time = missed.into_iter().find(|&fire| now - fire < deadline);
        let fire = in_time.ok_or(Reason::DeadlinePassed { late: now - latest, deadline })?;
        let certain = Gate::new(self).admit(fire).map_err(Reason::Halted)?;
        if self.spec()["concurrencyPolicy"].str() == "Forbid" && self.status()["active"].is_set() {
            return Err(Reason::StillActive);
        }
        Ok((fire, Reason::CatchesUp { late: now - fire, deadline, certain }))
    }

    pub(super) fn deadline(&self) -> Option<TimeDelta> {
        self.spec()["startingDeadlineSeconds"].as_int().filter(|&seconds| seconds > 0).and_then(TimeDelta::try_seconds)
    }

    /// The controller compares this text, so even a respaced schedule is a new one.
    fn schedule_text(&self) -> String {
        let prefix =
            self.spec()["timezone"].if_set().map(|zone| format!("CRON_TZ={} ", zone.str())).unwrap_or_default();
        self.entries.iter().map(|entry| format!("{prefix}{}", entry.source.str())).join(",")
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid => write!(out, "The schedule is not valid, so the controller starts nothing from it."),
            Self::NeverTicked => write!(
                out,
                "The controller has recorded no tick of this CronWorkflow, so it has nothing to catch up on."
            ),
            Self::ScheduleChanged { just_missed } => {
                write!(
                    out,
                    "The schedule differs from the one last used, and the controller never catches up on a new schedule."
                )?;
                if *just_missed {
                    write!(
                        out,
                        " Its fire since the last run is passed over; only Argo 3.2.0 to 3.2.4 started it at once."
                    )?;
                }
                Ok(())
            }
            Self::NeverRan => write!(out, "It has never run, so the controller has nothing to catch up on."),
            Self::NothingMissed => write!(out, "No fire has been missed since the last run."),
            Self::NoDeadline => {
                write!(out, "A fire was missed, but without startingDeadlineSeconds the controller does not catch up.")
            }
            Self::DeadlinePassed { late, deadline } => write!(
                out,
                "The last missed fire was {} ago, which is past the starting deadline of {}.",
                span_of_time(*late),
                span_of_time(*deadline)
            ),
            Self::Halted(halt) => write!(out, "A fire was missed within the starting deadline, but {halt}."),
            Self::StillActive => write!(
                out,
                "A fire was missed within the starting deadline, but a run is active and the policy is Forbid. It may start when that run ends."
            ),
            Self::CatchesUp { late, deadline, certain } => write!(
                out,
                "The schedule is the one last used, and its fire of {} ago was missed, which is within the starting deadline of {}.{}",
                span_of_time(*late),
                span_of_time(*deadline),
                if *certain { "" } else { " `when` or `stopStrategy` may still hold it back." }
            ),
        }
    }
}
