//! The one range in which two texts differ, and what it does to the tree of the older.

use crate::source::map::MapBuilder;
use crate::source::{Entry, SourceFile, Span, Yaml, YamlValue};

pub(super) struct Change<'a> {
    pub old: &'a SourceFile,
    pub new: &'a SourceFile,
    pub replaced: Span,
}

impl<'a> Change<'a> {
    pub(super) fn between(old: &'a SourceFile, new: &'a SourceFile) -> Self {
        let (before, after) = (old.text.as_bytes(), new.text.as_bytes());
        let start = before.iter().zip(after).take_while(|(one, other)| one == other).count();
        let ends = before[start..].iter().rev().zip(after[start..].iter().rev());
        let end = before.len() - ends.take_while(|(one, other)| one == other).count();
        Self { old, new, replaced: Span::new(old.id, start..end) }
    }

    /// For an offset that follows the change.
    pub(super) fn offset_after(&self, offset: usize) -> usize {
        offset + self.new.text.len() - self.old.text.len()
    }

    pub(super) fn span_after(&self, span: Span) -> Span {
        Span::new(span.file, self.offset_after(span.start())..self.offset_after(span.end()))
    }

    pub(super) fn moved(&self, yaml: &Yaml) -> Yaml {
        yaml.moved(&|span| self.span_after(span))
    }

    /// `block`, with the children of `fresh` in place of the one at the end of `path`. `None` if they are of another
    /// kind, or repeat a key.
    pub(super) fn spliced(&self, block: &Yaml, path: &[usize], fresh: YamlValue) -> Option<Yaml> {
        let (&at, deeper) = path.split_first()?;
        let fresh = match block.entries().get(at) {
            _ if deeper.is_empty() => fresh,
            Some(entry) => {
                YamlValue::Map([Entry { value: self.spliced(&entry.value, deeper, fresh)?, ..entry.clone() }].into())
            }
            None => YamlValue::List([self.spliced(&block.items()[at], deeper, fresh)?].into()),
        };
        let (last, value) = match (&block.value, fresh) {
            (YamlValue::List(items), YamlValue::List(fresh)) => {
                let later = items[at + 1..].iter().map(|item| self.moved(item));
                let items: Vec<_> = items[..at].iter().chain(&*fresh).cloned().chain(later).collect();
                (items.last()?.span, YamlValue::List(items.into()))
            }
            (YamlValue::Map(entries), YamlValue::Map(fresh)) => {
                let later = entries[at + 1..].iter().map(|entry| entry.moved(&|span| self.span_after(span)));
                let mut map = MapBuilder::with_capacity(entries.len());
                if entries[..at].iter().chain(&*fresh).cloned().chain(later).any(|it| map.set(it, None).is_some()) {
                    return None;
                }
                (map.entries.last()?.value.span, YamlValue::Map(map.entries.into()))
            }
            _ => return None,
        };
        Some(Yaml { value, style: block.style, span: Span::new(last.file, block.span.start()..last.end()) })
    }
}
