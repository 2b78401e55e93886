//! Which node of one run is which of the other.

use foldhash::HashMap;
use itertools::Itertools;

use super::pairing::{self, Match};
use crate::run::{NodeKind, Run, RunNode};
use crate::sort;
use crate::value::Node;

/// The nodes of a run, without those that only wrap others: step groups and retries.
pub(super) struct Nodes<'a> {
    pub all: Vec<Placed<'a>>,
    /// Each one's name, less what shifts when a step, an item or a `retryStrategy` is added.
    keys: Vec<String>,
}

pub(super) struct Placed<'a> {
    pub node: &'a RunNode,
    /// Without the run's name.
    pub name: &'a str,
    pub parent: Option<usize>,
    /// For a step, all groups of its template, and how many come before its own.
    groups: Option<(&'a [Node], usize)>,
}

/// A node on the way down to the present one.
struct Ancestor<'a> {
    node: &'a RunNode,
    key: String,
    /// The nearest node that is kept: itself, or one above it.
    kept: Option<usize>,
}

impl<'a> Nodes<'a> {
    pub(super) fn of(run: &'a Run) -> Self {
        let (mut nodes, mut above) = (Self { all: Vec::new(), keys: Vec::new() }, Vec::<Ancestor>::new());
        for (index, node) in run.nodes.iter().enumerate() {
            above.truncate(node.depth);
            let name = node.name.marked().strip_prefix(&run.name).unwrap_or(node.name.marked());
            let (key, parent) =
                (key(node, &above).unwrap_or_else(|| name.to_owned()), above.last().and_then(|it| it.kept));
            let has_children = run.nodes.get(index + 1).is_some_and(|next| next.depth > node.depth);
            let is_wrapper = node.kind == NodeKind::StepGroup || node.kind == NodeKind::Retry && has_children;
            let kept = if is_wrapper { parent } else { Some(nodes.all.len()) };
            if !is_wrapper {
                nodes.all.push(Placed { node, name, parent, groups: groups(&above) });
                nodes.keys.push(key.clone());
            }
            above.push(Ancestor { node, key, kept });
        }
        nodes
    }

    pub(super) fn matches(&self, new: &Self) -> Vec<Match> {
        pairing::by_key(&self.keys, &new.keys)
    }

    /// A node and those that it lies in, from the inside out.
    pub(super) fn lineage(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |&index| self.all[index].parent)
    }
}

fn key(node: &RunNode, above: &[Ancestor]) -> Option<String> {
    let (outer, own) = above
        .iter()
        .rev()
        .find_map(|outer| Some((outer, node.name.marked().strip_prefix(outer.node.name.marked())?)))?;
    if node.kind == NodeKind::StepGroup || outer.node.kind == NodeKind::Retry && own == "(0)" {
        return Some(outer.key.clone());
    }
    let iteration = own.split_once('(').and_then(|(step, rest)| Some((step, rest.split_once(':')?.1)));
    Some(iteration.map_or_else(|| format!("{}{own}", outer.key), |(step, item)| format!("{}{step}({item}", outer.key)))
}

fn groups<'a>(above: &[Ancestor<'a>]) -> Option<(&'a [Node], usize)> {
    let mut holders = above.iter().rev().map(|ancestor| ancestor.node).skip_while(|node| node.kind == NodeKind::Retry);
    let (group, steps) = holders.next_tuple().filter(|(group, _)| group.kind == NodeKind::StepGroup)?;
    Some((steps.template["steps"].items(), group.label.marked().trim_matches(['[', ']']).parse().ok()?))
}

impl Placed<'_> {
    /// The steps that run before this one, of those that the other side has too.
    pub(super) fn after(&self, other: &Placed) -> Node {
        let Some(((own, count), (others, _))) = self.groups.zip(other.groups) else { return Node::default() };
        let earlier = own.iter().take(count).flat_map(Node::items).map(|step| &step["name"]);
        let shared = earlier.filter(|name| others.iter().any(|group| group.named(name.str()).is_some()));
        let mut shared: Vec<_> = shared.cloned().collect();
        sort::by(&mut shared, |one, other| one.str().cmp(other.str()));
        Node::from(shared)
    }
}

/// The pods that have another name on the new side, by the hash in which the old name ends.
#[derive(Default)]
pub(super) struct Renames<'a>(HashMap<&'a str, Vec<(&'a str, &'a str)>>);

impl<'a> Renames<'a> {
    pub(super) fn add(&mut self, old: &'a RunNode, new: &'a RunNode) {
        let [old, new] = [old, new].map(|node| node.pod.as_ref().map(|pod| pod["metadata"]["name"].str()));
        if let Some((old, new)) = old.zip(new).filter(|(old, new)| old != new) {
            self.0.entry(numbers(old).last().unwrap_or_default()).or_default().push((old, new));
        }
    }

    /// Whether two values differ only in the names of pods, as the keys of artifacts do.
    pub(super) fn explain(&self, old: &Node, new: &Node) -> bool {
        if self.0.is_empty() {
            return false;
        }
        let json = old.to_json();
        let renames = numbers(&json).unique().filter_map(|hash| self.0.get(hash)).flatten();
        let shown = |name: &str| Node::from(name).to_json().trim_matches('"').to_owned();
        renames.fold(json.clone(), |json, (old, new)| json.replace(&shown(old), &shown(new))) == new.to_json()
    }
}

/// The runs of digits, among many empty ones.
fn numbers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_digit())
}
