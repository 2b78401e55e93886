//! What is wrong or surprising in a CronWorkflow's timing.

use super::Rule;

pub(super) const RULES: &[Rule] = &[];
