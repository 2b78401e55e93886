//! The variables that the validator takes to exist inside one template. It is laxer than a run.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::calls::Target;
use super::outputs::has_computed_global_name;
use super::template::is_leaf;
use crate::model::{Call, Template, TemplateKind, nearest};
use crate::value::Node;

pub(super) struct Scope<'a> {
    pub template: Template<'a>,
    /// `steps` or `tasks`.
    pub family: &'static str,
    names: BTreeSet<String>,
    siblings: HashMap<&'a str, Sibling<'a>>,
}

/// A step or a task, as tags see it.
#[derive(Clone)]
pub(super) struct Sibling<'a> {
    pub call: Call<'a>,
    /// `None` while only its status can be read.
    pub target: Option<Target<'a>>,
    pub has_status: bool,
}

impl<'a> Scope<'a> {
    pub(super) fn of(template: Template<'a>, kind: TemplateKind) -> Self {
        let family = if kind == TemplateKind::Dag { "tasks" } else { "steps" };
        let mut names = BTreeSet::new();
        names.extend(input_names(template));
        for artifact in template.input_artifacts() {
            let name = format!("inputs.artifacts.{}", artifact["name"].str());
            names.extend(is_leaf(kind).then(|| format!("{name}.path")));
            names.insert(name);
        }
        names.extend(kind.makes_a_pod().then(|| "pod.name".to_owned()));
        Self { template, family, names, siblings: HashMap::default() }
    }

    pub(super) fn add_sibling(&mut self, sibling: Sibling<'a>) {
        if let Some(Target::Found(callee)) = &sibling.target {
            for (field, outputs) in callee.template["outputs"].members() {
                if outputs.items().iter().any(has_computed_global_name) {
                    self.names.insert(format!("workflow.outputs.{field}.*"));
                }
            }
        }
        self.siblings.insert(sibling.call.name(), sibling);
    }

    /// Adds names, and returns those that are new.
    pub(super) fn add(&mut self, names: impl Iterator<Item = String>) -> Vec<String> {
        names.filter(|name| self.names.insert(name.clone())).collect()
    }

    pub(super) fn remove(&mut self, names: &[String]) {
        for name in names {
            self.names.remove(name);
        }
    }

    pub(super) fn has(&self, name: &str) -> bool {
        let any_under = |prefix: &str| name.starts_with(prefix) && self.names.contains(&format!("{prefix}*"));
        self.names.contains(name)
            || ["item.", "workflow.outputs.parameters.", "workflow.outputs.artifacts."].into_iter().any(any_under)
            || self.split(name).is_some_and(|(call, member)| self.siblings.get(call).is_some_and(|it| it.has(member)))
    }

    /// The sibling that a name such as `steps.a.id` is about, and the rest.
    pub(super) fn split<'n>(&self, name: &'n str) -> Option<(&'n str, &'n str)> {
        let rest = name.strip_prefix(self.family)?.strip_prefix('.')?;
        // A name with a dot in it is refused by itself.
        let mut cuts = rest.match_indices('.').map(|(at, _)| (&rest[..at], &rest[at + 1..]));
        cuts.find(|(call, _)| self.siblings.contains_key(call)).or_else(|| rest.split_once('.'))
    }

    /// `tasks.a.id` for `steps.a.id` in a DAG, and the reverse, if that exists.
    pub(super) fn in_own_family(&self, name: &str) -> Option<String> {
        let (_, rest) = name.split_once('.').filter(|(family, _)| ["steps", "tasks"].contains(family))?;
        Some(format!("{}.{rest}", self.family)).filter(|name| self.has(name))
    }

    /// The names that `name` may be a slip for.
    pub(super) fn alternatives(&self, name: &str) -> Vec<String> {
        let call = name.split('.').nth(1).unwrap_or_default();
        let call = self.siblings.contains_key(call).then_some(call);
        let call = call.or_else(|| nearest(name.split('.').nth(1)?, self.siblings.keys().copied()));
        let members = call.into_iter().flat_map(|call| {
            self.siblings[call].members().into_iter().map(move |member| format!("{}.{call}.{member}", self.family))
        });
        self.names.iter().filter(|name| !name.ends_with('*')).cloned().chain(members).collect()
    }
}

impl Sibling<'_> {
    fn has(&self, member: &str) -> bool {
        let is_open = match &self.target {
            Some(Target::Unknown) => true,
            Some(Target::Found(callee)) => Template(&callee.template).kind().is_none(),
            _ => false,
        };
        is_open && (member.starts_with("outputs.") || ["ip", "exitCode"].contains(&member))
            || self.members().iter().any(|known| known == member)
    }

    fn members(&self) -> Vec<String> {
        let mut members = Vec::from_iter(self.has_status.then(|| "status".to_owned()));
        if self.target.is_some() {
            members.extend(NODE_MEMBERS.map(str::to_owned));
        }
        if let Some(Target::Found(callee)) = &self.target {
            members.extend(output_members(self.call, Template(&callee.template)));
        }
        members
    }
}

/// What a step or task offers besides its status, whatever it calls.
pub(crate) const NODE_MEMBERS: [&str; 4] = ["id", "startedAt", "finishedAt", "hostNodeName"];

/// What a step or task offers because it calls `template`.
pub(crate) fn output_members(call: Call, template: Template) -> Vec<String> {
    let is_aggregated = call["withItems"].is_set() || call["withParam"].is_set();
    let has_result = match template.kind() {
        Some(TemplateKind::ContainerSet) => is_aggregated || template.body()["containers"].named("main").is_some(),
        Some(TemplateKind::Resource) | None => false,
        Some(kind) => is_leaf(kind),
    };
    let mut members = if has_result { vec!["outputs.result", "exitCode"] } else { Vec::new() };
    members.extend(is_aggregated.then_some("outputs.parameters"));
    members.extend(template["daemon"].is_true().then_some("ip"));
    let declared = template.0["outputs"].members().iter().flat_map(|(field, items)| {
        items.items().iter().map(move |item| format!("outputs.{field}.{}", item["name"].str()))
    });
    members.into_iter().map(str::to_owned).chain(declared).collect()
}

pub(super) fn input_names(template: Template) -> impl Iterator<Item = String> {
    template.input_parameters().iter().map(|input| format!("inputs.parameters.{}", input["name"].str()))
}

pub(crate) fn item_names(call: Call) -> impl Iterator<Item = String> {
    let of_item = |item: &Node| {
        let keys = item.members().iter().map(|(key, _)| format!("item.{key}"));
        keys.chain((0..item.items().len()).map(|index| format!("item.[{index}]"))).collect::<Vec<_>>()
    };
    let any = call["withParam"].is_set().then(|| "item.*".to_owned());
    call.0["withItems"].items().iter().flat_map(of_item).chain(any)
}
