//! What only an evaluation finds.

mod artifact_storage;
mod bad_setting;
mod broken_call;
mod broken_expression;
mod broken_loop;
mod broken_patch;
mod broken_when;
mod computed_value_outside_enum;
mod dropped_tolerations;
mod endless_run;
mod failed_merge;
mod ignored_patch_field;
mod invalid_pod;
mod invalid_priority_class;
mod literal_tag;
mod met;
mod object_out_of_reach;
mod overwritten_metadata;
mod parameter_config_map;
mod patch_adds_container;
mod priority_class_changed;
mod refused_priority;
mod skipped_output;
mod stand_in_name;
mod truncated_preview;
mod undeclared_volume;
mod unescaped_value;
mod unresolved_variable;
mod wording;

use super::Rule;
use wording::{merge_fault, quoted, quoting_hint, sentence, why_literal};

pub(super) const RULES: &[Rule] = &Rule::shipped([
    undeclared_volume::RULE,
    invalid_pod::RULE,
    broken_patch::RULE,
    patch_adds_container::RULE,
    ignored_patch_field::RULE,
    broken_when::RULE,
    broken_loop::RULE,
    broken_expression::RULE,
    literal_tag::RULE,
    unresolved_variable::RULE,
    skipped_output::RULE,
    endless_run::RULE,
    unescaped_value::RULE,
    dropped_tolerations::RULE,
    overwritten_metadata::RULE,
    computed_value_outside_enum::RULE,
    failed_merge::RULE,
    broken_call::RULE,
    bad_setting::RULE,
    artifact_storage::RULE,
    parameter_config_map::RULE,
    refused_priority::RULE,
    priority_class_changed::RULE,
    invalid_priority_class::RULE,
    object_out_of_reach::RULE,
    stand_in_name::RULE,
    truncated_preview::RULE,
]);
