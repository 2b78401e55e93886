//! Phrases that several rules share.

use crate::lang::expr::spelling;
use crate::model::MergeFault;
use crate::rules::wording::code;
use crate::run::{LiteralCause, LiteralTag};
use crate::value::{Node, Text};

/// A value in backticks, on one line.
pub(super) fn quoted(value: &Node) -> String {
    let text = value.as_text().cloned().unwrap_or_else(|| value.to_json().into());
    if text.marked().is_empty() { "empty".to_owned() } else { code(text) }
}

/// A clause as a sentence of its own.
pub(super) fn sentence(clause: &str) -> String {
    let mut characters = clause.trim_end_matches('.').chars();
    let first = characters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(characters).chain((!clause.ends_with('?')).then_some('.')).collect()
}

/// Names the inserted value whose characters may have broken a text that is parsed. Empty if none can have.
pub(super) fn quoting_hint(text: &Node) -> String {
    let rewrites = text.as_text().into_iter().flat_map(Text::rewrites);
    let mut inserted =
        rewrites.flat_map(|rewrite| &rewrite.replacements).flat_map(|replacement| &replacement.variables);
    let is_syntax = |value: &Node| value.str().contains(['"', '\'', '\n', '\\']) || value.str().contains(": ");
    let culprit = inserted.find(|(_, value)| is_syntax(value) && value.str() != text.str());
    culprit.map_or_else(String::new, |(name, value)| {
        format!(" `{name}` is {}, and lands in it without escaping; `{{{{= toJson(...) }}}}` in place of the quoted tag escapes it.", quoted(value))
    })
}

/// The value at fault, and what is wrong with it.
pub(super) fn merge_fault(fault: &MergeFault) -> (&Node, String) {
    match fault {
        MergeFault::MissingKey { list, key, item } => {
            (item, format!("`{list}` merge by `{key}`, and this item has none."))
        }
        MergeFault::UnknownDirective(directive) => (directive, "`$patch` must be `delete` or `replace`.".to_owned()),
    }
}

/// Why a tag stays as it is written, and the cure.
pub(super) fn why_literal(literal: &LiteralTag) -> String {
    match &literal.cause {
        LiteralCause::TooDeep => {
            "The parameters are nested deeper than Argo's passes reach: build the value in fewer steps.".to_owned()
        }
        LiteralCause::Circular => "Its value refers to itself: give it a value of its own, or none.".to_owned(),
        LiteralCause::Hyphen { variable } => {
            format!("In an expression a hyphen is a minus: write `{}`.", spelling(variable))
        }
        LiteralCause::Undefined { name, nearest: Some(nearest) } => {
            format!("There is no `{name}` here. Did you mean `{nearest}`?")
        }
        LiteralCause::Undefined { name, .. } => {
            let hint = match name.split('.').next() {
                Some("item") => ": an item exists only in the looped step, so pass it as an argument",
                Some("retries" | "lastRetry") => ": it exists only under a `retryStrategy`",
                Some("cronworkflow") => {
                    ": it exists only in a CronWorkflow's `when` and `stopStrategy`; a run has `workflow.scheduledTime`"
                }
                Some("steps" | "tasks") => ": it exists only in the calling template, so pass it as an argument",
                _ => "",
            };
            format!("There is no `{name}` here{hint}.")
        }
        LiteralCause::Error(error) => sentence(&error.message),
        LiteralCause::Nil => "The expression gives nil; give it a fallback with `??`.".to_owned(),
    }
}
