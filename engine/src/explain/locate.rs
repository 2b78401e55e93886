//! From a place in the text to the resource, the template and the nodes that it stands for.

use std::rc::Rc;

use crate::model::{Object, Template, World};
use crate::run::{NodeKind, Phase, Run, RunNode};
use crate::source::Span;
use crate::value::Node;

#[derive(Clone, Copy, Debug)]
pub struct Located<'a> {
    pub object: &'a Rc<Object>,
    /// With its index.
    pub template: Option<(usize, Template<'a>)>,
    place: Span,
}

/// `None` outside Argo's resources.
pub fn locate(world: &World, place: Span) -> Option<Located<'_>> {
    let document = world.catalog.documents.iter().find(|document| document.span.contains(place))?;
    let objects = || {
        world.catalog.objects.iter().filter(|object| object.kind.is_argo() && document.span.contains(object.yaml.span))
    };
    let object = objects().rfind(|object| object.yaml.span.start() <= place.start()).or_else(|| objects().next())?;
    let template =
        item_at(world, &object.spec()["templates"], place).map(|(index, template)| (index, Template(template)));
    Some(Located { object, template, place })
}

/// An item reaches from the start of its first line to the next item, or through the blank lines after the last.
fn item_at<'a>(world: &World, list: &'a Node, place: Span) -> Option<(usize, &'a Node)> {
    let file = world.sources.file(place.file);
    let start_of = |item: &Node| {
        let start = item.origin.span()?.start();
        let before = file.text.get(file.line_at(start).start()..start)?;
        Some(if before.trim_matches([' ', '-']).is_empty() { start - before.len() } else { start })
    };
    let beyond = file.text.get(list.origin.span()?.end()..place.start()).unwrap_or_default();
    let started =
        list.items().iter().enumerate().rfind(|(_, item)| start_of(item).is_some_and(|start| start <= place.start()));
    started.filter(|_| beyond.trim().is_empty())
}

impl Located<'_> {
    /// The nodes of the step or task at the place, or else of its template. None if the run does not reach that.
    pub fn nodes<'r>(self, world: &World, run: &'r Run) -> Vec<&'r RunNode> {
        let Some((_, template)) = self.template else { return Vec::new() };
        let is_same =
            |a: &Node, b: &Node| a["name"].origin.span().is_some_and(|span| Some(span) == b["name"].origin.span());
        let matching = |test: &dyn Fn(&RunNode) -> bool| -> Vec<_> {
            run.nodes.iter().filter(|node| node.kind != NodeKind::Retry && test(node)).collect()
        };
        let call = match item_at(world, &template["steps"], self.place) {
            Some((_, group)) => item_at(world, group, self.place),
            None => item_at(world, &template["dag"]["tasks"], self.place),
        };
        let of_call =
            call.map(|(_, call)| matching(&|node| is_same(call, &node.call))).filter(|nodes| !nodes.is_empty());
        of_call.unwrap_or_else(|| {
            matching(&|node| is_same(&template, &node.template) || self.fails_to_start(node, template, run))
        })
    }

    /// A mistake that keeps a template from starting does not take it out of the run.
    fn fails_to_start(self, node: &RunNode, template: Template, run: &Run) -> bool {
        let reference = &node.call["templateRef"];
        let calls_it = if reference.is_set() {
            reference["name"].str() == self.object.name() && reference["template"].str() == template.name()
        } else {
            node.call["template"].str() == template.name() && run.uses(self.object)
        };
        calls_it && !node.template.is_set() && (node.kind == NodeKind::Unknown || node.phase == Phase::Error)
    }
}

impl Run {
    /// Whether it is the subject, or holds a template that runs.
    pub fn uses(&self, object: &Object) -> bool {
        let templates = self.spec["templates"].items().iter().chain(self.nodes.iter().map(|node| &node.template));
        let mut places = templates.filter_map(|template| template["name"].origin.span());
        object.yaml.span == self.subject.yaml.span || places.any(|place| object.yaml.span.contains(place))
    }
}
