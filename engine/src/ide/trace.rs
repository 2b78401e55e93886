//! Follows each written tag through the passes that a run has recorded, to the text that it ends as.

use std::ops::Range;

use foldhash::HashMap;

use super::code::{code_in, is_root};
use super::site::Site;
use super::workspace::Workspace;
use crate::lang::tags::tags;
use crate::model::Template;
use crate::run::Run;
use crate::source::Span;
use crate::value::{Node, Replacement, Rewrite, Text, Traits};

/// One value of a tag, as one node has it.
pub(super) struct Sighting<'r> {
    pub value: &'r str,
    /// The first that replaced the tag as a whole.
    pub replacement: &'r Replacement,
    /// The node's label, unless it only hands the value on.
    pub node: Option<&'r Text>,
}

pub(super) type Sightings<'r> = HashMap<Span, Vec<Sighting<'r>>>;

/// By the place of the tag.
pub(super) fn trace<'r>(workspace: &Workspace, runs: &'r [Run], within: Span) -> Sightings<'r> {
    let written = Written::new(workspace, within);
    let (mut in_nodes, mut in_specs) = (Sightings::default(), Sightings::default());
    for run in runs.iter().filter(|_| !written.0.is_empty()) {
        for node in &run.nodes {
            let label = Some(&node.label);
            let hands_on = Template(&node.template).calls().next().is_some();
            written.sight(&node.call, label, &is_settled, &mut in_nodes);
            written.sight(&node.template, label.filter(|_| !hands_on), &is_settled, &mut in_nodes);
            for text in &node.spent {
                written.sight(text, label, &is_settled, &mut in_nodes);
            }
            // No pass comes after the pod's, so a tag that is left there is the value.
            written.sight(node.pod.as_ref().unwrap_or(Node::NULL), label, &|_| true, &mut in_nodes);
        }
        for root in run.parameters.iter().map(|parameter| &parameter.value).chain([&run.spec]) {
            written.sight(root, None, &is_settled, &mut in_specs);
        }
    }
    // The first reconcile resolves less far than the spec shows, so what a node has wins.
    in_specs.extend(in_nodes);
    in_specs
}

fn is_settled(value: &str) -> bool {
    !tags(value).any(|tag| tag.expression().is_some() || tag.name().split('.').next().is_some_and(is_root))
}

/// The strings that have tags, by their places. Each has its text, and the range and the place of each tag.
struct Written<'a>(HashMap<Span, (&'a str, Vec<Mark<'a>>)>);

/// What has become of a tag so far.
#[derive(Clone)]
struct Mark<'r> {
    tag: Span,
    range: Range<usize>,
    replacement: Option<&'r Replacement>,
    /// Its text when the tag around it was replaced.
    swallowed: Option<&'r str>,
}

impl<'a> Written<'a> {
    fn new(workspace: &'a Workspace, within: Span) -> Self {
        let mut strings = HashMap::default();
        for resource in workspace.in_file(within.file) {
            Site::each_string_in(resource, within, &workspace.world.sources, &mut |site| {
                let mut tags = code_in(site);
                tags.retain(|code| code.is_tag() && !code.is_unclosed());
                let Some(scalar) = tags.first().and_then(|_| site.scalar(&workspace.world.sources)) else { return };
                let marks = tags.into_iter().map(|code| Mark {
                    tag: scalar.span_of(code.range.clone()),
                    range: code.range,
                    replacement: None,
                    swallowed: None,
                });
                strings.insert(site.span(), (site.text(), marks.filter(|mark| within.contains(mark.tag)).collect()));
            });
        }
        Self(strings)
    }

    fn sight<'r>(
        &self,
        root: &'r Node,
        node: Option<&'r Text>,
        is_final: &dyn Fn(&str) -> bool,
        sightings: &mut Sightings<'r>,
    ) {
        root.each_text_with(Traits::SUBSTITUTED, &mut |text| {
            for mark in self.marks(text) {
                let value = mark.swallowed.or_else(|| text.str().get(mark.range)).filter(|value| is_final(value));
                if let Some((value, replacement)) = value.zip(mark.replacement) {
                    sightings.entry(mark.tag).or_default().push(Sighting { value, replacement, node });
                }
            }
        });
    }

    /// The tags that were written in this string, and the unresolved ones that values brought into it.
    fn marks<'r>(&self, node: &'r Node) -> Vec<Mark<'r>> {
        let Some(text) = node.as_text() else { return Vec::new() };
        let own = node.origin.span().and_then(|span| self.0.get(&span));
        let own = own.filter(|(written, _)| *written == text.as_written().marked()).into_iter().flat_map(|(_, it)| it);
        let mut marks: Vec<_> = own
            .map(|mark| Mark { tag: mark.tag, range: mark.range.clone(), replacement: None, swallowed: None })
            .collect();

        let results = [text].into_iter().chain(text.rewrites().map(|rewrite| &rewrite.before));
        let passes: Vec<_> = text.rewrites().zip(results).collect();
        for (rewrite, result) in passes.into_iter().rev() {
            marks.iter_mut().filter(|mark| mark.swallowed.is_none()).for_each(|mark| mark.follow(rewrite));
            for Replacement { value: inserted, variables, .. } in &rewrite.replacements {
                if let [(_, value)] = &variables[..]
                    && result.marked().get(inserted.clone()) == Some(value.str())
                    && !is_settled(value.str())
                {
                    let shift = |mark: Mark<'r>| Mark {
                        range: inserted.start + mark.range.start..inserted.start + mark.range.end,
                        ..mark
                    };
                    marks.extend(self.marks(value).into_iter().filter(|mark| mark.swallowed.is_none()).map(shift));
                }
            }
        }
        marks
    }
}

impl<'r> Mark<'r> {
    fn follow(&mut self, rewrite: &'r Rewrite) {
        let (all, Range { start, end }) = (&rewrite.replacements, self.range.clone());
        let (first, past) =
            (all.partition_point(|it| it.tag.end <= start), all.partition_point(|it| it.tag.start < end));
        let touching = all.get(first..past).unwrap_or_default();
        if touching.iter().any(|it| it.tag.start < start || end < it.tag.end) {
            self.swallowed = Some(rewrite.before.marked().get(start..end).unwrap_or_default());
            return;
        }
        self.replacement = self.replacement.or(touching.first().filter(|it| it.tag == self.range));
        let after =
            |count: usize, offset: usize| all[..count].last().map_or(offset, |it| offset - it.tag.end + it.value.end);
        self.range = after(first, start)..after(past, end);
    }
}
