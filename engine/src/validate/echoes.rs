//! A field that cannot be read is dropped, and then seems to be missing. Only the first of those is the mistake.

use std::rc::Rc;

use foldhash::HashSet;

use super::{Fault, FaultKind, Part};
use crate::model::{FieldFaultKind, Object};
use crate::sort;
use crate::source::Span;
use crate::value::Node;

#[derive(Default)]
pub(super) struct Dropped<'a> {
    /// The key of each dropped field, sorted.
    keys: Vec<Span>,
    /// The words in those fields.
    words: HashSet<&'a str>,
    /// Whether something has lost its name, so that any name may be the missing one.
    has_lost_a_name: bool,
}

impl<'a> Dropped<'a> {
    pub(super) fn by(objects: impl Iterator<Item = &'a Rc<Object>>) -> Self {
        let mut dropped = Self::default();
        for fault in objects.flat_map(|object| &object.faults) {
            if let FieldFaultKind::Unknown { tolerated: false, .. }
            | FieldFaultKind::NotInVersion { tolerated: false, .. }
            | FieldFaultKind::WrongType { .. } = fault.kind
            {
                dropped.keys.extend(fault.node.origin.key().or(fault.node.origin.span()));
                dropped.has_lost_a_name |=
                    &*fault.key == "name" && matches!(fault.kind, FieldFaultKind::WrongType { .. });
                dropped.add_words(&fault.node);
            }
        }
        sort::by(&mut dropped.keys, Ord::cmp);
        dropped
    }

    pub(super) fn explains(&self, fault: &Fault) -> bool {
        match &fault.kind {
            _ if self.keys.binary_search(&fault.node.origin.key().unwrap_or(fault.span)).is_ok() => true,
            FaultKind::Undefined { .. } | FaultKind::Unsupplied { .. } | FaultKind::Unresolved { .. }
                if self.has_lost_a_name =>
            {
                true
            }
            FaultKind::Missing(Part::Spec, _) => !self.keys.is_empty(),
            FaultKind::Missing(..) | FaultKind::Unfilled { .. } => self.is_inside(&fault.node),
            FaultKind::Undefined { name, .. }
            | FaultKind::Unsupplied { name, .. }
            | FaultKind::NotAnAncestor { ancestor: name, .. } => self.words.contains(name.as_str()),
            FaultKind::Unresolved { name, .. } => {
                let mut segments = name.split('.').skip(1).filter(|word| !["parameters", "artifacts"].contains(word));
                segments.any(|segment| self.words.contains(segment))
            }
            _ => false,
        }
    }

    fn is_inside(&self, node: &Node) -> bool {
        node.origin.span().is_some_and(|span| {
            let first = self.keys.partition_point(|key| (key.file, key.start()) < (span.file, span.start()));
            self.keys.get(first).is_some_and(|key| span.contains(*key))
        })
    }

    fn add_words(&mut self, node: &'a Node) {
        let words = node.str().split(|c: char| !c.is_alphanumeric() && !"-_".contains(c));
        self.words.extend(words.filter(|word| !word.is_empty()));
        node.items().iter().for_each(|item| self.add_words(item));
        for (key, value) in node.members() {
            self.words.insert(key);
            self.add_words(value);
        }
    }
}
