//! A run as boxes and arrows. It leaves out the nodes that only the controller cares about.

use foldhash::HashMap;

use crate::model::Call;
use crate::run::{NodeKind, Run, RunNode, dependencies};
use crate::value::Node;

/// One box. Parts are known by their index, and each comes after the one that it lies in.
#[derive(Debug)]
pub struct Part<'a> {
    pub role: Role,
    /// For a node that is tried only once, that attempt. For a step's loop, its first iteration.
    pub node: &'a RunNode,
    /// With its unknowns marked.
    pub label: &'a str,
    pub parent: Option<usize>,
    /// The parts beside it that it waits for.
    pub after: Vec<usize>,
    /// The `retryStrategy` that applies, or null.
    pub retry: &'a Node,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Node,
    /// A lifecycle hook or an exit handler.
    Hook,
    /// The iterations of a step, for which Argo has no node.
    Loop,
    /// Where several steps end before several others start.
    Junction,
}

pub fn chart(run: &Run) -> Vec<Part<'_>> {
    let (mut roots, mut children, mut path) = (Vec::new(), vec![Vec::new(); run.nodes.len()], Vec::<usize>::new());
    for (index, node) in run.nodes.iter().enumerate() {
        path.truncate(node.depth);
        path.last().map_or(&mut roots, |&parent| &mut children[parent]).push(index);
        path.push(index);
    }
    let mut chart = Chart { run, children: &children, parts: Vec::new() };
    if let Some((&entry, hooks)) = roots.split_first() {
        let part = chart.place(entry, None, Vec::new());
        chart.parts[part].label = run.spec["entrypoint"].str();
        chart.place_hooks(&run.name, hooks, part);
    }
    chart.parts
}

struct Chart<'a, 'b> {
    run: &'a Run,
    children: &'b [Vec<usize>],
    parts: Vec<Part<'a>>,
}

impl<'a> Chart<'a, '_> {
    fn push(&mut self, role: Role, node: &'a RunNode, parent: Option<usize>, after: Vec<usize>) -> usize {
        self.parts.push(Part { role, node, label: node.label.marked(), parent, after, retry: Node::NULL });
        self.parts.len() - 1
    }

    /// Adds a node with all that is in it, and its hooks beside it.
    fn place(&mut self, index: usize, parent: Option<usize>, after: Vec<usize>) -> usize {
        let (nodes, own) = (&self.run.nodes, &self.run.nodes[index]);
        let (hooks, mut inner): (Vec<_>, Vec<_>) =
            self.children[index].iter().partition(|&&child| hook_label(own.name.marked(), &nodes[child]).is_some());
        let part = self.push(Role::Node, own, parent, after);
        if own.kind == NodeKind::Retry {
            self.parts[part].retry = own.template["retryStrategy"].if_set().unwrap_or(&self.run.spec["retryStrategy"]);
            if let [attempt] = inner[..] {
                self.parts[part].node = &nodes[attempt];
                inner.clone_from(&self.children[attempt]);
            }
        }
        match self.parts[part].node.kind {
            NodeKind::Steps => self.in_turn(&inner, |chart, group, after| chart.place_steps(group, part, after)),
            NodeKind::Retry => {
                self.in_turn(&inner, |chart, attempt, after| vec![chart.place(attempt, Some(part), after)]);
            }
            NodeKind::TaskGroup => self.place_iterations(&inner, part),
            _ => self.place_tasks(&inner, part),
        }
        self.place_hooks(own.name.marked(), &hooks, part);
        part
    }

    /// Has each node wait for the parts that `place` made of the one before.
    fn in_turn(&mut self, nodes: &[usize], place: impl Fn(&mut Self, usize, Vec<usize>) -> Vec<usize>) {
        let mut after = Vec::new();
        for &node in nodes {
            after = place(self, node, after);
        }
    }

    /// Adds one group of steps, and gives the parts that the next group waits for.
    fn place_steps(&mut self, group: usize, parent: usize, mut after: Vec<usize>) -> Vec<usize> {
        let nodes = &self.run.nodes;
        let steps: Vec<_> =
            self.children[group].chunk_by(|&a, &b| nodes[a].call["name"] == nodes[b].call["name"]).collect();
        if steps.is_empty() {
            return vec![self.place(group, Some(parent), after)];
        }
        if steps.len() > 1 && after.len() > 1 {
            after = vec![self.push(Role::Junction, &nodes[group], Some(parent), after)];
        }
        let place_step = |iterations: &[usize]| {
            let first = &nodes[iterations[0]];
            if first.label.marked() == first.call["name"].str() {
                return self.place(iterations[0], Some(parent), after.clone());
            }
            let part = self.push(Role::Loop, first, Some(parent), after.clone());
            self.parts[part].label = first.call["name"].str();
            self.place_iterations(iterations, part);
            part
        };
        steps.into_iter().map(place_step).collect()
    }

    fn place_iterations(&mut self, iterations: &[usize], parent: usize) {
        for &iteration in iterations {
            self.place(iteration, Some(parent), Vec::new());
        }
    }

    /// Adds the tasks of a DAG, or the containers of a set.
    fn place_tasks(&mut self, tasks: &[usize], parent: usize) {
        let nodes = &self.run.nodes;
        let call = |task: usize| Call(&nodes[task].call);
        let placed: Vec<_> =
            tasks.iter().map(|&task| (call(task), self.place(task, Some(parent), Vec::new()))).collect();
        let by_name: HashMap<_, _> = placed.iter().map(|&(call, part)| (call.name(), part)).collect();
        for (call, part) in placed {
            self.parts[part].after = dependencies(call, &by_name);
        }
    }

    fn place_hooks(&mut self, owner_name: &str, hooks: &[usize], owner: usize) {
        for &hook in hooks {
            let part = self.place(hook, self.parts[owner].parent, vec![owner]);
            self.parts[part].role = Role::Hook;
            self.parts[part].label = hook_label(owner_name, &self.run.nodes[hook]).unwrap_or_default();
        }
    }
}

/// `onExit` or `hooks.NAME`. A task may be called so too, but a hook has no name of its own.
fn hook_label<'a>(owner_name: &str, node: &'a RunNode) -> Option<&'a str> {
    let label = node.name.marked().strip_prefix(owner_name)?.strip_prefix('.')?;
    (!node.call["name"].is_set()).then_some(label)
}
