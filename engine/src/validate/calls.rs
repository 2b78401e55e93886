//! What steps and tasks have in common: finding the template that they call, and checking the call.

use std::rc::Rc;

use foldhash::HashMap;

use super::arguments::by_name;
use super::checker::{Checker, has_stand_in, known};
use super::template::Inputs;
use super::{FaultKind, Link, Part};
use crate::lang::tags::tags;
use crate::model::{Call, Difference, Kind, Lookup, Object, Template};
use crate::value::Node;

/// The resource in which a template's name is looked up.
#[derive(Clone, Copy)]
pub(super) struct Owner<'w> {
    pub object: &'w Rc<Object>,
    /// False for a resource that is reached by a reference, even by its own.
    pub is_subject: bool,
}

#[derive(Clone)]
pub(super) struct Callee<'w> {
    pub template: Node,
    pub owner: Owner<'w>,
    pub is_inline: bool,
}

#[derive(Clone)]
pub(super) enum Target<'w> {
    Found(Callee<'w>),
    /// Only the run knows the template, and Argo lets no tag read its outputs.
    Computed,
    /// Out of reach, or refused already. Any of its outputs may exist.
    Unknown,
}

impl<'w> Checker<'w> {
    /// Checks a step or a task, and the template that it calls, but for its tags.
    pub(super) fn check_call(&mut self, caller: &Callee<'w>, call: Call, part: Part) -> Target<'w> {
        self.exclusive(&call, &Call::LOOP_FIELDS);
        self.exclusive(&call["withSequence"], &["count", "end"]);
        self.check_call_arguments(&call["arguments"]);

        let target = self.find_target(caller.owner, call, part);
        if let Target::Found(callee) = &target {
            self.check_supply(call["name"].if_set().unwrap_or(&call), callee, &call["arguments"]);
            let entered_by = self.entered_by;
            self.entered_by = entered_by.or_else(|| call["templateRef"]["name"].place());
            self.check_template(callee, Inputs::StandIns);
            self.entered_by = entered_by;
            self.found.links.push(Link {
                subject: self.subject.clone(),
                caller: caller.template.clone(),
                call: call.0.clone(),
                callee: callee.template.clone(),
                owner: callee.owner.object.clone(),
            });
        }
        target
    }

    fn find_target(&mut self, owner: Owner<'w>, call: Call, part: Part) -> Target<'w> {
        if !self.exclusive(&call, &["template", "templateRef"])
            || !self.require(&call, part, &["template", "templateRef", "inline"])
        {
            return Target::Unknown;
        }
        let named = match call["templateRef"].if_set() {
            Some(reference) => self.follow(reference),
            None if call["template"].is_set() => {
                self.find_template(owner, &call["template"]).map_or(Target::Unknown, Target::Found)
            }
            None => Target::Unknown,
        };
        match call["inline"].if_set() {
            Some(template) => Target::Found(Callee { template: template.clone(), owner, is_inline: true }),
            None => named,
        }
    }

    fn follow(&mut self, reference: &Node) -> Target<'w> {
        if !self.require(reference, Part::Reference, &["name"])
            || !self.require(reference, Part::Reference, &["template"])
        {
            return Target::Unknown;
        }
        let (object, template) = (reference["name"].str(), reference["template"].str());
        if tags(object).chain(tags(template)).any(|tag| tag.expression().is_none()) {
            return Target::Computed;
        }
        let Some(owner) = self.find_owner(reference) else { return Target::Unknown };
        let is_loose = self.world.has(Difference::LoosePlaceholders) && template.contains("placeholder");
        if (is_loose || has_stand_in(template)) && self.template_named(owner, template).is_none() {
            return Target::Computed;
        }
        self.find_template(owner, &reference["template"]).map_or(Target::Unknown, Target::Found)
    }

    pub(super) fn find_owner(&mut self, reference: &Node) -> Option<Owner<'w>> {
        let (kind, name) = (Kind::referenced_by(reference), known(&reference["name"])?);
        let namespace = match self.subject.kind {
            Kind::ClusterWorkflowTemplate => self.world.context.namespace.as_str().into(),
            _ => self.subject.namespace.clone(),
        };
        match self.world.catalog.find(kind, &namespace, name) {
            Lookup::Found(object) => {
                if !self.templates.contains_key(&object.yaml.span) {
                    self.found.referenced.push(object.clone());
                }
                self.index(object);
                return Some(Owner { object, is_subject: false });
            }
            _ if has_stand_in(name) => _ = self.refuse(&reference["name"], FaultKind::ComputedReference),
            Lookup::Absent => _ = self.refuse(&reference["name"], FaultKind::AbsentObject { kind, namespace }),
            Lookup::NotVisible => self.found.out_of_reach.push(reference.clone()),
        }
        None
    }

    pub(super) fn find_template(&mut self, owner: Owner<'w>, name: &Node) -> Option<Callee<'w>> {
        let template = self.template_named(owner, known(name)?);
        if template.is_none() {
            let fault = self.undefined(Part::Template, name.str(), owner.object.templates().map(Template::name));
            self.refuse(name, fault);
        }
        Some(Callee { template: template?.clone(), owner, is_inline: false })
    }

    fn template_named(&mut self, owner: Owner<'w>, name: &str) -> Option<&'w Node> {
        self.index(owner.object).get(name).copied()
    }

    fn index(&mut self, object: &'w Object) -> &HashMap<&'w str, &'w Node> {
        self.templates.entry(object.yaml.span).or_insert_with(|| by_name(&object.spec()["templates"]))
    }
}
