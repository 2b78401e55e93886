//! The objects in reach, by namespace, kind and name.

use std::collections::HashMap;
use std::rc::Rc;

use super::object::{Kind, Object, Setting};
use super::{Completeness, Context, sensor};
use crate::source::{Document, Sources, Yaml, read_documents};

/// Only a source that is known to be complete can say that something is absent.
#[derive(Clone, Copy, Debug)]
pub enum Lookup<T> {
    Found(T),
    Absent,
    NotVisible,
}

impl<T> Lookup<T> {
    pub fn found(self) -> Option<T> {
        if let Self::Found(value) = self { Some(value) } else { None }
    }
}

#[derive(Debug)]
pub struct Catalog {
    /// The documents of the files that are being edited.
    pub documents: Vec<Document>,
    /// The objects in those, in order.
    pub objects: Vec<Rc<Object>>,
    /// Pairs of edited objects that have one name: the one that is used, and the other.
    pub twins: Vec<(Rc<Object>, Rc<Object>)>,
    edited: Index,
    live: Index,
    opened: Index,
    completeness: Completeness,
}

type Key = (Kind, Rc<str>, Rc<str>);
type Index = HashMap<Key, Rc<Object>>;

impl Catalog {
    pub fn read(sources: &Sources, context: &Context) -> Self {
        let (mut documents, mut objects) = (Vec::new(), Vec::new());
        let (mut live, mut opened) = (Index::new(), Index::new());
        for file in sources.files() {
            let read = read_documents(file);
            let roots = read.iter().filter_map(|document| document.root.as_ref());
            let found = roots.flat_map(|root| objects_in(root, Setting::Document, context)).map(Rc::new);
            if context.live.contains(&file.id) || context.cluster.contains(&file.id) {
                live.extend(found.map(|object| (key(&object), object)));
            } else if context.opened.contains(&file.id) {
                opened.extend(found.map(|object| (key(&object), object)));
            } else {
                objects.extend(found);
                documents.extend(read);
            }
        }

        let (mut edited, mut twins) = (Index::new(), Vec::new());
        let (stored, authored): (Vec<_>, Vec<_>) = objects.iter().cloned().partition(|object| object.looks_stored());
        for object in authored.into_iter().chain(stored).filter(|object| !object.name().is_empty()) {
            let first = edited.entry(key(&object)).or_insert_with(|| object.clone());
            if object.looks_stored() && !first.looks_stored() {
                // A copy from the cluster beside the manifest of the same name is its "before".
                objects.retain(|other| !Rc::ptr_eq(other, &object));
                live.entry(key(&object)).or_insert(object);
            } else if !Rc::ptr_eq(first, &object) {
                twins.push((first.clone(), object));
            }
        }

        // What is missing may well be in a document that cannot be read.
        let all_read = documents.iter().all(|document| document.root.is_some());
        let completeness = if all_read { context.completeness } else { Completeness::Partial };
        Self { documents, objects, twins, edited, live, opened, completeness }
    }

    pub fn find(&self, kind: Kind, namespace: &str, name: &str) -> Lookup<&Rc<Object>> {
        let key = (kind, if kind.is_namespaced() { namespace } else { "" }.into(), name.into());
        match self.edited.get(&key).or_else(|| self.live.get(&key)) {
            Some(object) => Lookup::Found(object),
            None if self.knows_all(kind) => Lookup::Absent,
            None => Lookup::NotVisible,
        }
    }

    pub fn knows_all(&self, kind: Kind) -> bool {
        match self.completeness {
            Completeness::Partial => false,
            Completeness::Templates => kind.is_template(),
            Completeness::Complete => true,
        }
    }

    /// Every object of a kind, the edited ones first.
    pub fn all(&self, kind: Kind) -> impl Iterator<Item = &Rc<Object>> {
        let only_live = self.live.iter().filter(|(key, _)| !self.edited.contains_key(key)).map(|(_, object)| object);
        self.objects.iter().chain(only_live).filter(move |object| object.kind == kind)
    }

    /// The object as the cluster holds it.
    pub fn live(&self, object: &Object) -> Option<&Object> {
        self.live.get(&key(object)).map(Rc::as_ref)
    }

    /// The object before the present edits: the cluster's, or else as its file was opened.
    pub fn before(&self, object: &Object) -> Option<&Object> {
        self.live(object).or_else(|| self.opened.get(&key(object)).map(Rc::as_ref))
    }
}

fn key(object: &Object) -> Key {
    (object.kind, object.namespace.clone(), object.name().into())
}

fn objects_in(yaml: &Yaml, setting: Setting, context: &Context) -> Vec<Object> {
    let (kind, setting) = match yaml["kind"].as_str() {
        Some("Sensor") => return sensor::embedded_workflows(yaml, context),
        Some(list) if list.ends_with("List") => {
            return yaml["items"]
                .items()
                .iter()
                .flat_map(|item| objects_in(item, Setting::ListItem, context))
                .collect();
        }
        Some(kind) => (Kind::named(kind), setting),
        None => (kind_by_shape(&yaml["spec"]), Setting::Kindless),
    };
    kind.map(|kind| Object::new(kind, setting, yaml, context)).into_iter().collect()
}

fn kind_by_shape(spec: &Yaml) -> Option<Kind> {
    if !spec["workflowSpec"].is_null() {
        return Some(Kind::CronWorkflow);
    }
    (!spec["entrypoint"].is_null() || !spec["workflowTemplateRef"].is_null()).then_some(Kind::Workflow)
}
