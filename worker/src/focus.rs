//! What the preview shows for a cursor.

use foresail_engine::explain::{Located, locate};
use foresail_engine::model::World;
use foresail_engine::run::NodeKind;
use foresail_protocol::{Alone, Cursor, Focus, NodeKey, SubjectKey};

use crate::previewed::{Previewed, is_library};
use crate::view::View;
use crate::{places, subjects};

/// The selected run stays for as long as the cursor is in a resource that it uses. If the answer names another run, the
/// page asks again once that is previewed.
pub(crate) fn focus(
    world: &World,
    previewed: Option<&Previewed>,
    cursor: &Cursor,
    current: Option<&str>,
) -> Option<Focus> {
    let place = places::span(cursor, &world.sources)?;
    // The top of a file, where a new tab's cursor is, stands for the whole file.
    if place.start() == 0 {
        let first = SubjectKey::first_in(cursor.file.clone());
        let kept = previewed.filter(|last| last.selected().reads(&cursor.file)).map(|last| last.input.selected.clone());
        let selected = kept.or_else(|| subjects::find(world, &first).map(|_| first))?;
        return Some(Focus { selected, alone: None, node: None });
    }
    let located = locate(world, place)?;
    let owner = subjects::key_of(world, located.object);
    let Some(previewed) = previewed.filter(|previewed| previewed.selected().run.uses(located.object)) else {
        return Some(Focus { selected: owner, alone: None, node: None });
    };
    let (selected, view) = (previewed.input.selected.clone(), previewed.selected());
    let Some((index, template)) = located.template else { return Some(Focus { selected, alone: None, node: None }) };

    let has_no_entrypoint = is_library(&view.run.subject) && previewed.input.choices.entrypoint.is_none();
    let is_other_entry = has_no_entrypoint && owner == selected && index != 0;
    Some(match node_at(located, view, current).filter(|_| !is_other_entry) {
        Some(node) => Focus { selected, alone: None, node: Some(node) },
        None => Focus {
            selected,
            alone: Some(Alone { owner, index, name: template.name().to_owned() }),
            node: node_at(located, previewed.in_view(), current),
        },
    })
}

/// Of several nodes, the one that is selected already, or else the first that is no loop.
fn node_at(located: Located, view: View, current: Option<&str>) -> Option<NodeKey> {
    let nodes = located.nodes(view.world, view.run);
    let kept = nodes.iter().find(|node| Some(view.key(node).as_str()) == current);
    let first = || nodes.iter().find(|node| node.kind != NodeKind::TaskGroup).or(nodes.first());
    kept.or_else(first).map(|node| view.key(node))
}
