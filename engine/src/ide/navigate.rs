//! From a name to its declaration, and back.

use std::collections::BTreeSet;

use super::Cursor;
use super::workspace::Workspace;
use crate::model::World;
use crate::source::Span;

/// Several where the name is declared by each workflow that may run the template.
pub fn definition(world: &World, at: Cursor) -> Vec<Span> {
    let workspace = Workspace::new(world);
    let mentions = workspace.mentions_at(at);
    let mut targets: BTreeSet<_> = mentions.iter().flat_map(|mention| workspace.targets(mention)).collect();
    // A workflow's argument is a declaration itself, and leads on to the input that it feeds.
    if let Some(mention) = mentions.first().filter(|_| targets.len() > 1) {
        targets.remove(&mention.span);
    }
    targets.into_iter().collect()
}

/// Includes the declaration.
pub fn references(world: &World, at: Cursor) -> Vec<Span> {
    let workspace = Workspace::new(world);
    let here = workspace.mentions_at(at);
    let Some(first) = here.first() else { return Vec::new() };
    let declarations: BTreeSet<_> = here.iter().flat_map(|mention| workspace.targets(mention)).collect();
    let mut uses = workspace.mentions_of(first.name);
    uses.retain(|mention| workspace.targets(mention).iter().any(|target| declarations.contains(target)));
    let all: BTreeSet<_> = uses.iter().map(|mention| mention.span).chain(declarations).collect();
    all.into_iter().collect()
}
