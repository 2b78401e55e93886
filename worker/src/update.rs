//! What replacing a stored object does.

use foresail_engine::model::{Object, World};
use foresail_engine::stored::{edits, manager, manifest, undone, updated};
use foresail_engine::value::Node;
use foresail_protocol::{Input, Update};

use crate::changes::{changes, field_edit};
use crate::checker::Checker;

/// A diff cannot pause, so it covers no more of a template's callers.
const CALLERS_COMPARED: usize = 20;

/// Also completes `sent` with what the cluster has added to `live`.
pub(crate) fn update(
    sent: &mut Node,
    live: &Object,
    seen: Option<&Node>,
    world: &World,
    input: &Input,
    checker: &mut Checker,
) -> Update {
    let (opened, version) = (checker.world_before(input), world.context.version);
    let before = opened.catalog.objects.iter().find(|object| object.key() == live.key());
    *sent = updated(&live.written, sent, before.map_or(Node::NULL, |object| &object.written));

    let mentions = |other: &Object| !other.kind.is_template() && other.spec().to_json().contains(live.name());
    let mut callers = world.catalog.objects.iter().filter(|other| live.kind.is_template() && mentions(other));
    let compared: Vec<_> = callers.by_ref().take(CALLERS_COMPARED).map(|caller| caller.written.clone()).collect();
    let [old, new] =
        [&live.written, sent].map(|state| checker.staged(input, &[&[manifest(state)], &compared[..]].concat()));
    let mut changes = changes(&old, &new);
    changes.notes.extend(live.kind.is_template().then(|| {
        let which = if callers.next().is_some() { format!("the first {CALLERS_COMPARED}") } else { "those".to_owned() };
        format!("Of the workflows that call it, only {which} in your files that name it are compared.")
    }));

    Update {
        edits: edits(&live.written, sent, version).into_iter().map(field_edit).collect(),
        changes,
        undone: seen.into_iter().flat_map(|seen| undone(seen, &live.written, sent, version)).map(field_edit).collect(),
        manager: manager(&live.written).map(str::to_owned),
    }
}
