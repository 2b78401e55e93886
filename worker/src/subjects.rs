//! How the page names the resources that can be previewed.

use std::rc::Rc;

use foresail_engine::model::{Object, World};
use foresail_engine::source::FileId;
use foresail_protocol::{FileSummary, SubjectKey};

use crate::places::{file_named, name_of};

/// What runs comes before the templates that it may use.
fn in_order(objects: &[Rc<Object>]) -> Vec<&Rc<Object>> {
    let (templates, workflows): (Vec<_>, Vec<_>) =
        objects.iter().filter(|object| object.kind.is_argo()).partition(|object| object.kind.is_template());
    [workflows, templates].concat()
}

fn by_file(world: &World) -> impl Iterator<Item = (FileId, &[Rc<Object>])> {
    let chunks = world.catalog.objects.chunk_by(|a, b| a.yaml.span.file == b.yaml.span.file);
    chunks.map(|objects| (objects[0].yaml.span.file, objects))
}

fn in_file(world: &World, file: FileId) -> Vec<&Rc<Object>> {
    by_file(world).find(|(own, _)| *own == file).map(|(_, objects)| in_order(objects)).unwrap_or_default()
}

pub(crate) fn summaries(world: &World) -> Vec<FileSummary> {
    let summary = |(file, objects)| {
        let subjects = in_order(objects).iter().map(|object| object.id()).collect();
        Some(FileSummary { name: name_of(file, &world.sources)?, subjects })
    };
    by_file(world).filter_map(summary).collect()
}

/// A resource that has gone gives way to its file's first.
pub(crate) fn find<'a>(world: &'a World, key: &SubjectKey) -> Option<&'a Rc<Object>> {
    let objects = in_file(world, file_named(&key.file, &world.sources)?.id);
    objects.iter().find(|object| object.id() == key.resource).or(objects.first()).copied()
}

pub(crate) fn key_of(world: &World, object: &Object) -> SubjectKey {
    let file = object.yaml.span.file;
    let is_first = in_file(world, file).first().is_some_and(|first| first.id() == object.id());
    SubjectKey {
        file: name_of(file, &world.sources).unwrap_or_default(),
        resource: if is_first { String::new() } else { object.id() },
    }
}
