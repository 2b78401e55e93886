//! A template's `parallelism` and `failFast`, which decide when and whether its children start.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Phase;
use super::outcome::{Moment, Outcome, Phases, Tick};
use crate::model::Template;

#[derive(Debug)]
pub(super) struct Slots {
    limit: Option<usize>,
    /// When each child that holds a slot gives it back.
    ends: BinaryHeap<Reverse<Tick>>,
    fails_fast: bool,
    /// When a child first fails, in a template that then starts nothing more.
    failed_at: Option<Tick>,
}

impl Slots {
    pub(super) fn new(template: Template) -> Self {
        let limit =
            template["parallelism"].as_int().and_then(|limit| usize::try_from(limit).ok()).filter(|&limit| limit > 0);
        Self { limit, ends: BinaryHeap::new(), fails_fast: template["failFast"].is_true(), failed_at: None }
    }

    /// Whether the order of children that are ready together matters.
    pub(super) fn is_limited(&self) -> bool {
        self.limit.is_some()
    }

    /// When a child that is ready can start. `None` if it never does.
    pub(super) fn take(&mut self, ready: &Moment) -> Option<Moment> {
        let is_full = self.limit.is_some_and(|limit| self.ends.len() >= limit);
        let tick = self.ends.peek().filter(|_| is_full).map_or(ready.tick, |&Reverse(free)| free.max(ready.tick));
        if self.failed_at.is_some_and(|failed| failed <= tick) {
            return None;
        }
        if is_full {
            self.ends.pop();
        }
        Some(Moment { tick, ..ready.clone() })
    }

    /// The last tick at which anything starts, if children that end in `phases` make the template fail fast.
    pub(super) fn last_tick(&self, phases: Phases, start: &Moment) -> Option<Tick> {
        let failed = self.failed_at.filter(|_| !phases.may_be(Phase::Running))?;
        Some(failed.saturating_sub(1).max(start.tick))
    }

    pub(super) fn release(&mut self, outcome: &Outcome) {
        if self.limit.is_some() {
            self.ends.push(Reverse(outcome.end.tick));
        }
        if self.fails_fast && outcome.phases.only().is_some_and(Phase::is_failure) {
            self.failed_at = Some(self.failed_at.map_or(outcome.end.tick, |failed| failed.min(outcome.end.tick)));
        }
    }
}
