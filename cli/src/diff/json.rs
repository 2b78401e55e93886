//! The diff for programs: one entry for each place that a change reaches.

use foresail_engine::diff::Diff;
use foresail_engine::source::Sources;
use foresail_engine::value::{Node, Text};
use serde::Serialize;

use crate::diagnostics;

#[derive(Serialize)]
pub(super) struct Answer<'a> {
    diagnostics: Vec<diagnostics::Located<'a>>,
    changes: Vec<Entry<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    resource: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    namespace: Option<&'a str>,
    node: Option<&'a Text>,
    change: &'static str,
    path: Option<&'a Text>,
    old: &'a Node,
    new: &'a Node,
}

impl<'a> Answer<'a> {
    pub(super) fn of(diff: &'a Diff, sources: &'a Sources) -> Self {
        let effects = diff.changes.iter().flat_map(|change| change.effects.iter().map(move |effect| (change, effect)));
        let changes = effects.map(|(change, effect)| Entry {
            resource: &effect.resource.id,
            namespace: effect.resource.namespace.as_deref(),
            node: effect.node.as_ref(),
            change: change.kind.name(),
            path: change.path.as_ref(),
            old: &effect.old,
            new: &effect.new,
        });
        Self { diagnostics: diagnostics::locate(&diff.problems, sources), changes: changes.collect() }
    }
}
