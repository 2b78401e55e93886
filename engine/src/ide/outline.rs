use crate::model::World;
use crate::source::{FileId, Span};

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
    let objects = world.catalog.objects.iter().filter(|object| object.yaml.span.file == file);
    let symbols = objects.map(|object| Symbol {
        name: object.label().to_owned(),
        detail: object.kind.to_string(),
        kind: SymbolKind::Resource,
        span: object.yaml.span,
        name_span: object.place(),
        children: Vec::new(),
    });
    symbols.collect()
}
