//! Replacing a stored object with a manifest.

use std::cmp::Ordering;

use super::manifest::{MAPS_OF_METADATA, is_bookkeeping, manifest};
use crate::diff::{Difference, differences};
use crate::model::{Kind, Type, Version, decode};
use crate::value::{Node, yaml_text};

/// Tools that put an object back as they have it, each with the labels, annotations and field managers that show it.
const MANAGERS: [(&str, &[&str]); 3] = [
    (
        "Argo CD",
        &[
            "argocd.argoproj.io/tracking-id",
            "argocd.argoproj.io/instance",
            "argocd-controller",
            "argocd-application-controller",
        ],
    ),
    (
        "Flux",
        &["kustomize.toolkit.fluxcd.io/name", "helm.toolkit.fluxcd.io/name", "kustomize-controller", "helm-controller"],
    ),
    ("Helm", &["meta.helm.sh/release-name", "helm"]),
];

#[derive(Debug)]
pub struct FieldEdit {
    /// Such as `spec.templates[main].container.image`.
    pub path: String,
    /// Null where there is nothing.
    pub old: Node,
    pub new: Node,
}

/// An update replaces the whole object, so what the cluster has added to `live` is sent back with it. A label or an
/// annotation goes only if the user has deleted it: `before`, the manifest as it was opened, has it and `sent` does not.
pub fn updated(live: &Node, sent: &Node, before: &Node) -> Node {
    let mut updated = sent.clone().with("status", live["status"].clone());
    let (metadata, stored) = (updated.member_mut("metadata"), &live["metadata"]);
    for map in MAPS_OF_METADATA {
        let is_kept = |key: &str| is_bookkeeping(key) || !before["metadata"][map][key].is_set();
        let mut entries = Node::map(stored[map].members().iter().filter(|(key, _)| is_kept(key)).cloned());
        entries.overlay(&Node::map(metadata[map].members().iter().filter(|(key, _)| !is_bookkeeping(key)).cloned()));
        metadata.set(map, entries);
    }
    for field in ["uid", "resourceVersion", "ownerReferences", "finalizers"] {
        metadata.set(field, Node::first_set([&stored[field], &metadata[field]]));
    }
    updated
}

/// What differs between two states of an object, in all that a manifest says.
pub fn edits(old: &Node, new: &Node, version: Version) -> Vec<FieldEdit> {
    between(old, new, version).into_iter().map(edit).collect()
}

/// The changes from `seen` to `live` that `sent` would take back or replace.
pub fn undone(seen: &Node, live: &Node, sent: &Node, version: Version) -> Vec<FieldEdit> {
    let ours = between(live, sent, version);
    let theirs = between(seen, live, version).into_iter();
    theirs.filter(|theirs| ours.iter().any(|ours| collide(theirs, ours))).map(edit).collect()
}

pub fn manager(live: &Node) -> Option<&'static str> {
    let metadata = &live["metadata"];
    let shows = |sign: &&str| {
        MAPS_OF_METADATA.iter().any(|map| sign.contains('/') && metadata[map][sign].is_set())
            || metadata["managedFields"].items().iter().any(|fields| fields["manager"].str() == *sign)
    };
    let by_label = (metadata["labels"]["app.kubernetes.io/managed-by"].str() == "Helm").then_some("Helm");
    MANAGERS.iter().find(|(_, signs)| signs.iter().any(shows)).map(|(name, _)| *name).or(by_label)
}

/// Both are decoded first, as the server does, so that `1` and `"1"` are one parameter value.
fn between(old: &Node, new: &Node, version: Version) -> Vec<Difference> {
    let schema = Kind::named(new["kind"].str()).and_then(Kind::schema).unwrap_or(Type::ANY);
    let [old, new] = [old, new].map(|object| manifest(&decode(&object.clone().without("status"), schema, version).0));
    differences(&old, &new)
}

fn collide(theirs: &Difference, ours: &Difference) -> bool {
    let lies_in = |inner: &str, outer: &str| {
        inner.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
    };
    if theirs.is_item && ours.is_item {
        return theirs.path == ours.path && theirs.new == ours.old && theirs.old == ours.new;
    }
    if theirs.path == ours.path && has_taken_over(theirs, ours) {
        return false;
    }
    lies_in(&theirs.path, &ours.path) || lies_in(&ours.path, &theirs.path)
}

/// A script or a list of steps is one value, which both may have changed in different places. Ours has their change
/// if it has every line that they added, and none that they removed.
fn has_taken_over(theirs: &Difference, ours: &Difference) -> bool {
    let text = |value: &Node| value.as_text().map_or_else(|| yaml_text(value), |text| text.marked().to_owned());
    let [seen, live, sent] = [&theirs.old, &theirs.new, &ours.new].map(text);
    let count = |text: &str, line: &str| text.lines().filter(|other| *other == line).count();
    let is_kept = |line| match count(&live, line).cmp(&count(&seen, line)) {
        Ordering::Greater => count(&sent, line) >= count(&live, line),
        Ordering::Less => count(&sent, line) <= count(&live, line),
        Ordering::Equal => true,
    };
    // Where they have only removed or reordered lines, nothing shows that ours has followed.
    let has_added = theirs.new.is_set() && live.lines().any(|line| count(&live, line) > count(&seen, line));
    has_added && seen.lines().chain(live.lines()).all(is_kept)
}

fn edit(Difference { path, old, new, .. }: Difference) -> FieldEdit {
    FieldEdit { path, old, new }
}
