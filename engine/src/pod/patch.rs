//! `podSpecPatch`: the spec's, then the template's.

use std::rc::Rc;

use super::{Builder, PatchFault, PodDoubt, PodFault, PodNote};
use crate::bind::substitute_template;
use crate::lang::tags::{Scope, Table};
use crate::limits::work;
use crate::model::{FieldFaultKind, Type, decode, from_embedded, merge};
use crate::value::{Layer, Map, Node, Text, Value};

impl Builder<'_> {
    pub(super) fn apply_patches(&mut self) -> Result<(), PodFault> {
        let patches = [self.request.spec["podSpecPatch"].clone(), self.template["podSpecPatch"].clone()];
        if !patches.iter().any(Node::is_set) {
            return Ok(());
        }
        for patch in patches.into_iter().filter(Node::is_set) {
            let patch = self.substitute_patch(patch)?;
            self.patches.push(patch.clone());
            self.apply_patch(&patch).map_err(PodFault::Patch)?;
        }
        self.spec = decode(&self.spec, Type::POD_SPEC, self.request.world.context.version).0;
        Ok(())
    }

    /// Each patch goes through a template's two passes once more, so even the spec's sees this template's inputs.
    fn substitute_patch(&self, patch: Node) -> Result<Node, PodFault> {
        let request = self.request;
        let carrier = Node::map([
            ("inputs", request.template["inputs"].clone()),
            ("outputs", self.template["outputs"].clone()),
            ("podSpecPatch", patch),
        ]);
        let own = Table::default().with("pod.name", self.metadata["name"].str());
        let carrier = substitute_template(
            &carrier,
            &Scope(&[request.globals, &own]),
            request.evaluator,
            request.world.context.version,
        );
        Ok(carrier.map_err(PodFault::Tag)?["podSpecPatch"].clone())
    }

    fn apply_patch(&mut self, text: &Node) -> Result<(), PatchFault> {
        let world = self.request.world;
        let patch = match from_embedded(text, Layer::Patch, &world.sources) {
            Err(_) if text.has_holes() => text.clone(),
            parsed => parsed.map_err(|fault| PatchFault::Syntax { fault, patch: text.clone() })?,
        };
        self.request.evaluator.spend(patch.weight().saturating_mul(work::PARSING));
        let known = known_structure(&patch, Type::POD_SPEC);
        if known.as_ref() != Some(&patch) {
            self.doubt = Some(PodDoubt::UnknownPatch);
        }
        let Some(patch) = known else { return Ok(()) };
        for fault in decode(&patch, Type::POD_SPEC, world.context.version).1 {
            match fault.kind {
                FieldFaultKind::WrongType { .. } => return Err(PatchFault::Field(fault)),
                FieldFaultKind::Unknown { .. } if !fault.key.starts_with('$') => {
                    self.notes.push(PodNote::IgnoredPatchField(fault));
                }
                _ => {}
            }
        }
        for list in ["initContainers", "containers"] {
            let existing = &self.spec[list];
            let is_stray = |container: &&Node| {
                let name = &container["name"];
                name.is_set()
                    && !name.has_holes()
                    && existing.named(name.str()).is_none()
                    && !container["image"].is_set()
                    && !container["$patch"].is_set()
            };
            self.notes.extend(patch[list].items().iter().filter(is_stray).map(|container| {
                PodNote::PatchAddsContainer {
                    name: container["name"].clone(),
                    existing: existing.items().iter().map(|container| container["name"].str().to_owned()).collect(),
                }
            }));
        }
        self.spec = merge(&self.spec, &patch, Type::POD_SPEC).map_err(PatchFault::Merge)?;
        Ok(())
    }
}

/// The patch without the parts in which an unknown stands for a key, a merge key or a whole collection.
fn known_structure(patch: &Node, ty: Type) -> Option<Node> {
    let member = |(key, value): &(Rc<str>, Node)| {
        let mut value = known_structure(value, ty.member(key)).filter(|_| !Text::has_holes(key))?;
        if let Some(merge_key) = ty.field(key).and_then(|field| field.merge_key).filter(|_| value.has_holes()) {
            value.items_mut().retain(|item| !item[merge_key].has_holes());
        }
        Some((key.clone(), value))
    };
    match &patch.value {
        _ if !patch.has_holes() => Some(patch.clone()),
        Value::List(items) => Some(
            patch.with_value(items.iter().filter_map(|item| known_structure(item, ty.element())).collect::<Vec<_>>()),
        ),
        Value::Map(members) => Some(patch.with_value(members.iter().filter_map(member).collect::<Map>())),
        _ => (!ty.is_collection()).then(|| patch.clone()),
    }
}
