//! A place in a resource: the values that lead to it, each with its type.

use std::ops::Range;
use std::rc::Rc;

use super::scalar::Scalar;
use super::shape::text_of;
use crate::model::{Object, Type};
use crate::source::{Entry, Sources, Span, Style, Yaml, YamlValue};

#[derive(Clone)]
pub(super) struct Site<'a> {
    pub resource: &'a Object,
    /// The values around this one, from the root.
    outer: Vec<Frame<'a>>,
    pub here: Frame<'a>,
    /// Whether the place is the key of `here`, and not its value.
    pub is_key: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Frame<'a> {
    pub yaml: &'a Yaml,
    pub ty: Type,
    /// Missing for a root and for an item of a list.
    pub entry: Option<&'a Entry>,
}

/// Says whether a walk goes into a value.
type Gate<'g, 'a> = &'g dyn Fn(Frame<'a>) -> bool;

impl<'a> Frame<'a> {
    pub(super) fn key(self) -> &'a str {
        self.entry.map_or("", |entry| &entry.key)
    }

    fn children(self) -> impl Iterator<Item = Self> {
        let element = if self.yaml.items().is_empty() { Type::ANY } else { self.ty.element() };
        let member =
            move |entry: &'a Entry| Self { yaml: &entry.value, ty: self.ty.member(&entry.key), entry: Some(entry) };
        let item = move |yaml| Self { yaml, ty: element, entry: None };
        self.yaml.entries().iter().map(member).chain(self.yaml.items().iter().map(item))
    }
}

impl<'a> Site<'a> {
    pub(super) fn root(resource: &'a Object) -> Self {
        let here = Frame { yaml: &resource.yaml, ty: resource.kind.schema().unwrap_or(Type::ANY), entry: None };
        Self { resource, outer: Vec::new(), here, is_key: false }
    }

    /// The root of the document that this string holds.
    pub(super) fn embedding(mut self, root: &'a Yaml, ty: Type) -> Self {
        self.enter(Frame { yaml: root, ty, entry: None });
        self
    }

    /// The key or the scalar inside this value that `offset` touches, and whose text is accepted.
    pub(super) fn find(&self, offset: usize, accepts: &dyn Fn(&str) -> bool) -> Option<Self> {
        let touches = |span: Span| span.start() <= offset && offset <= span.end();
        if !matches!(self.here.yaml.value, YamlValue::List(_) | YamlValue::Map(_)) {
            return (touches(self.here.yaml.span) && accepts(self.text())).then(|| self.clone());
        }
        self.here.children().find_map(|child| {
            let is_key = child.entry.is_some_and(|entry| touches(entry.key_span) && accepts(&entry.key));
            if !is_key && !touches(child.yaml.span) {
                return None;
            }
            let mut site = Self { is_key, ..self.clone() };
            site.enter(child);
            if is_key { Some(site) } else { site.find(offset, accepts) }
        })
    }

    /// Visits the resource's name, each string in its spec, and each key there that has a tag.
    pub(super) fn each_string(resource: &'a Object, visit: &mut dyn FnMut(&Self)) {
        Self::each_string_past(resource, &|_| true, visit);
    }

    /// The same for those that `within` overlaps.
    pub(super) fn each_string_in(resource: &'a Object, within: Span, sources: &Sources, visit: &mut dyn FnMut(&Self)) {
        // An alias may stand anywhere, and its strings are at its anchor.
        let may_hold = |span: Span| within.overlaps(span) || sources.text(span).contains('*');
        let enters = |Frame { yaml, entry, .. }| may_hold(yaml.span) || entry.is_some_and(|it| may_hold(it.key_span));
        Self::each_string_past(resource, &enters, &mut |site| {
            if within.overlaps(site.span()) {
                visit(site);
            }
        });
    }

    fn each_string_past(resource: &'a Object, enters: Gate<'_, 'a>, visit: &mut dyn FnMut(&Self)) {
        let mut site = Self::root(resource);
        for part in site.here.children() {
            site.enter(part);
            match part.key() {
                "spec" => site.walk(enters, visit),
                "metadata" => {
                    part.children().filter(|it| it.key() == "name").for_each(|name| site.walk_in(name, enters, visit));
                }
                _ => {}
            }
            site.leave();
        }
    }

    fn walk(&mut self, enters: Gate<'_, 'a>, visit: &mut dyn FnMut(&Self)) {
        if self.here.key().contains("{{") {
            visit(&Self { is_key: true, ..self.clone() });
        }
        if self.here.yaml.as_str().is_some() {
            visit(self);
        }
        self.here.children().filter(|&child| enters(child)).for_each(|child| self.walk_in(child, enters, visit));
    }

    fn walk_in(&mut self, child: Frame<'a>, enters: Gate<'_, 'a>, visit: &mut dyn FnMut(&Self)) {
        self.enter(child);
        self.walk(enters, visit);
        self.leave();
    }

    fn enter(&mut self, child: Frame<'a>) {
        self.outer.push(std::mem::replace(&mut self.here, child));
    }

    fn leave(&mut self) {
        self.here = self.outer.pop().unwrap_or(self.here);
    }

    /// This value and those around it, the nearest first.
    pub(super) fn frames(&self) -> impl Iterator<Item = Frame<'a>> + Clone {
        [self.here].into_iter().chain(self.outer.iter().rev().copied())
    }

    pub(super) fn parent(&self) -> Option<Frame<'a>> {
        self.outer.last().copied()
    }

    /// The map that has this value as a field, or as an item of a field.
    pub(super) fn holder(&self) -> Frame<'a> {
        self.frames().skip_while(|frame| frame.entry.is_none()).nth(1).unwrap_or(self.here)
    }

    /// The type of the holder and the name of the field, such as `("DAGTask", "dependencies")`.
    pub(super) fn field(&self) -> (&'static str, &'a str) {
        (self.holder().ty.spelling(), self.keys().next().unwrap_or_default())
    }

    /// The keys that lead here, the nearest first.
    pub(super) fn keys(&self) -> impl Iterator<Item = &'a str> {
        self.frames().filter_map(|frame| frame.entry).map(|entry| &*entry.key)
    }

    /// The values of these types that this lies in, the nearest first.
    pub(super) fn enclosing(&self, types: &'static [&str]) -> impl Iterator<Item = &'a Yaml> {
        self.frames().filter(|frame| types.contains(&frame.ty.spelling())).map(|frame| frame.yaml)
    }

    pub(super) fn is_in(&self, types: &'static [&str]) -> bool {
        self.enclosing(types).next().is_some()
    }

    /// More than one inside an inline template.
    pub(super) fn templates(&self) -> impl Iterator<Item = &'a Yaml> {
        self.enclosing(&["Template"])
    }

    /// The nearest step, task or hook.
    pub(super) fn call(&self) -> Option<&'a Yaml> {
        self.enclosing(&["WorkflowStep", "DAGTask", "LifecycleHook"]).next()
    }

    /// Whether this lies in `yaml`.
    pub(super) fn passes(&self, yaml: &Yaml) -> bool {
        self.frames().any(|frame| std::ptr::eq(frame.yaml, yaml))
    }

    pub(super) fn is_in_flow(&self) -> bool {
        self.parent().is_some_and(|parent| parent.yaml.style == Style::Flow)
    }

    pub(super) fn text(&self) -> &'a str {
        if self.is_key { self.here.key() } else { text_of(self.here.yaml) }
    }

    pub(super) fn span(&self) -> Span {
        self.here.entry.filter(|_| self.is_key).map_or(self.here.yaml.span, |entry| entry.key_span)
    }

    /// Where the text is written, which for an alias is at its anchor.
    pub(super) fn scalar(&self, sources: &Sources) -> Option<Scalar> {
        if self.is_key {
            let style = if sources.text(self.span()).starts_with(['"', '\'']) { Style::Quoted } else { Style::Plain };
            return Scalar::align(self.text(), self.span(), style, sources);
        }
        let align = |yaml: &Yaml| Scalar::align(self.text(), yaml.span, yaml.style, sources);
        let YamlValue::String(text) = &self.here.yaml.value else { return None };
        align(self.here.yaml).or_else(|| align(first_with(text, &self.resource.yaml)?))
    }

    /// The place of a part of the text. It is the whole scalar where that cannot be told.
    pub(super) fn part(&self, range: Range<usize>, sources: &Sources) -> Span {
        self.scalar(sources).map_or(self.span(), |scalar| scalar.span_of(range))
    }
}

/// An alias shares the very string of its anchor.
fn first_with<'a>(shared: &Rc<str>, yaml: &'a Yaml) -> Option<&'a Yaml> {
    if matches!(&yaml.value, YamlValue::String(text) if Rc::ptr_eq(text, shared)) {
        return Some(yaml);
    }
    let mut children = yaml.items().iter().chain(yaml.entries().iter().map(|entry| &entry.value));
    children.find_map(|child| first_with(shared, child))
}
