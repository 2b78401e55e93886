//! A run as one Workflow that refers to no stored template.

use super::started;
use crate::model::names::argo_key;
use crate::model::{Kind, Type, World, decode, template_label};
use crate::run::{Found, Owner, Run, look_up, without_reference};
use crate::stored::tidied;
use crate::value::Node;

/// Leaves room for a number within Argo's 128 characters.
const LONGEST_NAME: usize = 120;

/// Every template in reach is copied in. A reference that is computed, or leads out of reach, stays as it is.
pub fn self_contained(run: &Run, world: &World) -> Node {
    let (mut workflow, _) = decode(&started(run, world), Type::WORKFLOW, world.context.version);
    let (own, mut copier) = (workflow["spec"].clone(), Copier::new(world, &run.namespace));
    let reference = &own["workflowTemplateRef"];
    let referenced =
        world.catalog.find(Kind::referenced_by(reference), &run.namespace, reference["name"].str()).found();
    let joined = referenced.and_then(|template| without_reference(&own, template.spec()));
    let is_joined_whole = joined.is_some() && !own["templates"].is_set();
    let mut spec = joined.unwrap_or(own);

    for template in spec["templates"].items() {
        let origin = referenced.filter(|_| is_joined_whole).cloned();
        copier.copies.push(Copied {
            template: template.clone(),
            origin: (origin, template["name"].clone()),
            scope: None,
        });
    }
    copier.rewrite_hooks(&mut spec, &None);
    spec.set("templates", copier.finish());
    workflow.set("spec", spec);

    let metadata = workflow.member_mut("metadata");
    metadata.remove("name");
    metadata.set("generateName", format!("{}-once-", run.subject.label().trim_end_matches('-')));
    // With it, Argo's UI would list the run among the CronWorkflow's own.
    metadata.member_mut("labels").remove(&argo_key("cron-workflow"));
    metadata.member_mut("labels").remove(&template_label(run.subject.kind));
    tidied(&workflow, Type::WORKFLOW)
}

struct Copier<'a> {
    world: &'a World,
    namespace: &'a str,
    copies: Vec<Copied>,
}

struct Copied {
    template: Node,
    /// Whose it is, and its name there.
    origin: (Owner, Node),
    /// Whose templates its plain names mean.
    scope: Owner,
}

impl<'a> Copier<'a> {
    fn new(world: &'a World, namespace: &'a str) -> Self {
        Self { world, namespace, copies: Vec::new() }
    }

    /// Rewriting a template may add others.
    fn finish(mut self) -> Node {
        let mut templates = Vec::new();
        while let Some(Copied { template, scope, .. }) = self.copies.get(templates.len()) {
            let (mut template, scope) = (template.clone(), scope.clone());
            self.rewrite_template(&mut template, &scope);
            templates.push(template);
        }
        if templates.is_empty() { Node::default() } else { Node::list(templates) }
    }

    fn rewrite_template(&mut self, template: &mut Node, scope: &Owner) {
        if template["steps"].is_set() {
            for step in template.member_mut("steps").items_mut().iter_mut().flat_map(Node::items_mut) {
                self.rewrite_call(step, scope);
            }
        }
        if template["dag"]["tasks"].is_set() {
            for task in template.member_mut("dag").member_mut("tasks").items_mut() {
                self.rewrite_call(task, scope);
            }
        }
    }

    fn rewrite_call(&mut self, call: &mut Node, scope: &Owner) {
        self.rewrite_hooks(call, scope);
        if call["inline"].is_set() {
            self.rewrite_template(call.member_mut("inline"), scope);
        } else if let Some(name) = self.copy_of(call, scope) {
            call.remove("templateRef");
            call.set("template", name);
        }
    }

    fn rewrite_hooks(&mut self, holder: &mut Node, scope: &Owner) {
        if let Some(name) = self.copy_of(&Node::map([("template", holder["onExit"].clone())]), scope) {
            holder.set("onExit", name);
        }
        if holder["hooks"].is_set() {
            for (_, hook) in holder.member_mut("hooks").members_mut() {
                self.rewrite_call(hook, scope);
            }
        }
    }

    /// The name that the called template has here. `None` for the workflow's own, and for one that is not found.
    fn copy_of(&mut self, call: &Node, scope: &Owner) -> Option<Node> {
        let Ok(Found::Template { template, owner: Some(owner) }) =
            look_up(self.world, self.namespace, Node::NULL, scope, call)
        else {
            return None;
        };
        let is_same = |copy: &&Copied| {
            copy.origin.0.as_ref().is_some_and(|other| other.key() == owner.key()) && copy.origin.1 == template["name"]
        };
        if let Some(copy) = self.copies.iter().find(is_same) {
            return Some(copy.template["name"].clone());
        }
        let name = Node::from(self.free_name(template["name"].str(), owner.name()));
        let origin = (Some(owner.clone()), template["name"].clone());
        self.copies.push(Copied { template: template.with("name", name.clone()), origin, scope: Some(owner) });
        Some(name)
    }

    /// A template keeps its name if it can, since its pods are named after it.
    fn free_name(&self, own: &str, owner: &str) -> String {
        let long: String = format!("{}-{own}", owner.replace('.', "-")).chars().take(LONGEST_NAME).collect();
        let numbered = (2..usize::MAX).map(|number| format!("{long}-{number}"));
        let is_free = |name: &String| self.copies.iter().all(|copy| copy.template["name"].str() != name);
        [own.to_owned(), long.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default()
    }
}
