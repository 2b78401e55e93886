//! What Argo's validator, the Argo Server or a CRD refuses.

mod computed_reference;
mod conflicting_fields;
mod crd_limit;
mod duplicate_name;
mod invalid_dependency;
mod invalid_metadata;
mod invalid_name;
mod invalid_value;
mod malformed_manifest;
mod misplaced_field;
mod missing_argument;
mod missing_field;
mod missing_template;
mod parameter_without_value;
mod repeated_mount;
mod template_out_of_reach;
mod unclosed_tag;
mod undefined_name;
mod unresolved_tag;

use super::{Report, Rule};
use crate::diagnostic::Diagnostic;
use crate::edit::respell;
use crate::source::Sources;
use crate::validate::Fault;
use crate::value::Node;

pub(super) const RULES: &[Rule] = &Rule::shipped([
    invalid_name::RULE,
    duplicate_name::RULE,
    missing_field::RULE,
    conflicting_fields::RULE,
    misplaced_field::RULE,
    invalid_value::RULE,
    undefined_name::RULE,
    missing_template::RULE,
    template_out_of_reach::RULE,
    computed_reference::RULE,
    missing_argument::RULE,
    unresolved_tag::RULE,
    unclosed_tag::RULE,
    invalid_dependency::RULE,
    repeated_mount::RULE,
    malformed_manifest::RULE,
    parameter_without_value::RULE,
    invalid_metadata::RULE,
    crd_limit::RULE,
]);

impl Report {
    fn refusal(&mut self, fault: &Fault, message: impl Into<String>) -> &mut Diagnostic {
        self.error(fault.span, message).refused_by(fault.refuser)
    }
}

/// An argument's `default`, if it has one, was meant as its `value`.
fn fix_default(diagnostic: &mut Diagnostic, default: &Node, sources: &Sources) {
    let edit = default.origin.key().and_then(|key| respell(key, "default", "value", sources));
    diagnostic.fix("Change `default` to `value`", edit);
}
