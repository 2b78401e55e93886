//! Where templates come from, and the defaults that are merged under them.

use std::rc::Rc;

use super::Fault;
use super::workflow::Workflow;
use crate::bind::NotVisible;
use crate::model::{Difference, Kind, Lookup, Object, Template, TemplateKind, Type, World, merge};
use crate::value::{Node, Value};

/// What may accompany a reference when the controller restricts workflows to references.
const ALLOWED_OVERRIDES: [&str; 14] = [
    "workflowTemplateRef",
    "arguments",
    "entrypoint",
    "shutdown",
    "suspend",
    "activeDeadlineSeconds",
    "priority",
    "ttlStrategy",
    "podGC",
    "volumeClaimGC",
    "archiveLogs",
    "workflowMetadata",
    "metrics",
    "artifactGC",
];

/// The Workflow's spec, over that of the template that it references, over the controller's defaults.
pub(super) fn effective_spec(world: &World, workflow: &Workflow) -> Result<Node, Fault> {
    check_restrictions(world, &workflow.spec)?;
    let referenced = workflow.referenced.as_ref().map_or(Node::NULL, |template| template.spec());
    let defaults = &world.config.settings["workflowDefaults"]["spec"];
    // Templates that meet no others need to be walked only once, however many runs have them.
    let holder = match [defaults, referenced, &workflow.spec].map(|spec| spec["templates"].is_set()) {
        [false, true, false] => workflow.referenced.as_ref(),
        [false, false, true] => Some(&workflow.subject),
        _ => None,
    };
    let rest = |spec: &Node| if holder.is_some() { spec.clone().without("templates") } else { spec.clone() };
    let mut spec = merge_specs(defaults, &merge_specs(&rest(referenced), &rest(&workflow.spec))?)?;
    if let Some(holder) = holder {
        spec.set("templates", holder.merged_templates().clone());
    }
    if !spec["arguments"]["parameters"].is_set() {
        return Ok(spec);
    }
    for parameter in spec.member_mut("arguments").member_mut("parameters").items_mut() {
        take_whole(parameter, &workflow.spec, referenced);
        parameter.members_mut().retain(|(key, value)| &**key != "value" || !workflow.leaves_open(value));
        Type::PARAMETER.sort(parameter.members_mut());
    }
    Ok(spec)
}

/// A spec that needs no `workflowTemplateRef` to mean what `own` means with one.
pub(crate) fn without_reference(own: &Node, referenced: &Node) -> Option<Node> {
    let mut spec = merge_specs(referenced, own).ok()?.without("workflowTemplateRef");
    if spec["arguments"]["parameters"].is_set() {
        for parameter in spec.member_mut("arguments").member_mut("parameters").items_mut() {
            take_whole(parameter, own, referenced);
        }
    }
    Some(spec)
}

/// With a reference, a parameter is taken whole from the strongest spec that gives it a value.
fn take_whole(parameter: &mut Node, own: &Node, referenced: &Node) {
    let sources = [own, referenced].map(|spec| spec["arguments"]["parameters"].named(parameter["name"].str()));
    let has_value = |source: &&Node| ["value", "default", "valueFrom"].iter().any(|key| source[key].is_set());
    if let Some(whole) = sources.into_iter().flatten().find(has_value).filter(|_| referenced.is_set()) {
        parameter.members_mut().retain(|(key, _)| whole[key].is_set());
    }
}

fn merge_specs(weaker: &Node, stronger: &Node) -> Result<Node, Fault> {
    let mut merged = merge(weaker, stronger, Type::WORKFLOW_SPEC).map_err(Fault::Merge)?;
    // A hook is taken whole, not merged field by field.
    for (name, hook) in stronger["hooks"].members() {
        merged.member_mut("hooks").set(name, hook.clone());
    }
    Ok(merged)
}

fn check_restrictions(world: &World, spec: &Node) -> Result<(), Fault> {
    if !matches!(world.config.settings["workflowRestrictions"]["templateReferencing"].str(), "Strict" | "Secure") {
        return Ok(());
    }
    if !spec["workflowTemplateRef"].is_set() {
        return Err(Fault::Restricted(Node::default()));
    }
    let is_forbidden = |key: &str| {
        if world.has(Difference::ListedOverrides) { !ALLOWED_OVERRIDES.contains(&key) } else { key == "podSpecPatch" }
    };
    spec.members()
        .iter()
        .find(|(key, _)| is_forbidden(key))
        .map_or(Ok(()), |(_, value)| Err(Fault::Restricted(value.clone())))
}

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
