//! What Argo accepts, and then does otherwise than it reads.

mod decimal_file_mode;
mod emptied_value;
mod ineffective_field;
mod left_by_template_ref;
mod retyped_value;
mod unused_argument;
mod value_outside_enum;
mod workflow_priority;

use super::{Findings, Rule};
use crate::model::FieldFaultKind;
use crate::validate::Link;

pub(super) const RULES: &[Rule] = &[
    retyped_value::RULE,
    emptied_value::RULE,
    decimal_file_mode::RULE,
    ineffective_field::RULE,
    unused_argument::RULE,
    value_outside_enum::RULE,
    left_by_template_ref::RULE,
    workflow_priority::RULE,
];

/// The fields that a pod also takes from the template that calls it.
const PLACEMENT: [&str; 3] = ["nodeSelector", "tolerations", "affinity"];

impl<'a> Findings<'a> {
    /// The calls that are written in the edited files.
    fn links(&self) -> impl Iterator<Item = &'a Link> {
        let live = &self.world.context.live;
        self.validation
            .links
            .iter()
            .filter(|link| link.call.origin.span().is_some_and(|span| !live.contains(&span.file)))
    }

    /// Whether a field of the called template could not be read.
    fn is_misread(&self, link: &Link) -> bool {
        let dropped = link.owner.faults.iter().filter(|fault| !matches!(fault.kind, FieldFaultKind::Stringified(_)));
        let mut places = dropped.filter_map(|fault| fault.node.place());
        link.callee.origin.span().is_some_and(|template| places.any(|place| template.contains(place)))
    }
}
