//! DAGs: each task once all that it depends on have ended.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::call::Expansion;
use super::graph::{Graph, Visible};
use super::node::NodeIndex;
use super::outcome::{Moment, Outcome, Phases};
use super::outputs::export;
use super::siblings::{Family, Siblings};
use super::slots::Slots;
use super::verdict::{Ended, verdict};
use super::walk::{Site, Walk};
use super::{Doubt, Fault, NodeKind, Phase};
use crate::lang::tags::Bindings;
use crate::model::{Call, Template};

struct Progress<'a> {
    name: &'a str,
    graph: &'a Graph<'a>,
    /// The variables of every task that has ended. Each task sees only its ancestors'.
    siblings: Siblings,
    ended: Vec<Option<Ended>>,
    slots: Slots,
    /// Loops whose outputs cannot be gathered, which breaks the tasks below them.
    broken: Vec<(usize, Fault)>,
}

impl Walk<'_> {
    pub(super) fn dag(&mut self, index: NodeIndex, template: Template, site: &Site) -> Outcome {
        let (name, graph, target) = (self.nodes[index].name.clone(), Graph::new(template), &template["dag"]["target"]);
        let site = &site.doubting(target.has_holes().then(|| Doubt::MayRun(target.clone())));
        let (siblings, slots) = (Siblings::new(template), Slots::new(template));
        let mut progress = Progress {
            name: name.marked(),
            graph: &graph,
            siblings,
            ended: vec![None; graph.tasks.len()],
            slots,
            broken: Vec::new(),
        };

        // Where tasks compete for slots, the controller takes them by name.
        let is_limited = progress.slots.is_limited();
        let queued = |task: usize, ready: &Moment| {
            Reverse((ready.tick, if is_limited { graph.tasks[task].name() } else { "" }, task))
        };
        let mut waiting_for: Vec<_> = graph.dependencies.iter().map(Vec::len).collect();
        let mut ready: BinaryHeap<_> =
            graph.needed().filter(|&task| waiting_for[task] == 0).map(|task| queued(task, &site.at)).collect();
        let mut end = site.at.clone();
        while let Some(Reverse((_, _, task))) = ready.pop() {
            let ended = self.task(task, &mut progress, site);
            end.join(&ended.outcome.end, &site.at);
            progress.ended[task] = Some(ended);
            for &next in &graph.dependents[task] {
                waiting_for[next] -= 1;
                ready.extend((waiting_for[next] == 0).then(|| queued(next, &progress.start_of(next, site))));
            }
        }

        let phases = progress.phases(template);
        if let Some(last) = progress.slots.last_tick(phases, &site.at) {
            self.nodes.cut_after(index, last);
            return Outcome::new(index, Phase::Failed, &end);
        }
        if !phases.may_be(Phase::Succeeded) || self.reconcile.is_first && phases.may_be(Phase::Running) {
            return Outcome::new(index, phases, &end);
        }
        let mut faults = progress.broken.into_iter().map(|(_, fault)| fault);
        if let Some(fault) = faults.find(|fault| matches!(fault, Fault::ResultNotJson { .. })) {
            return self.fail(index, fault, &end);
        }
        self.export_inner_dags(&progress.ended, site, &mut end);
        self.succeed(index, template, phases, &progress.siblings, &site.at(&end))
    }

    /// A DAG does not export its own outputs. Only a DAG around it does, as that one succeeds.
    fn export_inner_dags(&self, tasks: &[Option<Ended>], site: &Site, end: &mut Moment) {
        for outcome in tasks.iter().flatten().map(|ended| &ended.outcome) {
            if let Some(node) = outcome.node.map(|index| &self.nodes[index]).filter(|node| node.kind == NodeKind::Dag) {
                export(Template(&node.template), &outcome.outputs, &site.doubting(node.doubt.clone()), end);
            }
        }
    }

    fn task(&mut self, task: usize, progress: &mut Progress, site: &Site) -> Ended {
        let (graph, call) = (progress.graph, progress.graph.tasks[task]);
        let (name, site) = ([progress.name, ".", call.name()].concat(), site.at(&progress.start_of(task, site)));
        let above = progress.above(task).fold(Phases::from(Phase::Succeeded), |phases, ended| phases.and(ended.branch));
        let waits = progress.above(task).any(|ended| ended.outcome.node.is_none() && !ended.outcome.outputs.is_open);
        if waits || above.only() == Some(Phase::Running) || self.reconcile.is_first && above.may_be(Phase::Running) {
            return Ended::new(Outcome::new(None, Phase::Running, &site.at), &[], above);
        }

        let runs = verdict(call, |name| progress.ended[graph.index_of(name)?].as_ref().zip(graph.call_named(name)));
        let may_wait = above.may_be(Phase::Running);
        let site = site.doubting((matches!(runs, Ok(None)) || may_wait).then_some(Doubt::AfterDoubt));
        let broken = progress
            .broken
            .iter()
            .find(|(loop_task, _)| graph.is_ancestor(*loop_task, task))
            .map(|(_, fault)| fault.clone());
        let (mut outcome, iterations, is_partial) = match (runs.clone(), broken) {
            (Ok(Some(false)), _) => (self.skip(&name, Phase::Omitted, call.0, &site), Vec::new(), false),
            (Err(fault), _) | (_, Some(fault)) => (self.fail_to_start(&name, fault, call.0, &site), Vec::new(), false),
            _ => self.run_task(&name, task, progress, &site),
        };
        if matches!(runs, Ok(None)) {
            outcome.phases = outcome.phases.or(Phase::Omitted);
        }
        if may_wait {
            outcome.phases = outcome.phases.or(Phase::Running);
        }

        self.publish(&mut progress.siblings, Family::Tasks, call, &outcome, &site);
        if !iterations.is_empty() && !outcome.phases.may_be(Phase::Running) {
            let gathered = progress.siblings.publish_aggregates(Family::Tasks, call, &iterations, is_partial);
            let inline = call["inline"].if_set().map(|_| Fault::LoopedInline(call.0.clone()));
            progress.broken.extend(gathered.err().or(inline).map(|fault| (task, fault)));
        }
        Ended::new(outcome, &iterations, above)
    }

    /// The task's outcome, those of its iterations if it is a loop, and whether there are more.
    fn run_task(
        &mut self,
        name: &str,
        task: usize,
        progress: &mut Progress,
        site: &Site,
    ) -> (Outcome, Vec<Outcome>, bool) {
        let call = progress.graph.tasks[task];
        let single = |outcome| (outcome, Vec::new(), false);
        if let Some(outcome) = self.nodes.ended(name).filter(|outcome| outcome.aborts) {
            return single(outcome);
        }
        let siblings = Visible { all: &progress.siblings, graph: progress.graph, task };
        let site = &Site { volumes: self.substitute_volumes(&siblings, site), ..site.clone() };
        let expansion = match self.expand(call, &siblings, site) {
            Ok(expansion) => expansion,
            Err(fault @ Fault::Hang(_)) => return single(self.hang(site.parent, fault, site)),
            Err(fault) => return single(self.fail_to_start(name, fault, call.0, site)),
        };
        match &expansion.iterations[..] {
            [] => single(self.skip_empty_loop(name, call.0, site)),
            [only] if !expansion.is_fanned_out => {
                single(self.start(name, only, Family::Tasks, &siblings, &mut progress.slots, site))
            }
            _ => {
                let (outcome, iterations) =
                    self.task_group(progress.name, call, &expansion, &siblings, &mut progress.slots, site);
                let is_target = progress.graph.targets.contains(&task);
                let site = &site.doubting((!is_target).then_some(Doubt::Glimpsed));
                let outcome = self.follow_with_hooks(name, call, outcome, Family::Tasks, &siblings, site);
                (outcome, iterations, expansion.is_partial)
            }
        }
    }

    fn task_group(
        &mut self,
        dag: &str,
        call: Call,
        expansion: &Expansion,
        siblings: &dyn Bindings,
        slots: &mut Slots,
        site: &Site,
    ) -> (Outcome, Vec<Outcome>) {
        let sample = expansion.iterations.first().and_then(|iteration| iteration.doubt.clone());
        let index =
            self.open(&format!("{dag}.{}", call.name()), NodeKind::TaskGroup, call.0, &site.doubting(sample.clone()));
        let (site, mut outcome) = (&site.inside(index), Outcome::new(index, Phase::Succeeded, &site.at));
        let mut iterations = Vec::with_capacity(expansion.iterations.len());
        for iteration in &expansion.iterations {
            let child =
                self.start(&format!("{dag}.{}", iteration.name), iteration, Family::Tasks, siblings, slots, site);
            outcome.phases = outcome.phases.and(child.phases);
            outcome.end.join(&child.end, &site.at);
            iterations.push(child);
        }
        let mut outcome = self.nodes.end(index, outcome);
        if sample.is_some() {
            // The loop may be empty.
            outcome.phases = outcome.phases.or(Phase::Skipped);
        }
        (outcome, iterations)
    }
}

impl Progress<'_> {
    fn above(&self, task: usize) -> impl Iterator<Item = &Ended> {
        self.graph.dependencies[task].iter().filter_map(|&dependency| self.ended[dependency].as_ref())
    }

    fn start_of(&self, task: usize, site: &Site) -> Moment {
        let mut start = site.at.clone();
        self.above(task).for_each(|ended| start.join(&ended.outcome.end, &site.at));
        start
    }

    /// Only the targets count, so a failure whose dependents all run and succeed is forgiven.
    fn phases(&self, template: Template) -> Phases {
        let mut targets: Vec<_> = self
            .graph
            .targets
            .iter()
            .filter_map(|&task| Some((self.graph.tasks[task], self.ended[task].as_ref()?)))
            .collect();
        // Of several failures the last combined wins, and `dag.failFast` picks the first.
        if template["dag"]["failFast"].as_bool() != Some(false) {
            targets.reverse();
        }
        let unfinished = |ended: &Ended| {
            ended.outcome.phases.map(|phase| if phase == Phase::Running { phase } else { Phase::Succeeded })
        };
        let ends = targets.into_iter().map(|(call, ended)| ended.branch.excused_by(call));
        ends.chain(self.ended.iter().flatten().map(unfinished)).fold(Phase::Succeeded.into(), Phases::and)
    }
}
