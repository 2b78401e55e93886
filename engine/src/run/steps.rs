//! Steps: groups one after another, and the steps of a group side by side.

use super::call::Expansion;
use super::node::NodeIndex;
use super::outcome::{Outcome, Phases};
use super::siblings::{Family, Siblings};
use super::slots::Slots;
use super::walk::{Site, Walk};
use super::{Doubt, Fault, NodeKind, Phase};
use crate::model::{Call, Template};
use crate::value::Node;

/// The outcomes of one step's iterations.
struct Ran<'a> {
    call: Call<'a>,
    iterations: Vec<Outcome>,
    /// False for an empty loop too, which leaves one skipped node.
    is_fanned_out: bool,
    is_partial: bool,
}

impl Walk<'_> {
    pub(super) fn steps(&mut self, index: NodeIndex, template: Template, site: &Site) -> Outcome {
        let name = self.nodes[index].name.clone();
        let (mut siblings, mut slots) = (Siblings::new(template), Slots::new(template));
        // The ways in which an earlier group may have ended the template.
        let (mut site, mut early_ends) = (site.clone(), Phases::default());
        for (number, group) in template["steps"].items().iter().enumerate() {
            site.volumes = self.substitute_volumes(&siblings, &site);
            let (outcome, ran) =
                self.group(&format!("{}[{number}]", name.marked()), group, &siblings, &mut slots, &site);
            let ends = outcome.phases.iter().filter(|&phase| phase != Phase::Succeeded);
            early_ends = early_ends
                .or(ends.map(|phase| if phase.is_failure() { Phase::Failed } else { phase }).collect::<Phases>());
            if !outcome.phases.may_be(Phase::Succeeded)
                || self.reconcile.is_first && outcome.phases.may_be(Phase::Running)
            {
                return Outcome::new(index, early_ends, &outcome.end);
            }
            site = site.at(&outcome.end).doubting(outcome.phases.only().is_none().then_some(Doubt::AfterDoubt));
            if let Err(fault) = ran.iter().try_for_each(|step| self.publish_step(&mut siblings, step, &outcome, &site))
            {
                return self.fail(index, fault, &site.at);
            }
        }
        self.succeed(index, template, early_ends, &siblings, &site)
    }

    fn group<'g>(
        &mut self,
        name: &str,
        group: &'g Node,
        siblings: &Siblings,
        slots: &mut Slots,
        site: &Site,
    ) -> (Outcome, Vec<Ran<'g>>) {
        if let Some(outcome) = self.nodes.ended(name).filter(|outcome| !outcome.phases.may_be(Phase::Succeeded)) {
            return (outcome, Vec::new());
        }
        let index = self.open(name, NodeKind::StepGroup, group, site);
        let (site, calls) = (&site.inside(index), group.items().iter().map(Call));
        // A fault in any step leaves the whole group without nodes.
        let expansions =
            match calls.map(|call| Ok((call, self.expand(call, siblings, site)?))).collect::<Result<Vec<_>, Fault>>() {
                Ok(expansions) => expansions,
                Err(fault) => return (self.block(index, fault, site), Vec::new()),
            };

        let (mut outcome, mut ran) = (Outcome::new(index, Phase::Succeeded, &site.at), Vec::new());
        for (call, Expansion { iterations, is_fanned_out, is_partial }) in expansions {
            let step = ran.push_mut(Ran { call, iterations: Vec::new(), is_fanned_out, is_partial });
            if iterations.is_empty() {
                step.iterations.push(self.skip_empty_loop(&format!("{name}.{}", call.name()), call.0, site));
            }
            for iteration in &iterations {
                let child =
                    self.start(&format!("{name}.{}", iteration.name), iteration, Family::Steps, siblings, slots, site);
                let is_sample = matches!(iteration.doubt, Some(Doubt::Sample(_)));
                if child.aborts && !is_sample {
                    self.nodes.cut_after(index, child.end.tick);
                    return (self.nodes.end(index, Outcome::new(index, Phase::Error, &child.end)), Vec::new());
                }
                let phases = if is_sample { child.phases.or(Phase::Skipped) } else { child.phases };
                outcome.phases = outcome.phases.and(phases.excused_by(Call(&iteration.call)));
                outcome.end.join(&child.end, &site.at);
                step.iterations.push(child);
            }
        }
        outcome.phases = outcome.phases.map(|phase| if phase.is_failure() { Phase::Failed } else { phase });
        if let Some(last) = slots.last_tick(outcome.phases, &site.at) {
            self.nodes.cut_after(index, last);
            outcome.phases = Phase::Failed.into();
        }
        (self.nodes.end(index, outcome), ran)
    }

    /// A group whose steps cannot be expanded ends in error, or waits for ever.
    fn block(&mut self, index: NodeIndex, fault: Fault, site: &Site) -> Outcome {
        match fault {
            Fault::Hang(_) => self.hang(Some(index), fault, site),
            _ => self.fail(index, fault, &site.at),
        }
    }

    fn publish_step(&self, siblings: &mut Siblings, step: &Ran, group: &Outcome, site: &Site) -> Result<(), Fault> {
        let Ran { call, ref iterations, is_fanned_out, is_partial } = *step;
        let any_ran = iterations.iter().any(|iteration| iteration.phases.iter().any(Phase::is_completed));
        if let Some(only) = iterations.first().filter(|_| !is_fanned_out) {
            self.publish(siblings, Family::Steps, call, only, site);
            return Ok(());
        }
        // A looped step has no node of its own, and shows that of its group.
        self.publish(siblings, Family::Steps, call, group, site);
        match (any_ran, call["inline"].is_set()) {
            (false, _) if !is_partial => Ok(()),
            (_, true) => Err(Fault::LoopedInline(call.0.clone())),
            _ => siblings.publish_aggregates(Family::Steps, call, iterations, is_partial),
        }
    }
}
