//! The `steps.*` and `tasks.*` variables: what a node that has ended shows to those after it.

use itertools::Itertools;

use super::library::{self, Found};
use super::loops::compact;
use super::outcome::Outcome;
use super::walk::{Site, Walk};
use super::{Fault, NodeKind, Phase};
use crate::bind::input_variables;
use crate::lang::tags::Table;
use crate::model::{Call, Difference, Template, sorted};
use crate::value::{Map, Node};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Family {
    Steps,
    Tasks,
}

impl Family {
    pub(super) fn name_variable(self) -> &'static str {
        match self {
            Self::Steps => "steps.name",
            Self::Tasks => "tasks.name",
        }
    }

    /// Such as `steps.build`.
    pub(super) fn prefix(self, call: Call) -> String {
        [if self == Self::Steps { "steps." } else { "tasks." }, call.name()].concat()
    }
}

/// What the steps or tasks of a template see before any has run.
pub(super) fn initial_scope(template: Template) -> Table {
    let mut table = input_variables(template);
    for artifact in template.input_artifacts() {
        table.set(format!("inputs.artifacts.{}", artifact["name"].str()), artifact.clone());
    }
    table
}

impl Walk<'_> {
    /// Adds a node's variables. For a loop, `outcome` is that of its group.
    pub(super) fn publish(&self, table: &mut Table, family: Family, call: Call, outcome: &Outcome, site: &Site) {
        let prefix = family.prefix(call);
        let name = |what: &str| [&prefix, ".", what].concat();
        table.set(name("status"), outcome.status(&name("status")));
        let node = outcome.node.map(|index| &self.nodes[index]);
        table.set(name("id"), node.map_or_else(|| Node::unknown(&name("id")), |node| node.id.clone().into()));
        let on_host = node.is_some_and(|node| node.kind == NodeKind::Pod).then_some("hostNodeName");
        for what in ["startedAt", "finishedAt"].into_iter().chain(on_host) {
            let name = name(what);
            table.set(name.as_str(), Node::unknown(&name));
        }

        let may_not_run = outcome.phases.iter().any(|phase| !phase.is_completed());
        if outcome.outputs.is_open || may_not_run && outcome.phases.iter().any(Phase::is_completed) {
            table.open(prefix.as_str());
        } else if may_not_run && !call.is_looped() {
            self.publish_skipped(table, family, call, site);
        }
        if !may_not_run || outcome.outputs.has_assumption() {
            publish_outputs(table, &prefix, outcome);
        }
    }

    /// The declared outputs of a node that did not run.
    fn publish_skipped(&self, table: &mut Table, family: Family, call: Call, site: &Site) {
        let found = library::look_up(self.world, self.workflow.namespace(), &self.reconcile.spec, &site.owner, call.0);
        let Ok(Found::Template { template, .. }) = found else { return table.open(family.prefix(call)) };
        let (prefix, template) = (family.prefix(call), Template(&template));
        let are_optional = self.world.has(Difference::OptionalSkippedOutputs);
        for parameter in template.output_parameters() {
            let name = format!("{prefix}.outputs.parameters.{}", parameter["name"].str());
            if are_optional {
                table.set(name, parameter["valueFrom"]["default"].clone());
            } else if family == Family::Tasks && self.world.has(Difference::EmptySkippedTaskOutputs) {
                table.set(name, "");
            }
        }
        for artifact in template.output_artifacts().iter().filter(|_| are_optional && family == Family::Steps) {
            table.set(format!("{prefix}.outputs.artifacts.{}", artifact["name"].str()), Map::new());
        }
    }
}

pub(super) fn publish_outputs(table: &mut Table, prefix: &str, outcome: &Outcome) {
    let outputs = &outcome.outputs;
    for (what, value) in [("outputs.result", &outputs.result), ("exitCode", &outputs.exit_code), ("ip", &outputs.ip)] {
        if value.is_set() {
            table.set([prefix, ".", what].concat(), value.clone());
        }
    }
    for (name, value) in outputs.parameters.members() {
        table.set([prefix, ".outputs.parameters.", name].concat(), value.clone());
    }
    for artifact in &outputs.artifacts {
        table.set(format!("{prefix}.outputs.artifacts.{}", artifact["name"].str()), artifact.clone());
    }
}

/// Gathers the outputs of a loop's succeeded iterations into JSON arrays.
pub(super) fn publish_aggregates(
    table: &mut Table,
    prefix: &str,
    call: Call,
    iterations: &[Outcome],
    is_partial: bool,
) -> Result<(), Fault> {
    let name = |what: &str| format!("{prefix}.outputs.{what}");
    if is_partial || iterations.iter().any(|iteration| iteration.phases.only().is_none() || iteration.outputs.is_open) {
        table.open(format!("{prefix}.outputs"));
        return Ok(());
    }
    let succeeded = || {
        iterations
            .iter()
            .filter(|iteration| iteration.phases.may_be(Phase::Succeeded))
            .map(|iteration| &iteration.outputs)
    };

    let results: Vec<_> = succeeded().filter_map(|outputs| outputs.result.if_set()).collect();
    if let Some(&result) = results.iter().find(|result| !result.has_holes() && Node::from_json(result.str()).is_err()) {
        return Err(Fault::ResultNotJson { result: result.clone(), call: call.0.clone() });
    }
    let known = || format!("[{}]", results.iter().map(|result| compact(result.str())).join(",")).into();
    table.set(
        name("result"),
        if results.iter().any(|result| result.has_holes()) { Node::unknown(&name("result")) } else { known() },
    );

    let parameters: Vec<_> =
        succeeded().map(|outputs| &outputs.parameters).filter(|values| !values.members().is_empty()).collect();
    table.set(name("parameters"), Node::list(parameters.iter().map(|values| sorted(values))).to_json());
    for key in parameters.iter().flat_map(|values| values.members()).map(|(key, _)| key).unique() {
        let (name, values) =
            (name(&format!("parameters.{key}")), parameters.iter().filter_map(|values| values.get(key)));
        table.set(name.as_str(), gather(&values.cloned().collect::<Vec<_>>()).unwrap_or_else(|| Node::unknown(&name)));
    }
    Ok(())
}

/// The strings, or the values that they spell if every one is a JSON object or array. `None` if that is unknown.
fn gather(values: &[Node]) -> Option<Node> {
    let parse =
        |value: &Node| Node::from_json(value.str()).ok().filter(|_| value.str().trim_start().starts_with(['{', '[']));
    if values.iter().any(Node::has_holes) {
        return None;
    }
    let parsed: Option<Vec<_>> = values.iter().map(parse).collect();
    Some(Node::from(parsed.unwrap_or_else(|| values.to_vec())).to_json().into())
}
