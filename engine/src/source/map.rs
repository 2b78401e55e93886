//! The entries of a map, as its keys arrive.

use std::collections::HashMap;
use std::rc::Rc;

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

#[derive(Default)]
pub(super) struct MapBuilder {
    pub entries: Vec<Entry>,
    /// Each key's index, and whether `<<` brought it in.
    seen: HashMap<Rc<str>, (usize, bool)>,
}

impl MapBuilder {
    /// The last value wins, but a strict reader refuses the document.
    pub(super) fn set(&mut self, entry: Entry, merge_key: Option<Span>) -> Option<SyntaxFault> {
        let Some(&(index, merged)) = self.seen.get(&entry.key) else {
            self.seen.insert(entry.key.clone(), (self.entries.len(), merge_key.is_some()));
            self.entries.push(entry);
            return None;
        };
        let span = merge_key.unwrap_or(entry.key_span);
        let Entry { key, key_span: first, .. } = std::mem::replace(&mut self.entries[index], entry);
        let through_merge = merged || merge_key.is_some();
        Some(SyntaxFault { span, kind: SyntaxFaultKind::DuplicateKey { key, first, through_merge } })
    }
}
