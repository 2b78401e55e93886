//! Arguments, and whether they supply the inputs of the template that they go to.

use foldhash::HashMap;

use super::calls::Callee;
use super::checker::{Checker, is_given, known};
use super::{FaultKind, Part};
use crate::diagnostic::Refuser;
use crate::model::{Kind, Location, Template, nearest};
use crate::source::Span;
use crate::value::Node;

impl Checker<'_> {
    pub(super) fn check_call_arguments(&mut self, arguments: &Node) {
        self.check_argument_names(arguments);
        for parameter in arguments["parameters"].items() {
            self.require_value(parameter);
            self.check_argument_value(parameter);
        }
        self.check_argument_artifacts(arguments);
    }

    /// Values may come later, but for a CronWorkflow. `is_whole` is false while a referenced template is out of reach.
    pub(super) fn check_spec_arguments(&mut self, arguments: &Node, is_whole: bool) {
        if self.subject.kind == Kind::CronWorkflow {
            return self.check_call_arguments(arguments);
        }
        self.check_argument_names(arguments);
        let refuser = self.refuser;
        for parameter in arguments["parameters"].items() {
            self.check_argument_value(parameter);
            if parameter["value"].is_set() {
                continue;
            }
            let needs_value = parameter["enum"].is_set() || !parameter["valueFrom"].is_set();
            if needs_value && is_whole && self.subject.kind == Kind::Workflow {
                self.found.unfilled.push(parameter.clone());
            }
            // An `enum` without a value ends these checks in `argo lint`, and leaves the rest to the submission.
            if parameter["enum"].is_set() {
                self.refuser = refuser.max(Refuser::Server);
            }
        }
        self.check_argument_artifacts(arguments);
        self.refuser = refuser;
    }

    fn check_argument_names(&mut self, arguments: &Node) {
        self.check_names(arguments["parameters"].items(), Part::Parameter);
        self.check_names(arguments["artifacts"].items(), Part::Artifact);
    }

    fn require_value(&mut self, parameter: &Node) {
        let fields: &[_] = if parameter["enum"].is_set() { &["value"] } else { &["value", "valueFrom"] };
        if fields.iter().all(|field| !parameter[field].is_set()) {
            self.refuse(parameter, FaultKind::Missing(Part::Argument, fields));
        }
    }

    fn check_argument_value(&mut self, parameter: &Node) {
        if let Some(source) = parameter["valueFrom"].if_set() {
            match ["path", "jsonPath", "parameter", "expression"].into_iter().find(|field| is_given(&source[field])) {
                Some(field) => self.refuse_key(&source[field], FaultKind::Forbidden(field, Part::Argument)),
                None => _ = self.require(source, Part::ValueFrom, &["configMapKeyRef", "supplied", "event"]),
            }
        }
        let allowed: Vec<_> = parameter["enum"].items().iter().filter_map(known).collect();
        if !allowed.is_empty() {
            self.one_of(parameter, "value", &allowed);
        }
    }

    fn check_argument_artifacts(&mut self, arguments: &Node) {
        for artifact in arguments["artifacts"].items() {
            if !Location(artifact).is_complete_or_keyed() && !is_given(&artifact["from"]) {
                self.refuse(artifact, FaultKind::Missing(Part::Artifact, &["from"]));
            }
            self.exclusive(artifact, &["from", "fromExpression"]);
        }
    }

    /// `blamed` is the place that makes the call.
    pub(super) fn check_supply(&mut self, blamed: &Node, callee: &Callee, arguments: &Node) {
        let template = Template(&callee.template);
        let has_source = |holder: &Node| holder["value"].is_set() || holder["valueFrom"]["configMapKeyRef"].is_set();
        let (parameters, artifacts) = (by_name(&arguments["parameters"]), by_name(&arguments["artifacts"]));
        for input in template.input_parameters().iter().filter(|input| input["name"].is_set()) {
            match parameters.get(input["name"].str()) {
                Some(argument) if has_source(argument) => {}
                Some(argument) => {
                    if !self.has_refused(argument) {
                        self.refuse(argument, FaultKind::Unfilled { name: input["name"].str().to_owned() });
                    }
                }
                None if has_source(input) || input["default"].is_set() => {}
                None => self.refuse_unsupplied(blamed, template, input, Part::Parameter, &arguments["parameters"]),
            }
        }
        for input in template.input_artifacts().iter().filter(|input| input["name"].is_set()) {
            let is_needed = !input["optional"].is_true() && !Location(input).is_complete_or_keyed();
            if is_needed && !artifacts.contains_key(input["name"].str()) {
                self.refuse_unsupplied(blamed, template, input, Part::Artifact, &arguments["artifacts"]);
            }
        }
        self.check_given_timeout(template, arguments);
    }

    fn refuse_unsupplied(&mut self, blamed: &Node, template: Template, input: &Node, part: Part, given: &Node) {
        let name = input["name"].str().to_owned();
        let inputs = if part == Part::Artifact { template.input_artifacts() } else { template.input_parameters() };
        let is_surplus = |given: &&str| inputs.iter().all(|input| input["name"].str() != *given);
        let surplus = given.items().iter().map(|argument| argument["name"].str()).filter(is_surplus);
        match self.is_detailed().then(|| given.named(nearest(&name, surplus)?)).flatten() {
            Some(argument) => self.refuse(&argument["name"], FaultKind::MisspeltArgument { input: name }),
            None => self.refuse(blamed, FaultKind::Unsupplied { part, name, template: template.name().to_owned() }),
        };
    }

    fn has_refused(&self, node: &Node) -> bool {
        let is_inside = |span: Span| self.found.faults.iter().any(|fault| span.contains(fault.span));
        !self.is_detailed() || node.origin.span().is_some_and(is_inside)
    }
}

/// Of several items with one name, the first counts.
pub(super) fn by_name(list: &Node) -> HashMap<&str, &Node> {
    list.items().iter().rev().map(|item| (item["name"].str(), item)).collect()
}
