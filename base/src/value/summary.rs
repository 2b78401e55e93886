//! What lies in a tree. Every pass asks it of every pod, so a list or a map works it out once, for all that share it.

use std::cell::Cell;
use std::fmt;
use std::ops::Deref;
use std::rc::Rc;

use super::{Node, Text, Value};
use crate::limits::work;

/// The lists whose items are never searched by name.
const UNSEARCHED: [&str; 3] = ["steps", "tasks", "withItems"];

bitflags::bitflags! {
    /// What a string has, or some part of a tree.
    #[derive(Clone, Copy, Debug)]
    pub struct Traits: u8 {
        /// A `{{`, in a string or a key.
        const TAG = 1;
        /// An unknown, in a string or a key.
        const HOLE = 1 << 1;
        /// A string that a pass has changed.
        const SUBSTITUTED = 1 << 2;
        /// A string that a pass has left empty.
        const EMPTIED = 1 << 3;
        /// A value that is not Argo's own doing.
        const AUTHORED = 1 << 4;
        /// A member that may steer a merge: one that is null, or whose key starts with `$`.
        const DIRECTIVE = 1 << 5;
    }
}

impl Traits {
    pub(super) fn of_text(marked: &str) -> Self {
        if is_plain(marked) { Self::empty() } else { Self::of_odd_text(marked) }
    }

    fn of_odd_text(marked: &str) -> Self {
        let mut traits = Self::empty();
        traits.set(Self::TAG, marked.as_bytes().array_windows().any(|&[one, next]| one == b'{' && next == b'{'));
        traits.set(Self::HOLE, Text::has_holes(marked));
        traits
    }
}

/// Whether every byte is below `{`, which rules out tags and holes. It is asked of each key, so it takes eight at a time.
fn is_plain(text: &str) -> bool {
    const TO_TOP_BIT: u64 = u64::from_ne_bytes([0x80 - b'{'; 8]);
    const TOP_BITS: u64 = u64::from_ne_bytes([0x80; 8]);
    let (words, rest) = text.as_bytes().as_chunks();
    let mut words = words.iter().map(|&word| u64::from_ne_bytes(word));
    words.all(|word| (word | word.wrapping_add(TO_TOP_BIT)) & TOP_BITS == 0) && rest.iter().all(|&byte| byte < b'{')
}

/// The items of a list, or the members of a map.
pub struct Collection<T> {
    elements: Vec<T>,
    /// Not a `OnceCell`, which marks its initialiser as cold.
    summary: Cell<Option<Summary>>,
}

#[derive(Clone, Copy)]
struct Summary {
    traits: Traits,
    /// A list's is without the searches in it, which depend on its key.
    weight: usize,
}

impl Node {
    /// Whether any part of this tree has any of `traits`.
    pub fn has(&self, traits: Traits) -> bool {
        self.summary().traits.intersects(traits)
    }

    /// How much work this tree makes. Members and named items are found by a search, so a very wide collection weighs
    /// as the square of its width.
    pub fn weight(&self) -> usize {
        self.summary().weight.saturating_add(self.searches(""))
    }

    fn summary(&self) -> Summary {
        let mut summary = match &self.value {
            Value::Text(text) => Summary { traits: text.traits(), weight: work::VALUE + text.marked().len() },
            Value::List(items) => items.summary(Summary::of_items),
            Value::Map(members) => members.summary(Summary::of_members),
            _ => Summary::EMPTY,
        };
        if !self.origin.is_argos() {
            summary.traits.insert(Traits::AUTHORED);
        }
        summary
    }

    fn searches(&self, key: &str) -> usize {
        match self.items() {
            items @ [first, ..] if !first.members().is_empty() && !UNSEARCHED.contains(&key) => {
                items.len().saturating_pow(2)
            }
            _ => 0,
        }
    }
}

impl Summary {
    const EMPTY: Self = Self { traits: Traits::empty(), weight: work::VALUE };

    fn of_items(items: &[Node]) -> Self {
        items.iter().fold(Self::EMPTY, |whole, item| whole.and(item.summary()))
    }

    fn of_members(members: &[(Rc<str>, Node)]) -> Self {
        let mut whole = Self::EMPTY.and(Self { traits: Traits::empty(), weight: members.len().saturating_pow(2) });
        for (key, value) in members {
            let mut traits = Traits::of_text(key);
            if key.as_bytes().first() == Some(&b'$') || !value.is_set() {
                traits.insert(Traits::DIRECTIVE);
            }
            whole = whole.and(Self { traits, weight: value.searches(key).saturating_add(key.len()) });
            whole = whole.and(value.summary());
        }
        whole
    }

    fn and(self, other: Self) -> Self {
        Self { traits: self.traits.union(other.traits), weight: self.weight.saturating_add(other.weight) }
    }
}

impl<T: Clone> Collection<T> {
    fn summary(&self, of: impl FnOnce(&[T]) -> Summary) -> Summary {
        self.summary.get().unwrap_or_else(|| {
            let summary = of(self);
            self.summary.set(Some(summary));
            summary
        })
    }

    /// Copies the elements if they are shared, with `room` for more.
    pub(super) fn make_mut(shared: &mut Rc<Self>, room: usize) -> &mut Vec<T> {
        if Rc::strong_count(shared) > 1 {
            let mut elements = Vec::with_capacity(shared.len() + room);
            elements.extend_from_slice(shared);
            *shared = Rc::new(elements.into());
        }
        let own = Rc::make_mut(shared);
        own.summary.take();
        &mut own.elements
    }
}

impl<T> From<Vec<T>> for Collection<T> {
    fn from(elements: Vec<T>) -> Self {
        Self { elements, summary: Cell::new(None) }
    }
}

impl<T: Clone> Clone for Collection<T> {
    fn clone(&self) -> Self {
        self.elements.clone().into()
    }
}

impl<T> Deref for Collection<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.elements
    }
}

impl<T: fmt::Debug> fmt::Debug for Collection<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.elements.fmt(out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_deep_in_a_tree_is_seen_from_its_root_and_not_by_its_sharers() {
        let before = Node::map([("env", Node::list([Node::map([("value", "plain".into())])]))]);
        assert!(!before.has(Traits::TAG | Traits::HOLE));

        let mut after = before.clone();
        after.member_mut("env").items_mut()[0].set("value", "{{item}}");
        assert!(after.has(Traits::TAG) && !before.has(Traits::TAG));
        assert_eq!(after.weight(), before.weight() + "{{item}}".len() - "plain".len());

        after.member_mut("env").items_mut()[0].set("value", Node::unknown("a result"));
        assert!(after.has(Traits::HOLE) && !after.has(Traits::TAG));
    }

    #[test]
    fn a_tag_or_a_hole_is_seen_at_any_offset() {
        for before in (0..20).map(|length| "z".repeat(length)) {
            assert!(Traits::of_text(&format!("{before}|}}~é{before}")).is_empty());
            assert!(Traits::of_text(&format!("{before}{{{{{before}")).contains(Traits::TAG));
            assert!(Traits::of_text(&[&before, Text::unknown("").marked(), &before].concat()).contains(Traits::HOLE));
        }
    }

    #[test]
    fn keys_count() {
        assert!(Node::map([("{{item}}", true.into())]).has(Traits::TAG));
        assert!(Node::list([Node::map([("$patch", "delete".into())])]).has(Traits::DIRECTIVE));
    }
}
