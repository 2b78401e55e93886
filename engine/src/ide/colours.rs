//! Colour for tags and expressions.

use super::code::code_in;
use super::site::Site;
use super::workspace::Workspace;
use crate::edit::layout::trimmed_lines;
use crate::model::World;
use crate::sort;
use crate::source::{Sources, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Delimiter,
    Variable,
    Function,
    Keyword,
    String,
    Number,
    Operator,
}

/// The parts of tags and expressions, in order and without overlap. None has a line break in it.
pub fn colours(world: &World, within: Span) -> Vec<(Span, Colour)> {
    let mut colours = Vec::new();
    for resource in Workspace::of_file(world, within.file).all() {
        Site::each_string_in(resource, within, &world.sources, &mut |site| {
            colours.extend(colours_in(site, &world.sources));
        });
    }
    // An alias repeats what its anchor has.
    sort::by_key(&mut colours, |(span, _)| *span);
    colours.dedup_by(|(later, _), (earlier, _)| later.start() < earlier.end());
    colours
}

fn colours_in(site: &Site, sources: &Sources) -> Vec<(Span, Colour)> {
    let mut code = code_in(site);
    code.retain(|code| code.is_argos(site));
    let Some(scalar) = code.first().and_then(|_| site.scalar(sources)) else { return Vec::new() };

    let mut bytes = vec![None; site.text().len()];
    for code in code.iter().rev() {
        bytes[code.range.clone()].fill(Some(Colour::Delimiter));
        bytes[code.body.clone()].fill(None);
        for (token, colour) in &code.tokens {
            bytes[token.clone()].fill(Some(*colour));
        }
    }

    let (mut colours, mut end) = (Vec::new(), 0);
    for run in bytes.chunk_by(|a, b| a == b) {
        end += run.len();
        if let Some(colour) = run[0] {
            let lines = trimmed_lines(scalar.span_of(end - run.len()..end), sources);
            colours.extend(lines.map(|(line, _)| (line, colour)));
        }
    }
    colours
}
