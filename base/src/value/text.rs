use std::fmt;
use std::ops::Range;
use std::rc::Rc;

use const_fnv1a_hash::fnv1a_hash_str_32;

use super::{Node, Traits, recent};

// Unicode reserves noncharacters for a program's inner use. Keeping holes in the string lets it pass
// through path functions and parsers (`podSpecPatch`, `withParam`) and come out with its holes in place.
const HOLE_START: char = '\u{FDD0}';
const HOLE_END: char = '\u{FDD1}';
/// What follows it in a hole is compared, and never shown.
const FINGERPRINT: char = '\u{FDD2}';

/// A string that may have holes, and that remembers the substitutions that made it.
#[derive(Clone, Debug)]
pub struct Text {
    marked: Rc<str>,
    rewrite: Option<Rc<Rewrite>>,
    // As bits of one byte, these would leave no spare values for the variant of a `Value`, and every node would grow.
    has_tag: bool,
    has_holes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece<'a> {
    Known(&'a str),
    /// What only a run can know, named after its source.
    Hole(&'a str),
}

/// What one pass did to a string.
#[derive(Debug)]
pub struct Rewrite {
    pub pass: Pass,
    pub before: Text,
    pub replacements: Vec<Replacement>,
}

#[derive(Debug)]
pub struct Replacement {
    /// Where the tag stood before the pass.
    pub tag: Range<usize>,
    /// Where its value stands after it.
    pub value: Range<usize>,
    /// The variables that the tag read.
    pub variables: Vec<(Rc<str>, Node)>,
}

/// The moments at which Argo replaces tags. Each removes one level of nesting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    Spec,
    Volumes,
    TemplateGlobals,
    TemplateInputs,
    Call,
    Loop,
    Pod,
}

impl Pass {
    pub fn label(self) -> &'static str {
        match self {
            Self::Spec => "The pass over the workflow's spec",
            Self::Volumes => "The pass over the volumes",
            Self::TemplateGlobals => "The template's first pass",
            Self::TemplateInputs => "The template's second pass",
            Self::Call => "The pass over the step",
            Self::Loop => "The pass for the loop's item",
            Self::Pod => "The last pass, over the pod",
        }
    }
}

impl Text {
    pub(super) fn new(marked: Rc<str>) -> Self {
        let traits = Traits::of_text(&marked);
        Self { marked, rewrite: None, has_tag: traits.contains(Traits::TAG), has_holes: traits.contains(Traits::HOLE) }
    }

    pub fn unknown(source: &str) -> Self {
        // The name must not read as syntax when the text around it is parsed.
        let harmful =
            |c: char| !c.is_alphanumeric() && !matches!(c, ' ' | '.' | '_' | '-' | '+' | '/' | '(' | ')' | '*');
        let mut marked = String::with_capacity(source.len() + HOLE_START.len_utf8() + HOLE_END.len_utf8());
        marked.push(HOLE_START);
        marked.extend(source.split(harmful));
        marked.push(HOLE_END);
        marked.into()
    }

    /// An unknown that is worked out from `source`. It equals another only if their recipes are the same.
    pub fn computed(source: &str, recipe: &str) -> Self {
        Self::unknown(source).told_apart_by(recipe)
    }

    /// It reads the same, but its holes equal only those with the same recipes.
    #[must_use]
    pub fn told_apart_by(&self, recipe: &str) -> Self {
        let hash = fnv1a_hash_str_32(recipe);
        self.marked.replace(HOLE_END, &format!("{FINGERPRINT}{hash:08x}{HOLE_END}")).into()
    }

    /// Of two texts that read the same, this one with `remark` after the name of each hole in which they differ.
    pub fn told_from(&self, other: &Self, remark: &str) -> Self {
        let parts = self.marked.split_inclusive(HOLE_END).zip(other.marked.split_inclusive(HOLE_END));
        let told = parts.map(|(own, others)| match own.split_once([FINGERPRINT, HOLE_END]) {
            Some((named, _)) if own != others => format!("{named} {remark}{HOLE_END}"),
            _ => own.to_owned(),
        });
        told.collect::<String>().into()
    }

    pub fn rewritten(marked: String, rewrite: Rewrite) -> Self {
        Self { rewrite: Some(Rc::new(rewrite)), ..marked.into() }
    }

    /// The string, if all of it is known.
    pub fn known(&self) -> Option<&str> {
        (!self.has_holes).then_some(&self.marked)
    }

    /// The string with its holes as marks, which survive in any `Text` made from it.
    pub fn marked(&self) -> &str {
        &self.marked
    }

    pub fn shared(&self) -> Rc<str> {
        self.marked.clone()
    }

    pub(super) fn is_shared_with(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.marked, &other.marked)
            && self.rewrite.as_ref().map(Rc::as_ptr) == other.rewrite.as_ref().map(Rc::as_ptr)
    }

    pub(super) fn traits(&self) -> Traits {
        let mut traits = Traits::empty();
        traits.set(Traits::TAG, self.has_tag);
        traits.set(Traits::HOLE, self.has_holes);
        traits.set(Traits::SUBSTITUTED, self.rewrite.is_some());
        traits.set(Traits::EMPTIED, self.rewrite.is_some() && self.marked.is_empty());
        traits
    }

    pub fn has_holes(marked: &str) -> bool {
        !marked.is_ascii() && marked.contains(HOLE_START)
    }

    pub fn pieces(&self) -> impl Iterator<Item = Piece<'_>> {
        let mut rest = self.marked();
        std::iter::from_fn(move || {
            let piece;
            (piece, rest) = match self.known().map_or_else(|| rest.find(HOLE_START), |_| None) {
                None if rest.is_empty() => return None,
                None => (Piece::Known(rest), ""),
                Some(0) => {
                    let hole = &rest[HOLE_START.len_utf8()..];
                    let (source, after) = hole.split_once(HOLE_END).unwrap_or((hole, ""));
                    (Piece::Hole(source.split_once(FINGERPRINT).map_or(source, |(shown, _)| shown)), after)
                }
                Some(start) => (Piece::Known(&rest[..start]), &rest[start..]),
            };
            Some(piece)
        })
    }

    /// The sources of the holes.
    pub fn unknowns(&self) -> impl Iterator<Item = &str> {
        self.pieces().filter_map(|piece| match piece {
            Piece::Hole(source) => Some(source),
            Piece::Known(_) => None,
        })
    }

    /// The passes that changed this text, latest first.
    pub fn rewrites(&self) -> impl Iterator<Item = &Rewrite> {
        std::iter::successors(self.rewrite.as_deref(), |rewrite| rewrite.before.rewrite.as_deref())
    }

    /// The text before any pass.
    pub fn as_written(&self) -> &Self {
        self.rewrites().last().map_or(self, |first| &first.before)
    }
}

/// Writes a hole as `⟦source⟧`.
impl fmt::Display for Text {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pieces().try_for_each(|piece| match piece {
            Piece::Known(text) => out.write_str(text),
            Piece::Hole(source) => write!(out, "⟦{source}⟧"),
        })
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        self.marked == other.marked
    }
}

impl From<Rc<str>> for Text {
    fn from(marked: Rc<str>) -> Self {
        Self::new(marked)
    }
}

impl From<&str> for Text {
    fn from(marked: &str) -> Self {
        recent::text(marked)
    }
}

impl From<String> for Text {
    fn from(marked: String) -> Self {
        Self::new(marked.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn holes_survive_in_text_made_from_marked_text() {
        let joined = Text::from(format!("s3://{}/part", Text::unknown("steps.a.outputs.result").marked()));
        assert_eq!(joined.known(), None);
        assert_eq!(joined.to_string(), "s3://⟦steps.a.outputs.result⟧/part");
    }

    #[test]
    fn brackets_that_a_user_wrote_are_no_hole() {
        assert_eq!(Text::from("⟦x⟧").known(), Some("⟦x⟧"));
    }
}
