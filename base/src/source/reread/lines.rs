//! The lines of one entry or item of an indented block.
//!
//! Lines that start at a block's own indentation read the same alone as in their place. The first line of the next
//! sibling is read with them, and shows that the parser has found its way back.

use std::ops::Range;

use super::change::Change;
use crate::limits;
use crate::source::reader::{CUT, Census, read};
use crate::source::{SourceFile, Span, Style, Yaml, YamlValue};

/// Its offsets are those of the old text.
pub(super) struct Lines {
    /// The child's index, after those of the children that it lies in.
    pub path: Vec<usize>,
    indentation: Range<usize>,
    /// Where the next sibling starts, unless the lines run to the end of the document.
    next: Option<usize>,
    end: usize,
}

impl Lines {
    /// The fewest around the change. `last_end` is the end of the document, if the block runs up to it.
    pub(super) fn around(change: &Change, block: &Yaml, last_end: Option<usize>) -> Option<Self> {
        let (Change { old, replaced, .. }, children) = (change, children(block));
        let at = children.iter().rposition(|(start, _)| *start <= replaced.start());
        let at = at.filter(|_| block.style == Style::Block)?;
        let ((start, child), next) = (children[at], children.get(at + 1).map(|(start, _)| *start));
        if let Some(mut inner) = Self::around(change, child, last_end.filter(|_| next.is_none())) {
            inner.path.insert(0, at);
            return Some(inner);
        }
        let (limit, end) = match next {
            // The line break before the sibling must stay.
            Some(next) => (indentation(old, block, next)?.start.checked_sub(1)?, old.line_at(next).end()),
            None => (last_end?, last_end?),
        };
        let indentation = indentation(old, block, start)?;
        let is_inside = start < replaced.start() && replaced.end() <= limit;
        is_inside.then(|| Self { path: vec![at], indentation, next, end })
    }

    /// The children that they hold after the change. `None` if the text around them may read otherwise now.
    pub(super) fn read(&self, change: &Change, census: &mut Census) -> Option<YamlValue> {
        let (text, start, end) = (&change.new.text, self.indentation.start, change.offset_after(self.end));
        let block = read(text.get(start..end)?, Span::new(change.new.id, start..end), census).root?;
        let children = children(&block);
        let (own, is_in_step) = match self.next {
            Some(next) => (children.len().checked_sub(1)?, children.last()?.0 == change.offset_after(next)),
            None => (children.len(), text.get(block.span.end()..end)?.trim_ascii().is_empty()),
        };
        let is_in_place = block.style == Style::Block && block.span.start() == self.indentation.end;
        let is_cut = text.get(start.saturating_sub(1)..end)?.contains(CUT);
        let is_sound = census.is_literal && self.path.len() - 1 + depth(&block) <= limits::YAML_DEPTH;
        match &block.value {
            _ if !is_in_step || !is_in_place || is_cut || !is_sound => None,
            YamlValue::List(items) => Some(YamlValue::List(items[..own].into())),
            YamlValue::Map(entries) => Some(YamlValue::Map(entries[..own].into())),
            _ => None,
        }
    }
}

/// The spaces before a child's key or dash, if they start its line.
fn indentation(file: &SourceFile, block: &Yaml, child: usize) -> Option<Range<usize>> {
    let line = file.line_at(child).start();
    let rest = file.text.get(line..child)?.trim_start_matches(' ');
    let marker = if block.items().is_empty() { "" } else { "-" };
    (rest.trim_end_matches(' ') == marker).then_some(line..child - rest.len())
}

/// Where each entry or item starts, and its value.
fn children(yaml: &Yaml) -> Vec<(usize, &Yaml)> {
    let entries = yaml.entries().iter().map(|entry| (entry.key_span.start(), &entry.value));
    entries.chain(yaml.items().iter().map(|item| (item.span.start(), item))).collect()
}

fn depth(yaml: &Yaml) -> usize {
    let is_collection = matches!(yaml.value, YamlValue::List(_) | YamlValue::Map(_));
    usize::from(is_collection) + children(yaml).iter().map(|(_, child)| depth(child)).max().unwrap_or(0)
}
