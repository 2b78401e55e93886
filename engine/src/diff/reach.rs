//! The objects of both sides, and which of them an edit can affect.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use super::{Resource, pairing};
use crate::analysis::has_workflows;
use crate::model::names::ARTIFACT_REPOSITORIES;
use crate::model::{CONTROLLER_CONFIG_MAP, Kind, Object, World};
use crate::source::FileId;
use crate::value::Node;

/// The fields that lead to another object, the member that holds its name unless the field itself does, and its kind.
const REFERENCES: [(&str, &str, Kind); 5] = [
    ("templateRef", "name", Kind::WorkflowTemplate),
    ("workflowTemplateRef", "name", Kind::WorkflowTemplate),
    ("configMapKeyRef", "name", Kind::ConfigMap),
    ("configMap", "name", Kind::ConfigMap),
    ("executor", "serviceAccountName", Kind::ServiceAccount),
];

/// A kind and a name, in any namespace. `WorkflowTemplate` stands for both kinds of template.
type Name<'a> = (Kind, &'a str);

/// The `ConfigMap`s that Argo reads without being told to.
const WELL_KNOWN: [&str; 2] = [CONTROLLER_CONFIG_MAP, ARTIFACT_REPOSITORIES];

pub(super) struct Reach<'a> {
    pub old: &'a World,
    pub new: &'a World,
    pub pairs: Vec<Pair<'a>>,
    /// For each pair.
    links: Vec<Links>,
    /// What any run may look up.
    common: Links,
}

/// The pairs that something may look up.
#[derive(Default)]
struct Links {
    named: Vec<usize>,
    /// Those that a name with a tag in it could come to.
    computed: Vec<usize>,
}

/// One object, on the sides that have it.
pub(super) struct Pair<'a> {
    pub old: Option<&'a Rc<Object>>,
    pub new: Option<&'a Rc<Object>>,
    /// Whether it is among the resources to report on.
    pub is_subject: bool,
    /// Whether its file differs at all. Even a comment can silence a rule, and a move can change which twin is used.
    pub is_touched: bool,
    /// The new side of it, or else the old.
    object: &'a Object,
}

/// For each pair, whether it is evaluated.
#[derive(PartialEq, Eq)]
pub(super) struct Scope(pub Vec<bool>);

impl<'a> Reach<'a> {
    pub(super) fn new(old: &'a World, new: &'a World) -> Self {
        let pairs = pairs(old, new);
        let mut by_name: HashMap<Name, Vec<usize>> = HashMap::default();
        for (index, pair) in pairs.iter().enumerate() {
            by_name.entry(name_of(pair.object)).or_default().push(index);
        }
        let links_of = |references: Vec<Name<'a>>| {
            let mut links = Links::default();
            for (kind, name) in references.into_iter().unique() {
                links.named.extend(by_name.get(&(kind, name)).into_iter().flatten());
                if let Some((prefix, _)) = name.split_once("{{") {
                    let names = pairs.iter().map(|pair| name_of(pair.object));
                    links.computed.extend(names.positions(|other| other.0 == kind && other.1.starts_with(prefix)));
                }
            }
            links
        };
        let links = pairs.iter().map(|pair| {
            // An object's own name leads to its twins, and to its copy in the cluster.
            let mut references = vec![name_of(pair.object)];
            for object in pair.new.into_iter().chain(pair.old.filter(|_| pair.is_touched)) {
                collect_references(&object.node["spec"], &mut references);
            }
            links_of(references)
        });
        let (links, mut references) = (links.collect(), WELL_KNOWN.map(|name| (Kind::ConfigMap, name)).to_vec());
        for world in [old, new] {
            collect_references(&world.config.settings, &mut references);
        }
        let mut common = links_of(references);
        common.named.extend(pairs.iter().positions(|pair| pair.object.kind == Kind::PriorityClass));
        Self { old, new, pairs, links, common }
    }

    /// A pair and all that its run may look up, nearest first.
    pub(super) fn from(&self, start: usize) -> Vec<usize> {
        self.walk(start, |links| [&links.named, &links.computed])
    }

    fn walk(&self, start: usize, follow: fn(&Links) -> [&[usize]; 2]) -> Vec<usize> {
        let (mut reached, mut is_seen) = (vec![start], vec![false; self.pairs.len()]);
        is_seen[start] = true;
        let (mut next, mut common) = (0, Some(&self.common));
        while let Some(links) =
            reached.get(next).map(|&index| &self.links[index]).inspect(|_| next += 1).or_else(|| common.take())
        {
            let found = follow(links).into_iter().flatten();
            reached.extend(found.filter(|&&index| !std::mem::replace(&mut is_seen[index], true)));
        }
        reached
    }

    /// What may reach a touched object, or one in these files of the new side. What those call by name is in scope
    /// too, because a template that loses its last caller gets a trial.
    pub(super) fn scope(&self, files: &[FileId]) -> Scope {
        if outlook(self.old) != outlook(self.new) {
            return Scope(vec![true; self.pairs.len()]);
        }
        let files: HashSet<_> = files.iter().collect();
        let matters = |pair: &Pair| pair.is_touched || pair.new.is_some_and(|new| files.contains(&new.yaml.span.file));
        let (matters, mut scope) = (self.pairs.iter().map(matters).collect_vec(), vec![false; self.pairs.len()]);
        let affected = (0..self.pairs.len()).filter(|&index| self.from(index).into_iter().any(|index| matters[index]));
        for index in affected.flat_map(|index| self.walk(index, |links| [&links.named, &[]])) {
            scope[index] = true;
        }
        Scope(scope)
    }

    pub(super) fn resource(&self, index: usize) -> Rc<Resource> {
        let object = self.pairs[index].object;
        let is_namesake = |other: &Object| {
            other.kind == object.kind && other.namespace != object.namespace && other.label() == object.label()
        };
        let has_namesake = self.links[index].named.iter().any(|&other| is_namesake(self.pairs[other].object));
        Rc::new(Resource {
            kind: object.kind,
            id: object.id(),
            namespace: has_namesake.then(|| object.namespace.clone()),
        })
    }
}

impl Pair<'_> {
    pub(super) fn is_edited_subject(&self) -> bool {
        self.is_subject
            && self.is_touched
            && self.old.zip(self.new).is_some_and(|(old, new)| old.written != new.written)
    }
}

impl Scope {
    pub(super) fn indices(&self) -> impl Iterator<Item = usize> {
        self.0.iter().positions(|&is_in| is_in)
    }

    pub(super) fn with(self, other: &Self) -> Self {
        Self(self.0.into_iter().zip(&other.0).map(|(is_in, is_in_other)| is_in || *is_in_other).collect())
    }
}

/// What bears on every run and is no single object's.
fn outlook(world: &World) -> impl PartialEq + use<> {
    (
        world.context.version,
        world.catalog.knows_all(Kind::WorkflowTemplate),
        has_workflows(world),
        world.has_several_subjects(),
    )
}

/// All about an object's file that can bear on a run. Where a file lies counts only if it is edited.
fn footing<'a>(object: &Object, world: &'a World) -> impl PartialEq + use<'a> {
    let (file, context) = (world.sources.file(object.yaml.span.file), &world.context);
    let roles = [&context.found, &context.cluster, &context.live].map(|files| files.contains(&file.id));
    (roles, context.checks(file.id).then_some(&file.name), &file.text)
}

fn pairs<'a>(old: &'a World, new: &'a World) -> Vec<Pair<'a>> {
    let [before, after] = [old, new].map(Objects::of);
    let matches = pairing::by_keys(&[(&before.places, &after.places), (&before.names, &after.names)]);
    let pair = |(in_old, in_new): pairing::Match| {
        let (was, is) = (in_old.map(|index| before.all[index]), in_new.map(|index| after.all[index]));
        let is_same = was.zip(is).is_some_and(|(was, is)| footing(was, old) == footing(is, new));
        let is_subject = was.is_some_and(|was| before.is_subject(was)) || is.is_some_and(|is| after.is_subject(is));
        Some(Pair { old: was, new: is, is_subject, is_touched: !is_same, object: is.or(was)? })
    };
    matches.into_iter().filter_map(pair).collect()
}

/// The objects of one side.
struct Objects<'a> {
    all: Vec<&'a Rc<Object>>,
    /// What identifies each.
    names: Vec<String>,
    /// The same with its file, which tells twins apart.
    places: Vec<String>,
    subjects: HashSet<*const Object>,
}

impl<'a> Objects<'a> {
    fn of(world: &'a World) -> Self {
        let all = world.catalog.objects.iter().chain(world.catalog.unedited()).collect_vec();
        let names = all.iter().map(|object| format!("{} {}", object.id(), object.namespace)).collect_vec();
        let files = all.iter().map(|object| &world.sources.file(object.yaml.span.file).name);
        let places = names.iter().zip(files).map(|(name, file)| format!("{name} {file}")).collect();
        Self { all, names, places, subjects: world.subjects().map(Rc::as_ptr).collect() }
    }

    fn is_subject(&self, object: &Rc<Object>) -> bool {
        self.subjects.contains(&Rc::as_ptr(object))
    }
}

fn name_of(object: &Object) -> Name<'_> {
    (if object.kind.is_template() { Kind::WorkflowTemplate } else { object.kind }, object.label())
}

fn collect_references<'a>(tree: &'a Node, names: &mut Vec<Name<'a>>) {
    for (key, value) in tree.members() {
        if let Some(&(_, member, kind)) = REFERENCES.iter().find(|(field, ..)| *field == &**key) {
            names.push((kind, value[member].if_set().unwrap_or(value).str()));
        }
        collect_references(value, names);
    }
    tree.items().iter().for_each(|item| collect_references(item, names));
}
