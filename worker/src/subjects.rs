//! How the page names the resources that can be previewed.

use std::rc::Rc;

use foresail_engine::model::{Object, World};
use foresail_engine::source::FileId;
use foresail_protocol::{FileSummary, SubjectKey};

use crate::places::{file_named, name_of};

/// What runs comes before the templates that it may use.
fn in_file(world: &World, file: FileId) -> Vec<&Rc<Object>> {
    let own = world.catalog.objects.iter().filter(|object| object.kind.is_argo() && object.yaml.span.file == file);
    let (templates, workflows): (Vec<_>, Vec<_>) = own.partition(|object| object.kind.is_template());
    [workflows, templates].concat()
}

pub(crate) fn summaries(world: &World) -> Vec<FileSummary> {
    let summary = |file| {
        let subjects = in_file(world, file).iter().map(|object| object.id()).collect();
        Some(FileSummary { name: name_of(file, &world.sources)?, subjects })
    };
    world.sources.files().iter().filter_map(|file| summary(file.id)).collect()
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
