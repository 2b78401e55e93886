//! Lifecycle hooks and exit handlers, of steps, of tasks and of the workflow.

use std::rc::Rc;

use itertools::Itertools;

use super::call::mark_absent;
use super::invoke::Invocation;
use super::outcome::{Moment, Outcome, Phases};
use super::siblings::{Family, publish_outputs};
use super::walk::{Site, Walk};
use super::{Doubt, Fault, NodeKind, Phase};
use crate::lang::expr::{Notation, Outcome as Computed};
use crate::lang::tags::{Bindings, Scope, Table};
use crate::model::Call;
use crate::value::{Node, Pass};

const EXIT: &str = "exit";

/// A status in which the controller sees a node, and the site of a hook that starts then.
struct Sighting<'a> {
    site: Site,
    scope: &'a dyn Bindings,
    /// Whether the hook's arguments are substituted, which happens only once there are outputs.
    has_outputs: bool,
}

impl Walk<'_> {
    /// Runs the hooks and the exit handler of a step or task. The outcome then ends when they have.
    pub(super) fn follow_with_hooks(
        &mut self,
        name: &str,
        call: Call,
        mut outcome: Outcome,
        family: Family,
        siblings: &dyn Bindings,
        site: &Site,
    ) -> Outcome {
        let Some(index) =
            self.nodes.find(name).filter(|_| (call["hooks"].is_set() || call["onExit"].is_set()) && !outcome.aborts)
        else {
            return outcome;
        };
        let (prefix, site) = (family.prefix(call), site.inside(index));
        let status = format!("{prefix}.status");
        let early =
            self.early_statuses(name).iter().map(|&phase| Table::default().with(&status, phase)).collect::<Vec<_>>();
        let mut last = Table::default().with(&status, outcome.status(&status));
        let with_last = last.clone();
        publish_outputs(&mut last, &prefix, &outcome);

        let (globals, exports) = (&*site.globals, &*outcome.end.exports.clone());
        let layers: Vec<[&dyn Bindings; 4]> =
            early.iter().chain([&with_last]).map(|own| [globals, exports, siblings, own as &dyn Bindings]).collect();
        let scopes: Vec<_> = layers.iter().map(|layers| Scope(layers)).collect();
        let sighting = |(seen, scope)| Sighting {
            site: site.doubting((seen > 0).then_some(Doubt::Glimpsed)),
            scope,
            has_outputs: false,
        };
        let mut sightings: Vec<_> =
            scopes.iter().map(|scope| scope as &dyn Bindings).enumerate().map(sighting).collect();
        let has_ended = !outcome.phases.may_be(Phase::Running);
        let ending = sightings.pop().filter(|_| has_ended).map(|sighting| Sighting {
            site: site.at(&outcome.end),
            has_outputs: true,
            ..sighting
        });
        let for_arguments = Scope(&[globals, exports, siblings, &last]);

        let mut run = || -> Result<Vec<Outcome>, Fault> {
            let mut hooks = self.lifecycle_hooks(
                name,
                &call["hooks"],
                &sightings.iter().chain(&ending).collect_vec(),
                &for_arguments,
            )?;
            let handler = self
                .exit_handler(call.0)
                .filter(|_| outcome.phases.iter().any(Phase::is_completed) && !outcome.outputs.is_daemon);
            if let Some((handler, ending)) = handler.zip(ending.as_ref()) {
                let holds = handler["expression"]
                    .if_set()
                    .map_or(Ok(Some(true)), |expression| self.condition(expression, ending.scope))?;
                let site = Site {
                    in_exit_handler: true,
                    ..ending.site.doubting(holds.is_none().then(|| Doubt::MayRun(handler["expression"].clone())))
                };
                if holds != Some(false) {
                    let arguments = self.hook_arguments(&handler, &for_arguments)?;
                    hooks
                        .push(self.invoke(&Invocation::of_hook(&format!("{name}.onExit"), &handler, arguments), &site));
                }
            }
            Ok(hooks)
        };
        match run() {
            Ok(hooks) => hooks.iter().for_each(|hook| wait_for(&mut outcome, hook, &site.at)),
            Err(fault) => {
                self.nodes.record(Some(index), fault);
                (outcome.phases, outcome.aborts) = (Phase::Error.into(), true);
            }
        }
        outcome
    }

    /// Runs the workflow's hooks and its exit handler, and says how it may end.
    pub(super) fn finish_workflow(&mut self, entry: &Outcome, site: &Site) -> Phases {
        let (name, spec) = (self.workflow.name(), &self.reconcile.spec);
        let failures = if self.nodes.has_failure() { Node::unknown("workflow.failures") } else { "\"null\"".into() };
        let seen_as = |status: Node, failures: Node, at: &Moment| {
            let globals =
                Table::clone(&site.globals).with("workflow.status", status).with("workflow.failures", failures);
            Site { globals: Rc::new(globals), parent: None, ..site.at(at) }
        };
        let early: Vec<_> =
            self.early_statuses(name).iter().map(|&phase| seen_as(phase.into(), "\"null\"".into(), &site.at)).collect();
        let ends: Phases = entry.phases.iter().filter(|&phase| phase != Phase::Running).collect();
        let status = ends.only().map_or_else(|| Node::unknown("workflow.status"), |phase| phase.name().into());
        let has_ended =
            if self.reconcile.is_first { !entry.phases.may_be(Phase::Running) } else { ends != Phases::default() };
        let ending = has_ended.then(|| {
            seen_as(status, failures, &entry.end)
                .doubting(entry.phases.may_be(Phase::Running).then_some(Doubt::AfterDoubt))
        });

        let layers: Vec<[&dyn Bindings; 2]> =
            early.iter().chain(&ending).map(|site| [&*site.globals as &dyn Bindings, &*site.at.exports]).collect();
        let scopes: Vec<_> = layers.iter().map(|layers| Scope(layers)).collect();
        let sightings: Vec<_> = early
            .iter()
            .chain(&ending)
            .zip(&scopes)
            .map(|(site, scope)| Sighting { site: site.clone(), scope, has_outputs: false })
            .collect();
        let mut outcome = entry.clone();
        match self.lifecycle_hooks(name, &spec["hooks"], &sightings.iter().collect_vec(), &Table::default()) {
            Ok(hooks) => hooks.iter().for_each(|hook| wait_for(&mut outcome, hook, &site.at)),
            Err(fault) => {
                self.nodes.record(None, fault);
                return Phase::Error.into();
            }
        }

        let waits = outcome.phases.only() == Some(Phase::Running);
        let Some((handler, ending)) = self.exit_handler(spec).zip(ending).filter(|_| !waits) else {
            return outcome.phases;
        };
        let site = Site { in_exit_handler: true, ..ending.at(&outcome.end) };
        let exit =
            self.invoke(&Invocation::of_hook(&format!("{name}.onExit"), &handler, handler["arguments"].clone()), &site);
        // A failed handler fails a workflow that would have succeeded.
        if exit.aborts { Phase::Error.into() } else { exit.phases.and(outcome.phases) }
    }

    /// The statuses of a node before its last. Only a pod is ever pending.
    fn early_statuses(&self, name: &str) -> &'static [&'static str] {
        match self.nodes.find(name).map(|index| self.nodes[index].kind) {
            Some(NodeKind::Pod) if self.reconcile.is_first => &["Pending"],
            Some(NodeKind::Pod) => &["Pending", "Running"],
            _ => &["Running"],
        }
    }

    /// Starts each hook the first time that its expression holds.
    fn lifecycle_hooks(
        &mut self,
        parent: &str,
        hooks: &Node,
        sightings: &[&Sighting],
        for_arguments: &dyn Bindings,
    ) -> Result<Vec<Outcome>, Fault> {
        let mut outcomes = Vec::new();
        for (key, hook) in hooks.members().iter().filter(|(key, _)| &**key != EXIT) {
            for sighting in sightings {
                let holds = self.condition(&hook["expression"], sighting.scope)?;
                if holds == Some(false) {
                    continue;
                }
                let arguments = if sighting.has_outputs {
                    self.hook_arguments(hook, for_arguments)?
                } else {
                    hook["arguments"].clone()
                };
                let site = sighting.site.doubting(holds.is_none().then(|| Doubt::MayRun(hook["expression"].clone())));
                outcomes
                    .push(self.invoke(&Invocation::of_hook(&format!("{parent}.hooks.{key}"), hook, arguments), &site));
                break;
            }
        }
        Ok(outcomes)
    }

    /// `onExit`, or else the hook named `exit`. Without arguments of its own it gets the workflow's.
    fn exit_handler(&self, holder: &Node) -> Option<Node> {
        let named =
            holder["onExit"].if_set().map(|name| name.with_value(Node::map([("template", name.clone())]).value));
        let handler = named.or_else(|| holder["hooks"].get(EXIT).cloned())?;
        let has_own = !handler["arguments"].members().is_empty();
        Some(if has_own { handler } else { handler.with("arguments", self.reconcile.spec["arguments"].clone()) })
    }

    fn hook_arguments(&self, hook: &Node, scope: &dyn Bindings) -> Result<Node, Fault> {
        let arguments = self.evaluator.pass(Pass::Call, scope).apply(&mark_absent(&hook["arguments"], scope))?;
        self.resolve_artifacts(&arguments, scope)
    }

    /// Evaluates an expression that must give true or false. `None` if which is unknown.
    pub(super) fn condition(&self, expression: &Node, scope: &dyn Bindings) -> Result<Option<bool>, Fault> {
        match self.evaluator.evaluate_field(expression, scope, Notation::Json)?.outcome {
            Computed::Bool(holds) => Ok(Some(holds)),
            Computed::Unknown(_) => Ok(None),
            _ => Err(Fault::NotACondition(expression.clone())),
        }
    }
}

/// A hook holds up what follows its node. How it ends does not matter, unless it cannot even start.
fn wait_for(outcome: &mut Outcome, hook: &Outcome, start: &Moment) {
    outcome.end.join(&hook.end, start);
    if hook.aborts {
        (outcome.phases, outcome.aborts) = (Phase::Error.into(), true);
    } else if hook.phases.only() == Some(Phase::Running) {
        outcome.phases = Phase::Running.into();
    }
}
