//! How much work a tree makes.

use super::Node;
use crate::limits::work;

/// The lists whose items are never searched by name.
const UNSEARCHED: [&str; 3] = ["steps", "tasks", "withItems"];

impl Node {
    /// Members and named items are found by a search, so a very wide collection weighs as the square of its width.
    pub(crate) fn weight(&self) -> usize {
        weight("", self)
    }
}

fn weight(key: &str, node: &Node) -> usize {
    let (items, members) = (node.items(), node.members());
    let is_searched = items.first().is_some_and(|first| !first.members().is_empty()) && !UNSEARCHED.contains(&key);
    let width = if is_searched { items.len() } else { members.len() };
    let own = width.saturating_mul(width).saturating_add(work::VALUE + key.len() + node.str().len());
    let own = items.iter().fold(own, |sum, item| sum.saturating_add(weight(key, item)));
    members.iter().fold(own, |sum, (key, value)| sum.saturating_add(weight(key, value)))
}
