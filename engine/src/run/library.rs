//! Where templates come from, and the defaults that are merged under them.

use std::rc::Rc;

use super::Fault;
use crate::bind::NotVisible;
use crate::model::{Difference, Kind, Lookup, Object, Template, TemplateKind, Type, World, merge};
use crate::value::{Node, Value};

/// Whose templates a plain `template:` names. `None` is the running workflow.
pub(crate) type Owner = Option<Rc<Object>>;

pub(crate) enum Found {
    Template {
        template: Node,
        owner: Owner,
    },
    /// The object that is out of reach, unless its very name is unknown.
    Nothing(Option<NotVisible>),
}

/// Finds the template of a step, task or hook.
pub(crate) fn look_up(world: &World, namespace: &str, spec: &Node, owner: &Owner, call: &Node) -> Result<Found, Fault> {
    if let Some(inline) = call["inline"].if_set() {
        return Ok(Found::Template { template: inline.clone(), owner: owner.clone() });
    }
    let (name, owner) = match call["templateRef"].if_set() {
        None => (&call["template"], owner.clone()),
        Some(reference) if reference.has_holes() => return Ok(Found::Nothing(None)),
        Some(reference) => {
            let (kind, name) = (Kind::referenced_by(reference), &reference["name"]);
            match world.catalog.find(kind, namespace, name.str()) {
                Lookup::Found(object) => (&reference["template"], Some(object.clone())),
                Lookup::Absent => return Err(Fault::MissingTemplate(name.clone())),
                Lookup::NotVisible => return Ok(Found::Nothing(Some(NotVisible { kind, name: name.clone() }))),
            }
        }
    };
    if name.has_holes() {
        return Ok(Found::Nothing(None));
    }
    let spec = owner.as_ref().map_or(spec, |object| object.spec());
    let template = spec["templates"].named(name.str()).ok_or_else(|| Fault::MissingTemplate(name.clone()))?;
    Ok(Found::Template { template: with_pod_metadata(world, template, &spec["podMetadata"]), owner })
}

fn with_pod_metadata(world: &World, template: &Node, pod_metadata: &Node) -> Node {
    let mut template = template.clone();
    for (key, given) in pod_metadata.members().iter().filter(|_| world.has(Difference::OwnerPodMetadata)) {
        let own = template["metadata"][key].clone();
        let (mut weaker, stronger) =
            if world.has(Difference::PodMetadataWins) { (own, given.clone()) } else { (given.clone(), own) };
        weaker.overlay(&stronger);
        template.member_mut("metadata").set(key, weaker);
    }
    template
}

/// Merges `templateDefaults` under a template.
pub(super) fn with_defaults(template: Template, defaults: &Node) -> Result<Node, Fault> {
    if !defaults.is_set() {
        return Ok(template.0.clone());
    }
    let other_kinds = TemplateKind::ALL.into_iter().filter(|&kind| Some(kind) != template.kind());
    let defaults = other_kinds.fold(defaults.clone(), |defaults, kind| defaults.without(kind.field()));
    Ok(decoded_over(merge(&defaults, template.0, Type::TEMPLATE).map_err(Fault::Merge)?, template.0))
}

/// Argo decodes the merged template into the original, so each item of a list keeps the members
/// that it lacks from the item that stood in its place.
fn decoded_over(mut merged: Node, original: &Node) -> Node {
    match (&merged.value, &original.value) {
        _ if merged == *original => {}
        (Value::List(_), Value::List(before)) => {
            for (item, before) in merged.items_mut().iter_mut().zip(before.iter()) {
                *item = decoded_over(item.clone(), before);
            }
        }
        (Value::Map(_), Value::Map(before)) => {
            for (key, before) in before.iter() {
                let value = merged.get(key).map_or_else(|| before.clone(), |value| decoded_over(value.clone(), before));
                merged.set(key, value);
            }
        }
        _ => {}
    }
    merged
}
