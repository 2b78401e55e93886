//! What is drawn of a run, given what is folded.

use std::collections::HashMap;
use std::sync::Arc;

use foresail_protocol::{NodeKey, Part, Piece, Role};
use serde::{Deserialize, Serialize};

/// A nested template or a loop starts folded if it holds more than this.
const MOST_UNFOLDED: usize = 16;
/// Or if it lies in this many frames.
const DEEPEST_UNFOLDED: usize = 4;

/// What the user has folded or unfolded.
pub(super) type Folds = HashMap<FoldKey, bool>;
pub(super) type FoldKey = (NodeKey, bool);

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Scene {
    pub(super) items: Vec<Item>,
    /// One for each item. They hold no text, so typing a name moves nothing.
    pub(super) shapes: Vec<Shape>,
    /// For each part, the item that it is, or is folded into.
    pub(super) item_of: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Item {
    pub(super) part: Arc<Part>,
    pub(super) form: Form,
    /// How many boxes lie directly in it.
    pub(super) holds: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Shape {
    form: Form,
    parent: Option<usize>,
    after: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) enum Form {
    Card,
    Frame,
    Dot,
}

/// What `layout.worker.ts` makes of the shapes.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub(super) struct Layout {
    pub(super) width: f64,
    pub(super) height: f64,
    pub(super) boxes: Vec<Rect>,
    pub(super) arrows: Vec<Arrow>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub(super) struct Rect {
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) width: f64,
    pub(super) height: f64,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(super) struct Arrow {
    pub(super) to: usize,
    pub(super) path: String,
    /// All that it passes through.
    pub(super) area: Rect,
}

impl Scene {
    pub(super) fn of(parts: &[Arc<Part>], folds: &Folds) -> Self {
        // How many lie directly in each, and how many however deep.
        let mut counts = vec![(0, 0); parts.len()];
        for (index, part) in parts.iter().enumerate().rev().filter(|(_, part)| part.role != Role::Junction) {
            if let Some(parent) = part.parent {
                counts[parent] = (counts[parent].0 + 1, counts[parent].1 + counts[index].1 + 1);
            }
        }
        let (mut scene, mut depths) = (Self::default(), Vec::new());
        for (part, (holds, in_all)) in parts.iter().zip(counts) {
            let parent = part.parent.map(|parent| scene.item_of[parent]);
            if let Some(folded) = parent.filter(|&parent| scene.items[parent].form != Form::Frame) {
                scene.item_of.push(folded);
                continue;
            }
            let depth = parent.map_or(0, |parent| depths[parent] + 1);
            // Folding the only box in a frame would leave nothing to see.
            let size = parent.map_or(0, |parent| if scene.items[parent].holds == 1 { holds } else { in_all });
            let starts_folded = size > MOST_UNFOLDED || depth >= DEEPEST_UNFOLDED;
            let is_frame = holds > 0 && !folds.get(&fold_key(part)).copied().unwrap_or(starts_folded);
            let form = match part.role {
                Role::Junction => Form::Dot,
                _ if is_frame => Form::Frame,
                _ => Form::Card,
            };
            depths.push(depth);
            scene.item_of.push(scene.items.len());
            scene.items.push(Item { part: part.clone(), form, holds });
        }
        let shape = |Item { part, form, .. }: &Item| Shape {
            form: *form,
            parent: part.parent.map(|parent| scene.item_of[parent]),
            after: part.after.iter().map(|&earlier| scene.item_of[earlier]).collect(),
        };
        scene.shapes = scene.items.iter().map(shape).collect();
        scene
    }
}

/// A step's loop shares its node with its first iteration.
pub(super) fn fold_key(part: &Part) -> FoldKey {
    (part.node.key.clone(), part.role == Role::Loop)
}

/// Whether it stands for a node that can be selected.
pub(super) fn is_node(part: &Part) -> bool {
    matches!(part.role, Role::Node | Role::Hook)
}

/// The parts whose label or caption holds `search`, in any case.
pub(super) fn search(parts: &[Arc<Part>], search: &str) -> Vec<usize> {
    let search = search.trim().to_lowercase();
    let holds = |piece: &Piece| matches!(piece, Piece::Known(text) | Piece::Unknown(text) if text.to_lowercase().contains(&search));
    let is_found = |part: &Part| is_node(part) && part.node.label.iter().chain(&part.caption).any(holds);
    parts.iter().enumerate().filter(|(_, part)| !search.is_empty() && is_found(part)).map(|(index, _)| index).collect()
}
