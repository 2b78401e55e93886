//! Tries an expression on a node's variables, at the moment at which the walk has them in hand.

use std::rc::Rc;

use super::walk::{Site, Walk};
use crate::bind::own_variables;
use crate::lang::expr::Notation;
use crate::lang::tags::{Bindings, Evaluator, Scope, Strictness, Table, TagFaultKind};
use crate::model::Template;
use crate::value::{Node, Pass, Text};

#[derive(Clone, Debug)]
pub struct Experiment {
    /// The node's name.
    pub node: Text,
    pub vantage: Vantage,
    /// An expression without braces, or a text with tags.
    pub text: String,
}

/// Argo gives a template other variables than the step or task that calls it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vantage {
    Template,
    Call,
}

#[derive(Clone, Debug)]
pub struct Observation {
    pub value: Result<Text, TagFaultKind>,
    /// All that were in scope.
    pub variables: Table,
}

#[derive(Debug)]
pub(super) struct Observer {
    experiment: Experiment,
    /// An attempt also sees the variables that its retry node was given.
    locals: Table,
    pub observation: Option<Observation>,
}

impl Observer {
    pub(super) fn new(experiment: Experiment) -> Self {
        Self { experiment, locals: Table::default(), observation: None }
    }

    /// Whether it still waits for the node `name`, or for one of that node's attempts.
    fn awaits(&self, name: &str, vantage: Vantage) -> bool {
        let is_attempt =
            |rest: &str| rest.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).is_some_and(is_number);
        let rest = self.experiment.node.marked().strip_prefix(name);
        self.observation.is_none()
            && self.experiment.vantage == vantage
            && rest.is_some_and(|rest| rest.is_empty() || is_attempt(rest))
    }
}

impl Walk<'_> {
    pub(super) fn observe_call(&mut self, name: &str, siblings: &dyn Bindings, item: &Table, site: &Site) {
        if let Some(observer) = self.nodes.observer.as_mut().filter(|observer| observer.awaits(name, Vantage::Call)) {
            let scope = Scope(&[&*site.globals, &*site.at.exports, siblings, item]);
            observer.observation = Some(observe(&observer.experiment.text, &scope, self.evaluator));
        }
    }

    pub(super) fn observe_template(&mut self, name: &str, template: &Node, locals: &Table, site: &Site) {
        let Some(observer) = self.nodes.observer.as_mut().filter(|observer| observer.awaits(name, Vantage::Template))
        else {
            return;
        };
        locals.iter().for_each(|(name, value)| observer.locals.set(Rc::clone(name), value.clone()));
        if observer.experiment.node.marked() == name {
            let own = own_variables(Template(template));
            let scope = Scope(&[&*site.globals, &*site.at.exports, &observer.locals, &own]);
            observer.observation = Some(observe(&observer.experiment.text, &scope, self.evaluator));
        }
    }
}

fn observe(text: &str, scope: &dyn Bindings, evaluator: &Evaluator) -> Observation {
    let mut variables = Table::default();
    for (name, value) in scope.names("").filter_map(|name| Some((name, scope.get(name)?))) {
        variables.set(name, value.clone());
    }
    Observation { value: evaluate(text, scope, evaluator), variables }
}

fn evaluate(text: &str, scope: &dyn Bindings, evaluator: &Evaluator) -> Result<Text, TagFaultKind> {
    if text.contains("{{") {
        let pass = evaluator.pass(Pass::Pod, scope).requiring(Strictness::All);
        return pass.apply(&text.into()).map(|value| value.str().into()).map_err(|fault| fault.kind);
    }
    match evaluator.missing_names(text, scope)?.pop() {
        // A `let` variable counts as missing too, so the evaluation has the last word.
        Some(name) => evaluator
            .evaluate(text, scope, Notation::Json)
            .ok()
            .and_then(|found| found.text())
            .ok_or(TagFaultKind::Missing(name)),
        None => evaluator.evaluate(text, scope, Notation::Json)?.text().ok_or(TagFaultKind::Nil),
    }
}

fn is_number(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}
