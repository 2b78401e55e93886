//! The document inside a `podSpecPatch`.

use super::code::code_in;
use super::mend::mend;
use super::site::Site;
use crate::source::{Sources, Yaml};

/// `None` for any other field. The spans are those of the file.
pub(super) fn read(site: &Site, sources: &Sources) -> Option<Yaml> {
    if site.is_key || site.field().1 != "podSpecPatch" {
        return None;
    }
    // Argo replaces tags before it parses, so their braces are not the document's.
    let mut text = site.text().to_owned();
    for tag in code_in(site).into_iter().filter(|tag| !tag.is_unclosed()) {
        text.replace_range(tag.range.clone(), &"x".repeat(tag.range.len()));
    }
    let scalar = site.scalar(sources)?;
    mend(&text, None, &|range| scalar.span_of(range)).root
}
