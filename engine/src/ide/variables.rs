//! The variables that a run defines at a place, and what they mean.

use foldhash::{HashMap, HashSet};

use super::names::{LISTS, Role, Space};
use super::shape::{self, calls_of, hooks_of, kind_of, name_of, spec_of, text_of};
use super::site::Site;
use super::workspace::{Owned, Workspace};
use crate::lang::depends::operands;
use crate::model::{Call, Difference, Kind, Template, TemplateKind};
use crate::sort;
use crate::source::Yaml;
use crate::validate::{NODE_MEMBERS, item_names, output_members};
use crate::value::{Layer, Node};

/// The condition, the name and the meaning of each.
fn table() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    include_str!("variables.txt").lines().filter_map(|line| {
        let mut parts = line.splitn(3, ' ');
        Some((parts.next().filter(|first| *first != "#")?, parts.next()?, parts.next()?))
    })
}

pub(super) fn meaning(name: &str) -> Option<&'static str> {
    let alike = name.strip_prefix("tasks.").map_or_else(|| name.to_owned(), |rest| format!("steps.{rest}"));
    let fits = |pattern: &str| {
        pattern.split('.').count() == alike.split('.').count()
            && pattern.split('.').zip(alike.split('.')).all(|(wanted, found)| wanted == "*" || wanted == found)
    };
    let exact = table().find(|&(_, known, _)| known == name);
    exact.or_else(|| table().find(|(_, pattern, _)| fits(pattern))).map(|(.., meaning)| meaning)
}

/// A step or task whose outputs can be read.
pub(super) struct Sibling<'a> {
    /// Such as `tasks.build`.
    pub prefix: String,
    call: &'a Yaml,
}

impl Workspace<'_> {
    /// All but those of siblings, the most particular first.
    pub(super) fn variables<'a>(&'a self, site: &Site<'a>) -> Vec<String> {
        let built_in = |holds: &dyn Fn(&str) -> bool| {
            table().filter(|(condition, ..)| holds(condition)).map(|(_, name, _)| name.to_owned()).collect()
        };
        match site.field() {
            ("CronWorkflowSpec", "when") | ("StopStrategy", _) => return built_in(&|it| it == "cron"),
            ("HTTP", "successCondition") => return built_in(&|it| it == "http"),
            ("TransformationStep", _) => return built_in(&|it| it == "data"),
            _ if !site.passes(spec_of(site.resource)) => return Vec::new(),
            _ => {}
        }
        let mut names = Vec::new();
        for call in loops_around(site) {
            let keys = item_names(Call(&Node::from_yaml(call, Layer::Template))).collect::<Vec<_>>();
            names.push("item".to_owned());
            names.extend(keys.into_iter().chain(keys_in(&call["withParam"])).filter(|key| !key.ends_with(['*', ']'])));
        }
        names.extend(self.declared_variables(site));
        let conditions = self.conditions(site);
        names.extend::<Vec<_>>(built_in(&|it| conditions.contains(&it)));
        names
    }

    fn declared_variables<'a>(&'a self, site: &Site<'a>) -> Vec<String> {
        let mut names = Vec::new();
        let mut add = |prefix: &str, space: Space, suffix: &str| {
            let visible = self.visible(site, Role::Refers, &space).names;
            names.extend(visible.iter().map(|name| format!("{prefix}.{}{suffix}", text_of(name))));
        };
        if site.is_in(&["Template"]) || site.field().1 == "podSpecPatch" || site.is_in(&["k8s.Volume"]) {
            add("inputs.parameters", Space::Inputs("parameters"), "");
        }
        match site.templates().next().map(kind_of) {
            Some(Some(kind)) if kind.calls_others() => add("inputs.artifacts", Space::Inputs("artifacts"), ""),
            Some(_) if site.is_in(&["Metrics"]) => add("outputs.parameters", Space::Outputs("parameters"), ""),
            _ => {}
        }
        add("workflow.parameters", Space::WorkflowParameters, "");
        for list in LISTS {
            add(&format!("workflow.outputs.{list}"), Space::GlobalOutputs(list), "");
        }
        for template in site.templates().take(1) {
            for (part, list) in [("inputs", "artifacts"), ("outputs", "parameters"), ("outputs", "artifacts")] {
                let has_path = |item: &&Yaml| !item["path"].is_null() || !item["valueFrom"]["path"].is_null();
                let items = template[part][list].items().iter().filter(has_path);
                names.extend(items.map(|item| format!("{part}.{list}.{}.path", name_of(item))));
            }
        }
        let resource = site.resource;
        let own = match resource.kind {
            Kind::Workflow => &resource.yaml["metadata"],
            _ => &resource.yaml["spec"]["workflowMetadata"],
        };
        for metadata in [own, &spec_of(resource)["workflowMetadata"]] {
            for (list, field) in [("labels", "labels"), ("labels", "labelsFrom"), ("annotations", "annotations")] {
                names.extend(metadata[field].entries().iter().map(|entry| format!("workflow.{list}.{}", entry.key)));
            }
        }
        names
    }

    /// Those of the table's conditions that hold at `site`.
    fn conditions<'a>(&'a self, site: &Site<'a>) -> Vec<&'static str> {
        let (runners, template) = (self.runners(site.resource), site.templates().next());
        let in_a_spec = |has: &dyn Fn(&Yaml) -> bool| runners.iter().any(|runner| has(spec_of(runner)));
        let retries = |holder: &Yaml| holder.entry("retryStrategy").is_some();
        let is_retried = template.is_some_and(|template| {
            retries(template) || in_a_spec(&|spec| retries(spec) || retries(&spec["templateDefaults"]))
        });
        let decides_retry = site.field() == ("RetryStrategy", "expression");
        let kind = template.and_then(kind_of);
        let is_spec_hook = template.is_none() && site.is_in(&["LifecycleHook", "Metrics"]);
        let conditions = [
            ("workflow", true),
            ("priority", in_a_spec(&|spec| !spec["priority"].is_null())),
            ("scheduled", runners.iter().any(|runner| runner.kind == Kind::CronWorkflow)),
            ("handler", is_spec_hook || self.is_in_handler(site)),
            ("template", template.is_some()),
            ("leaf", kind.is_some_and(|kind| !kind.calls_others())),
            ("pod", kind.is_some_and(TemplateKind::makes_a_pod) || site.field().1 == "podSpecPatch"),
            ("retry", is_retried || decides_retry),
            ("last-retry", is_retried && self.world.has(Difference::LastRetryTags) || decides_retry),
            ("metric", template.is_some() && site.is_in(&["Metrics"])),
        ];
        conditions.into_iter().filter(|(_, holds)| *holds).map(|(condition, _)| condition).collect()
    }

    /// Whether a workflow's exit handler or hook can reach the template at `site`.
    fn is_in_handler<'a>(&'a self, site: &Site<'a>) -> bool {
        let mut pending = Vec::new();
        for runner in self.runners(site.resource) {
            pending.extend(self.template(runner, &spec_of(runner)["onExit"]));
            pending.extend(hooks_of(spec_of(runner)).filter_map(|hook| self.callee(runner, hook)));
        }
        let mut seen = HashSet::default();
        while let Some(Owned { owner, yaml }) = pending.pop() {
            if site.passes(yaml) {
                return true;
            }
            if seen.insert(yaml.span) {
                for call in shape::calls_within(yaml) {
                    pending.extend(self.callee(owner, call).into_iter().chain(self.template(owner, &call["onExit"])));
                }
            }
        }
        false
    }

    /// Such as `outputs.result`, the outputs first.
    pub(super) fn members(&self, site: &Site, sibling: &Sibling) -> Vec<String> {
        let node = |yaml| Node::from_yaml(yaml, Layer::Template);
        let callee = self.callee(site.resource, sibling.call);
        let outputs = callee.map(|callee| output_members(Call(&node(sibling.call)), Template(&node(callee.yaml))));
        let mut members = outputs.unwrap_or_default();
        sort::by_key(&mut members, |member| !member.starts_with("outputs."));
        members.extend(["status"].into_iter().chain(NODE_MEMBERS).map(str::to_owned));
        members
    }
}

/// The steps that have ended, or the tasks that are ancestors, by the time that `site` is resolved.
pub(super) fn siblings<'a>(site: &Site<'a>) -> Vec<Sibling<'a>> {
    let mut siblings = Vec::new();
    for template in site.templates() {
        let family = if kind_of(template) == Some(TemplateKind::Dag) { "tasks" } else { "steps" };
        let calls = match calls_of(template).find(|call| site.passes(call)) {
            None if site.passes(&template["outputs"]) => calls_of(template).collect(),
            None => Vec::new(),
            Some(own) => {
                let earlier = template["steps"].items().iter().take_while(|group| !site.passes(group));
                let hooked = site.passes(&own["hooks"]).then_some(own);
                hooked.into_iter().chain(earlier.flat_map(Yaml::items)).chain(ancestors(template, own)).collect()
            }
        };
        let named = calls.into_iter().filter(|call| !name_of(call).is_empty());
        siblings.extend(named.map(|call| Sibling { prefix: format!("{family}.{}", name_of(call)), call }));
    }
    siblings
}

/// The nearest first.
fn ancestors<'a>(template: &'a Yaml, task: &'a Yaml) -> Vec<&'a Yaml> {
    let mut unseen: HashMap<_, _> = template["dag"]["tasks"].items().iter().map(|task| (name_of(task), task)).collect();
    unseen.remove(name_of(task));
    let (mut found, mut followed) = (vec![task], 0);
    while let Some(&task) = found.get(followed) {
        found.extend(parents(task).filter_map(|parent| unseen.remove(parent)));
        followed += 1;
    }
    found.split_off(1)
}

fn parents(task: &Yaml) -> impl Iterator<Item = &str> {
    let listed = task["dependencies"].items().iter().map(text_of);
    listed.chain(operands(text_of(&task["depends"])).map(|operand| operand.task))
}

/// The steps and tasks whose items can be read at `site`.
fn loops_around<'a>(site: &Site<'a>) -> impl Iterator<Item = &'a Yaml> {
    site.enclosing(&["WorkflowStep", "DAGTask"]).filter(|call| {
        let mut sources = Call::LOOP_FIELDS.iter().filter_map(|field| call.entry(field)).peekable();
        sources.peek().is_some() && !sources.any(|source| site.passes(&source.value))
    })
}

/// The variables for the keys of the items of a list that is written as JSON.
fn keys_in(list: &Yaml) -> Vec<String> {
    let list = Node::from_json(text_of(list)).unwrap_or_default();
    list.items().iter().flat_map(Node::members).map(|(key, _)| format!("item.{key}")).collect()
}
