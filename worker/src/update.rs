//! What replacing a stored object does.

use std::rc::Rc;

use foresail_engine::model::{Object, World};
use foresail_engine::stored::{edits, manager, manifest, undone, updated};
use foresail_engine::value::Node;
use foresail_protocol::{Difference, Seen, Update};

use crate::changes::{changes, field_edit};
use crate::cluster::as_stored;
use crate::previewed::Previewed;
use crate::world::Worlds;

/// A diff cannot pause, so it covers no more of a template's callers.
const CALLERS_COMPARED: usize = 20;

/// `written`, with what the cluster has added to `live`.
pub(crate) fn completed(
    written: &Node,
    live: &Object,
    seen: Option<&Seen>,
    previewed: &Previewed,
    worlds: &mut Worlds,
) -> Node {
    let file = previewed.selected().run.subject.yaml.span.file;
    let before = tree(seen.and_then(|seen| seen.manifest.as_deref())).or_else(|| {
        let is_same = |object: &&Rc<Object>| object.key() == live.key() && object.yaml.span.file == file;
        Some(worlds.before(&previewed.input).catalog.objects.iter().find(is_same)?.written.clone())
    });
    updated(&live.written, written, &before.unwrap_or_default())
}

pub(crate) fn update(sent: &Node, live: &Object, previewed: &Previewed, worlds: &mut Worlds) -> Update {
    let (world, input) = (previewed.selected().world, &previewed.input);
    let mentions = |other: &Object| !other.kind.is_template() && other.spec().to_json().contains(live.name());
    let mut callers = world.catalog.objects.iter().filter(|other| live.kind.is_template() && mentions(other));
    let compared: Vec<_> = callers.by_ref().take(CALLERS_COMPARED).map(|caller| caller.written.clone()).collect();
    let [old, new] =
        [&live.written, sent].map(|state| worlds.staged(input, &[&[manifest(state)], &compared[..]].concat()));
    let mut changes = changes(&old, &new);
    changes.notes.extend(live.kind.is_template().then(|| {
        let which = if callers.next().is_some() { format!("the first {CALLERS_COMPARED}") } else { "those".to_owned() };
        format!("Of the workflows that call it, only {which} in your files that name it are compared.")
    }));

    Update {
        edits: edits(&live.written, sent, world.context.version).into_iter().map(field_edit).collect(),
        changes,
        manager: manager(&live.written).map(str::to_owned),
    }
}

/// What others have done since `seen`, and `sent` would undo.
pub(crate) fn conflicts(sent: &Node, subject: &Object, seen: &Seen, world: &World) -> Vec<Difference> {
    let (version, whole) =
        (world.context.version, |title: &str| vec![Difference { title: title.to_owned(), ..Difference::default() }]);
    match (tree(seen.object.as_deref()), as_stored(subject, world)) {
        (Some(seen), Some(live)) => undone(&seen, &live.written, sent, version).into_iter().map(field_edit).collect(),
        (Some(_), None) if world.context.absent.contains(&subject.key()) => whole("It has been deleted"),
        (None, Some(_)) => whole("It has been created"),
        _ => Vec::new(),
    }
}

fn tree(json: Option<&str>) -> Option<Node> {
    Node::from_json(json?).ok()
}
