use super::{Binary, Kind, Node};
use crate::lang::expr::Reference;

pub(crate) fn references(root: &Node) -> Vec<Reference> {
    let mut found = Vec::new();
    collect(root, Guard::None, &mut found);
    found
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Guard {
    None,
    /// Directly before `?.`.
    ThisMember,
    /// Anywhere on the left of `??`.
    AllMembers,
}

fn collect(node: &Node, guard: Guard, found: &mut Vec<Reference>) {
    for (position, child) in node.kind.children().into_iter().enumerate() {
        let inner = match (&node.kind, position) {
            _ if guard == Guard::AllMembers => guard,
            (Kind::Binary(Binary::Coalesce, ..), 0) => Guard::AllMembers,
            (Kind::Member { is_optional: true, .. }, 0) => Guard::ThisMember,
            _ => Guard::None,
        };
        collect(child, inner, found);
    }
    if let Some(path) = node.path() {
        let guarded = guard != Guard::None && matches!(node.kind, Kind::Member { .. });
        found.push(Reference { path, span: node.span.clone(), guarded });
    }
}
