//! The differences between two trees.

use itertools::Itertools;

use super::pairing;
use crate::model::sorted;
use crate::value::{Node, Value};

/// Lists whose items have no name, and whose order means nothing.
const SETS: [&str; 6] = ["tolerations", "hostAliases", "topologySpreadConstraints", "ports", "secrets", "finalizers"];

/// Maps that only gather their members, so that an absent one is as good as an empty one.
const HOLDERS: [&str; 14] = [
    "annotations",
    "archiveLocation",
    "arguments",
    "dag",
    "inputs",
    "labels",
    "limits",
    "metadata",
    "nodeSelector",
    "outputs",
    "parameters",
    "requests",
    "resources",
    "script",
];

pub(crate) struct Difference {
    /// Such as `spec.containers[main].image`.
    pub path: String,
    /// Null where there is nothing.
    pub old: Node,
    pub new: Node,
    /// The collections that hold them, or would.
    pub old_holder: Node,
    pub new_holder: Node,
    /// Whether the path is that of a set, and the value one of its items.
    pub is_item: bool,
}

pub(crate) fn differences(old: &Node, new: &Node) -> Vec<Difference> {
    let mut found = Differences::default();
    found.of_members("", old, new);
    found.0
}

#[derive(Default)]
struct Differences(Vec<Difference>);

impl Differences {
    fn of_members(&mut self, path: &str, old: &Node, new: &Node) {
        let removed = old.members().iter().filter(|(key, _)| new.get(key).is_none());
        for (key, _) in new.members().iter().chain(removed).filter(|(key, _)| old[key] != new[key]) {
            let path = if path.is_empty() { key.to_string() } else { format!("{path}.{key}") };
            self.of_values(&path, key, [&old[key], &new[key]], [old, new]);
        }
    }

    fn of_values(&mut self, path: &str, field: &str, [old, new]: [&Node; 2], holders: [&Node; 2]) {
        match (&old.value, &new.value) {
            (Value::Map(_), Value::Map(_)) => self.of_members(path, old, new),
            (Value::Map(_), Value::Null) | (Value::Null, Value::Map(_)) if HOLDERS.contains(&field) => {
                let first = self.0.len();
                self.of_members(path, old, new);
                self.hold(first, holders);
            }
            (Value::List(_) | Value::Null, Value::List(_) | Value::Null) => {
                self.of_lists(path, field, [old, new], holders);
            }
            _ => _ = self.add(path, [old, new], holders),
        }
    }

    fn of_lists(&mut self, path: &str, field: &str, [old, new]: [&Node; 2], holders: [&Node; 2]) {
        let (is_set, key) = (SETS.contains(&field), if field == "volumeMounts" { "mountPath" } else { "name" });
        if !is_set && !old.items().iter().chain(new.items()).all(|item| item[key].is_set()) {
            self.add(path, [old, new], holders);
            return;
        }
        let identify = |item: &Node| if is_set { sorted(item).to_json() } else { item[key].str().to_owned() };
        let [old_keys, new_keys] = [old, new].map(|list| list.items().iter().map(identify).collect_vec());
        let (matches, first) = (pairing::by_key(&old_keys, &new_keys), self.0.len());
        for &(before, after) in &matches {
            let (before, after) = (item(old, before), item(new, after));
            if is_set && before != after {
                self.add(path, [before, after], [old, new]).is_item = true;
            } else if before != after {
                let name = after.if_set().unwrap_or(before)[key].str();
                self.of_values(&format!("{path}[{name}]"), "", [before, after], [old, new]);
            }
        }
        self.hold(first, holders);
        if is_ordered(field, new) && !matches.iter().filter_map(|&(before, after)| after.and(before)).is_sorted() {
            let names = |list: &Node| Node::list(list.items().iter().map(|item| item[key].clone()));
            self.add(path, [&names(old), &names(new)], holders);
        }
    }

    fn add(&mut self, path: &str, [old, new]: [&Node; 2], [old_holder, new_holder]: [&Node; 2]) -> &mut Difference {
        let [old, new, old_holder, new_holder] = [old, new, old_holder, new_holder].map(Node::clone);
        self.0.push_mut(Difference { path: path.to_owned(), old, new, old_holder, new_holder, is_item: false })
    }

    /// Gives the differences from `first` on these holders, where their own are absent.
    fn hold(&mut self, first: usize, [old, new]: [&Node; 2]) {
        for difference in &mut self.0[first..] {
            for (holder, outer) in [(&mut difference.old_holder, old), (&mut difference.new_holder, new)] {
                if !holder.is_set() {
                    *holder = outer.clone();
                }
            }
        }
    }
}

fn item(list: &Node, index: Option<usize>) -> &Node {
    index.map_or(Node::NULL, |index| &list.items()[index])
}

/// Init containers run in turn, and `$(NAME)` sees only the variables before it.
fn is_ordered(field: &str, list: &Node) -> bool {
    field == "initContainers" || field == "env" && list.items().iter().any(|item| item["value"].str().contains("$("))
}
