//! The whole diff in one sentence.

use std::rc::Rc;

use itertools::Itertools;

use super::Resource;
use super::tree::Difference;
use crate::diagnostic::{Diagnostic, Severity};
use crate::model::Kind;
use crate::words::{counted, series};

const KINDS: [Kind; 4] = [Kind::CronWorkflow, Kind::Workflow, Kind::WorkflowTemplate, Kind::ClusterWorkflowTemplate];

/// What happens to one resource.
pub(super) struct Impact {
    pub resource: Rc<Resource>,
    pub has_changes: bool,
    /// Whether it fires at other times.
    pub has_moved: bool,
    pub is_truncated: bool,
    pub fate: Option<Fate>,
    pods: Pods,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fate {
    Added,
    Removed,
    Breaks,
    /// A template that it calls is no longer in reach.
    Obscured,
}

#[derive(Default, PartialEq, Eq)]
struct Pods {
    changed: usize,
    losing_a_toleration: usize,
    added: usize,
    removed: usize,
}

impl Impact {
    pub(super) fn new(resource: Rc<Resource>) -> Self {
        Self { resource, has_changes: false, has_moved: false, is_truncated: false, fate: None, pods: Pods::default() }
    }

    /// `has_pods` is for the old side and the new.
    pub(super) fn count_node(&mut self, has_pods: [bool; 2], differences: &[Difference]) {
        let is_of_pod =
            |it: &Difference| ["metadata.", "spec.", "template."].iter().any(|part| it.path.starts_with(part));
        let is_loss = |it: &Difference| it.path == "spec.tolerations" && !it.new.is_set();
        match has_pods {
            [true, true] => {
                self.pods.changed += usize::from(differences.iter().any(is_of_pod));
                self.pods.losing_a_toleration += usize::from(differences.iter().any(is_loss));
            }
            [false, true] => self.pods.added += 1,
            [true, false] => self.pods.removed += 1,
            [false, false] => {}
        }
    }

    fn is_told_by_no_count(&self) -> bool {
        self.has_changes && !self.has_moved && self.fate.is_none() && self.pods == Pods::default()
    }
}

pub(super) fn sentence(impacts: &[Impact], problems: &[Diagnostic]) -> String {
    let total = |count: fn(&Impact) -> usize| impacts.iter().map(count).sum::<usize>();
    let pods = |count: fn(&Impact) -> usize, verb| {
        let holders = resources(impacts, &|impact| count(impact) > 0).1;
        clause(total(count), &format!("{} in {holders}", counted(total(count), "pod")), verb)
    };
    let whole = |is_meant: &dyn Fn(&Impact) -> bool, verb| {
        let (count, subject) = resources(impacts, is_meant);
        clause(count, &subject, verb)
    };
    let (losing, moved) = (total(|it| it.pods.losing_a_toleration), total(|it| it.has_moved.into()));
    let new = |severity, noun| {
        let count = problems.iter().filter(|problem| problem.severity == severity).count();
        (count > 0).then(|| counted(count, noun))
    };
    let clauses = [
        pods(|it| it.pods.changed, ["changes", "change"]),
        clause(losing, &losing.to_string(), ["loses a toleration", "lose a toleration"]),
        pods(|it| it.pods.added, ["is added", "are added"]),
        pods(|it| it.pods.removed, ["is removed", "are removed"]),
        clause(moved, &counted(moved, "schedule"), ["moves", "move"]),
        whole(&|it| it.fate == Some(Fate::Breaks), ["breaks", "break"]),
        whole(&|it| it.fate == Some(Fate::Obscured), ["loses a template", "lose a template"]),
        whole(&|it| it.fate == Some(Fate::Added), ["is added", "are added"]),
        whole(&|it| it.fate == Some(Fate::Removed), ["is removed", "are removed"]),
        whole(&Impact::is_told_by_no_count, ["changes outside its pods", "change outside their pods"]),
        new(Severity::Error, "new error"),
        new(Severity::Warning, "new warning"),
    ];
    clauses
        .into_iter()
        .flatten()
        .reduce(|all, next| format!("{all}; {next}"))
        .unwrap_or_else(|| "No run changes".to_owned())
}

fn clause(count: usize, subject: &str, [singular, plural]: [&str; 2]) -> Option<String> {
    (count > 0).then(|| format!("{subject} {}", if count == 1 { singular } else { plural }))
}

/// How many there are, and the same in words, such as `2 CronWorkflows and 1 Workflow`.
fn resources(impacts: &[Impact], is_meant: &dyn Fn(&Impact) -> bool) -> (usize, String) {
    let counts =
        KINDS.map(|kind| impacts.iter().filter(|impact| impact.resource.kind == kind && is_meant(impact)).count());
    let present = counts.into_iter().zip(KINDS).filter(|(count, _)| *count > 0);
    let parts = present.map(|(count, kind)| counted(count, &kind.to_string())).collect_vec();
    (counts.iter().sum(), series(&parts, "and"))
}
