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

use std::ops::Range;

use super::{Findings, Rule};
use crate::model::Kind;
use crate::schedule::Cron;
use crate::source::{Edit, Sources, Span};
use crate::value::{Node, yaml_scalar};

pub(super) const RULES: &[Rule] = &[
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
];

impl<'a> Findings<'a> {
    fn crons(&self) -> impl Iterator<Item = Cron<'a>> {
        let world = self.world;
        world.subjects().filter(|object| object.kind == Kind::CronWorkflow).map(move |object| Cron::new(object, world))
    }
}

/// Where a part of a string is written, or the whole string if escapes hide that.
fn place_in(text: &Node, part: Range<usize>, sources: &Sources) -> Option<Span> {
    let whole = sources.narrow_to(text.place()?, text.str());
    Some(if sources.text(whole) == text.str() && !part.is_empty() { whole.part(part) } else { text.place()? })
}

/// Replaces a scalar. The quotes keep commas safe in a flow list.
fn rewrite(scalar: &Node, text: &str) -> Option<Edit> {
    let plain = yaml_scalar(text);
    Some(Edit::replace(
        scalar.place()?,
        if plain == text && text.contains([' ', ',']) { format!("\"{text}\"") } else { plain },
    ))
}
