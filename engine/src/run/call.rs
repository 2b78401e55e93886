//! What steps and tasks share: substitution, `when`, artifact arguments, and loops.

use super::invoke::Invocation;
use super::loops::{self, Item, Items};
use super::outcome::Outcome;
use super::outputs::resolve_artifact;
use super::siblings::Family;
use super::slots::Slots;
use super::walk::{Site, Walk};
use super::{Doubt, Fault, Note, Phase};
use crate::bind::Binder;
use crate::lang::tags::{Bindings, Evaluator, Scope, Strictness, Table, TagFaultKind, tags};
use crate::lang::when::{self, WhenError, Words};
use crate::limits::{self, work};
use crate::model::{Call, Type, without_emptied};
use crate::value::{Node, Pass, Piece, Text};

/// A step or task, substituted and expanded.
pub(super) struct Expansion {
    /// One for a call that is no loop. None for an empty loop.
    pub iterations: Vec<Iteration>,
    /// Whether it is a loop that has iterations.
    pub is_fanned_out: bool,
    /// Whether the iterations stand for others that are not shown.
    pub is_partial: bool,
}

pub(super) struct Iteration {
    /// Such as `build` or `build(0:linux)`.
    pub name: String,
    pub call: Node,
    pub doubt: Option<Doubt>,
    /// The `item` variables.
    pub item: Table,
    /// For the first iteration, the loop's fields.
    pub source: Vec<Node>,
}

impl Walk<'_> {
    /// `siblings` holds the template's inputs and what the earlier steps or the ancestors left.
    pub(super) fn expand(&mut self, call: Call, siblings: &dyn Bindings, site: &Site) -> Result<Expansion, Fault> {
        let single = |call: Node, doubt| {
            let iteration = Iteration {
                name: call["name"].str().to_owned(),
                call,
                doubt,
                item: Table::default(),
                source: Vec::new(),
            };
            Ok(Expansion { iterations: vec![iteration], is_fanned_out: false, is_partial: false })
        };
        if self.is_refused(call.0) {
            return single(call.0.clone(), Some(Doubt::Refused));
        }
        let scope = Scope(&[&*site.globals, &*site.at.exports, siblings]);
        let resolved = self.substitute_call(call, &scope)?;
        if !Call(&resolved).is_looped() {
            return single(resolved, None);
        }

        let is_off = matches!(decide(&resolved["when"], self.evaluator), Ok(Some(false)));
        let body = Call::LOOP_FIELDS.iter().fold(resolved.clone(), |call, field| call.without(field));
        // Half of the work that is left is kept for running the iterations.
        let affordable = self.evaluator.room_for(body.weight().saturating_add(work::NODE)) / 2;
        let room = self.room_for_iterations().min(affordable).clamp(1, limits::ITERATIONS);
        let (items, is_partial, doubt) = match loops::items(Call(&resolved), room, self.evaluator) {
            Ok(Items::Known(items, has_more)) => (items, has_more, None),
            Ok(Items::Unknown(source)) => (vec![Item::unknown()], true, Some(Doubt::Sample(source))),
            Err(_) if is_off => (Vec::new(), false, None),
            Err(fault) => return Err(fault),
        };
        if is_partial && doubt.is_none() {
            self.nodes.truncate_at(call.0);
        }
        let mut source: Vec<_> = Call::LOOP_FIELDS.iter().filter_map(|field| resolved.get(field)).cloned().collect();
        let is_fanned_out = !items.is_empty();
        let iterations = items.into_iter().enumerate().map(|(index, item)| {
            let scope = Scope(&[&scope, &item.variables]);
            let pass = self.evaluator.pass(Pass::Loop, &scope).requiring(if is_off {
                Strictness::None
            } else {
                Strictness::All
            });
            // The choice of template is the one thing that an item cannot change.
            let call = pass.apply(&body)?.with("template", body["template"].clone());
            Ok(Iteration {
                name: format!("{}({index}:{})", body["name"].str(), item.description),
                call,
                doubt: doubt.clone(),
                item: item.variables,
                source: std::mem::take(&mut source),
            })
        });
        Ok(Expansion { iterations: iterations.collect::<Result<_, Fault>>()?, is_fanned_out, is_partial })
    }

    /// `when` goes first, and if it is false the rest is left as it is. Hooks are left out.
    fn substitute_call(&self, call: Call, scope: &dyn Bindings) -> Result<Node, Fault> {
        let pass = self.evaluator.pass(Pass::Call, scope).requiring(Strictness::Siblings);
        let apply = |node: &Node| {
            pass.apply(node).map_err(|fault| {
                if matches!(fault.kind, TagFaultKind::Missing(_)) { Fault::Hang(fault) } else { Fault::Tag(fault) }
            })
        };
        let condition = apply(&call["when"])?;
        match decide(&condition, self.evaluator) {
            Ok(Some(false)) => return Ok(call.0.clone().with("when", condition)),
            Err(error) if !call.is_looped() => return Err(Fault::When { condition, error }),
            _ => {}
        }
        let marked = call.0.clone().without("hooks").with("arguments", mark_absent(&call["arguments"], scope));
        let resolved = without_emptied(apply(&marked)?, Type::STEP);
        let arguments = self.resolve_artifacts(&resolved["arguments"], scope)?;
        Ok(resolved.with("arguments", arguments).with("hooks", call["hooks"].clone()))
    }

    /// Replaces each `from` with the artifact that it names. An optional one that names none is dropped.
    pub(super) fn resolve_artifacts(&self, arguments: &Node, scope: &dyn Bindings) -> Result<Node, Fault> {
        if !arguments["artifacts"].is_set() {
            return Ok(arguments.clone());
        }
        let resolved = arguments["artifacts"]
            .items()
            .iter()
            .filter_map(|artifact| resolve_artifact(artifact, scope, self.evaluator).transpose());
        Ok(arguments.clone().with("artifacts", resolved.collect::<Result<Vec<_>, _>>()?))
    }

    /// Runs one iteration with its hooks, if its condition holds and a slot comes free.
    pub(super) fn start(
        &mut self,
        name: &str,
        iteration: &Iteration,
        family: Family,
        siblings: &dyn Bindings,
        slots: &mut Slots,
        site: &Site,
    ) -> Outcome {
        let call = &iteration.call;
        self.observe_call(name, siblings, &iteration.item, site);
        if matches!(iteration.doubt, Some(Doubt::Refused)) {
            return self.placeholder(name, Doubt::Refused, call, site);
        }
        let (site, condition) = (site.doubting(iteration.doubt.clone()), &call["when"]);
        let outer_doubt = site.doubt.clone();
        let verdict = match (self.nodes.ended(name), self.nodes.find(name)) {
            (Some(outcome), _) if !outcome.phases.likeliest().is_completed() || outcome.aborts => return outcome,
            // What an earlier reconcile started goes on, whatever the condition says by now.
            (_, Some(_)) if !condition.has_holes() => Ok(Some(true)),
            _ => decide(condition, self.evaluator),
        };
        let is_undecided = condition.has_holes() || matches!(verdict, Ok(None));
        let site = match verdict {
            Err(error) => {
                return self.fail_to_start(name, Fault::When { condition: condition.clone(), error }, call, &site);
            }
            Ok(Some(false)) if self.has_no_room_for(name) => return self.truncate(call, &site),
            Ok(Some(false)) => return self.skip(name, Phase::Skipped, call, &site),
            Ok(Some(true)) => site,
            Ok(None) => site.doubting(Doubt::MayRun(condition.clone())),
        };
        let Some(start) = slots.take(&site.at) else { return Outcome::new(None, Phase::Omitted, &site.at) };
        let site = site.at(&start);
        let invocation = Invocation {
            name,
            call,
            arguments: call["arguments"].clone(),
            caller: (family.name_variable(), &iteration.name),
        };
        let outcome = self.invoke(&invocation, &site);
        slots.release(&outcome);
        if let Some(index) = self.nodes.find(name) {
            self.nodes[index].spent.extend_from_slice(&iteration.source);
        }
        let mut outcome = self.follow_with_hooks(name, Call(call), outcome, family, siblings, &site);

        if is_undecided {
            outcome.phases = outcome.phases.or(Phase::Skipped);
            outcome.aborts = false;
            if let Some(error) = fails_whatever_the_unknowns(condition, self.evaluator) {
                self.nodes.record_in_doubt(
                    outcome.node,
                    outer_doubt,
                    Note::DoubtfulWhen { condition: condition.clone(), error },
                );
            }
        }
        outcome
    }
}

/// `None` for a condition on an unknown, or beyond the limits.
fn decide(condition: &Node, evaluator: &Evaluator) -> Result<Option<bool>, WhenError> {
    evaluator.spend(when::steps(condition.str()).saturating_mul(work::STEP));
    if condition.str().len() > limits::CODE_BYTES || evaluator.is_exhausted() && condition.is_set() {
        evaluator.give_up();
        evaluator.leave(condition);
        return Ok(None);
    }
    if condition.has_holes() { Ok(None) } else { when::evaluate(condition.str(), Words::AreStrings).map(Some) }
}

fn fails_whatever_the_unknowns(condition: &Node, evaluator: &Evaluator) -> Option<WhenError> {
    let with = |sample: &str| {
        let pieces = condition.as_text().into_iter().flat_map(Text::pieces);
        let text: String = pieces.map(|piece| if let Piece::Known(text) = piece { text } else { sample }).collect();
        decide(&condition.with_value(text), evaluator).err()
    };
    ["1", "true", "'a'", "(1, 2)", "2000-01-01"]
        .into_iter()
        .all(|sample| with(sample).is_some())
        .then(|| with("a"))
        .flatten()
}

/// An argument that is exactly the output of a skipped node counts as not passed.
pub(super) fn mark_absent(arguments: &Node, scope: &dyn Bindings) -> Node {
    let is_absent = |value: &str| {
        let whole = tags(value).next().filter(|tag| tag.range == (0..value.len()));
        whole.and_then(|tag| scope.get(tag.name())).is_some_and(|output| !output.is_set())
    };
    let (mut marked, parameters) = (arguments.clone(), arguments["parameters"].items().iter().enumerate());
    for (index, parameter) in parameters.filter(|(_, it)| it["value"].opens_a_tag() && is_absent(it["value"].str())) {
        let name = parameter["value"].with_value(parameter["value"].str().trim_matches(['{', '}', ' ']));
        marked.member_mut("parameters").items_mut()[index] =
            parameter.clone().without("value").with(Binder::ABSENT, name);
    }
    marked
}
