//! What the author changed in the text, value by value.

use std::ops::Range;

use foldhash::HashSet;
use itertools::Itertools;

use super::reach::{Pair, Reach};
use super::tree::{Difference, differences};
use crate::edit::layout::trimmed_lines;
use crate::source::{Sources, Span};
use crate::value::{Node, Value};

#[derive(Clone, Copy)]
pub(super) struct Edit {
    /// Tells it from the other edits, which may have the same place.
    pub id: usize,
    /// What was taken out of the old sources.
    pub old: Option<Span>,
    /// What was put into the new ones.
    pub new: Option<Span>,
    /// Where to point in the new sources.
    pub place: Option<Span>,
}

pub(super) struct Edits<'a> {
    sources: [&'a Sources; 2],
    all: Vec<Edit>,
    by_pair: Vec<Range<usize>>,
}

impl<'a> Edits<'a> {
    pub(super) fn new(reach: &Reach<'a>) -> Self {
        let mut edits =
            Self { sources: [&reach.old.sources, &reach.new.sources], all: Vec::new(), by_pair: Vec::new() };
        for pair in &reach.pairs {
            let first = edits.all.len();
            if pair.is_touched {
                edits.add_pair(pair);
            }
            edits.by_pair.push(first..edits.all.len());
        }
        edits
    }

    pub(super) fn of(&self, pairs: &[usize]) -> Vec<Edit> {
        pairs.iter().flat_map(|&index| &self.all[self.by_pair[index].clone()]).copied().collect()
    }

    fn add_pair(&mut self, pair: &Pair) {
        if let (Some(old), Some(new)) = (pair.old, pair.new) {
            return self.add_trees(&old.written, &new.written);
        }
        let [old, new] = [pair.old, pair.new].map(|object| object.map(|object| object.yaml.span));
        self.add(old, new, pair.new.map(|object| object.place()));
    }

    fn add_trees(&mut self, old: &Node, new: &Node) {
        for Difference { old, new, old_holder, new_holder, .. } in differences(old, new) {
            let first = self.all.len();
            match (&old.value, &new.value) {
                (Value::List(_), Value::List(_)) => self.add_items(&old, &new),
                (Value::Text(_), Value::Text(_)) => self.add_lines(&old, &new),
                _ => {}
            }
            if self.all.len() == first {
                let place =
                    new.place().or_else(|| successor(&old, &old_holder, &new_holder).unwrap_or(&new_holder).place());
                self.add(old.origin.span(), new.origin.span(), place);
            }
        }
    }

    /// For a list that is compared whole: steps, which have names inside their groups, or plain values.
    fn add_items(&mut self, old: &Node, new: &Node) {
        let alone = |value: &Node| Node::map([("value", value.clone())]);
        if new.items().iter().any(|group| !group.items().is_empty()) {
            let flat = |list: &Node| list.with_value(list.items().iter().flat_map(Node::items).cloned().collect_vec());
            return self.add_trees(&alone(&flat(old)), &alone(&flat(new)));
        }
        let [taken, put] = [(old, new), (new, old)]
            .map(|(list, other)| list.items().iter().filter(|item| !other.items().contains(item)).collect_vec());
        for items in taken.into_iter().zip_longest(put) {
            match items.left_and_right() {
                (Some(before), Some(after)) => self.add_trees(&alone(before), &alone(after)),
                (before, after) => self.add(
                    before.and_then(|item| item.origin.span()),
                    after.and_then(|item| item.origin.span()),
                    after.unwrap_or(new).place(),
                ),
            }
        }
    }

    /// A script, a patch or a configuration holds many things, so each line is an edit of its own.
    fn add_lines(&mut self, old: &Node, new: &Node) {
        let [before, after] =
            [(self.sources[0], old), (self.sources[1], new)].map(|(sources, text)| lines(sources, text));
        if before.len() < 2 || after.len() < 2 {
            return;
        }
        let [was, is] = [&before, &after].map(|lines| lines.iter().map(|(_, text)| *text).collect::<HashSet<_>>());
        for &(line, _) in after.iter().filter(|(_, text)| !was.contains(text)) {
            self.add(None, Some(line), Some(line));
        }
        let mut survivor = after[0].0;
        for &(line, text) in &before {
            if is.contains(text) {
                let later = after.iter().find(|(line, other)| *other == text && *line >= survivor);
                survivor = later.map_or(survivor, |(line, _)| *line);
            } else {
                self.add(Some(line), None, Some(survivor));
            }
        }
    }

    fn add(&mut self, old: Option<Span>, new: Option<Span>, place: Option<Span>) {
        self.all.push(Edit { id: self.all.len(), old, new, place });
    }
}

/// The new item that stands where a removed one stood, as after a change of name.
fn successor<'a>(removed: &Node, old_list: &Node, new_list: &'a Node) -> Option<&'a Node> {
    let item = new_list.items().get(old_list.items().iter().position(|item| item == removed)?)?;
    Some(&item["name"]).filter(|name| name.is_set() && old_list.named(name.str()).is_none())
}

/// The lines on which a string is written, trimmed, but for the blank ones.
fn lines<'a>(sources: &'a Sources, text: &Node) -> Vec<(Span, &'a str)> {
    text.origin.span().map(|span| trimmed_lines(span, sources).collect()).unwrap_or_default()
}
