//! How the page names the resources that can be previewed.

use std::collections::HashMap;
use std::rc::Rc;

use foresail_engine::model::{Object, World};
use foresail_engine::source::FileId;
use foresail_protocol::{FileSummary, SubjectKey};

use crate::places::{file_named, name_of};

type Named<'a> = (String, &'a Rc<Object>);

/// Each with its id, and with a number if an earlier one has that. What runs comes before the templates that it may use.
fn in_order(objects: &[Rc<Object>]) -> Vec<Named<'_>> {
    let (templates, workflows): (Vec<_>, Vec<_>) =
        objects.iter().filter(|object| object.kind.is_argo()).partition(|object| object.kind.is_template());
    let mut counts = HashMap::new();
    let mut numbered = |id: String| match counts.entry(id.clone()).and_modify(|count| *count += 1).or_insert(1_usize) {
        1 => id,
        number => format!("{id} ({number})"),
    };
    [workflows, templates].concat().into_iter().map(|object| (numbered(object.id()), object)).collect()
}

fn by_file(world: &World) -> impl Iterator<Item = (FileId, &[Rc<Object>])> {
    let chunks = world.catalog.objects.chunk_by(|a, b| a.yaml.span.file == b.yaml.span.file);
    chunks.map(|objects| (objects[0].yaml.span.file, objects))
}

fn in_file(world: &World, file: FileId) -> Vec<Named<'_>> {
    by_file(world).find(|(own, _)| *own == file).map(|(_, objects)| in_order(objects)).unwrap_or_default()
}

pub(crate) fn summaries(world: &World) -> Vec<FileSummary> {
    let summary = |(file, objects)| {
        let subjects = in_order(objects).into_iter().map(|(id, _)| id).collect();
        Some(FileSummary { name: name_of(file, &world.sources)?, subjects })
    };
    by_file(world).filter_map(summary).collect()
}

/// A resource that has gone gives way to its file's first.
pub(crate) fn find<'a>(world: &'a World, key: &SubjectKey) -> Option<&'a Rc<Object>> {
    let objects = in_file(world, file_named(&key.file, &world.sources)?.id);
    objects.iter().find(|(id, _)| *id == key.resource).or(objects.first()).map(|&(_, object)| object)
}

pub(crate) fn key_of(world: &World, object: &Object) -> SubjectKey {
    let span = object.yaml.span;
    let (file, objects) = (name_of(span.file, &world.sources).unwrap_or_default(), in_file(world, span.file));
    match objects.into_iter().skip(1).find(|(_, other)| other.yaml.span == span) {
        Some((resource, _)) => SubjectKey { file, resource },
        None => SubjectKey::first_in(file),
    }
}
