//! The workflow's parameters, as the author declares them and as they resolve.

use super::reconcile::Plan;
use super::workflow::Workflow;
use crate::lang::tags::{Bindings, Evaluator};
use crate::value::{Node, Pass};

/// As many as a value meets on the longest way from the spec to a container.
const PASSES: usize = 5;

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: String,
    /// The entry that has the description and the choices, which an override drops. Null for an undeclared one.
    pub declaration: Node,
    pub value: Node,
    /// Whether it still needs a value.
    pub is_missing: bool,
}

pub(super) fn list(workflow: &Workflow, plan: &Plan, evaluator: &Evaluator) -> Vec<Parameter> {
    let (globals, given) = (&*plan.later.globals, &plan.written["arguments"]["parameters"]);
    let entry = plan.written["templates"].named(plan.later.spec["entrypoint"].str()).unwrap_or(Node::NULL);
    let specs =
        [workflow.subject.spec()].into_iter().chain(workflow.referenced.as_ref().map(|template| template.spec()));
    let declarations: Vec<_> =
        specs.map(|spec| &spec["arguments"]["parameters"]).chain([given, &entry["inputs"]["parameters"]]).collect();

    // In the authors' order, which an override must not disturb.
    let mut parameters: Vec<Parameter> = Vec::new();
    for declared in declarations.iter().flat_map(|list| list.items()) {
        let name = declared["name"].str();
        if let Some(known) = parameters.iter_mut().find(|known| known.name == name) {
            for key in ["description", "enum"].into_iter().filter(|key| declared[key].is_set()) {
                known.declaration.set(key, Node::first_set([&known.declaration[key], &declared[key]]));
            }
            continue;
        }
        let source = given.named(name).unwrap_or(declared);
        let own = Node::first_set([&source["value"], &source["default"]]);
        let global = globals.get(&format!("workflow.parameters.{name}"));
        let is_missing = !source["valueFrom"]["configMapKeyRef"].is_set()
            && !if global.is_some() { &source["value"] } else { &own }.is_set();
        let raw = global
            .cloned()
            .or_else(|| own.if_set().cloned())
            .unwrap_or_else(|| Node::unknown(&format!("inputs.parameters.{name}")));
        let pass = evaluator.pass(Pass::TemplateGlobals, globals);
        let value = (0..PASSES).fold(raw, |value, _| pass.apply(&value).unwrap_or(value));
        parameters.push(Parameter { name: name.to_owned(), declaration: declared.clone(), value, is_missing });
    }
    parameters
}
