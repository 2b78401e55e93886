//! What is wrong or surprising in a CronWorkflow's timing.

mod broken_cron_condition;
mod clock_change;
mod cron_name_too_long;
mod either_day_field;
mod invalid_cron_setting;
mod invalid_schedule;
mod invalid_timezone;
mod schedule_never_fires;
mod schedule_refused_by_crd;
mod uneven_interval;

use super::{Findings, Rule, Scope};
use crate::edit::replace_scalar;
use crate::schedule::Cron;
use crate::source::Edit;
use crate::value::Node;

pub(super) const RULES: &[Rule] = &Rule::shipped([
    invalid_schedule::RULE,
    invalid_timezone::RULE,
    invalid_cron_setting::RULE,
    cron_name_too_long::RULE,
    schedule_refused_by_crd::RULE,
    schedule_never_fires::RULE,
    either_day_field::RULE,
    clock_change::RULE,
    uneven_interval::RULE,
    broken_cron_condition::RULE,
]);

impl<'a> Findings<'a> {
    fn crons(&self) -> impl Iterator<Item = &'a Cron<'a>> {
        if let Scope::Resource { cron, .. } = self.scope { cron } else { None }.into_iter()
    }
}

fn rewrite(findings: &Findings, scalar: &Node, text: &str) -> Option<Edit> {
    Some(replace_scalar(scalar.place()?, text, &findings.world.sources))
}
