//! One pass over a tree. Inserted text is not scanned again, so a pass removes one level of nesting.

use std::ops::Range;
use std::rc::Rc;

use super::memo::Asked;
use super::scan::{Tag, leaves_a_tag_open, tags};
use super::{Bindings, Evaluator, TagFault, TagFaultKind};
use crate::lang::expr::{Notation, SyntaxError};
use crate::limits::{self, work};
use crate::value::{Node, Pass, Replacement, Rewrite, Text, Traits, Value};

/// Argo puts off an expression that mentions one of these before it is defined.
const DEFINED_LATE: [&str; 8] = [
    "item",
    "retries",
    "lastRetry.exitCode",
    "lastRetry.status",
    "lastRetry.duration",
    "lastRetry.message",
    "workflow.status",
    "workflow.failures",
];

/// Which names must exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    None,
    /// Those under `steps` and `tasks`, artifacts aside.
    Siblings,
    All,
}

#[derive(Clone, Copy)]
pub struct Substitution<'a> {
    pub(super) evaluator: &'a Evaluator,
    pub(super) pass: Pass,
    pub(super) scope: &'a dyn Bindings,
    pub(super) strictness: Strictness,
    /// Set while the pass is being remembered.
    pub(super) asked: Option<&'a Asked>,
}

/// What takes a tag's place, and the variables that went into it.
type Resolved = (Text, Vec<(Rc<str>, Node)>);

impl Evaluator {
    /// A pass that keeps the tags that it cannot resolve.
    pub fn pass<'a>(&'a self, pass: Pass, scope: &'a dyn Bindings) -> Substitution<'a> {
        Substitution { evaluator: self, pass, scope, strictness: Strictness::None, asked: None }
    }
}

impl Substitution<'_> {
    pub(crate) fn requiring(self, strictness: Strictness) -> Self {
        let relaxed = strictness == Strictness::Siblings && !self.evaluator.dialect.strict;
        Self { strictness: if relaxed { Strictness::None } else { strictness }, ..self }
    }

    /// Subtrees without a replaced tag stay shared with `node`.
    pub fn apply(&self, node: &Node) -> Result<Node, Box<TagFault>> {
        self.evaluator.spend(node.weight());
        Ok(self.changed(node, false)?.unwrap_or_else(|| node.clone()))
    }

    fn changed(&self, node: &Node, in_open_tag: bool) -> Result<Option<Node>, Box<TagFault>> {
        match &node.value {
            _ if !node.has(Traits::TAG) => Ok(None),
            Value::Text(text) => Ok(self.text(text, node, in_open_tag)?.map(|text| node.with_value(text))),
            Value::List(_) => self.remembered_list(node),
            _ => self.map(node),
        }
    }

    pub(super) fn list(&self, list: &Node) -> Result<Option<Node>, Box<TagFault>> {
        // Argo scans JSON, so an unclosed `{{` reaches into the next string.
        let (mut copy, mut open) = (None, false);
        for (index, item) in list.items().iter().enumerate() {
            if let Some(item) = self.changed(item, open)? {
                copy.get_or_insert_with(|| list.clone()).items_mut()[index] = item;
            }
            open = item.as_text().is_some()
                && (open && !item.str().contains("}}") || item.opens_a_tag() && leaves_a_tag_open(item.str()));
        }
        Ok(copy)
    }

    fn map(&self, map: &Node) -> Result<Option<Node>, Box<TagFault>> {
        let mut copy = None;
        for (index, (key, value)) in map.members().iter().enumerate() {
            if key.bytes().any(|byte| byte == b'{')
                && let Some(key) = self.text(&key.clone().into(), value, false)?
            {
                copy.get_or_insert_with(|| map.clone()).members_mut()[index].0 = key.shared();
            }
            if let Some(value) = self.changed(value, false)? {
                copy.get_or_insert_with(|| map.clone()).members_mut()[index].1 = value;
            }
        }
        Ok(copy)
    }

    fn text(&self, text: &Text, holder: &Node, in_open_tag: bool) -> Result<Option<Text>, Box<TagFault>> {
        let before = text.marked();
        let (mut after, mut copied, mut replacements) = (String::new(), 0, Vec::with_capacity(1));
        for (index, tag) in tags(before).enumerate() {
            let fault = |kind| {
                let holder = holder.source_of(tag.range.start).clone();
                Box::new(TagFault { kind, tag: before[tag.range.clone()].to_owned(), holder })
            };
            self.evaluator.spend(work::TAG);
            let found = if in_open_tag && index == 0 { self.nested(tag.clone()) } else { self.resolve(&tag) };
            let Some((range, (value, variables))) = found.map_err(fault)? else { continue };
            let growth = range.start - copied + value.marked().len();
            self.evaluator.spend(growth);
            let is_too_large = after.len() + growth > limits::TEXT_BYTES || self.evaluator.is_exhausted();
            let unknown = is_too_large.then(|| Text::unknown(self.evaluator.give_up()));
            self.evaluator.leave(holder);
            if unknown.is_some() {
                return Ok(unknown);
            }
            after.reserve(growth + before.len() - range.end);
            after.push_str(&before[copied..range.start]);
            let start = after.len();
            after.push_str(value.marked());
            copied = range.end;
            replacements.push(Replacement { tag: range, value: start..after.len(), variables });
        }
        if replacements.is_empty() {
            return Ok(None);
        }
        after.push_str(&before[copied..]);
        Ok(Some(Text::rewritten(after, Rewrite { pass: self.pass, before: text.clone(), replacements })))
    }

    fn resolve(&self, tag: &Tag) -> Result<Option<(Range<usize>, Resolved)>, TagFaultKind> {
        let resolved = match tag.expression() {
            Some(source) => self.expression(source)?,
            None => self.variable(tag.name())?,
        };
        if resolved.is_some() || tag.expression().is_some() {
            return Ok(resolved.map(|resolved| (tag.range.clone(), resolved)));
        }
        if let Some(inner) = tag.innermost().map(|inner| self.nested(inner)).transpose()?.flatten() {
            return Ok(Some(inner));
        }
        let waits_for_artifacts = self.strictness == Strictness::Siblings && tag.name().contains(".outputs.artifacts.");
        if self.requires(tag.name()) && !waits_for_artifacts {
            return Err(TagFaultKind::Missing(tag.name().to_owned()));
        }
        Ok(None)
    }

    /// A tag inside another is looked up with its spaces, and never as an expression.
    fn nested(&self, tag: Tag) -> Result<Option<(Range<usize>, Resolved)>, TagFaultKind> {
        Ok(self.variable(tag.body)?.map(|resolved| (tag.range, resolved)))
    }

    fn variable(&self, name: &str) -> Result<Option<Resolved>, TagFaultKind> {
        self.asked.inspect(|asked| asked.note_variable(name, self.scope));
        let Some(node) = self.scope.get(name) else {
            if Text::has_holes(name) && !name.contains("{{") {
                let sources = Text::from(name).unknowns().collect::<Vec<_>>().join(" + ");
                return Ok(Some((Text::unknown(&sources), Vec::new())));
            }
            return Ok(self.scope.is_open(name).then(|| (Text::unknown(name), Vec::new())));
        };
        let text = match &node.value {
            Value::Text(text) => text,
            Value::Null => return Err(TagFaultKind::AbsentOutput(name.to_owned())),
            // An artifact, which only `from` can take.
            _ => return Ok(None),
        };
        let breaks_json = |byte: &u8| byte.is_ascii_control() && !b"\x08\x0c\n\r\t".contains(byte);
        if let Some(control) = text.marked().bytes().find(breaks_json) {
            return Err(TagFaultKind::ControlCharacter(control.into()));
        }
        Ok(Some((text.clone(), vec![(Text::from(name).shared(), node.clone())])))
    }

    fn expression(&self, source: &str) -> Result<Option<Resolved>, TagFaultKind> {
        self.asked.inspect(|asked| asked.note_expression());
        // Argo undoes these three escapes before the others, which breaks them when they are escaped twice.
        if self.evaluator.dialect.strict
            && ["\\u003c", "\\u003e", "\\u0026"].iter().any(|escape| source.contains(escape))
        {
            let message = "Argo cannot read `<`, `>` or `&` when it is written as an escape".to_owned();
            return Err(TagFaultKind::Syntax(SyntaxError { message, span: 0..source.len() }));
        }
        let missing = match self.evaluator.missing_names(source, self.scope) {
            Err(_) if !self.evaluator.dialect.strict && self.strictness == Strictness::None => return Ok(None),
            missing => missing?,
        };
        if let Some(name) = missing.iter().rfind(|name| self.requires(name)) {
            return Err(TagFaultKind::Missing(name.clone()));
        }
        if missing.iter().any(|name| DEFINED_LATE.contains(&name.as_str())) {
            return Ok(None);
        }
        let evaluation = self.evaluator.evaluate(source, self.scope, Notation::Json);
        match evaluation.and_then(|found| Ok((found.text().ok_or(TagFaultKind::Nil)?, found.variables))) {
            Err(_) if self.strictness == Strictness::None || !missing.is_empty() => Ok(None),
            resolved => resolved.map(Some),
        }
    }

    fn requires(&self, name: &str) -> bool {
        match self.strictness {
            Strictness::None => false,
            Strictness::Siblings => matches!(name.split('.').next(), Some("steps" | "tasks")),
            Strictness::All => true,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::tags::{Dialect, Table};

    fn substitute(text: &str, strictness: Strictness) -> Result<String, TagFaultKind> {
        let table = Table::default()
            .with("p.key", "deep")
            .with("p.deep", "{{p.key}}")
            .with("p.later", Node::unknown("a result"))
            .with("p.escape", "\x1b[0m");
        let evaluator = Evaluator::new(Dialect { strict: true, guards: true });
        let node = evaluator.pass(Pass::Spec, &table).requiring(strictness).apply(&text.into());
        node.map(|node| node.as_text().unwrap().to_string()).map_err(|fault| fault.kind)
    }

    #[test]
    fn a_pass_removes_one_level() {
        for (text, after) in [
            ("{{ p.key }} {{p.deep}}", "deep {{p.key}}"),
            ("{{p.{{p.key}}}}", "{{p.deep}}"),
            ("{{.Digest}} {{{p.key}}}", "{{.Digest}} {{{p.key}}}"),
            ("{{= upper(p.key) }} {{= p.nothing }} {{= item ?? 1 }}", "DEEP {{= p.nothing }} {{= item ?? 1 }}"),
            ("a/{{p.later}}/{{= len(p.later) }}", "a/⟦a result⟧/⟦a result⟧"),
        ] {
            assert_eq!(substitute(text, Strictness::None).unwrap(), after);
        }
    }

    #[test]
    fn strict_passes_insist() {
        assert!(matches!(substitute("{{steps.a.id}}", Strictness::Siblings), Err(TagFaultKind::Missing(_))));
        assert!(substitute("{{item}} {{steps.a.outputs.artifacts.b}}", Strictness::Siblings).is_ok());
        assert!(matches!(substitute("{{other}}", Strictness::All), Err(TagFaultKind::Missing(_))));
        assert!(matches!(substitute("{{= p.key * 2 }}", Strictness::Siblings), Err(TagFaultKind::Evaluation(_))));
    }

    #[test]
    fn some_faults_are_fatal_in_every_pass() {
        assert!(matches!(substitute("{{= 1 + }}", Strictness::None), Err(TagFaultKind::Syntax(_))));
        assert!(matches!(substitute("{{p.escape}}", Strictness::None), Err(TagFaultKind::ControlCharacter(_))));
    }
}
