//! The parts of a resource as they are written, which may be anything at all.

use crate::model::{Kind, Object, TemplateKind};
use crate::source::Yaml;

/// Empty for all but a string.
pub(super) fn text_of(yaml: &Yaml) -> &str {
    yaml.as_str().unwrap_or_default()
}

pub(super) fn name_of(yaml: &Yaml) -> &str {
    text_of(&yaml["name"])
}

pub(super) fn spec_of(resource: &Object) -> &Yaml {
    let spec = &resource.yaml["spec"];
    if resource.kind == Kind::CronWorkflow { &spec["workflowSpec"] } else { spec }
}

pub(super) fn kind_of(template: &Yaml) -> Option<TemplateKind> {
    TemplateKind::ALL.into_iter().find(|kind| template.entry(kind.field()).is_some())
}

/// A template's steps or tasks.
pub(super) fn calls_of(template: &Yaml) -> impl Iterator<Item = &Yaml> {
    template["steps"].items().iter().flat_map(Yaml::items).chain(template["dag"]["tasks"].items())
}

pub(super) fn hooks_of(holder: &Yaml) -> impl Iterator<Item = &Yaml> {
    holder["hooks"].entries().iter().map(|hook| &hook.value)
}

/// Every step, task and hook of a template, and of those that are inline in it.
pub(super) fn calls_within(template: &Yaml) -> Vec<&Yaml> {
    let with_inner = |call| [call].into_iter().chain(hooks_of(call)).chain(calls_within(&call["inline"]));
    calls_of(template).flat_map(with_inner).collect()
}

pub(super) fn calls_in_spec(spec: &Yaml) -> Vec<&Yaml> {
    hooks_of(spec).chain(spec["templates"].items().iter().flat_map(calls_within)).collect()
}

/// The names of the volumes of a spec or a template.
pub(super) fn volume_names(holder: &Yaml) -> impl Iterator<Item = &Yaml> {
    let claims = holder["volumeClaimTemplates"].items().iter().map(|claim| &claim["metadata"]);
    holder["volumes"].items().iter().chain(claims).map(|volume| &volume["name"])
}

pub(super) fn is_computed(name: &str) -> bool {
    name.contains("{{")
}

/// Whether `written` may read `name` once its tags are replaced.
pub(super) fn may_read(written: &str, name: &str) -> bool {
    let Some((start, rest)) = written.split_once("{{") else { return written == name };
    name.starts_with(start) && rest.rsplit_once("}}").is_none_or(|(_, end)| name.ends_with(end))
}
