//! The shape of a DAG.

use std::cell::RefCell;

use foldhash::{HashMap, HashSet};

use crate::lang::depends;
use crate::lang::tags::Bindings;
use crate::model::{Call, Template};
use crate::sort;
use crate::value::Node;

/// Tasks are known by their index in the template.
pub(super) struct Graph<'a> {
    pub tasks: Vec<Call<'a>>,
    pub dependencies: Vec<Vec<usize>>,
    /// Only those that a target needs.
    pub dependents: Vec<Vec<usize>>,
    /// `dag.target`, or else the tasks that nothing depends on, by name.
    pub targets: Vec<usize>,
    by_name: HashMap<&'a str, usize>,
    is_needed: Vec<bool>,
    /// The task whose ancestors were last asked for, and those.
    ancestry: RefCell<Option<(usize, Vec<bool>)>>,
}

impl<'a> Graph<'a> {
    pub(super) fn new(template: Template<'a>) -> Self {
        let tasks: Vec<_> = template.calls().collect();
        let by_name: HashMap<_, _> = tasks.iter().enumerate().map(|(index, task)| (task.name(), index)).collect();
        let dependencies: Vec<Vec<usize>> = tasks.iter().map(|&task| dependencies(task, &by_name)).collect();

        let target = &template.0["dag"]["target"];
        let targets = if target.is_set() && !target.has_holes() {
            target.str().split(' ').filter_map(|name| by_name.get(name).copied()).collect()
        } else {
            let mut is_leaf = vec![true; tasks.len()];
            dependencies.iter().flatten().for_each(|&dependency| is_leaf[dependency] = false);
            let mut leaves: Vec<_> = (0..tasks.len()).filter(|&task| is_leaf[task]).collect();
            sort::by_key(&mut leaves, |&task| tasks[task].name());
            leaves
        };
        let is_needed = reachable(&dependencies, targets.clone());
        let mut dependents = vec![Vec::new(); tasks.len()];
        for (task, above) in dependencies.iter().enumerate().filter(|&(task, _)| is_needed[task]) {
            for &dependency in above {
                dependents[dependency].push(task);
            }
        }
        Self { tasks, dependencies, dependents, targets, by_name, is_needed, ancestry: RefCell::default() }
    }

    pub(super) fn needed(&self) -> impl Iterator<Item = usize> {
        (0..self.tasks.len()).filter(|&task| self.is_needed[task])
    }

    pub(super) fn index_of(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    pub(super) fn call_named(&self, name: &str) -> Option<Call<'a>> {
        self.index_of(name).map(|task| self.tasks[task])
    }

    pub(super) fn is_ancestor(&self, candidate: usize, task: usize) -> bool {
        if self.dependencies[task].contains(&candidate) {
            return true;
        }
        let mut ancestry = self.ancestry.borrow_mut();
        ancestry.take_if(|(asked, _)| *asked != task);
        ancestry.get_or_insert_with(|| (task, reachable(&self.dependencies, self.dependencies[task].clone()))).1
            [candidate]
    }
}

/// The indices of those that a task, or a container of a set, waits for.
pub(crate) fn dependencies(task: Call, by_name: &HashMap<&str, usize>) -> Vec<usize> {
    let named = depends::operands(task.0["depends"].str()).map(|operand| operand.task);
    let listed = task.0["dependencies"].items().iter().map(Node::str);
    let mut seen = HashSet::default();
    named.chain(listed).filter_map(|name| by_name.get(name).copied()).filter(|&task| seen.insert(task)).collect()
}

fn reachable(edges: &[Vec<usize>], mut pending: Vec<usize>) -> Vec<bool> {
    let mut is_reached = vec![false; edges.len()];
    while let Some(task) = pending.pop() {
        if !std::mem::replace(&mut is_reached[task], true) {
            pending.extend(&edges[task]);
        }
    }
    is_reached
}

/// The variables of a DAG as one task sees them: without those of tasks that are not its ancestors.
pub(super) struct Visible<'a> {
    pub all: &'a dyn Bindings,
    pub graph: &'a Graph<'a>,
    pub task: usize,
}

impl Visible<'_> {
    fn shows(&self, name: &str) -> bool {
        let owner = name.strip_prefix("tasks.").and_then(|rest| self.graph.index_of(rest.split('.').next()?));
        owner.is_none_or(|owner| self.graph.is_ancestor(owner, self.task))
    }
}

impl Bindings for Visible<'_> {
    fn get(&self, name: &str) -> Option<&Node> {
        self.all.get(name).filter(|_| self.shows(name))
    }

    fn names<'a>(&'a self, prefix: &'a str) -> Box<dyn Iterator<Item = &'a str> + 'a> {
        Box::new(self.all.names(prefix).filter(|name| self.shows(name)))
    }

    fn is_open(&self, name: &str) -> bool {
        self.all.is_open(name) && self.shows(name)
    }
}
