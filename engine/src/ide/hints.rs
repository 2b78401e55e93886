//! The value of each tag, to show after it.

use itertools::Itertools;

use super::trace::trace;
use super::workspace::Workspace;
use crate::model::World;
use crate::run::Run;
use crate::sort;
use crate::source::Span;
use crate::value::Text;

const MOST_VALUES: usize = 3;

#[derive(Clone, Debug)]
pub struct Hint {
    /// Just after the tag.
    pub offset: usize,
    pub values: Vec<Text>,
    pub more_values: usize,
}

/// In the order of the text. A tag that stays literal has none.
pub fn hints(world: &World, runs: &[Run], within: Span) -> Vec<Hint> {
    let mut hints = Vec::new();
    for (tag, sightings) in trace(&Workspace::of_file(world, within.file), runs, within) {
        let mut distinct = sightings.iter().map(|sighting| Text::from(sighting.value)).unique_by(Text::to_string);
        let values = distinct.by_ref().take(MOST_VALUES).collect();
        hints.push(Hint { offset: tag.end(), values, more_values: distinct.count() });
    }
    sort::by_key(&mut hints, |hint| hint.offset);
    hints
}
