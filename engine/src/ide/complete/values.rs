//! The values of a field: choices, and the names of things.

use itertools::Itertools;

use super::slot::Slot;
use super::{Completion, CompletionKind, arguments, literal};
use crate::ide::fields;
use crate::ide::names::{Role, Space, roles};
use crate::ide::shape::{kind_of, name_of, text_of};
use crate::lang::depends::TaskResult;
use crate::model::names::SYSTEM_CLASSES;
use crate::model::{Kind, Shape, TemplateKind, Type};
use crate::sort;
use crate::source::{Span, Yaml};
use crate::time::Zone;
use crate::value::yaml_scalar;

const NAMING_FIELDS: &str = "entrypoint onExit template depends target timezone priorityClassName podPriorityClassName";

/// Whether a field that has just been inserted is likely to have values to choose from.
pub(super) fn has_any(owner: Type, field: &str, ty: Type) -> bool {
    matches!(ty.shape(), Shape::Bool)
        || !fields::choices(owner.spelling(), field).is_empty()
        || NAMING_FIELDS.split(' ').any(|naming| naming == field)
        || field == "name" && matches!(owner.name(), "TemplateRef" | "WorkflowTemplateRef" | "VolumeMount")
}

pub(super) fn complete(slot: &Slot) -> Vec<Completion> {
    let (site, (owner, field)) = (&slot.site, slot.site.field());
    if site.here.ty.is_collection() || !slot.is_alone() && !matches!(field, "depends" | "target") {
        return Vec::new();
    }
    let value = |text: &str| Completion::new(CompletionKind::Value, text, "", slot.word, literal(text));
    match (owner, field) {
        _ if matches!(site.here.ty.shape(), Shape::Bool) => ["true", "false"].map(value).to_vec(),
        ("CronWorkflowSpec", "timezone") => sort::sorted(Zone::names()).into_iter().map(|zone| value(&zone)).collect(),
        (_, "priorityClassName" | "podPriorityClassName") => {
            let built_in = SYSTEM_CLASSES.map(|(name, _)| slot.name(name, "built in"));
            objects(slot, Kind::PriorityClass).into_iter().chain(built_in).unique_by(|it| it.label.clone()).collect()
        }
        (_, "serviceAccountName") => objects(slot, Kind::ServiceAccount),
        ("ContainerNode", "dependencies") => {
            let members = site.enclosing(&["ContainerSetTemplate"]).flat_map(|set| set["containers"].items());
            members
                .filter(|member| !site.passes(member))
                .map(|member| slot.name(name_of(member), "container"))
                .collect()
        }
        ("k8s.Container", "name") if slot.host.is_some() => {
            let names: &[_] = if site.keys().nth(1) == Some("initContainers") { &["init"] } else { &["main", "wait"] };
            names.iter().map(|name| slot.name(name, "container")).collect()
        }
        _ => match roles(site).into_iter().find(|(role, _)| *role == Role::Refers) {
            Some((_, Space::Templates)) => templates(slot),
            Some((_, Space::Calls)) => tasks(slot),
            Some((_, space)) => declared(slot, &space),
            None => fields::choices(owner, field).into_iter().map(value).collect(),
        },
    }
}

impl Slot<'_> {
    fn name(&self, name: &str, detail: &str) -> Completion {
        let is_bare = self.is_alone() && self.quote().is_none() && self.host.is_none();
        let spelt = if is_bare { yaml_scalar(name) } else { name.to_owned() };
        Completion::new(CompletionKind::Name, name, detail, self.word, literal(&spelt))
    }

    fn file_of(&self, span: Span) -> &str {
        &self.workspace.world.sources.file(span.file).name
    }
}

fn objects(slot: &Slot, kind: Kind) -> Vec<Completion> {
    let all = slot.workspace.world.catalog.all(kind);
    let near = all.filter(|object| !kind.is_namespaced() || object.namespace == slot.site.resource.namespace);
    let mut near: Vec<_> = near.collect();
    sort::by(&mut near, |one, other| one.name().cmp(other.name()));
    near.iter().map(|it| slot.name(it.name(), slot.file_of(it.yaml.span))).collect()
}

fn templates(slot: &Slot) -> Vec<Completion> {
    let mut templates = slot.workspace.nameable_templates(&slot.site);
    templates.retain(|template| !name_of(template.yaml).is_empty());
    // A template seldom calls itself.
    sort::by_key(&mut templates, |template| slot.site.passes(template.yaml));
    let completions = templates.iter().map(|template| {
        let kind = kind_of(template.yaml).map_or("", TemplateKind::field);
        arguments::filled_in(slot.name(name_of(template.yaml), kind), template.yaml, slot)
    });
    completions.collect()
}

fn tasks(slot: &Slot) -> Vec<Completion> {
    let own = slot.site.enclosing(&["DAGTask"]).next().filter(|_| slot.site.field().1 != "target");
    let listed = own.map_or(&[][..], |task| task["dependencies"].items());
    let mut tasks = names(slot, &Space::Calls);
    tasks.retain(|&task| own.is_none_or(|own| name_of(own) != text_of(task)));
    tasks.retain(|&task| listed.iter().all(|listed| text_of(listed) != text_of(task)));

    let typed =
        slot.workspace.world.sources.text(slot.word).split_once('.').filter(|_| slot.site.field().1 == "depends");
    match typed {
        Some((task, _)) => {
            TaskResult::ALL.iter().map(|(result, _)| slot.name(&format!("{task}.{result}"), "result")).collect()
        }
        None => tasks.into_iter().map(|task| slot.name(text_of(task), "task")).collect(),
    }
}

fn declared(slot: &Slot, space: &Space) -> Vec<Completion> {
    let mut names = names(slot, space);
    if let Space::Arguments(_) = space {
        let given = slot.site.frames().nth(2).map_or(&[][..], |list| list.yaml.items());
        names.retain(|name| given.iter().all(|argument| name_of(argument) != text_of(name)));
    }
    names.into_iter().map(|name| slot.name(text_of(name), slot.file_of(name.span))).collect()
}

fn names<'a>(slot: &Slot<'a>, space: &Space) -> Vec<&'a Yaml> {
    slot.workspace.visible(&slot.site, Role::Refers, space).names.into_iter().unique_by(|name| text_of(name)).collect()
}
