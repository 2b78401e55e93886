//! `retryStrategy`.

use super::invoke::Resolved;
use super::leaf::seconds;
use super::outcome::Outcome;
use super::walk::{Site, Walk};
use super::{Doubt, Fault, NodeKind, Phase};
use crate::lang::tags::Table;
use crate::limits;
use crate::model::Difference;
use crate::pod::Retry;
use crate::value::Node;

enum Verdict {
    Stop,
    Again(Option<Doubt>),
}

impl Walk<'_> {
    pub(super) fn retry(&mut self, name: &str, resolved: &Resolved, site: &Site) -> Outcome {
        let index = self.open_for(name, NodeKind::Retry, resolved, site);
        let strategy =
            &resolved.template["retryStrategy"].if_set().unwrap_or(&self.reconcile.spec["retryStrategy"]).clone();
        let (mut site, mut last) = (site.inside(index), None);
        for attempt in 0..limits::ATTEMPTS {
            let outcome =
                self.attempt(&format!("{name}({attempt})"), attempt, resolved, strategy, last.as_ref(), &site);
            match self.judge(strategy, attempt, &outcome) {
                Err(fault) => return self.fail(index, fault, &outcome.end),
                Ok(Verdict::Again(doubt)) if site.doubt.is_none() || doubt.is_none() => {
                    site = site.at(&outcome.end).doubting(doubt);
                }
                // An error that the policy covers does not give up the step's group.
                Ok(_) => {
                    return self
                        .nodes
                        .end(index, Outcome { aborts: outcome.aborts && !covers(strategy, Phase::Error), ..outcome });
                }
            }
            last = Some(outcome);
        }
        if strategy["limit"].is_set() {
            let outcome = self.truncate(strategy, &site);
            return self.nodes.end(index, outcome);
        }
        self.nodes.record(Some(index), Fault::EndlessRetries(strategy.clone()));
        Outcome::unfinished(index, &site.at)
    }

    fn attempt(
        &mut self,
        name: &str,
        number: usize,
        resolved: &Resolved,
        strategy: &Node,
        last: Option<&Outcome>,
        site: &Site,
    ) -> Outcome {
        if let Some(outcome) = self.nodes.ended(name) {
            return outcome;
        }
        if self.has_no_room_for(name) {
            return self.truncate(resolved.call, site);
        }
        let locals = if self.world.has(Difference::LastRetryTags) { last_retry(last, "0") } else { Table::default() };
        let locals = self.with_pod_name(locals.with("retries", number.to_string()), name, &resolved.template);
        let retry = Retry {
            has_deadline: number > 0 && strategy["backoff"]["maxDuration"].is_set(),
            avoided_hosts: if strategy["affinity"]["nodeAntiAffinity"].is_set() { number } else { 0 },
        };
        match self.substitute(&resolved.template, &locals, site) {
            Ok(template) => {
                self.observe_template(name, &template, &locals, site);
                self.execute(name, &Resolved { template, ..*resolved }, retry, site)
            }
            Err(fault) => self.fail_to_start(name, fault, resolved.call, site),
        }
    }

    /// The policy, the limit, the back-off and the expression must all agree to another attempt.
    fn judge(&self, strategy: &Node, attempt: usize, outcome: &Outcome) -> Result<Verdict, Fault> {
        let Some(phase) = outcome.phases.only().filter(|phase| phase.is_failure()) else { return Ok(Verdict::Stop) };
        if exceeds_max_duration(&strategy["backoff"], attempt)? || !covers(strategy, phase) {
            return Ok(Verdict::Stop);
        }
        let limit = &strategy["limit"];
        let mut doubt = limit.has_holes().then(|| Doubt::MayRun(limit.clone()));
        match limit.as_int() {
            Some(limit) if usize::try_from(limit).is_ok_and(|limit| attempt < limit) => {}
            Some(_) => return Ok(Verdict::Stop),
            None if limit.is_set() && doubt.is_none() => return Err(Fault::NotANumber(limit.clone())),
            None => {}
        }
        if let Some(expression) = strategy["expression"].if_set() {
            match self.condition(expression, &last_retry(Some(outcome), "-1").with("retries", attempt.to_string()))? {
                Some(false) => return Ok(Verdict::Stop),
                Some(true) => {}
                None => doubt = Some(Doubt::MayRun(expression.clone())),
            }
        }
        Ok(Verdict::Again(doubt))
    }
}

fn covers(strategy: &Node, phase: Phase) -> bool {
    match strategy["retryPolicy"].str() {
        "Always" => true,
        "" if strategy["expression"].is_set() => true,
        "OnError" => phase == Phase::Error,
        // Neither an assumed failure nor a fault in the manifest is transient.
        "OnTransientError" => false,
        _ => phase == Phase::Failed,
    }
}

/// Whether the waits alone, up to the next attempt, take longer than allowed.
fn exceeds_max_duration(backoff: &Node, attempt: usize) -> Result<bool, Fault> {
    if !backoff.is_set() || backoff.has_holes() {
        return Ok(false);
    }
    let read = |key: &str| {
        backoff[key].if_set().map(|value| seconds(value).ok_or_else(|| Fault::NotANumber(value.clone()))).transpose()
    };
    let first = read("duration")?.ok_or_else(|| Fault::NotANumber(backoff.clone()))?;
    let (factor, cap) =
        (backoff["factor"].as_int().filter(|&factor| factor > 0).unwrap_or(1), read("cap")?.unwrap_or(i64::MAX));
    let waits = std::iter::successors(Some(first), |wait| Some(wait.saturating_mul(factor))).take(attempt + 1);
    let waited = waits.map(|wait| wait.min(cap)).fold(0, i64::saturating_add);
    Ok(read("maxDuration")?.is_some_and(|longest| waited >= longest))
}

fn last_retry(last: Option<&Outcome>, no_exit_code: &str) -> Table {
    let unknown = |name, initially: &str| if last.is_some() { Node::unknown(name) } else { initially.into() };
    let exit_code = last.and_then(|last| last.outputs.exit_code.if_set()).cloned();
    Table::default()
        .with("lastRetry.exitCode", exit_code.unwrap_or_else(|| no_exit_code.into()))
        .with("lastRetry.status", last.map_or("".into(), |last| last.status("lastRetry.status")))
        .with("lastRetry.duration", unknown("lastRetry.duration", "0"))
        .with("lastRetry.message", unknown("lastRetry.message", ""))
}
