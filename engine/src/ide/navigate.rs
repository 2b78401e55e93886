//! From a name to its declaration, and back.

use super::Cursor;
use super::workspace::Workspace;
use crate::model::World;
use crate::sort;
use crate::source::Span;

/// Several where the name is declared by each workflow that may run the template.
pub fn definition(world: &World, at: Cursor) -> Vec<Span> {
    let workspace = Workspace::new(world);
    let mentions = workspace.mentions_at(at);
    let mut targets = sort::distinct(mentions.iter().flat_map(|mention| workspace.targets(mention)));
    // A workflow's argument is a declaration itself, and leads on to the input that it feeds.
    if let Some(mention) = mentions.first().filter(|_| targets.len() > 1) {
        targets.retain(|target| *target != mention.span);
    }
    targets
}

/// Includes the declaration.
pub fn references(world: &World, at: Cursor) -> Vec<Span> {
    let workspace = Workspace::new(world);
    let here = workspace.mentions_at(at);
    let Some(first) = here.first() else { return Vec::new() };
    let declarations = sort::distinct(here.iter().flat_map(|mention| workspace.targets(mention)));
    let mut uses = workspace.mentions_of(first.name);
    uses.retain(|mention| workspace.targets(mention).iter().any(|target| declarations.binary_search(target).is_ok()));
    sort::distinct(uses.iter().map(|mention| mention.span).chain(declarations))
}
