//! Changes that forms make. Each is a list of edits to ranges, so comments, order and quoting stay.

mod cron;
mod scalar;
#[cfg(test)]
mod tests;

pub use cron::{into_cron_workflow, set_schedule, set_timezone};
pub use scalar::replace_scalar;
