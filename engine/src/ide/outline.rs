//! The declarations of a file, as a tree.

use super::names::LISTS;
use super::shape::{calls_of, kind_of, name_of, spec_of, text_of};
use super::workspace::Workspace;
use crate::model::{Object, TemplateKind, World};
use crate::sort;
use crate::source::{FileId, Span, Yaml};

#[derive(Clone, Debug)]
pub struct Symbol {
    pub name: String,
    pub detail: String,
    pub kind: SymbolKind,
    pub span: Span,
    pub name_span: Span,
    pub children: Vec<Symbol>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolKind {
    Resource,
    Template,
    Step,
    Parameter,
    Artifact,
    Volume,
}

pub fn outline(world: &World, file: FileId) -> Vec<Symbol> {
    in_order(Workspace::of_file(world, file).all().map(resource).collect())
}

fn resource(resource: &Object) -> Symbol {
    let (spec, span) = (spec_of(resource), resource.yaml.span);
    let templates = spec["templates"].items().iter().filter_map(|template| {
        let kind = kind_of(template).map_or("", TemplateKind::field);
        symbol(template, &template["name"], SymbolKind::Template, kind, contents(template))
    });
    let children = values(&spec["arguments"], "argument").chain(volumes(spec)).chain(templates);
    let name = Some(resource.label()).filter(|label| !label.is_empty());
    Symbol {
        name: name.map_or_else(|| resource.kind.to_string(), str::to_owned),
        detail: resource.kind.to_string(),
        kind: SymbolKind::Resource,
        span,
        name_span: inside(span, resource.place()),
        children: in_order(children.filter(|child| span.contains(child.span)).collect()),
    }
}

fn contents(template: &Yaml) -> Vec<Symbol> {
    let calls = calls_of(template).filter_map(|call| {
        let callee = match &call["templateRef"] {
            reference if reference.is_null() => text_of(&call["template"]).to_owned(),
            reference => format!("{}/{}", name_of(reference), text_of(&reference["template"])),
        };
        symbol(call, &call["name"], SymbolKind::Step, &callee, contents(&call["inline"]))
    });
    let values = values(&template["inputs"], "input").chain(values(&template["outputs"], "output"));
    values.chain(volumes(template)).chain(calls).collect()
}

fn values(holder: &Yaml, detail: &str) -> impl Iterator<Item = Symbol> {
    LISTS.into_iter().zip([SymbolKind::Parameter, SymbolKind::Artifact]).flat_map(move |(list, kind)| {
        holder[list].items().iter().filter_map(move |item| symbol(item, &item["name"], kind, detail, Vec::new()))
    })
}

fn volumes(holder: &Yaml) -> impl Iterator<Item = Symbol> {
    let volumes = holder["volumes"].items().iter().map(|volume| (volume, &volume["name"], "volume"));
    let claims =
        holder["volumeClaimTemplates"].items().iter().map(|claim| (claim, &claim["metadata"]["name"], "claim"));
    volumes
        .chain(claims)
        .filter_map(|(whole, name, detail)| symbol(whole, name, SymbolKind::Volume, detail, Vec::new()))
}

fn symbol(whole: &Yaml, name: &Yaml, kind: SymbolKind, detail: &str, mut children: Vec<Symbol>) -> Option<Symbol> {
    // What comes through an alias is listed at its anchor.
    children.retain(|child| whole.span.contains(child.span));
    Some(Symbol {
        name: name.as_str().filter(|name| !name.trim().is_empty())?.to_owned(),
        detail: detail.to_owned(),
        kind,
        span: whole.span,
        name_span: inside(whole.span, name.span),
        children: in_order(children),
    })
}

fn inside(whole: Span, name: Span) -> Span {
    if whole.contains(name) { name } else { whole.part(0..0) }
}

fn in_order(mut symbols: Vec<Symbol>) -> Vec<Symbol> {
    sort::by_key(&mut symbols, |symbol| symbol.span);
    symbols
}
