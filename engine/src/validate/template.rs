//! What holds for a template of any kind.

use super::arguments::by_name;
use super::calls::Callee;
use super::checker::{Checker, is_given};
use super::scope::Scope;
use super::{Expected, FaultKind, Part};
use crate::bind::own_variables;
use crate::lang::tags::{self, Bindings, Table, TagFaultKind};
use crate::model::{Difference, Template, TemplateKind};
use crate::value::{Node, Pass};

/// Templates that call each other more deeply are checked by themselves, which keeps the stack small.
const DEEPEST_CALL: usize = 40;
pub(crate) const RETRY_POLICIES: [&str; 4] = ["Always", "OnFailure", "OnError", "OnTransientError"];
const RETRY_VARIABLES: [&str; 5] =
    ["retries", "lastRetry.exitCode", "lastRetry.status", "lastRetry.duration", "lastRetry.message"];
/// In the order in which a message offers them: the commonest first.
pub(super) const KIND_FIELDS: &[&str] =
    &["container", "script", "steps", "dag", "resource", "suspend", "containerSet", "http", "data", "plugin"];

/// What a template's inputs are bound to for its check.
#[derive(Clone, Copy)]
pub(super) enum Inputs<'a> {
    Given(&'a Node),
    StandIns,
}

impl<'w> Checker<'w> {
    /// Argo checks a template in full once, and takes all unnamed inline templates for one.
    pub(super) fn check_template(&mut self, callee: &Callee<'w>, inputs: Inputs) {
        let written = Template(&callee.template);
        let owner = (!callee.owner.is_subject).then_some(callee.owner.object.yaml.span);
        if self.depth >= DEEPEST_CALL {
            return;
        }
        let is_first = self.checked.insert((owner, written.name().to_owned()));
        if !is_first && !callee.is_inline {
            return;
        }
        self.require(&written, Part::Template, KIND_FIELDS);
        let Some(kind) = written.kind().filter(|_| self.exclusive(&written, KIND_FIELDS)) else { return };
        self.check_as_written(written, kind);

        let bound = self.bind(callee, inputs);
        let resolved = self.substitute(&bound, kind);
        let template = Template(&resolved);
        self.check_timeouts(template, kind);
        if !is_first {
            return;
        }
        self.check_closed(&template);
        let mut scope = Scope::of(template, kind);
        let substituted = Callee { template: resolved.clone(), ..*callee };
        self.depth += 1;
        match kind {
            TemplateKind::Steps => self.check_steps(&substituted, &mut scope),
            TemplateKind::Dag => self.check_dag(&substituted, &mut scope),
            _ => self.check_leaf(&substituted, kind, &scope),
        }
        self.depth -= 1;
        if kind.calls_others() {
            self.forbid(&template, "activeDeadlineSeconds", kind);
            self.check_tags(&template["outputs"], &scope);
        }
        self.check_outputs(template, kind);
        self.check_location(&template["archiveLocation"]);
        self.check_metrics(&template["metrics"]);
    }

    fn check_as_written(&mut self, template: Template, kind: TemplateKind) {
        self.one_of(&template["retryStrategy"], "retryPolicy", &RETRY_POLICIES);
        self.check_names(template.input_parameters(), Part::Parameter);
        self.check_input_artifacts(template, kind);
        for container in template["initContainers"].items() {
            self.require(container, Part::Container, &["name"]);
        }
        if matches!(kind, TemplateKind::Http | TemplateKind::Plugin) {
            self.forbid(&template, "podResources", kind);
        }
        self.check_pod_resources(&template["podResources"]);
        if !kind.makes_a_pod() {
            self.forbid(&template, "resourceClaims", kind);
        }
    }

    /// The template with its arguments in place, and the `podMetadata` that it takes on.
    fn bind(&mut self, callee: &Callee, inputs: Inputs) -> Node {
        let mut template = callee.template.clone();
        if !callee.is_inline && self.world.has(Difference::OwnerPodMetadata) {
            for (field, entries) in callee.owner.object.spec()["podMetadata"].members() {
                template.member_mut("metadata").member_mut(field).overlay(entries);
            }
        }
        let given = |field| match inputs {
            Inputs::Given(arguments) => Some(by_name(&arguments[field])),
            Inputs::StandIns => None,
        };
        let (parameters, artifacts) = (given("parameters"), given("artifacts"));
        let written = Template(&callee.template);
        let bound: Vec<_> = written
            .input_parameters()
            .iter()
            .map(|input| {
                let value = parameters.as_ref().and_then(|given| match given.get(input["name"].str()) {
                    Some(argument) => argument["value"].if_set(),
                    None => input["value"].if_set().or(input["default"].if_set()),
                });
                let value = value.cloned().unwrap_or_else(|| self.stand_in());
                let is_replaced = parameters.as_ref().is_none_or(|given| given.contains_key(input["name"].str()));
                (if is_replaced { input.clone().without("valueFrom") } else { input.clone() }).with("value", value)
            })
            .collect();
        let placed = written.input_artifacts().iter().map(|input| {
            let argument = artifacts.as_ref().map_or(Some(Node::NULL), |given| given.get(input["name"].str()).copied());
            let replace = |argument: &Node| {
                argument.clone().with("name", input["name"].clone()).with("path", input["path"].clone())
            };
            argument.map_or_else(|| input.clone(), replace)
        });
        if written["inputs"].is_set() {
            template.set("inputs", Node::map([("parameters", Node::list(bound)), ("artifacts", Node::list(placed))]));
        }
        template
    }

    /// The two passes that a run makes over a template.
    fn substitute(&mut self, template: &Node, kind: TemplateKind) -> Node {
        let mut locals = Table::default();
        let retries = RETRY_VARIABLES.into_iter().filter(|_| template["retryStrategy"].is_set());
        for name in retries.chain(kind.makes_a_pod().then_some("pod.name")) {
            locals.set(name, self.stand_in());
        }
        let first = self.apply(Pass::TemplateGlobals, &locals, template);
        self.apply(Pass::TemplateInputs, &tags::Scope(&[&locals, &own_variables(Template(&first))]), &first)
    }

    fn apply(&mut self, pass: Pass, locals: &dyn Bindings, node: &Node) -> Node {
        let applied = self.evaluator.pass(pass, &tags::Scope(&[&self.globals, locals])).apply(node);
        applied.unwrap_or_else(|fault| {
            if let TagFaultKind::ControlCharacter(control) = fault.kind {
                let span = fault.holder.origin.span().map(|span| self.world.sources.narrow_to(span, &fault.tag));
                self.refuse_at(span, &fault.holder, FaultKind::ControlCharacter(control));
            }
            node.clone()
        })
    }

    fn check_timeouts(&mut self, template: Template, kind: TemplateKind) {
        if !is_leaf(kind) {
            self.forbid(&template, "timeout", kind);
            self.forbid(&template, "pendingTimeout", kind);
        } else if template["timeout"].as_int().is_some() {
            self.refuse(template["timeout"].source_of(0), FaultKind::Invalid(Expected::Duration));
        }
    }

    /// The timeout is the one field that is checked again with each call's own arguments.
    pub(super) fn check_given_timeout(&mut self, template: Template, arguments: &Node) {
        if !template["timeout"].str().contains("{{") || !template.kind().is_some_and(is_leaf) {
            return;
        }
        let mut inputs = Table::default();
        for input in template.input_parameters() {
            let holder = arguments["parameters"].named(input["name"].str()).unwrap_or(input);
            if let Some(value) = holder["value"].if_set().or(holder["default"].if_set()) {
                let value = self.apply(Pass::TemplateGlobals, &Table::default(), value);
                inputs.set(format!("inputs.parameters.{}", input["name"].str()), value);
            }
        }
        let timeout = self.apply(Pass::TemplateInputs, &inputs, &template["timeout"]);
        if timeout.as_int().is_some() {
            self.refuse(timeout.source_of(0), FaultKind::Invalid(Expected::Duration));
        }
    }

    pub(super) fn forbid(&mut self, holder: &Node, field: &'static str, kind: TemplateKind) {
        if is_given(&holder[field]) {
            self.refuse_key(&holder[field], FaultKind::Misplaced(field, kind));
        }
    }

    pub(super) fn check_pod_resources(&mut self, resources: &Node) {
        if resources["claims"].is_set() {
            self.refuse_key(&resources["claims"], FaultKind::Invalid(Expected::PodResource));
        }
        for (name, amount) in resources["limits"].members().iter().chain(resources["requests"].members()) {
            if !["cpu", "memory"].contains(&&**name) && !name.starts_with("hugepages-") {
                self.refuse_key(amount, FaultKind::Invalid(Expected::PodResource));
            }
        }
    }
}

/// Whether a template does work of its own. To Argo, one that only waits does not.
pub(super) fn is_leaf(kind: TemplateKind) -> bool {
    !kind.calls_others() && kind != TemplateKind::Suspend
}
