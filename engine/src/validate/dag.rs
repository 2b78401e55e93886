use std::ops::Range;

use foldhash::HashMap;
use itertools::Itertools;

use super::calls::Callee;
use super::checker::{Checker, has_stand_in, known};
use super::graph::Graph;
use super::outputs::has_plain_tag;
use super::scope::{Scope, Sibling, input_names, item_names};
use super::tags::{Use, uses};
use super::{FaultKind, NameFault, Part};
use crate::lang::depends::{Operand, TaskResult, operands};
use crate::model::{Call, Template};
use crate::value::Node;

struct Tasks<'a> {
    calls: Vec<Call<'a>>,
    by_name: HashMap<&'a str, usize>,
}

/// A task's index, and where another names it as a dependency.
struct Edge<'a> {
    parent: usize,
    holder: &'a Node,
    range: Range<usize>,
}

impl<'w> Checker<'w> {
    pub(super) fn check_dag<'a>(&mut self, caller: &Callee<'w>, scope: &mut Scope<'a>)
    where
        'w: 'a,
    {
        let dag = scope.template.body();
        self.require(dag, Part::Dag, &["tasks"]);
        self.check_names(dag["tasks"].items(), Part::Task);
        let calls: Vec<_> = scope.template.calls().collect();
        let tasks =
            Tasks { by_name: calls.iter().enumerate().rev().map(|(at, task)| (task.name(), at)).collect(), calls };
        self.check_style(&tasks);
        let (graph, in_doubt) = self.check_dependencies(&tasks);

        let order = graph.members();
        for task in order.iter().map(|&at| tasks.calls[at]) {
            let target = self.check_call(caller, task, Part::Task);
            self.export_globals(&target);
            scope.add_sibling(Sibling { call: task, target: Some(target), has_status: task["hooks"].is_set() });
        }
        self.check_targets(&dag["target"], &tasks, scope);

        let all_uses: Vec<_> = tasks.calls.iter().map(|task| uses(task)).collect();
        let task_in = |used: &Use| tasks.by_name.get(used.name.strip_prefix("tasks.")?.split('.').next()?).copied();
        let pairs = all_uses
            .iter()
            .enumerate()
            .flat_map(|(at, uses)| uses.iter().filter_map(task_in).map(move |other| (at, other)));
        let ancestries = graph.ancestries(pairs);
        for at in order {
            let task = tasks.calls[at];
            let own = scope.add(item_names(task).chain(input_names(Template(&task["inline"]))));
            for used in &all_uses[at] {
                let Some(other) = task_in(used) else {
                    self.check_use(used, scope);
                    continue;
                };
                let is_status = scope.split(&used.name).is_some_and(|(_, member)| member == "status");
                let needs_ancestor = is_status && !scope.has(&used.name) || starts_an_argument(used, task);
                if needs_ancestor && !in_doubt[at] && !ancestries.contains(&(at, other)) {
                    let (task, ancestor) = (task.name().to_owned(), tasks.calls[other].name().to_owned());
                    self.refuse_part(&used.holder, used.range.clone(), FaultKind::NotAnAncestor { task, ancestor });
                } else if !is_status {
                    self.check_use(used, scope);
                }
            }
            self.check_own_name(task);
            self.check_closed(&task);
            scope.remove(&own);
        }
    }

    /// Argo takes `{{tasks.name}}` at the start of an argument for a task that is not an ancestor.
    fn check_own_name(&mut self, task: Call) {
        const TAG: &str = "{{tasks.name}}";
        for value in argument_values(task).filter(|value| value.str().starts_with(TAG)) {
            let fault = FaultKind::NotAnAncestor { task: task.name().to_owned(), ancestor: "name".to_owned() };
            self.refuse_part(value, 0..TAG.len(), fault);
        }
    }

    fn check_style(&mut self, tasks: &Tasks) {
        let uses_depends = tasks.calls.iter().any(|task| task["depends"].is_set());
        for task in &tasks.calls {
            for field in ["dependencies", "continueOn"].into_iter().filter(|field| uses_depends && task[field].is_set())
            {
                self.refuse_key(&task[field], FaultKind::BesideDepends(field));
            }
            if (uses_depends || task["dependencies"].is_set()) && task.name().starts_with(|c: char| c.is_ascii_digit())
            {
                self.refuse(&task["name"], FaultKind::Name(Part::Task, NameFault::LeadingDigit));
            }
        }
    }

    /// Also says whose ancestry cannot be trusted.
    fn check_dependencies(&mut self, tasks: &Tasks) -> (Graph, Vec<bool>) {
        let (mut edges, mut broken) = (Vec::new(), Vec::new());
        for task in &tasks.calls {
            let faults = self.found.faults.len();
            let mut own = self.check_depends(&task.0["depends"], tasks);
            for holder in task.0["dependencies"].items() {
                own.extend(self.check_dependency(holder, tasks));
            }
            edges.push(own);
            broken.push(self.found.faults.len() > faults);
        }
        let graph = Graph::new(edges.iter().map(|own| own.iter().map(|edge| edge.parent).collect()).collect());
        for cycle in graph.cycles() {
            let names = cycle.iter().map(|&at| tasks.calls[at].name().to_owned()).collect();
            if let Some(edge) = edges[cycle[0]].iter().find(|edge| edge.parent == cycle[1 % cycle.len()]) {
                self.refuse_part(edge.holder, edge.range.clone(), FaultKind::Cycle(names));
            }
        }
        let in_doubt = graph.in_doubt(&broken);
        (graph, in_doubt)
    }

    /// Argo turns `dependencies` into `depends`, so an entry with several words names several tasks.
    fn check_dependency<'a>(&mut self, holder: &'a Node, tasks: &Tasks) -> Vec<Edge<'a>> {
        let Some(name) = known(holder) else { return Vec::new() };
        let edge = |parent: &usize, range| Edge { parent: *parent, holder, range };
        if let Some(parent) = tasks.by_name.get(name) {
            return vec![edge(parent, 0..name.len())];
        }
        let words = operands(name)
            .map(|word| Some(edge(tasks.by_name.get(word.task).filter(|_| word.result.is_none())?, word.range)));
        let edges = words.collect::<Option<Vec<_>>>().filter(|_| name.ends_with(|c: char| c.is_ascii_alphanumeric()));
        edges.unwrap_or_else(|| {
            self.refuse(holder, self.undefined(Part::Task, name, tasks.by_name.keys().copied()));
            Vec::new()
        })
    }

    fn check_depends<'a>(&mut self, holder: &'a Node, tasks: &Tasks) -> Vec<Edge<'a>> {
        let Some(source) = known(holder) else { return Vec::new() };
        if has_stand_in(source) {
            self.refuse(holder, FaultKind::ComputedReference);
            return Vec::new();
        }
        // A task that is named bare later on hides an earlier result from Argo's check.
        let last_bare: HashMap<_, _> =
            operands(source).filter(|word| word.result.is_none()).map(|word| (word.task, word.range.start)).collect();
        let results = || TaskResult::ALL.iter().map(|(name, _)| *name);
        let mut edges = Vec::new();
        for Operand { task, result, range } in operands(source) {
            let Some(&parent) = tasks.by_name.get(task) else {
                let fault = if source[..range.start].ends_with('.') {
                    self.undefined(Part::TaskResult, task, results())
                } else {
                    self.undefined(Part::Task, task, tasks.by_name.keys().copied())
                };
                self.refuse_part(holder, range.start..range.start + task.len(), fault);
                continue;
            };
            let is_hidden = last_bare.get(task).is_some_and(|&bare| bare > range.start);
            match result.map(|name| (name, TaskResult::named(name))) {
                Some((name, None)) => {
                    self.refuse_part(
                        holder,
                        range.end - name.len()..range.end,
                        self.undefined(Part::TaskResult, name, results()),
                    );
                }
                Some((_, Some(TaskResult::AnySucceeded | TaskResult::AllFailed)))
                    if !is_hidden && !tasks.calls[parent].is_looped() =>
                {
                    self.refuse_part(holder, range.clone(), FaultKind::NotLooped(task.to_owned()));
                }
                _ => {}
            }
            edges.push(Edge { parent, holder, range });
        }
        edges
    }

    fn check_targets(&mut self, targets: &Node, tasks: &Tasks, scope: &Scope) {
        self.check_tags(targets, scope);
        let Some(names) = known(targets).filter(|names| !names.is_empty()) else { return };
        let unknown = names.split(' ').filter(|name| !has_plain_tag(name) && !tasks.by_name.contains_key(name));
        for name in unknown.unique() {
            let start = names.find(name).unwrap_or_default();
            self.refuse_part(
                targets,
                start..start + name.len(),
                self.undefined(Part::Task, name, tasks.by_name.keys().copied()),
            );
        }
    }
}

/// Only there does Argo ask whether a task's output comes from an ancestor.
fn starts_an_argument(used: &Use, task: Call) -> bool {
    let is_holder = |value: &Node| value.origin.span() == used.holder.origin.span();
    used.range.start == 0 && used.holder.str().starts_with("{{tasks.") && argument_values(task).any(is_holder)
}

fn argument_values(task: Call<'_>) -> impl Iterator<Item = &Node> {
    let arguments = &task.0["arguments"];
    let values = arguments["parameters"].items().iter().map(|parameter| &parameter["value"]);
    values.chain(arguments["artifacts"].items().iter().map(|artifact| &artifact["from"]))
}
