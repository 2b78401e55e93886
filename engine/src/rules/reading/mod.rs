//! What keeps Argo from reading a document as it was meant.

mod broken_context_file;
mod broken_controller_config;
mod documents;
mod duplicate_key;
mod duplicate_resource;
mod field_not_in_version;
mod kustomize_patch;
mod not_a_resource;
mod pasted_text;
mod syntax_error;
mod unknown_field;
mod unknown_rule;
mod unquoted_tag;
mod unrendered_template;
mod whereabouts;
mod wrong_type;

use foldhash::HashSet;

use super::Rule;
use crate::diagnostic::{Diagnostic, Severity};
use crate::model::{FieldFaultKind, Type, World};

pub(super) const RULES: &[Rule] = &Rule::shipped([
    unrendered_template::RULE,
    kustomize_patch::RULE,
    pasted_text::RULE,
    unquoted_tag::RULE,
    syntax_error::RULE,
    duplicate_key::RULE,
    unknown_field::RULE,
    field_not_in_version::RULE,
    wrong_type::RULE,
    duplicate_resource::RULE,
    broken_controller_config::RULE,
    broken_context_file::RULE,
    unknown_rule::RULE,
    not_a_resource::RULE,
]);

/// Makes warnings of the errors that only a strict reader finds. A step's own keys are always read strictly.
pub(super) fn relax(world: &World, diagnostics: &mut [Diagnostic]) {
    let faults = world.catalog.objects.iter().flat_map(|object| &object.faults);
    let of_steps = faults.filter(|fault| matches!(fault.kind, FieldFaultKind::Unknown { owner: Type::STEP, .. }));
    let step_keys: HashSet<_> = of_steps.filter_map(|fault| fault.node.origin.key()).collect();
    let strict_rules = [unknown_field::RULE.code, field_not_in_version::RULE.code, duplicate_key::RULE.code];
    for diagnostic in diagnostics {
        if strict_rules.contains(&diagnostic.code) && !step_keys.contains(&diagnostic.span) {
            diagnostic.severity = diagnostic.severity.max(Severity::Warning);
            diagnostic.refused_by = None;
        }
    }
}
