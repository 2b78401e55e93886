//! The simple tags that are left once the validator has substituted all that it knows.

use std::ops::Range;

use super::checker::{Checker, has_stand_in};
use super::scope::Scope;
use super::{FaultKind, TagCause};
use crate::lang::tags::{Bindings, Tag, tags};
use crate::model::nearest;
use crate::source::Span;
use crate::value::{Node, Origin, Text, Traits};

/// A tag with any other beginning is taken for another tool's.
const CHECKED: [&str; 6] = ["item.", "steps.", "tasks.", "inputs.", "pod.", "workflow."];
const ALWAYS_ACCEPTED: [&str; 5] =
    ["workflow.creationTimestamp", "workflow.scheduledTime", "workflow.duration", "steps.name", "tasks.name"];

/// A tag that must resolve.
pub(super) struct Use {
    pub holder: Node,
    pub range: Range<usize>,
    pub name: String,
    is_closed: bool,
}

pub(super) fn uses(root: &Node) -> Vec<Use> {
    let mut found = Vec::new();
    each_string(root, &mut |holder| {
        let open = unclosed(holder.str());
        for (tag, is_closed) in tags(holder.str()).map(|tag| (tag, true)).chain(open.map(|tag| (tag, false))) {
            let name = tag.name();
            let starts_with_any = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix));
            if starts_with_any(&CHECKED) && !starts_with_any(&ALWAYS_ACCEPTED) && !Text::has_holes(name) {
                found.push(Use { holder: holder.clone(), name: name.to_owned(), range: tag.range, is_closed });
            }
        }
    });
    found
}

impl Checker<'_> {
    pub(super) fn check_tags(&mut self, root: &Node, scope: &Scope) {
        for used in uses(root) {
            self.check_use(&used, scope);
        }
    }

    pub(super) fn check_use(&mut self, used: &Use, scope: &Scope) {
        let name = used.name.as_str();
        let is_open = |prefix: &str| name.starts_with(prefix) && self.globals.get(&format!("{prefix}*")).is_some();
        let is_waived = self.subject.kind.is_template() && name.starts_with("workflow.parameters");
        let exists = || scope.has(name) || self.globals.get(name).is_some();
        if is_waived || (used.is_closed || name.starts_with("item.")) && exists() {
            return;
        }
        if ["workflow.outputs.parameters.", "workflow.outputs.artifacts."].into_iter().any(is_open) {
            return;
        }
        let kind = match used.is_closed {
            false => FaultKind::UnclosedTag,
            true if has_stand_in(name) => FaultKind::ComputedReference,
            true => FaultKind::Unresolved { name: name.to_owned(), cause: self.cause(used, scope) },
        };
        let is_callers = matches!(kind, FaultKind::Unresolved { cause: TagCause::NotInCaller(_), .. });
        let entered_by = self.entered_by.filter(|_| is_callers);
        let fault = self.refuse_part(&used.holder, used.range.clone(), kind);
        fault.refuses = entered_by.unwrap_or(fault.span);
    }

    fn cause(&self, used: &Use, scope: &Scope) -> TagCause {
        let name = used.name.as_str();
        if !self.is_detailed() {
            return TagCause::Undefined { nearest: None };
        }
        let alternatives = scope.alternatives(name);
        let in_family = scope.in_own_family(name);
        let candidates = alternatives.iter().map(String::as_str).chain(self.globals.names("")).chain(ALWAYS_ACCEPTED);
        let nearest = in_family.as_deref().or_else(|| nearest(name, candidates));
        let step = scope.split(name).map(|(step, _)| step).filter(|_| scope.family == "steps");
        let is_later = |step: &&str| {
            scope.template.calls().any(|call| call.name() == *step) && !scope.has(&format!("steps.{step}.id"))
        };
        let outside = |whole: Option<Span>| {
            whole.zip(used.holder.origin.span()).is_some_and(|(whole, part)| !whole.contains(part))
        };
        match step.filter(is_later) {
            Some(step) => TagCause::LaterStep(step.to_owned()),
            None if name.starts_with("workflow.") && outside(Some(self.subject.yaml.span)) => {
                TagCause::NotInCaller(self.subject.id())
            }
            None if nearest.is_none() && !name.starts_with("workflow.") && outside(scope.template.origin.span()) => {
                TagCause::NotInTemplate(scope.template.name().to_owned())
            }
            None => TagCause::Undefined { nearest: nearest.map(str::to_owned) },
        }
    }

    /// Argo scans JSON, so a tag that is left open ends at any later `}}`. It is refused if there is none.
    pub(super) fn check_closed(&mut self, root: &Node) {
        let mut open = Vec::new();
        each_string(root, &mut |holder| open.extend(unclosed(holder.str()).map(|tag| (holder.clone(), tag.range))));
        let never_ends = open.pop_if(|_| unclosed(&root.to_json()).is_some());
        // An expression that takes in the JSON after it cannot be read back.
        open.retain(|(holder, range)| holder.str()[range.start..].starts_with("{{="));
        for (holder, range) in open.into_iter().chain(never_ends) {
            self.refuse_part(&holder, range, FaultKind::UnclosedTag);
        }
    }
}

/// The `{{` that nothing closes, with the name or the expression after it.
fn unclosed(text: &str) -> Option<Tag<'_>> {
    let scanned = tags(text).last().map_or(0, |tag| tag.range.end);
    let start = scanned + text.as_bytes()[scanned..].array_windows().position(|pair| pair == b"{{")?;
    let rest = &text[start + 2..];
    let after_name =
        rest.trim_start_matches(' ').trim_start_matches(|c: char| c.is_alphanumeric() || "._-".contains(c));
    let after = if rest.starts_with('=') { rest.trim_start_matches(|c| c != '}' && c != '\n') } else { after_name };
    let body = &rest[..rest.len() - after.len()];
    Some(Tag { range: start..start + 2 + body.len(), body })
}

/// Visits the strings and keys that hold `{{`.
fn each_string(node: &Node, visit: &mut impl FnMut(&Node)) {
    if !node.has(Traits::TAG) {
        return;
    }
    if node.as_text().is_some() {
        visit(node);
    }
    node.items().iter().for_each(|item| each_string(item, visit));
    for (key, value) in node.members() {
        if key.bytes().any(|byte| byte == b'{') && key.contains("{{") {
            let origin = value.origin.key().map(|span| Origin::written(value.origin.layer(), span, None));
            visit(&Node::new(key.clone(), origin.unwrap_or_default()));
        }
        each_string(value, visit);
    }
}
