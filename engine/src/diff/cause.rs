//! Which edit causes a difference.

use foldhash::HashSet;

use super::edits::Edit;
use crate::source::Span;
use crate::value::{Node, Text};

#[derive(Clone, Copy, Default)]
pub(super) struct Cause {
    edit: Option<usize>,
    /// In the new sources.
    pub place: Option<Span>,
}

pub(super) type Identity = Result<usize, Option<Span>>;

impl Cause {
    pub(super) fn at(place: Span) -> Self {
        Self { edit: None, place: Some(place) }
    }

    /// Equal for the effects of one edit, even one that has no place of its own.
    pub(super) fn identity(self) -> Identity {
        self.edit.ok_or(self.place)
    }
}

/// `suspects` are values of the old side and the new, from the one that differs outwards. The first that is made of
/// edited text names the edit. Failing that, it is the nearest edit in reach, or else where the value is written.
pub(super) fn cause(edits: &[Edit], suspects: &[[&Node; 2]]) -> Cause {
    let blamed = match edits {
        [] | [_] => None,
        _ => suspects.iter().find_map(|[old, new]| {
            edit_behind(new, edits, |edit| edit.new).or_else(|| edit_behind(old, edits, |edit| edit.old))
        }),
    };
    let edit = blamed.or(edits.first());
    let written = || suspects.iter().find_map(|[_, new]| new.place());
    Cause { edit: edit.map(|edit| edit.id), place: edit.and_then(|edit| edit.place).or_else(written) }
}

/// Looks at where a value is written, and then at what was substituted into it.
fn edit_behind<'a>(value: &Node, edits: &'a [Edit], extent: fn(&Edit) -> Option<Span>) -> Option<&'a Edit> {
    let (mut pending, mut seen) = (vec![value], HashSet::default());
    while let Some(node) = pending.pop() {
        let is_leaf = node.items().is_empty() && node.members().is_empty();
        if let Some(span) = node.origin.span().filter(|_| is_leaf) {
            let overlaps = |edited: Span| edited.contains(span) || span.contains(edited);
            if let Some(edit) = edits.iter().find(|edit| extent(edit).is_some_and(overlaps)) {
                return Some(edit);
            }
        }
        let rewrites = node.as_text().into_iter().flat_map(Text::rewrites);
        let replacements =
            rewrites.filter(|rewrite| seen.insert(std::ptr::from_ref(*rewrite))).flat_map(|it| &it.replacements);
        pending.extend(replacements.flat_map(|replacement| &replacement.variables).map(|(_, value)| value));
        pending.extend(node.items().iter().rev().chain(node.members().iter().rev().map(|(_, value)| value)));
    }
    None
}
