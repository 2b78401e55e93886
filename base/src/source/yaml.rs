use std::ops::Index;
use std::rc::Rc;

use super::Span;

/// A YAML node with its place, typed by YAML 1.1, aliases and merge keys expanded.
#[derive(Clone, Debug)]
pub struct Yaml {
    pub value: YamlValue,
    pub style: Style,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum YamlValue {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    String(Rc<str>),
    List(Rc<[Yaml]>),
    Map(Rc<[Entry]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// A scalar without quotes.
    Plain,
    Quoted,
    /// An indented collection, or a scalar after `|` or `>`.
    Block,
    /// A collection in brackets or braces.
    Flow,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub key: Rc<str>,
    pub key_span: Span,
    pub value: Yaml,
}

impl Yaml {
    pub fn entries(&self) -> &[Entry] {
        match &self.value {
            YamlValue::Map(entries) => entries,
            _ => &[],
        }
    }

    pub fn items(&self) -> &[Self] {
        match &self.value {
            YamlValue::List(items) => items,
            _ => &[],
        }
    }

    pub fn entry(&self, key: &str) -> Option<&Entry> {
        self.entries().iter().find(|entry| &*entry.key == key)
    }

    pub fn as_str(&self) -> Option<&str> {
        match &self.value {
            YamlValue::String(text) => Some(text),
            _ => None,
        }
    }

    /// A copy with each span where `place` puts it.
    #[must_use]
    pub fn moved(&self, place: &dyn Fn(Span) -> Span) -> Self {
        let value = match &self.value {
            YamlValue::List(items) => YamlValue::List(items.iter().map(|item| item.moved(place)).collect()),
            YamlValue::Map(entries) => YamlValue::Map(entries.iter().map(|entry| entry.moved(place)).collect()),
            scalar => scalar.clone(),
        };
        Self { value, style: self.style, span: place(self.span) }
    }

    pub fn is_null(&self) -> bool {
        matches!(self.value, YamlValue::Null)
    }
}

impl Entry {
    pub(super) fn moved(&self, place: &dyn Fn(Span) -> Span) -> Self {
        Self { key: self.key.clone(), key_span: place(self.key_span), value: self.value.moved(place) }
    }
}

/// A missing key reads as null.
impl Index<&str> for Yaml {
    type Output = Self;

    fn index(&self, key: &str) -> &Self {
        const ABSENT: &Yaml = &Yaml { value: YamlValue::Null, style: Style::Plain, span: Span::NOWHERE };
        self.entry(key).map_or(ABSENT, |entry| &entry.value)
    }
}
