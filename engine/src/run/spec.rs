//! The spec that is run: the Workflow's own, merged with what it references and the controller's defaults.

use super::Fault;
use super::workflow::Workflow;
use crate::model::{Difference, Type, World, merge};
use crate::value::Node;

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
