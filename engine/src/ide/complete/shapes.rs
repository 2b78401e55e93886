//! Snippets for common shapes.

use crate::ide::shape::kind_of;
use crate::model::{Call, TemplateKind, Type, Version};
use crate::source::Yaml;

/// The label and the snippet of each shape that adds to `map`, and repeats nothing of it.
pub(super) fn fitting(owner: Type, map: &Yaml, version: Version) -> impl Iterator<Item = (&'static str, &'static str)> {
    let is_taken = move |key: &str| {
        map.entry(key).is_some()
            || owner.field(key).is_none_or(|field| !field.exists_in(version))
            || Call::LOOP_FIELDS.contains(&key) && Call::LOOP_FIELDS.iter().any(|field| map.entry(field).is_some())
            || kind_of(map).is_some() && TemplateKind::ALL.iter().any(|kind| kind.field() == key)
    };
    all().filter_map(move |(owners, label, snippet)| {
        let mut keys = snippet.lines().filter(|line| !line.starts_with(' ')).filter_map(|line| line.split(':').next());
        (owners.split(',').any(|fitting| fitting == owner.spelling()) && !keys.any(is_taken))
            .then_some((label, snippet))
    })
}

/// The types, the label and the snippet of each.
fn all() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    include_str!("shapes.txt").split("\n= ").skip(1).filter_map(|shape| {
        let (heading, snippet) = shape.split_once('\n')?;
        let (owners, label) = heading.split_once(' ')?;
        Some((owners, label, snippet.trim_end()))
    })
}
