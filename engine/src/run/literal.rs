//! Tags that survive every pass, and why.

use super::{LiteralCause, LiteralTag};
use crate::bind::input_variables;
use crate::lang::expr::{Notation, Outcome};
use crate::lang::tags::{Bindings, Evaluator, ROOTS, Scope, Tag, TagFaultKind, is_in_name, tags};
use crate::model::{self, Template};
use crate::value::{Node, Traits};

/// The parts of a template that the executor acts on, and that the pod does not show by themselves.
const EXECUTED: [&[&str]; 5] =
    [&["script", "source"], &["resource"], &["data"], &["inputs", "artifacts"], &["outputs"]];

/// `executed` is the template after the last pass, and `template` the one before it.
pub(super) fn find(
    executed: &Node,
    pod: Option<&Node>,
    template: Template,
    globals: &dyn Bindings,
    evaluator: &Evaluator,
) -> Vec<LiteralTag> {
    let mut texts = Vec::new();
    let parts = EXECUTED.iter().map(|path| path.iter().fold(executed, |node, key| &node[key]));
    for part in parts.chain([pod.unwrap_or(executed)]) {
        // What has no place is Argo's own echo of the template.
        part.each_text_with(Traits::TAG, &mut |text| texts.extend(text.origin.span().map(|_| text)));
    }
    if texts.is_empty() {
        return Vec::new();
    }
    let inputs = input_variables(template);
    let scope = Scope(&[globals, &inputs]);
    let explain = |target: &Node, tag: Tag| {
        let tag = tag.innermost().filter(|_| tag.expression().is_none()).unwrap_or(tag);
        let cause = tag
            .expression()
            .map_or_else(|| simple(tag.name(), &scope), |source| expression(source, &scope, evaluator))?;
        let holder = target.source_of(tag.range.start).clone();
        Some(LiteralTag {
            tag: target.str()[tag.range].to_owned(),
            holder,
            target: target.clone(),
            cause,
            in_first_reconcile: false,
        })
    };
    texts.into_iter().flat_map(|text| tags(text.str()).filter_map(move |tag| explain(text, tag))).collect()
}

fn simple(name: &str, scope: &Scope) -> Option<LiteralCause> {
    if let Some(value) = scope.get(name) {
        let is_circular = tags(value.str()).any(|tag| tag.name() == name);
        return Some(if is_circular { LiteralCause::Circular } else { LiteralCause::TooDeep });
    }
    let (prefix, rest) = name.split_once('.').unwrap_or((name, ""));
    let is_a_name = name.chars().all(is_in_name);
    let nearest = nearest(name, scope);
    let is_argos = ROOTS.contains(&prefix) && (!rest.is_empty() || matches!(prefix, "item" | "retries"));
    let is_misspelt = !rest.is_empty()
        && (nearest.is_some()
            || ROOTS
                .iter()
                .any(|known| known.len() > 4 && strsim::damerau_levenshtein(known, &prefix.to_lowercase()) <= 1));
    (is_a_name && (is_argos || is_misspelt)).then(|| LiteralCause::Undefined { name: name.to_owned(), nearest })
}

fn expression(source: &str, scope: &Scope, evaluator: &Evaluator) -> Option<LiteralCause> {
    let hyphenated =
        scope.names("").filter(|name| name.contains('-') && source.contains(*name)).max_by_key(|name| name.len());
    if let Some(variable) = hyphenated {
        return Some(LiteralCause::Hyphen { variable: variable.to_owned() });
    }
    let missing = evaluator.missing_names(source, scope).ok()?;
    let is_variable = |name: &&String| name.split('.').next().is_some_and(|prefix| ROOTS.contains(&prefix));
    // Under a string, a member is a mistake of type rather than of name.
    let is_in_string = |name: &&String| {
        name.match_indices('.')
            .any(|(at, _)| scope.get(&name[..at]).is_some() && scope.names(&name[..=at]).next().is_none())
    };
    match (
        evaluator.evaluate(source, scope, Notation::Json),
        missing.iter().rfind(|name| is_variable(name) && !is_in_string(name)),
    ) {
        (Ok(evaluation), _) if !matches!(evaluation.outcome, Outcome::Nil) && missing.is_empty() => {
            Some(LiteralCause::TooDeep)
        }
        (_, Some(name)) => Some(LiteralCause::Undefined { name: name.clone(), nearest: nearest(name, scope) }),
        (Err(TagFaultKind::Evaluation(error)), _) => Some(LiteralCause::Error(*error)),
        _ => Some(LiteralCause::Nil),
    }
}

fn nearest(name: &str, scope: &Scope) -> Option<String> {
    model::nearest(name, scope.names("")).map(str::to_owned)
}
