//! Whether a task's `depends` or `dependencies` lets it run.

use itertools::Itertools;

use super::outcome::{Outcome, Phases};
use super::{Fault, Phase};
use crate::lang::depends::{self, Depends, TaskResult};
use crate::model::Call;

/// Up to this many combinations of the ways in which its dependencies may end are tried one by one.
const COMBINATIONS: usize = 256;

/// A task that has had its turn.
#[derive(Clone, Debug)]
pub(super) struct Ended {
    pub outcome: Outcome,
    /// How its branch stands: as it ends, or as the nearest tasks above it that ran if it does not run.
    pub branch: Phases,
    any_succeeded: Option<bool>,
    all_failed: Option<bool>,
}

impl Ended {
    pub(super) fn new(outcome: Outcome, iterations: &[Outcome], above: Phases) -> Self {
        let of_phase = |phase| if matches!(phase, Phase::Skipped | Phase::Omitted) { above } else { phase.into() };
        let branch = outcome.phases.iter().map(of_phase).fold(Phases::default(), Phases::or);
        let is_settled =
            outcome.phases.only().is_some() && iterations.iter().all(|iteration| iteration.phases.only().is_some());
        let settled = |holds: bool| (is_settled || iterations.is_empty()).then_some(holds);
        Self {
            any_succeeded: settled(iterations.iter().any(|iteration| iteration.phases.may_be(Phase::Succeeded))),
            all_failed: settled(
                !iterations.is_empty() && iterations.iter().all(|iteration| iteration.phases.may_be(Phase::Failed)),
            ),
            branch,
            outcome,
        }
    }

    /// Whether an operand holds if the task ends in `phase`.
    fn satisfies(&self, call: Call, phase: Phase, result: Option<TaskResult>) -> Option<bool> {
        let is_daemon = self.outcome.outputs.is_daemon && phase == Phase::Succeeded;
        Some(match result {
            None => matches!(phase, Phase::Succeeded | Phase::Skipped) || call.continues_on(phase),
            Some(TaskResult::Succeeded) => phase == Phase::Succeeded && !is_daemon,
            Some(TaskResult::Failed) => phase == Phase::Failed,
            Some(TaskResult::Errored) => phase == Phase::Error,
            Some(TaskResult::Skipped) => phase == Phase::Skipped,
            Some(TaskResult::Omitted) => phase == Phase::Omitted,
            Some(TaskResult::Daemoned) => is_daemon,
            Some(TaskResult::AnySucceeded) => return self.any_succeeded,
            Some(TaskResult::AllFailed) => return self.all_failed,
        })
    }

    fn ends(&self) -> impl Iterator<Item = Phase> + Clone {
        self.outcome.phases.iter().filter(|&phase| phase != Phase::Running)
    }
}

/// `None` if it hangs on how a task in doubt ends.
pub(super) fn verdict<'a>(
    call: Call,
    find: impl Fn(&str) -> Option<(&'a Ended, Call<'a>)>,
) -> Result<Option<bool>, Fault> {
    let (source, listed) = (&call["depends"], call["dependencies"].items());
    if source.has_holes() {
        return Ok(None);
    }
    let condition = match source.if_set() {
        Some(source) => Depends::parse(source.str()).map_err(|_| Fault::MalformedDepends(source.clone()))?,
        None => Depends::All(listed.iter().map(|name| Depends::Task(name.str(), None)).collect()),
    };
    // An operand is decided if it gives the same for every way in which its task may end.
    let decide = |fixed: &[(&str, Phase)]| {
        condition.may_hold(&|name, result| {
            let Some((ended, call)) = find(name) else { return Some(true) };
            let phases =
                ended.ends().filter(|&phase| fixed.iter().all(|&(task, chosen)| task != name || chosen == phase));
            phases.map(|phase| ended.satisfies(call, phase, result)).all_equal_value().ok().flatten()
        })
    };
    if let Some(verdict) = decide(&[]) {
        return Ok(Some(verdict));
    }
    // `a.Succeeded || a.Skipped` holds although neither operand is decided.
    let names = depends::operands(source.str()).map(|operand| operand.task).unique();
    let ways = names.filter_map(|name| Some(find(name)?.0.ends().map(move |phase| (name, phase)).collect::<Vec<_>>()));
    let verdicts: Vec<_> = ways.multi_cartesian_product().take(COMBINATIONS + 1).map(|fixed| decide(&fixed)).collect();
    Ok(verdicts.iter().all_equal_value().ok().copied().flatten().filter(|_| verdicts.len() <= COMBINATIONS))
}
