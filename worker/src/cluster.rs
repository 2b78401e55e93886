//! What the page is to ask the cluster for, and what it opens from there.

use foresail_engine::model::{Key, Kind, Object, World};
use foresail_engine::sort;
use foresail_engine::stored::{manifest, outcomes};
use foresail_engine::value::{Node, Text, yaml_text};
use foresail_protocol::{ObjectKey, Stored};

use crate::assumptions::for_the_page;

pub(crate) fn object_key((kind, namespace, name): &Key) -> ObjectKey {
    ObjectKey { kind: kind.to_string(), namespace: namespace.to_string(), name: name.to_string() }
}

pub(crate) fn key(ObjectKey { kind, namespace, name }: &ObjectKey) -> Option<Key> {
    Some(Kind::named(kind)?.key(namespace, name))
}

/// A Workflow is never looked up, and nor is a name that only a run can know.
pub(crate) fn wanted(sought: &[Key]) -> Vec<ObjectKey> {
    let is_wanted = |(kind, _, name): &&Key| *kind != Kind::Workflow && !name.is_empty() && !Text::has_holes(name);
    // In a fixed order, so that the page sees a change only when there is one.
    sort::distinct(sought.iter().filter(is_wanted)).into_iter().map(object_key).collect()
}

pub(crate) fn stored(object: &Node) -> Stored {
    let outcomes = outcomes(object).map(|(key, outcome)| (key, for_the_page(outcome)));
    Stored { yaml: yaml_text(&manifest(object)), outcomes: outcomes.collect() }
}

/// The object as the cluster itself has given it. A copy of that in a file may be old, or of another cluster.
pub(crate) fn as_stored<'a>(object: &Object, world: &'a World) -> Option<&'a Object> {
    world.catalog.live(object).filter(|live| world.context.live.contains(&live.yaml.span.file))
}
