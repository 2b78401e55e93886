//! The `steps.*` and `tasks.*` variables: what a node that has ended shows to those after it.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::ops::Bound;

use itertools::Itertools;

use super::library::{self, Found};
use super::loops::compact;
use super::outcome::Outcome;
use super::walk::{Site, Walk};
use super::{Fault, NodeKind, Phase};
use crate::bind::input_variables;
use crate::lang::tags::{Bindings, Table};
use crate::model::{Call, Difference, Template, sorted};
use crate::value::{Map, Node, Text};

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

/// What the steps or tasks of a template see: its inputs, and the variables of those that have ended.
pub(super) struct Siblings {
    table: Table,
    /// By the prefix of their names. Few are ever read, so they are made on first use.
    of_nodes: BTreeMap<String, Deferred>,
}

type Deferred = LazyCell<Table, Box<dyn FnOnce() -> Table>>;

impl Siblings {
    pub(super) fn new(template: Template) -> Self {
        let mut table = input_variables(template);
        for artifact in template.input_artifacts() {
            table.set(format!("inputs.artifacts.{}", artifact["name"].str()), artifact.clone());
        }
        Self { table, of_nodes: BTreeMap::new() }
    }

    /// Gathers the outputs of a loop's succeeded iterations into JSON arrays.
    pub(super) fn publish_aggregates(
        &mut self,
        family: Family,
        call: Call,
        iterations: &[Outcome],
        is_partial: bool,
    ) -> Result<(), Fault> {
        let (table, prefix) = (&mut self.table, family.prefix(call));
        let name = |what: &str| format!("{prefix}.outputs.{what}");
        if is_partial
            || iterations.iter().any(|iteration| iteration.phases.only().is_none() || iteration.outputs.is_open)
        {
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
        if let Some(&result) =
            results.iter().find(|result| !result.has_holes() && Node::from_json(result.str()).is_err())
        {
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
            table.set(
                name.as_str(),
                gather(&values.cloned().collect::<Vec<_>>()).unwrap_or_else(|| Node::unknown(&name)),
            );
        }
        Ok(())
    }

    /// Those under whose prefix `name` lies.
    fn holding(&self, name: &str) -> impl Iterator<Item = &Deferred> {
        name.match_indices('.').skip(1).filter_map(|(at, _)| self.of_nodes.get(&name[..at]))
    }
}

impl Bindings for Siblings {
    fn get(&self, name: &str) -> Option<&Node> {
        self.table.get(name).or_else(|| self.holding(name).find_map(|table| table.get(name)))
    }

    fn names<'a>(&'a self, prefix: &'a str) -> Box<dyn Iterator<Item = &'a str> + 'a> {
        let from_prefix = self.of_nodes.range::<str, _>((Bound::Included(prefix), Bound::Unbounded));
        let below = from_prefix.take_while(move |(own, _)| own.starts_with(prefix)).map(|(_, table)| table);
        Box::new(
            self.table.names(prefix).chain(self.holding(prefix).chain(below).flat_map(|table| table.names(prefix))),
        )
    }

    fn is_open(&self, name: &str) -> bool {
        self.table.is_open(name)
    }
}

impl Walk<'_> {
    /// Adds a node's variables. For a loop, `outcome` is that of its group.
    pub(super) fn publish(&self, siblings: &mut Siblings, family: Family, call: Call, outcome: &Outcome, site: &Site) {
        let (prefix, mut table) = (family.prefix(call), Table::default());
        let may_not_run = outcome.phases.iter().any(|phase| !phase.is_completed());
        if outcome.outputs.is_open || may_not_run && outcome.phases.iter().any(Phase::is_completed) {
            siblings.table.open(prefix.as_str());
        } else if may_not_run && !call.is_looped() {
            match self.skipped_outputs(family, call, site) {
                Some(declared) => table = declared,
                None => siblings.table.open(prefix.as_str()),
            }
        }

        let node = outcome.node.map(|index| &self.nodes[index]);
        let (id, is_pod) = (node.map(|node| node.id.clone()), node.is_some_and(|node| node.kind == NodeKind::Pod));
        let (key, outcome) = (prefix.clone(), outcome.clone());
        let variables = move || {
            let name = |what: &str| [&prefix, ".", what].concat();
            table.set(name("status"), outcome.status(&name("status")));
            table.set(name("id"), id.unwrap_or_else(|| Text::unknown(&name("id"))));
            for what in ["startedAt", "finishedAt"].into_iter().chain(is_pod.then_some("hostNodeName")) {
                table.set(name(what), Node::unknown(&name(what)));
            }
            if !may_not_run || outcome.outputs.has_assumption() {
                publish_outputs(&mut table, &prefix, &outcome);
            }
            table
        };
        siblings.of_nodes.insert(key, LazyCell::new(Box::new(variables)));
    }

    /// The declared outputs of a node that did not run. `None` if its template is not known.
    fn skipped_outputs(&self, family: Family, call: Call, site: &Site) -> Option<Table> {
        let found = library::look_up(self.world, self.workflow.namespace(), &self.reconcile.spec, &site.owner, call.0);
        let Ok(Found::Template { template, .. }) = found else { return None };
        let (prefix, template, mut table) = (family.prefix(call), Template(&template), Table::default());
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
        Some(table)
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
