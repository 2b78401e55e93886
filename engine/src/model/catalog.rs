//! The objects in reach, by namespace, kind and name.

use std::cell::RefCell;
use std::ops::Deref;
use std::rc::Rc;

use foldhash::HashSet;

use super::config::CONTROLLER_CONFIG_MAP;
use super::contents::{Contents, Entry, Key, Standing, foremost};
use super::object::{Kind, Object};
use super::{Completeness, paths};
use crate::source::FileId;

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

/// The contents of the files, as one resource sees them.
#[derive(Clone, Debug)]
pub struct Catalog {
    contents: Rc<Contents>,
    /// Of two objects with one name, the one nearer to this file is found. Without it, the first is.
    pub(super) viewpoint: Option<FileId>,
    /// Where the questions are noted, if anybody wants to know them.
    pub(super) asked: Option<Rc<RefCell<HashSet<Question>>>>,
}

/// All that the work on one resource can learn of the other objects.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Question {
    Find(Key),
    Live(Key),
    All(Kind),
    ControllerConfig,
}

impl Catalog {
    pub(super) fn new(contents: Contents) -> Self {
        Self { contents: Rc::new(contents), viewpoint: None, asked: None }
    }

    pub fn find(&self, kind: Kind, namespace: &str, name: &str) -> Lookup<&Rc<Object>> {
        let key = kind.key(namespace, name);
        match self.ask(Question::Find(key.clone())).pop() {
            Some(object) => Lookup::Found(object),
            None if self.knows_all(kind) || self.absent.contains(&key) => Lookup::Absent,
            None => Lookup::NotVisible,
        }
    }

    /// Whether the cluster's word on what it lacks counts.
    pub(crate) fn heeds_cluster(&self) -> bool {
        !self.absent.is_empty() || !self.listed.is_empty()
    }

    pub(crate) fn knows_all(&self, kind: Kind) -> bool {
        match self.completeness {
            _ if self.listed.contains(&kind) => true,
            Completeness::Partial => false,
            Completeness::Templates => kind.is_template(),
            Completeness::Complete => true,
        }
    }

    /// Every object of a kind that can be found, by namespace and name.
    pub fn all(&self, kind: Kind) -> impl Iterator<Item = &Rc<Object>> {
        self.ask(Question::All(kind)).into_iter()
    }

    /// The object as the cluster holds it.
    pub fn live(&self, object: &Object) -> Option<&Object> {
        self.ask(Question::Live(object.key())).pop().map(Rc::as_ref)
    }

    /// The object before the present edits: the cluster's, or else as its file was opened.
    pub(crate) fn before(&self, object: &Object) -> Option<&Object> {
        let earlier = self.named(&object.key()).iter().find(|entry| entry.standing >= Standing::Live);
        earlier.map(|entry| entry.object.as_ref())
    }

    /// `workflow-controller-configmap`, in whichever namespace.
    pub(super) fn controller_config(&self) -> Option<&Rc<Object>> {
        self.ask(Question::ControllerConfig).pop()
    }

    fn ask(&self, question: Question) -> Vec<&Rc<Object>> {
        let answer = self.answer(&question);
        if let Some(asked) = &self.asked {
            asked.borrow_mut().insert(question);
        }
        answer
    }

    pub(super) fn answer(&self, question: &Question) -> Vec<&Rc<Object>> {
        let entries = match question {
            Question::Find(key) => Vec::from_iter(self.choose(self.named(key))),
            Question::Live(key) => {
                Vec::from_iter(self.named(key).iter().find(|entry| entry.standing == Standing::Live))
            }
            Question::All(kind) => self.by_name(*kind).filter_map(|namesakes| self.choose(namesakes)).collect(),
            Question::ControllerConfig => {
                let maps = self.by_name(Kind::ConfigMap).filter(|maps| &*maps[0].key.2 == CONTROLLER_CONFIG_MAP);
                let each = maps.filter_map(|namesakes| self.choose(namesakes));
                Vec::from_iter(each.min_by_key(|entry| (entry.standing, self.distance(entry), entry.object.yaml.span)))
            }
        };
        entries.into_iter().map(|entry| &entry.object).collect()
    }

    fn choose<'a>(&self, namesakes: &'a [Entry]) -> Option<&'a Entry> {
        let chosen = match foremost(namesakes) {
            [only] => only,
            twins => twins.iter().min_by_key(|entry| self.distance(entry))?,
        };
        (chosen.standing != Standing::Opened).then_some(chosen)
    }

    fn distance(&self, entry: &Entry) -> Option<(usize, usize)> {
        let name = |file| &self.sources.file(file).name;
        let viewpoint = self.viewpoint.filter(|_| entry.standing.is_edited())?;
        Some(paths::distance(name(viewpoint), name(entry.object.yaml.span.file)))
    }

    fn named(&self, key: &Key) -> &[Entry] {
        let rest = &self.entries[self.entries.partition_point(|entry| entry.key < *key)..];
        &rest[..rest.iter().take_while(|entry| entry.key == *key).count()]
    }

    fn by_name(&self, kind: Kind) -> impl Iterator<Item = &[Entry]> {
        let rest = &self.entries[self.entries.partition_point(|entry| entry.key.0 < kind)..];
        rest[..rest.partition_point(|entry| entry.key.0 == kind)].chunk_by(|one, other| one.key == other.key)
    }
}

impl Deref for Catalog {
    type Target = Contents;

    fn deref(&self) -> &Contents {
        &self.contents
    }
}
