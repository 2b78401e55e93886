//! The changes that forms and fixes make. Each is a list of edits to ranges, so comments, order and quoting stay.

mod collection;
mod cron;
pub(crate) mod layout;
mod scalar;
#[cfg(test)]
mod tests;

pub(crate) use collection::{remove_entry, split_into_words, wrap_in_list};
pub use cron::{into_cron_workflow, set_schedule, set_timezone};
pub(crate) use scalar::{in_quotes, plain_text, quote, replace_scalar, respell};
