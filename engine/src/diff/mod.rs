//! What a change to the files, or another release of Argo, will do to every run.

mod cause;
mod edits;
mod fires;
mod groups;
mod nodes;
mod pairing;
mod plumbing;
mod problems;
mod reach;
mod runs;
mod side;
mod summary;
#[cfg(test)]
mod tests;
mod title;
mod tree;
mod view;

use std::rc::Rc;

use itertools::Itertools;

use crate::diagnostic::Diagnostic;
use crate::model::{Kind, World};
use crate::source::Span;
use crate::value::{Node, Text};
use edits::Edits;
use groups::Groups;
use reach::{Reach, Scope};
use runs::Comparison;
use side::Side;
pub(crate) use tree::{Difference, differences};

#[derive(Debug)]
pub struct Diff {
    /// Such as `14 pods in 6 CronWorkflows change; 2 lose a toleration; 1 schedule moves`.
    pub summary: String,
    pub changes: Vec<Change>,
    /// The diagnostics that the new side adds.
    pub problems: Vec<Diagnostic>,
    /// What the changes do not cover, such as an edit that no run reaches. Code is in backticks.
    pub notes: Vec<String>,
}

/// What one edit does to one field, in all the places that it reaches.
#[derive(Debug)]
pub struct Change {
    /// Such as ``The toleration `gpu` is lost``. Code is in backticks.
    pub title: String,
    pub kind: ChangeKind,
    /// Such as `spec.containers[main].image`. `None` for a whole resource or node.
    pub path: Option<Text>,
    /// In the new sources. `None` if nothing there stands for it, as when a file is deleted.
    pub cause: Option<Span>,
    /// At least one.
    pub effects: Vec<Effect>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ChangeKind {
    Added,
    Removed,
    Changed,
}

#[derive(Debug)]
pub struct Effect {
    pub resource: Rc<Resource>,
    /// Without the run's name, so the entrypoint's is empty. `None` for the resource as a whole.
    pub node: Option<Text>,
    /// Null where there is nothing.
    pub old: Node,
    pub new: Node,
}

#[derive(Debug)]
pub struct Resource {
    pub kind: Kind,
    /// Such as `CronWorkflow/nightly`.
    pub id: String,
    /// Given only where a resource of another namespace has the same id.
    pub namespace: Option<Rc<str>>,
}

/// Evaluates what can differ between two worlds. Their contexts must be alike but for the version, and a file that
/// is on both sides should have one name.
pub fn diff(old: &World, new: &World) -> Diff {
    let reach = Reach::new(old, new);
    diff_within(&reach, reach.scope(&[]))
}

fn diff_within(reach: &Reach, mut scope: Scope) -> Diff {
    let (old, new, problems) = loop {
        let (old, new) = Side::both(reach, &scope);
        let problems = problems::added(&old, &new);
        // A problem in a file that was not edited may be an old one, which only another caller used to meet.
        let wider = reach.scope(&problems.iter().map(|problem| problem.span.file).collect_vec()).with(&scope);
        if wider == scope {
            break (old, new, problems);
        }
        scope = wider;
    };

    let (edits, mut groups) = (Edits::new(reach), Groups::default());
    let (mut impacts, mut notes, mut shown) = (Vec::new(), Vec::new(), vec![false; reach.pairs.len()]);
    for index in scope.indices().filter(|&index| reach.pairs[index].is_subject) {
        let reached = reach.from(index);
        let comparison = Comparison::new(reach.resource(index), edits.of(&reached), &mut groups);
        let impact = comparison.of(index, reach, &old, &new);
        for index in reached {
            shown[index] |= impact.has_changes;
        }
        notes.extend(
            impact.is_truncated.then(|| format!("Only the first nodes of {} are compared.", impact.resource.label())),
        );
        impacts.push(impact);
    }
    let unseen = scope.indices().filter(|&index| !shown[index] && reach.pairs[index].is_edited_subject());
    notes.extend(unseen.map(|index| format!("The edit to {} shows in no run here.", reach.resource(index).label())));
    Diff { summary: summary::sentence(&impacts, &problems), changes: groups.finish(), problems, notes }
}

impl Change {
    /// The first effect with each pair of values. There are several where the values depend on the node.
    pub fn variants(&self) -> impl Iterator<Item = &Effect> {
        self.effects
            .iter()
            .unique_by(|effect| [&effect.old, &effect.new].map(|side| Text::from(side.to_json()).to_string()))
    }
}

impl ChangeKind {
    fn between(old: &Node, new: &Node) -> Self {
        match (old.is_set(), new.is_set()) {
            (false, _) => Self::Added,
            (_, false) => Self::Removed,
            _ => Self::Changed,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Added => "added",
            Self::Removed => "removed",
            Self::Changed => "changed",
        }
    }
}

impl Effect {
    /// The node's name for people, such as `[0].load`, `load` or `(entrypoint)`.
    pub fn node_label(&self) -> Option<String> {
        let name = self.node.as_ref()?.to_string();
        Some(if name.is_empty() { "(entrypoint)" } else { name.trim_start_matches('.') }.to_owned())
    }
}

impl Resource {
    /// Such as `CronWorkflow/nightly`, or `CronWorkflow/nightly (staging)`.
    pub fn label(&self) -> String {
        self.namespace.as_ref().map_or_else(|| self.id.clone(), |namespace| format!("{} ({namespace})", self.id))
    }
}
