//! A CronWorkflow's timing.

use serde::{Deserialize, Serialize};

use crate::{Instant, Range};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Schedule {
    pub entries: Vec<ScheduleEntry>,
    /// As it is written. Empty if it is not set.
    pub timezone: String,
    /// The zone in which the fires are shown first.
    pub zone: String,
    pub zone_note: String,
    /// The year and month in which the list starts.
    pub month: (i32, u32),
    pub fires: Fires,
    /// The fire whose run the other views show.
    pub previewed: Instant,
    pub previewed_in_zone: String,
    pub impact: Option<Impact>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScheduleEntry {
    pub text: String,
    /// What it means, or what is wrong with it.
    pub sentence: String,
    pub is_valid: bool,
    /// Empty unless it has five fields.
    pub fields: Vec<ScheduleField>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScheduleField {
    pub label: String,
    pub text: String,
    pub range: Option<Range>,
    pub is_at_fault: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fires {
    pub rows: Vec<Fire>,
    /// Why the list is empty, or ends early.
    pub end: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fire {
    pub at: Instant,
    pub in_zone: String,
    pub utc: String,
    pub is_estimate: bool,
    pub caveat: Option<String>,
}

/// What applying the edit does to the object that the cluster holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Impact {
    pub runs_now: bool,
    pub headline: String,
    pub reason: String,
    pub next: Option<String>,
    pub before: Fires,
    pub after: Fires,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Calendar {
    pub title: String,
    /// The CronWorkflows' names, the previewed one first.
    pub crons: Vec<String>,
    /// How many days precede the first in its week, which starts on Monday.
    pub blanks: u32,
    pub days: Vec<Day>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Day {
    pub number: u32,
    /// Such as `2027-03-01`.
    pub date: String,
    pub is_today: bool,
    /// A CronWorkflow's index, and its fires in brief.
    pub fires: Vec<(usize, String)>,
    pub collision: Option<String>,
    pub clock_change: Option<String>,
}
