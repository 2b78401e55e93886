//! Finds the problems of all files. In a repository that can take seconds, so it comes in slices, between which the
//! worker answers the page.

use foresail_engine::diagnostic::{Diagnostic, tell_once};
use foresail_engine::model::World;
use foresail_engine::{Analyzer, Evaluations, problems_of_reading};
use foresail_protocol::{Choices, File, Input, Marker};
use js_sys::Date;

use crate::places;
use crate::previewed::Previewed;
use crate::world::is_repository;

const SLICE_MS: f64 = 40.0;

#[derive(Default)]
pub(crate) struct Checker {
    /// The files at the end of the last whole check, and their problems.
    settled: (Vec<File>, Vec<Marker>),
}

impl Checker {
    /// Works for one slice. `None` if there is more to do.
    pub(crate) fn check(
        &mut self,
        analyzer: &mut Analyzer,
        world: &World,
        input: &Input,
        previewed: Option<&Previewed>,
    ) -> Option<Vec<Marker>> {
        let end = Date::now() + SLICE_MS;
        let none = Evaluations::default();
        let given = previewed.map_or(&none, |previewed| &previewed.evaluations);
        let mut diagnostics =
            analyzer.diagnostics_until(world, given, &|| is_repository(input) && Date::now() > end)?;
        if let Some(previewed) = previewed {
            prefer_previewed(&mut diagnostics, previewed);
        }
        self.settled = (input.files.clone(), problems(&diagnostics, world));
        Some(self.settled.1.clone())
    }

    /// For a file that has changed since the last whole check, what the preview shows. For the others, what that found.
    pub(crate) fn so_far(&self, world: &World, input: &Input, previewed: Option<&Previewed>) -> Vec<Marker> {
        let (files, settled) = &self.settled;
        let is_unchanged = |marker: &&Marker| {
            let text =
                |files: &[File]| files.iter().find(|file| file.name == marker.range.file).map(|file| file.text.clone());
            text(files) == text(&input.files)
        };
        let found = previewed.map_or_else(
            || problems(&problems_of_reading(world), world),
            |previewed| problems(&previewed.diagnostics, world),
        );
        // Its fixes may reach into a file that has changed.
        let kept = settled.iter().filter(is_unchanged).map(|marker| Marker { fixes: Vec::new(), ..marker.clone() });
        found.iter().filter(|problem| !is_unchanged(problem)).cloned().chain(kept).collect()
    }
}

fn problems(diagnostics: &[Diagnostic], world: &World) -> Vec<Marker> {
    diagnostics.iter().filter_map(|found| places::marker(found, &world.sources)).collect()
}

/// The user's choices are for the previewed resource alone, so its problems replace those found without them.
/// A template without choices keeps those that its callers meet.
fn prefer_previewed(diagnostics: &mut Vec<Diagnostic>, previewed: &Previewed) {
    let subject = &previewed.selected().run.subject;
    if subject.kind.is_template() && previewed.input.choices == Choices::default() {
        return;
    }
    diagnostics.retain(|found| !subject.yaml.span.contains(found.span));
    diagnostics.extend_from_slice(&previewed.diagnostics);
    tell_once(diagnostics);
}
