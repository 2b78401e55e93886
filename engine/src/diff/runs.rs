//! Compares the two sides of one resource.

use std::rc::Rc;

use super::cause::{Cause, cause};
use super::edits::Edit;
use super::groups::Groups;
use super::nodes::{Nodes, Placed, Renames};
use super::reach::Reach;
use super::side::Side;
use super::summary::{Fate, Impact};
use super::tree::{Difference, differences};
use super::{ChangeKind, Effect, Resource, fires, view};
use crate::model::{Kind, Object, World};
use crate::run::{Doubt, NodeKind, Run, RunNode, RunPhase};
use crate::value::Node;

pub(super) struct Comparison<'a> {
    /// The edits to all that the resource can reach, nearest first.
    edits: Vec<Edit>,
    groups: &'a mut Groups,
    impact: Impact,
    /// Why the first node ends otherwise, which is then why the run does.
    turning_point: Option<Cause>,
}

/// One side's run.
struct Tree<'a> {
    run: &'a Run,
    nodes: Nodes<'a>,
    /// For each node, the other side's.
    partners: Vec<Option<usize>>,
}

impl<'a> Comparison<'a> {
    pub(super) fn new(resource: Rc<Resource>, edits: Vec<Edit>, groups: &'a mut Groups) -> Self {
        Self { edits, groups, impact: Impact::new(resource), turning_point: None }
    }

    pub(super) fn of(mut self, index: usize, reach: &Reach, old: &Side, new: &Side) -> Impact {
        let pair = &reach.pairs[index];
        match (pair.old, pair.new) {
            (Some(before), Some(after)) => {
                if after.kind == Kind::CronWorkflow && old.run_of(before).and(new.run_of(after)).is_some() {
                    self.timing([(before, old.world), (after, new.world)]);
                }
                match (old.run_of(before), new.run_of(after)) {
                    (Some(before), Some(after)) => self.runs(before, after),
                    (None, None) => {}
                    _ => self.report(None, differences(&entrypoint(before), &entrypoint(after)), &[]),
                }
            }
            (Some(gone), None) => match unreadable_in(new.world, gone, old.world) {
                Some(cause) => self.resource(ChangeKind::Changed, Fate::Breaks, cause),
                None => self.resource(ChangeKind::Removed, Fate::Removed, Cause::default()),
            },
            (None, Some(added)) => self.resource(ChangeKind::Added, Fate::Added, Cause::at(added.place())),
            (None, None) => {}
        }
        self.impact
    }

    fn resource(&mut self, kind: ChangeKind, fate: Fate, cause: Cause) {
        self.impact.fate = Some(fate);
        self.add(cause, kind, None, self.effect(None, Node::NULL, Node::NULL), false);
    }

    fn timing(&mut self, sides: [(&Object, &World); 2]) {
        let [old, new] = sides.map(|(object, _)| fires::settings(object));
        if old == new {
            return;
        }
        let [old_fires, new_fires] = fires::fires(sides);
        let moved = differences(&old_fires, &new_fires);
        self.impact.has_moved = !moved.is_empty();
        self.report(None, differences(&old, &new), &[]);
        self.report(None, moved, &[[&old, &new]]);
    }

    fn runs(&mut self, old: &Run, new: &Run) {
        let is_broken = |run: &Run| matches!(run.phase, RunPhase::Failed | RunPhase::Error | RunPhase::Stuck);
        self.impact.fate = match (is_broken(old), is_broken(new)) {
            (false, true) => Some(Fate::Breaks),
            _ => (is_whole(old) && !is_whole(new)).then_some(Fate::Obscured),
        };
        self.impact.is_truncated = old.is_truncated || new.is_truncated;
        // A run that never starts has not lost its settings and its nodes one by one.
        if old.nodes.is_empty() == new.nodes.is_empty() {
            let [before, after] = [old, new].map(|run| view::workflow(run, is_whole(old) || is_whole(new)));
            self.report(None, differences(&before, &after), &[]);
            self.nodes(old, new);
        }
        if old.phase != new.phase && (!self.impact.is_truncated || is_broken(old) != is_broken(new)) {
            let cause = self.turning_point.unwrap_or_else(|| cause(&self.edits, &[[&old.spec, &new.spec]]));
            let effect = self.effect(None, &view::phase(old), &view::phase(new));
            self.add(cause, ChangeKind::Changed, Some("phase".to_owned()), effect, false);
        }
    }

    fn nodes(&mut self, old: &Run, new: &Run) {
        let [mut old, mut new] = [old, new].map(|run| {
            let nodes = Nodes::of(run);
            Tree { run, partners: vec![None; nodes.all.len()], nodes }
        });
        let (matches, mut renames) = (old.nodes.matches(&new.nodes), Renames::default());
        for (before, after) in matches.iter().filter_map(|&(before, after)| before.zip(after)) {
            (old.partners[before], new.partners[after]) = (Some(after), Some(before));
            renames.add(old.nodes.all[before].node, new.nodes.all[after].node);
        }
        for found in matches {
            match found {
                (Some(before), Some(after)) => self.node([(&old, before), (&new, after)], &renames),
                (Some(before), None) => self.lone_node(ChangeKind::Removed, before, &old, &new),
                (None, Some(after)) => self.lone_node(ChangeKind::Added, after, &new, &old),
                (None, None) => {}
            }
        }
    }

    fn node(&mut self, sides: [(&Tree, usize); 2], renames: &Renames) {
        let [old, new] = sides.map(|(tree, index)| &tree.nodes.all[index]);
        let (is_alike, has_pods) = (old.node.kind == new.node.kind, [old, new].map(|it| it.node.pod.is_some()));
        let view = |own: &Placed, other: &Placed| {
            let mut view = view::outline(own.node).with("after", own.after(other));
            if is_alike {
                view.set("phase", view::ending(own.node));
            }
            if is_alike && has_pods[0] == has_pods[1] {
                view.members_mut().extend_from_slice(view::contents(own.node).members());
            }
            view
        };
        let mut found = differences(&view(old, new), &view(new, old));
        found.retain(|difference| !renames.explain(&difference.old, &difference.new));
        if found.is_empty() {
            return;
        }
        if old.node.kind != NodeKind::Unknown && new.node.kind != NodeKind::Unknown {
            self.impact.count_node(has_pods, &found);
        }
        let [before, after] = sides.map(|(tree, index)| tree.surroundings(index));
        self.report(Some(new.name), found, &before.into_iter().zip(after).map(Into::into).collect::<Vec<_>>());
    }

    /// A node that only `own` has.
    fn lone_node(&mut self, kind: ChangeKind, index: usize, own: &Tree, other: &Tree) {
        // The outermost node that the other side lacks speaks for those inside it.
        let root = own.nodes.lineage(index).take_while(|&index| own.partners[index].is_none()).last().unwrap_or(index);
        let holder = own.nodes.all[root].parent.and_then(|parent| own.partners[parent]);
        if other.run.is_truncated || holder.is_some_and(|holder| other.nodes.all[holder].node.kind == NodeKind::Unknown)
        {
            return;
        }
        let Placed { node, name, .. } = own.nodes.all[index];
        let is_added = kind == ChangeKind::Added;
        let sided = |own, other| if is_added { [other, own] } else { [own, other] };
        self.impact.count_node([!is_added, is_added].map(|is_here| is_here && node.pod.is_some()), &[]);

        let mut suspects = vec![sided(&own.nodes.all[root].node.call, Node::NULL)];
        if let Some((parent, holder)) = own.nodes.all[root].parent.zip(holder) {
            let around = own.surroundings(parent).into_iter().zip(other.surroundings(holder));
            suspects.extend(around.map(|(own, other)| sided(own, other)));
        }
        let described = Node::map([("type", node.kind.name().into())]);
        let [old, new] = sided(&described, Node::NULL);
        self.add(cause(&self.edits, &suspects), kind, None, self.effect(Some(name), old, new), false);
    }

    fn report(&mut self, node: Option<&str>, found: Vec<Difference>, around: &[[&Node; 2]]) {
        for Difference { path, old, new, old_holder, new_holder, is_item } in found {
            // The other items of a list can say why it lost one. The other members of a map are no lead.
            let is_listed = !old_holder.items().is_empty() || !new_holder.items().is_empty();
            let mut suspects = vec![[&old, &new]];
            suspects.extend(is_listed.then_some([&old_holder, &new_holder]));
            suspects.extend(around);
            let (cause, kind) = (cause(&self.edits, &suspects), ChangeKind::between(&old, &new));
            if matches!(path.as_str(), "phase" | "type") {
                self.turning_point.get_or_insert(cause);
            }
            self.add(cause, kind, Some(path), self.effect(node, &old, &new), is_item);
        }
    }

    fn effect(&self, node: Option<&str>, old: &Node, new: &Node) -> Effect {
        Effect {
            resource: self.impact.resource.clone(),
            node: node.map(Into::into),
            old: old.clone(),
            new: new.clone(),
        }
    }

    fn add(&mut self, cause: Cause, kind: ChangeKind, path: Option<String>, effect: Effect, is_item: bool) {
        self.impact.has_changes = true;
        self.groups.add(cause, kind, path, effect, is_item);
    }
}

impl<'a> Tree<'a> {
    /// What shapes a node without leaving its origin in the result, from the likeliest to the least.
    fn surroundings(&self, index: usize) -> Vec<&'a Node> {
        let node = self.nodes.all[index].node;
        let mut around = vec![&node.call["when"], &node.template["podSpecPatch"], &self.run.spec["podSpecPatch"]];
        for index in self.nodes.lineage(index) {
            let node = self.nodes.all[index].node;
            around.extend([&node.template, &node.call]);
        }
        around.push(&self.run.spec);
        around
    }
}

/// Whether no part of a run is left out for being out of reach or refused.
fn is_whole(run: &Run) -> bool {
    let is_placeholder = |node: &RunNode| matches!(node.doubt, Some(Doubt::OutOfReach | Doubt::Refused));
    !run.nodes.is_empty() && !run.nodes.iter().any(is_placeholder)
}

fn entrypoint(template: &Object) -> Node {
    Node::map([("spec", Node::map([("entrypoint", template.spec()["entrypoint"].clone())]))])
}

/// A resource that seems gone may be in a document of its file that can no longer be read.
fn unreadable_in(new: &World, gone: &Object, old: &World) -> Option<Cause> {
    let name = &old.sources.file(gone.yaml.span.file).name;
    let unreadable = new.catalog.documents.iter().filter(|document| document.root.is_none());
    let mut candidates = unreadable.filter(|document| new.sources.file(document.span.file).name == *name);
    let document = candidates.find(|document| new.sources.text(document.span).contains(gone.label()))?;
    Some(Cause::at(document.faults.first()?.span))
}
