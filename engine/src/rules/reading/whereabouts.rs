//! Where a key stands among Argo's types, and where it might have been meant to.

use crate::model::{Field, Object, Shape, Type, Version, nearest};
use crate::rules::wording::listed;
use crate::source::{Span, Yaml};

/// A map on the way from an object's root to a key.
pub(super) struct Level<'a> {
    /// The key under which the map, or the list that holds it, stands.
    key: &'a str,
    is_item: bool,
    ty: Type,
    pub map: &'a Yaml,
}

pub(super) struct Whereabouts<'a> {
    path: Vec<Level<'a>>,
    owner: Type,
    version: Version,
}

/// The maps around `key`, outermost first.
pub(super) fn path_to(object: &Object, key: Span) -> Vec<Level<'_>> {
    let mut path = Vec::new();
    let mut next = object.kind.schema().map(|ty| Level { key: "", is_item: false, ty, map: &object.yaml });
    while let Some(level) = next.take() {
        if let Some(item) = level.map.items().iter().find(|item| item.span.contains(key)) {
            next = Some(Level { is_item: true, ty: level.ty.element(), map: item, ..level });
            continue;
        }
        let entry = level.map.entries().iter().find(|entry| entry.key_span != key && entry.value.span.contains(key));
        next = entry.map(|entry| {
            let ty = level.ty.field(&entry.key).map_or(level.ty.element(), |field| field.ty);
            Level { key: &entry.key, is_item: false, ty, map: &entry.value }
        });
        path.push(level);
    }
    path
}

impl<'a> Whereabouts<'a> {
    pub(super) fn of(object: &'a Object, key: Span, owner: Type, version: Version) -> Self {
        // An alias can put a key in a place of another type than where it is written.
        let path = Some(path_to(object, key)).filter(|path| path.last().is_some_and(|level| level.ty == owner));
        Self { path: path.unwrap_or_default(), owner, version }
    }

    /// Such as "in `container`".
    pub(super) fn place(&self) -> String {
        self.path.last().map_or_else(|| "here".to_owned(), Level::described)
    }

    pub(super) fn nearest_field(&self, key: &str) -> Option<&'static Field> {
        let free = self.fields_of(self.owner).map(|field| field.name).filter(|name| !self.is_written(name));
        self.owner.field(nearest(key, free)?)
    }

    /// A sentence on the map above or below that has a field called `key`.
    pub(super) fn home_of(&self, key: &str) -> Option<String> {
        let has_key = |ty: Type| self.fields_of(ty).any(|field| field.name == key);
        let inside = |field: &&Field| has_key(field.ty) || has_key(field.ty.element()) && self.is_written(field.name);
        let children: Vec<_> = self.fields_of(self.owner).filter(inside).map(|field| field.name).collect();
        if let Some(child) = children.iter().find(|name| self.is_written(name)) {
            return Some(format!("It belongs further in, under `{child}`."));
        }
        let parent = self.path.iter().rev().skip(1).find(|level| has_key(level.ty));
        parent.map(|level| format!("It belongs further out, {}.", level.described())).or_else(|| {
            (1..=3).contains(&children.len()).then(|| format!("It belongs under {}.", listed(&children, "or")))
        })
    }

    fn is_written(&self, name: &str) -> bool {
        self.path.last().is_some_and(|level| level.map.entry(name).is_some())
    }

    fn fields_of(&self, ty: Type) -> impl Iterator<Item = &'static Field> {
        let fields = if let Shape::Struct(members) = ty.shape() { &members.fields[..] } else { &[] };
        fields.iter().filter(|field| field.exists_in(self.version))
    }
}

impl Level<'_> {
    fn described(&self) -> String {
        match (self.key, self.is_item) {
            ("", _) => "at the top level".to_owned(),
            ("templates", true) => "in a template".to_owned(),
            ("steps", true) => "in a step".to_owned(),
            ("tasks", true) => "in a task".to_owned(),
            (key, true) => format!("in an item of `{key}`"),
            (key, false) => format!("in `{key}`"),
        }
    }
}
