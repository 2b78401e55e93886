//! What calls a template.

use super::Cursor;
use super::index::Mention;
use super::names::{Role, Space};
use super::shape::{name_of, spec_of};
use super::workspace::Workspace;
use crate::model::World;
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Callers {
    pub template: String,
    pub callers: Vec<Caller>,
}

#[derive(Clone, Debug)]
pub struct Caller {
    /// Such as `CronWorkflow/nightly`.
    pub resource: String,
    /// Such as `main › build`, `entrypoint` or `onExit`.
    pub via: String,
    pub span: Span,
}

/// What calls the template that the cursor is inside.
pub fn callers(world: &World, at: Cursor) -> Option<Callers> {
    let workspace = Workspace::new(world);
    let templates = workspace.in_file(at.file).flat_map(|resource| spec_of(resource)["templates"].items());
    // The dash before a template and the comment after it count as inside.
    let line = world.sources.file(at.file).line_at(at.offset);
    let on_line = templates.filter(|template| template.span.start() < line.end() && line.start() < template.span.end());
    let template = on_line.min_by_key(|template| !template.span.range().contains(&at.offset))?;

    let (name, declared) = (template["name"].as_str()?, workspace.name_span(&template["name"]));
    let mut calls = workspace.mentions_of(name);
    calls.retain(|mention| {
        mention.role == Role::Refers
            && mention.space == Space::Templates
            && workspace.targets(mention).contains(&declared)
    });
    let caller = |call: &Mention| Caller { resource: call.site.resource.id(), via: via(call), span: call.span };
    Some(Callers { template: name.to_owned(), callers: calls.iter().map(caller).collect() })
}

fn via(call: &Mention) -> String {
    let steps = call.site.frames().filter_map(|frame| match (frame.ty.spelling(), frame.key()) {
        ("Template" | "WorkflowStep" | "DAGTask", _) => Some(name_of(frame.yaml).to_owned()),
        ("LifecycleHook", hook) => Some(format!("hooks.{hook}")),
        (_, field @ ("entrypoint" | "onExit")) => Some(field.to_owned()),
        _ => None,
    });
    let mut steps: Vec<_> = steps.filter(|step| !step.is_empty()).collect();
    steps.reverse();
    steps.join(" › ")
}
