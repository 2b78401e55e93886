use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;
use std::rc::Rc;

use crate::value::Node;

/// Variables by their flat, dotted names. A null value is an output that a skipped node never gave.
pub trait Bindings {
    fn get(&self, name: &str) -> Option<&Node>;

    /// The names that start with `prefix`.
    fn names<'a>(&'a self, prefix: &'a str) -> Box<dyn Iterator<Item = &'a str> + 'a>;

    /// Whether `name` lies in a part of the table whose very names only a run can know.
    fn is_open(&self, name: &str) -> bool;
}

#[derive(Clone, Debug, Default)]
pub struct Table {
    values: BTreeMap<Rc<str>, Node>,
    open: BTreeSet<Rc<str>>,
}

impl Table {
    pub fn set(&mut self, name: impl Into<Rc<str>>, value: impl Into<Node>) {
        self.values.insert(name.into(), value.into());
    }

    pub fn with(mut self, name: &str, value: impl Into<Node>) -> Self {
        self.set(name, value);
        self
    }

    /// Declares that `name`, and any name under it, may exist.
    pub fn open(&mut self, name: impl Into<Rc<str>>) {
        self.open.insert(name.into());
    }

    /// Declares all that `other` does.
    pub(crate) fn open_as(&mut self, other: &Self) {
        other.open.iter().for_each(|name| self.open(name.clone()));
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty() && self.open.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Rc<str>, &Node)> {
        self.values.iter()
    }
}

impl Bindings for Table {
    fn get(&self, name: &str) -> Option<&Node> {
        self.values.get(name)
    }

    fn names<'a>(&'a self, prefix: &'a str) -> Box<dyn Iterator<Item = &'a str> + 'a> {
        let from_prefix = self.values.range::<str, _>((Bound::Included(prefix), Bound::Unbounded));
        Box::new(from_prefix.map(|(name, _)| &**name).take_while(move |name| name.starts_with(prefix)))
    }

    fn is_open(&self, name: &str) -> bool {
        let mut prefixes = name.match_indices('.').map(|(at, _)| &name[..at]).chain([name]);
        !self.open.is_empty() && prefixes.any(|prefix| self.open.contains(prefix))
    }
}

/// Tables in front of each other. The last one wins.
#[derive(Clone, Copy)]
pub struct Scope<'a>(pub &'a [&'a dyn Bindings]);

impl Bindings for Scope<'_> {
    fn get(&self, name: &str) -> Option<&Node> {
        self.0.iter().rev().find_map(|table| table.get(name))
    }

    fn names<'a>(&'a self, prefix: &'a str) -> Box<dyn Iterator<Item = &'a str> + 'a> {
        Box::new(self.0.iter().flat_map(move |table| table.names(prefix)))
    }

    fn is_open(&self, name: &str) -> bool {
        self.0.iter().any(|table| table.is_open(name))
    }
}
