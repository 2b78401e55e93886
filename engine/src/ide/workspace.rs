//! The resources in reach, the half-typed among them, and how they refer to each other.

use std::cell::OnceCell;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::Cursor;
use super::mend::{CARET, mend, with_caret};
use super::shape::{self, name_of, spec_of, text_of};
use crate::model::{Kind, Object, Setting, World, distance, objects_in};
use crate::source::{FileId, Span, Yaml, YamlValue};

pub(super) struct Workspace<'w> {
    pub world: &'w World,
    pub resources: Vec<Rc<Object>>,
    /// The text that could not be read.
    pub lost: Vec<Span>,
    /// Indices into `resources`.
    by_name: HashMap<String, Vec<usize>>,
    links: OnceCell<Links>,
}

/// For each resource, the indices of those that it references, and of those that reference it.
struct Links {
    forward: Vec<Vec<usize>>,
    backward: Vec<Vec<usize>>,
    /// Whether it has a reference that cannot be followed.
    dangles: Vec<bool>,
}

/// A template, and the resource that holds it.
#[derive(Clone, Copy)]
pub(super) struct Owned<'a> {
    pub owner: &'a Object,
    pub yaml: &'a Yaml,
}

impl<'w> Workspace<'w> {
    pub(super) fn new(world: &'w World) -> Self {
        Self::gather(world, &|_| true, Vec::new())
    }

    /// Only the resources of one file, for what needs no other.
    pub(super) fn of_file(world: &'w World, file: FileId) -> Self {
        Self::gather(world, &|span| span.file == file, Vec::new())
    }

    /// With a [`CARET`] typed at the cursor. The resources of its document come first.
    pub(super) fn typing(world: &'w World, at: Cursor) -> Self {
        let file = world.sources.file(at.file);
        let document = file.document_at(at.offset);
        let caret = at.offset.checked_sub(document.start());
        let read = world.catalog.documents.iter().find(|read| read.span == document && read.faults.is_empty());
        let root = read.and_then(|read| with_caret(read.root.as_ref()?, at.offset, file));
        let root = root.or_else(|| mend(world.sources.text(document), caret, &|range| document.part(range)).root);
        let resources = root.map(|root| {
            let is_undecided = root["kind"].as_str().is_none_or(|kind| kind.contains(CARET));
            let mut found = objects_in(&root, Setting::Document, &world.context);
            if found.is_empty() && is_undecided {
                found.push(Object::new(Kind::Workflow, Setting::Kindless, &root, &world.context));
            }
            found.into_iter().map(Rc::new).collect()
        });
        Self::gather(world, &|span| !document.contains(span), resources.unwrap_or_default())
    }

    fn gather(world: &'w World, is_wanted: &dyn Fn(Span) -> bool, mut resources: Vec<Rc<Object>>) -> Self {
        let (catalog, mut lost) = (&world.catalog, Vec::new());
        resources.extend(catalog.objects.iter().filter(|object| is_wanted(object.yaml.span)).cloned());
        for broken in catalog.documents.iter().filter(|document| document.root.is_none() && is_wanted(document.span)) {
            let text = world.sources.text(broken.span);
            if ["Workflow", "entrypoint", "workflow"].iter().any(|sign| text.contains(sign)) {
                let mended = mend(text, None, &|range| broken.span.part(range));
                let objects = mended.root.iter().flat_map(|root| objects_in(root, Setting::Document, &world.context));
                resources.extend(objects.map(Rc::new));
                lost.extend(mended.lost);
            }
        }
        resources.retain(|object| object.kind.is_argo());

        let edited: HashSet<_> = catalog.objects.iter().map(|object| object.yaml.span).collect();
        let templates = [Kind::WorkflowTemplate, Kind::ClusterWorkflowTemplate].map(|kind| catalog.all(kind));
        let others = templates.into_iter().flatten().filter(|object| !edited.contains(&object.yaml.span));
        resources.extend(others.filter(|object| is_wanted(object.yaml.span)).cloned());

        let mut by_name: HashMap<_, Vec<_>> = HashMap::default();
        for (index, resource) in resources.iter().enumerate() {
            by_name.entry(resource.name().to_owned()).or_default().push(index);
        }
        Self { world, resources, lost, by_name, links: OnceCell::new() }
    }

    /// Whether this is the cluster's text, which nobody edits here.
    pub(super) fn is_live(&self, span: Span) -> bool {
        self.world.context.live.contains(&span.file)
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Object> {
        self.resources.iter().map(Rc::as_ref)
    }

    pub(super) fn in_file(&self, file: FileId) -> impl Iterator<Item = &Object> {
        self.all().filter(move |resource| resource.yaml.span.file == file)
    }

    /// All that a `templateRef` or `workflowTemplateRef` in `from` could name.
    pub(super) fn referable<'a>(&'a self, from: &Object, reference: &Yaml) -> Vec<&'a Object> {
        self.all().filter(|resource| self.can_refer(from, reference, resource)).collect()
    }

    /// What it does name: of several namesakes, the one in the nearest file.
    pub(super) fn referenced(&self, from: &Object, reference: &Yaml) -> Option<&Object> {
        self.referenced_index(from, reference).map(|index| &*self.resources[index])
    }

    fn referenced_index(&self, from: &Object, reference: &Yaml) -> Option<usize> {
        let namesakes = self.by_name.get(reference["name"].as_str()?)?;
        let file_of = |resource: &Object| &self.world.sources.file(resource.yaml.span.file).name;
        let fitting =
            namesakes.iter().copied().filter(|&index| self.can_refer(from, reference, &self.resources[index]));
        fitting.min_by_key(|&index| {
            let to = &self.resources[index];
            (self.is_live(to.yaml.span), to.looks_stored(), distance(file_of(from), file_of(to)))
        })
    }

    fn can_refer(&self, from: &Object, reference: &Yaml, to: &Object) -> bool {
        if matches!(reference["clusterScope"].value, YamlValue::Bool(true)) {
            return to.kind == Kind::ClusterWorkflowTemplate;
        }
        let namespace = if from.kind.is_namespaced() { &*from.namespace } else { &self.world.context.namespace };
        to.kind == Kind::WorkflowTemplate && *to.namespace == *namespace
    }

    /// The resource, and then the one whose spec lies under its own.
    pub(super) fn with_base<'a>(&'a self, resource: &'a Object) -> impl Iterator<Item = &'a Object> + use<'a> {
        [resource].into_iter().chain(self.referenced(resource, &spec_of(resource)["workflowTemplateRef"]))
    }

    /// The templates that a plain name in `resource` can mean.
    pub(super) fn templates<'a>(&'a self, resource: &'a Object) -> impl Iterator<Item = Owned<'a>> + use<'a> {
        let own = |owner| spec_of(owner)["templates"].items().iter().map(move |yaml| Owned { owner, yaml });
        self.with_base(resource).flat_map(own)
    }

    /// The template of a step, task or hook in `owner`.
    pub(super) fn callee<'a>(&'a self, owner: &'a Object, call: &'a Yaml) -> Option<Owned<'a>> {
        if !call["inline"].is_null() {
            return Some(Owned { owner, yaml: &call["inline"] });
        }
        match &call["templateRef"] {
            reference if reference.is_null() => self.template(owner, &call["template"]),
            reference => self.template(self.referenced(owner, reference)?, &reference["template"]),
        }
    }

    /// The templates that a call may reach once the tags in its names are replaced.
    pub(super) fn possible_callees<'a>(&'a self, owner: &'a Object, call: &'a Yaml) -> Vec<Owned<'a>> {
        let (owners, name) = match &call["templateRef"] {
            reference if reference.is_null() => (vec![owner], &call["template"]),
            reference => (self.possibly_referenced(owner, reference), &reference["template"]),
        };
        let templates = owners.into_iter().flat_map(|owner| self.templates(owner));
        templates.filter(|template| shape::may_read(text_of(name), name_of(template.yaml))).collect()
    }

    pub(super) fn possibly_referenced<'a>(&'a self, from: &Object, reference: &Yaml) -> Vec<&'a Object> {
        let mut referable = self.referable(from, reference);
        referable.retain(|resource| shape::may_read(name_of(reference), resource.name()));
        referable
    }

    pub(super) fn template<'a>(&'a self, resource: &'a Object, name: &Yaml) -> Option<Owned<'a>> {
        let name = name.as_str()?;
        self.templates(resource).find(|template| name_of(template.yaml) == name)
    }

    /// The resources whose spec may be in force while a template of `resource` runs, the nearest first.
    pub(super) fn runners<'a>(&'a self, resource: &'a Object) -> Vec<&'a Object> {
        let callers = self.closure(resource, &self.links().backward);
        callers.into_iter().flat_map(|index| self.with_base(&self.resources[index])).collect()
    }

    /// `resource`, and all that it references, however indirectly.
    pub(super) fn reach<'a>(&'a self, resource: &Object) -> Vec<&'a Object> {
        self.closure(resource, &self.links().forward).into_iter().map(|index| &*self.resources[index]).collect()
    }

    /// Whether a run of `resource` may use a template that cannot be seen.
    pub(super) fn reaches_out_of_sight(&self, resource: &Object) -> bool {
        self.closure(resource, &self.links().forward).into_iter().any(|index| self.links().dangles[index])
    }

    fn closure(&self, start: &Object, edges: &[Vec<usize>]) -> Vec<usize> {
        let mut found = Vec::from_iter(self.all().position(|resource| std::ptr::eq(resource, start)));
        let (mut is_found, mut followed) = (vec![false; edges.len()], 0);
        while let Some(&index) = found.get(followed) {
            is_found[index] = true;
            found.extend(edges[index].iter().filter(|&&next| !std::mem::replace(&mut is_found[next], true)));
            followed += 1;
        }
        found
    }

    fn links(&self) -> &Links {
        self.links.get_or_init(|| {
            let none = vec![Vec::new(); self.resources.len()];
            let mut links = Links { forward: none.clone(), dangles: vec![false; none.len()], backward: none };
            for (from, resource) in self.all().enumerate() {
                let spec = spec_of(resource);
                let references = shape::calls_in_spec(spec).into_iter().map(|call| &call["templateRef"]);
                for reference in references.chain([&spec["workflowTemplateRef"]]).filter(|it| !it.is_null()) {
                    match self.referenced_index(resource, reference) {
                        Some(to) if links.forward[from].contains(&to) => {}
                        Some(to) => {
                            links.forward[from].push(to);
                            links.backward[to].push(from);
                        }
                        None => links.dangles[from] = true,
                    }
                }
            }
            links
        })
    }
}
