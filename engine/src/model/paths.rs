//! The names of files as paths, on any system.

use crate::go::path::clean;

pub(super) fn normal(name: &str) -> String {
    clean(&name.replace('\\', "/"))
}

pub(super) fn base_name(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}

/// Where `path` leads from the folder of the file `name`.
pub(super) fn beside(name: &str, path: &str) -> String {
    normal(&format!("{name}/../{path}"))
}

/// How many folders the way from one file to another goes up, and then down.
pub(crate) fn distance(from: &str, to: &str) -> (usize, usize) {
    let (from, to) = (normal(from), normal(to));
    let shared = from.split('/').zip(to.split('/')).take_while(|(one, other)| one == other).count();
    (from.split('/').count() - shared, to.split('/').count() - shared)
}
