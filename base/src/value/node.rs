use std::ops::Index;
use std::rc::Rc;

use super::{Collection, Layer, Origin, Text, Traits, recent};
use crate::source::Span;

/// A JSON value with its origin. Cloning shares it, and changing a shared one copies only the path to the change.
#[derive(Clone, Debug, Default)]
pub struct Node {
    pub value: Value,
    pub origin: Origin,
}

#[derive(Clone, Debug, Default)]
pub enum Value {
    #[default]
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    /// Also stands for an unknown of any other type, as one hole.
    Text(Text),
    List(Rc<Collection<Node>>),
    Map(Rc<Collection<(Rc<str>, Node)>>),
}

/// Members in the order in which they were set.
pub type Map = Vec<(Rc<str>, Node)>;

impl Node {
    pub const NULL: &Self = &Self { value: Value::Null, origin: Origin::ARGO };

    pub fn new(value: impl Into<Value>, origin: impl Into<Origin>) -> Self {
        Self { value: value.into(), origin: origin.into() }
    }

    pub fn unknown(source: &str) -> Self {
        Text::unknown(source).into()
    }

    pub fn list<T: Into<Self>>(items: impl IntoIterator<Item = T>) -> Self {
        items.into_iter().map(Into::into).collect::<Vec<Self>>().into()
    }

    /// Leaves out the members that are null.
    pub fn map<K: AsRef<str>>(members: impl IntoIterator<Item = (K, Self)>) -> Self {
        let members = members.into_iter();
        let mut map = Map::with_capacity(members.size_hint().0);
        for (key, value) in members {
            push_if_set(&mut map, key.as_ref(), value);
        }
        map.into()
    }

    /// Another value from the same place.
    pub fn with_value(&self, value: impl Into<Value>) -> Self {
        Self::new(value, self.origin.clone())
    }

    pub fn is_set(&self) -> bool {
        !matches!(self.value, Value::Null)
    }

    /// This node, unless it is null.
    pub fn if_set(&self) -> Option<&Self> {
        self.is_set().then_some(self)
    }

    pub fn is_true(&self) -> bool {
        matches!(self.value, Value::Bool(true))
    }

    pub fn as_bool(&self) -> Option<bool> {
        if let Value::Bool(flag) = self.value { Some(flag) } else { None }
    }

    /// An integer, or a string that spells one.
    pub fn as_int(&self) -> Option<i64> {
        if let Value::Int(number) = self.value { Some(number) } else { self.str().parse().ok() }
    }

    pub fn as_text(&self) -> Option<&Text> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    /// The marked string, or an empty one for any other value.
    pub fn str(&self) -> &str {
        self.as_text().map_or("", Text::marked)
    }

    pub fn items(&self) -> &[Self] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    pub fn members(&self) -> &[(Rc<str>, Self)] {
        if let Value::Map(members) = &self.value { members } else { &[] }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.members().iter().find(|(name, _)| is_same(name, key)).map(|(_, value)| value)
    }

    fn position(&self, key: &str) -> Option<usize> {
        self.members().iter().position(|(name, _)| is_same(name, key))
    }

    /// The item of a list that has this `name`.
    pub fn named(&self, name: &str) -> Option<&Self> {
        self.items().iter().find(|item| item["name"].str() == name)
    }

    /// Whether anything in this tree is unknown.
    pub fn has_holes(&self) -> bool {
        self.has(Traits::HOLE)
    }

    /// Whether this is a string that has a `{{`.
    pub fn opens_a_tag(&self) -> bool {
        self.as_text().is_some_and(|text| text.traits().intersects(Traits::TAG))
    }

    /// Whether any pass has changed this string.
    pub fn is_substituted(&self) -> bool {
        self.as_text().is_some_and(|text| text.rewrites().next().is_some())
    }

    /// Calls `visit` for every string in this tree.
    pub fn each_text<'a>(&'a self, visit: &mut dyn FnMut(&'a Self)) {
        match &self.value {
            Value::Text(_) => visit(self),
            Value::List(items) => items.iter().for_each(|item| item.each_text(visit)),
            Value::Map(members) => members.iter().for_each(|(_, value)| value.each_text(visit)),
            _ => {}
        }
    }

    /// Calls `visit` for every string in this tree that has any of `traits`.
    pub fn each_text_with<'a>(&'a self, traits: Traits, visit: &mut dyn FnMut(&'a Self)) {
        match &self.value {
            _ if !self.has(traits) => {}
            Value::List(items) => items.iter().for_each(|item| item.each_text_with(traits, visit)),
            Value::Map(members) => members.iter().for_each(|(_, value)| value.each_text_with(traits, visit)),
            Value::Text(_) => visit(self),
            _ => {}
        }
    }

    /// The best short place to point at: a scalar itself, a collection's key or first member.
    pub fn place(&self) -> Option<Span> {
        match &self.value {
            Value::List(items) => self.origin.key().or_else(|| items.iter().find_map(Self::place)),
            Value::Map(members) => self.origin.key().or_else(|| members.iter().find_map(|(_, value)| value.place())),
            _ => None,
        }
        .or_else(|| self.origin.span())
    }

    /// The written value in which the character at `offset` of this string first stood.
    pub fn source_of(&self, mut offset: usize) -> &Self {
        for rewrite in self.as_text().into_iter().flat_map(Text::rewrites) {
            let Some(last) = rewrite.replacements.iter().rfind(|last| last.value.start <= offset) else { continue };
            offset = match &last.variables[..] {
                _ if offset >= last.value.end => offset - last.value.end + last.tag.end,
                [(_, value)] if value.str().len() == last.value.len() && value.origin.span().is_some() => {
                    return value.source_of(offset - last.value.start);
                }
                _ => last.tag.start,
            };
        }
        self
    }

    /// The same tree, with every value put down to `layer`.
    pub fn in_layer(&self, layer: Layer) -> Self {
        let value = match &self.value {
            Value::List(items) => items.iter().map(|item| item.in_layer(layer)).collect::<Vec<_>>().into(),
            Value::Map(members) => {
                members.iter().map(|(key, value)| (key.clone(), value.in_layer(layer))).collect::<Map>().into()
            }
            scalar => scalar.clone(),
        };
        Self { value, origin: self.origin.in_layer(layer) }
    }

    /// This value, remembering that it took the place of `loser`.
    pub fn overriding(&self, loser: &Self) -> Self {
        if !loser.is_set() || self == loser {
            return self.clone();
        }
        Self { value: self.value.clone(), origin: self.origin.overriding(loser.clone()) }
    }

    /// The first of `candidates` that is set, remembering the others.
    pub fn first_set<const N: usize>(candidates: [&Self; N]) -> Self {
        let set = candidates.into_iter().rev().filter(|candidate| candidate.is_set());
        set.fold(Self::default(), |weaker, stronger| stronger.overriding(&weaker))
    }
}

/// Changes. Each makes the node a map or a list if it is none.
impl Node {
    /// Setting null removes the member.
    pub fn set(&mut self, key: &str, value: impl Into<Self>) {
        self.put(key, value.into());
    }

    fn put(&mut self, key: &str, value: Self) {
        match self.position(key) {
            None if value.is_set() => self.members_with_room(1).push((recent::key(key), value)),
            None => {}
            Some(index) if value.shares_all_with(&self.members()[index].1) => {}
            Some(index) if value.is_set() => self.members_mut()[index].1 = value,
            Some(index) => drop(self.members_mut().remove(index)),
        }
    }

    /// Whether both are one string, list or map, from one place.
    pub fn shares_all_with(&self, other: &Self) -> bool {
        let is_shared = match (&self.value, &other.value) {
            (Value::Text(own), Value::Text(others)) => own.is_shared_with(others),
            (Value::List(own), Value::List(others)) => Rc::ptr_eq(own, others),
            (Value::Map(own), Value::Map(others)) => Rc::ptr_eq(own, others),
            _ => false,
        };
        is_shared && self.origin.is_shared_with(&other.origin)
    }

    pub fn with(mut self, key: &str, value: impl Into<Self>) -> Self {
        self.set(key, value);
        self
    }

    pub fn without(mut self, key: &str) -> Self {
        self.remove(key);
        self
    }

    pub fn remove(&mut self, key: &str) -> Option<Self> {
        let index = self.position(key)?;
        Some(self.members_mut().remove(index).1)
    }

    /// Sets every member of `stronger`, remembering what each replaces.
    pub fn overlay(&mut self, stronger: &Self) {
        for (key, value) in stronger.members() {
            self.set(key, value.overriding(&self[key]));
        }
    }

    pub fn member_mut(&mut self, key: &str) -> &mut Self {
        let index = self.position(key);
        let members = self.members_with_room(usize::from(index.is_none()));
        let index = index.unwrap_or_else(|| {
            members.push((recent::key(key), Self::default()));
            members.len() - 1
        });
        &mut members[index].1
    }

    /// Appends to the list at `key`, which stays unset if there is nothing to append.
    pub fn append(&mut self, key: &str, items: impl IntoIterator<Item = Self>) {
        self.append_all(key, &mut items.into_iter());
    }

    fn append_all(&mut self, key: &str, items: &mut dyn Iterator<Item = Self>) {
        let Some(first) = items.next() else { return };
        let room = 1 + items.size_hint().0;
        let list = self.member_mut(key).items_with_room(room);
        list.reserve_exact(room);
        list.push(first);
        list.extend(items);
    }

    pub fn items_mut(&mut self) -> &mut Vec<Self> {
        self.items_with_room(0)
    }

    pub fn members_mut(&mut self) -> &mut Map {
        self.members_with_room(0)
    }

    fn items_with_room(&mut self, room: usize) -> &mut Vec<Self> {
        if let Value::List(ref mut items) = self.value {
            return Collection::make_mut(items, room);
        }
        self.value = Vec::<Self>::with_capacity(room).into();
        self.items_mut()
    }

    fn members_with_room(&mut self, room: usize) -> &mut Map {
        if let Value::Map(ref mut members) = self.value {
            return Collection::make_mut(members, room);
        }
        // More members follow the first, so its own growth suits a new map.
        self.value = Map::new().into();
        self.members_mut()
    }
}

/// The engine's hottest test. Most keys differ in their length or their last letter, which saves the call that compares them.
#[inline]
fn is_same(key: &str, other: &str) -> bool {
    key.len() == other.len() && key.as_bytes().last() == other.as_bytes().last() && key == other
}

fn push_if_set(map: &mut Map, key: &str, value: Node) {
    if value.is_set() {
        map.push((recent::key(key), value));
    }
}

/// A missing key reads as null.
impl Index<&str> for Node {
    type Output = Self;

    fn index(&self, key: &str) -> &Self {
        self.get(key).unwrap_or(Self::NULL)
    }
}

/// Compares values, whatever their origins and the order of members.
impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        match (&self.value, &other.value) {
            (Value::Null, Value::Null) => true,
            (Value::Bool(a), Value::Bool(b)) => a == b,
            (Value::Int(a), Value::Int(b)) => a == b,
            (Value::Float(a), Value::Float(b)) => a == b,
            (Value::Text(a), Value::Text(b)) => a == b,
            (Value::List(a), Value::List(b)) => Rc::ptr_eq(a, b) || a[..] == b[..],
            (Value::Map(a), Value::Map(b)) => {
                Rc::ptr_eq(a, b) || a.len() == b.len() && a.iter().all(|(key, value)| other.get(key) == Some(value))
            }
            _ => false,
        }
    }
}

impl<T: Into<Value>> From<T> for Node {
    fn from(value: T) -> Self {
        Self::new(value, Origin::ARGO)
    }
}

macro_rules! value_from {
    ($($source:ty => $variant:ident),*) => {$(
        impl From<$source> for Value {
            fn from(source: $source) -> Self {
                Self::$variant(source.into())
            }
        }
    )*};
}

value_from!(bool => Bool, i64 => Int, Text => Text, &str => Text, String => Text, Rc<str> => Text);

impl From<Vec<Node>> for Value {
    fn from(items: Vec<Node>) -> Self {
        Self::List(Rc::new(items.into()))
    }
}

impl From<Map> for Value {
    fn from(members: Map) -> Self {
        Self::Map(Rc::new(members.into()))
    }
}
