//! Gathers the effects of one edit, so that each change is told once.

use foldhash::HashMap;

use super::cause::{Cause, Identity};
use super::title::title;
use super::{Change, ChangeKind, Effect};
use crate::model::sorted;
use crate::sort;
use crate::value::{Node, Text};

#[derive(Default)]
pub(super) struct Groups {
    changes: Vec<Change>,
    by_key: HashMap<Key, usize>,
}

#[derive(PartialEq, Eq, Hash)]
struct Key {
    cause: Identity,
    kind: ChangeKind,
    path: Option<String>,
    is_of_node: bool,
    /// Which item of a set it is about.
    item: Option<String>,
}

impl Groups {
    /// `is_item` says that the path is that of a set, and the value one of its items.
    pub(super) fn add(&mut self, cause: Cause, kind: ChangeKind, path: Option<String>, effect: Effect, is_item: bool) {
        let item = is_item.then(|| sorted(effect.new.if_set().unwrap_or(&effect.old)).to_json());
        let key = Key { cause: cause.identity(), kind, path, is_of_node: effect.node.is_some(), item };
        let index = *self.by_key.entry(key).or_insert_with_key(|key| {
            let path = key.path.as_deref().map(Into::into);
            self.changes.push(Change { title: String::new(), kind, path, cause: cause.place, effects: Vec::new() });
            self.changes.len() - 1
        });
        self.changes[index].effects.push(Effect { new: visibly_new(&effect).unwrap_or(effect.new), ..effect });
    }

    /// In the order of their causes.
    pub(super) fn finish(mut self) -> Vec<Change> {
        sort::by_key(&mut self.changes, |change| change.cause);
        self.changes.into_iter().map(|change| Change { title: title(&change), ..change }).collect()
    }
}

/// Unknowns that are computed in two ways from one source have one name, so the new one gets a remark.
fn visibly_new(Effect { old, new, .. }: &Effect) -> Option<Node> {
    let [old, new] = new.has_holes().then(|| [old, new].map(|side| Text::from(side.to_json())))?;
    let told = (old.to_string() == new.to_string()).then(|| new.told_from(&old, "(computed otherwise)"))?;
    Node::from_json(told.marked()).ok()
}
