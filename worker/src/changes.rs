//! What the edits do, for the Changes view.

use foresail_engine::diff::{Change, Effect, diff};
use foresail_engine::model::World;
use foresail_engine::stored::FieldEdit;
use foresail_engine::value::{Node, yaml_text};
use foresail_protocol::{Changes, Difference, Marker, Rich};

use crate::places::{marker, range};
use crate::view::rich;

const VARIANTS_LISTED: usize = 3;

pub(crate) fn changes(old: &World, new: &World) -> Changes {
    let found = diff(old, new);
    let (mut problems, mut notes) = (Vec::new(), found.notes);
    for problem in found.problems {
        match marker(&problem, &new.sources) {
            Some(marker) => problems.push(Marker { fixes: Vec::new(), ..marker }),
            None => notes.push(format!("A new problem: {}", problem.message)),
        }
    }
    let changes = found.changes.iter().map(|change| difference(change, new)).collect();
    Changes { summary: found.summary, changes, problems, notes }
}

pub(crate) fn field_edit(FieldEdit { path, old, new }: FieldEdit) -> Difference {
    Difference { title: format!("`{path}`"), values: vec![differing_lines(&old, &new)], ..Difference::default() }
}

fn difference(change: &Change, new: &World) -> Difference {
    let of_resource =
        |effects: &[Effect]| (effects[0].resource.label(), effects.iter().filter_map(Effect::node_label).collect());
    Difference {
        title: change.title.clone(),
        path: change.path.as_ref().map(ToString::to_string).unwrap_or_default(),
        values: change
            .variants()
            .take(VARIANTS_LISTED)
            .map(|effect| differing_lines(&effect.old, &effect.new))
            .collect(),
        more_values: change.variants().skip(VARIANTS_LISTED).count(),
        cause: change.cause.and_then(|cause| range(cause, &new.sources)),
        reaches: change.effects.chunk_by(|a, b| a.resource.label() == b.resource.label()).map(of_resource).collect(),
    }
}

/// Of two texts, such as scripts, or two lists of steps, without the lines with which both begin and end.
fn differing_lines(old: &Node, new: &Node) -> (Rich, Rich) {
    let differ_in_ending = old.is_set() && new.is_set() && old.str().ends_with('\n') != new.str().ends_with('\n');
    let shown = |value: &Node| match value.str().strip_suffix('\n') {
        Some(body) if differ_in_ending => format!("{body}⏎"),
        _ if !value.str().is_empty() => value.str().to_owned(),
        _ => value.if_set().map(yaml_text).unwrap_or_default(),
    };
    let (old_text, new_text) = (shown(old), shown(new));
    let (mut old_lines, mut new_lines) = (old_text.lines().peekable(), new_text.lines().peekable());
    let is_long_form =
        |value: &Node| value.as_text().is_some() || value.items().iter().any(|item| !item.items().is_empty());
    if is_long_form(old) && is_long_form(new) {
        while old_lines.next_if(|line| new_lines.next_if_eq(line).is_some()).is_some() {}
        while old_lines.clone().next_back().is_some_and(|last| new_lines.clone().next_back() == Some(last)) {
            old_lines.next_back();
            new_lines.next_back();
        }
    }
    (rich(&old_lines.collect::<Vec<_>>().join("\n")), rich(&new_lines.collect::<Vec<_>>().join("\n")))
}
