//! The entries of a map, as its keys arrive.

use std::rc::Rc;

use foldhash::HashMap;

use super::{Entry, Span, SyntaxFault, SyntaxFaultKind, Yaml, YamlValue};

pub(super) fn key_text(key: &Yaml) -> Option<Rc<str>> {
    match &key.value {
        YamlValue::String(text) => Some(text.clone()),
        YamlValue::Bool(flag) => Some(flag.to_string().into()),
        YamlValue::Int(number) => Some(number.to_string().into()),
        YamlValue::Float(number) => Some(number.to_string().into()),
        YamlValue::Null | YamlValue::List(_) | YamlValue::Map(_) => None,
    }
}

/// A map of more entries than this is given an index.
const MOST_SEARCHED: usize = 16;

pub(super) struct MapBuilder {
    pub entries: Vec<Entry>,
    /// The places of those that `<<` brought in, in order.
    merged: Vec<usize>,
    index: HashMap<Rc<str>, usize>,
}

impl MapBuilder {
    pub(super) fn with_capacity(entries: usize) -> Self {
        Self { entries: Vec::with_capacity(entries), merged: Vec::new(), index: HashMap::default() }
    }

    /// The last value wins, but a strict reader refuses the document.
    pub(super) fn set(&mut self, entry: Entry, merge_key: Option<Span>) -> Option<SyntaxFault> {
        let Some(at) = self.position(&entry.key) else {
            self.merged.extend(merge_key.map(|_| self.entries.len()));
            self.entries.push(entry);
            return None;
        };
        let span = merge_key.unwrap_or(entry.key_span);
        let Entry { key, key_span: first, .. } = std::mem::replace(&mut self.entries[at], entry);
        let through_merge = merge_key.is_some() || self.merged.binary_search(&at).is_ok();
        Some(SyntaxFault { span, kind: SyntaxFaultKind::DuplicateKey { key, first, through_merge } })
    }

    fn position(&mut self, key: &str) -> Option<usize> {
        if self.entries.len() <= MOST_SEARCHED {
            return self.entries.iter().position(|entry| *entry.key == *key);
        }
        for (at, entry) in self.entries.iter().enumerate().skip(self.index.len()) {
            self.index.insert(entry.key.clone(), at);
        }
        self.index.get(key).copied()
    }
}
