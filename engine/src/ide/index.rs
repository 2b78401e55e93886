//! Every place where a name is written, and the declarations that it is bound to.

use std::ops::Range;

use super::Cursor;
use super::code::{Path, code_in};
use super::names::{LISTS, Role, Space, roles};
use super::scalar::Scalar;
use super::shape::{is_computed, text_of, volume_names};
use super::site::Site;
use super::workspace::Workspace;
use crate::lang::depends::operands;
use crate::model::Object;
use crate::sort;
use crate::source::{Span, Yaml};

/// Stands for the name where all of a space is read at once, as in `{{inputs.parameters}}`.
const ANY_NAME: &str = "{{}}";

pub(super) struct Mention<'a> {
    pub site: Site<'a>,
    pub role: Role,
    pub space: Space,
    /// It has a tag in it where only a run can tell.
    pub name: &'a str,
    pub span: Span,
    pub form: Form,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// In a field that holds names.
    Field,
    /// In a simple tag, or between quotes in an expression.
    Key,
    /// After this dot in an expression.
    Member(Span),
}

impl Workspace<'_> {
    /// Several where one text has two roles, or is used twice through an anchor.
    pub(super) fn mentions_at(&self, at: Cursor) -> Vec<Mention<'_>> {
        let touches = |span: Span| span.start() <= at.offset && at.offset <= span.end();
        let mut found = Vec::new();
        for resource in self.in_file(at.file).filter(|resource| touches(resource.yaml.span)) {
            Site::each_string(resource, &mut |site| {
                if touches(site.span()) {
                    found.extend(self.mentions_in(site));
                }
            });
        }
        found.retain(|mention| touches(mention.span) && !is_computed(mention.name));
        found
    }

    pub(super) fn mentions_of(&self, name: &str) -> Vec<Mention<'_>> {
        let file_of = |resource: &Object| &self.world.sources.file(resource.yaml.span.file).text;
        let resources = self.all().filter(|resource| file_of(resource).contains(name));
        self.mentions(resources.collect(), &|text| text.contains(name), &|found| found == name)
    }

    pub(super) fn computed_mentions(&self) -> Vec<Mention<'_>> {
        self.mentions(self.all().collect(), &|_| true, &is_computed)
    }

    fn mentions<'a>(
        &'a self,
        resources: Vec<&'a Object>,
        may_hold: &dyn Fn(&str) -> bool,
        is_wanted: &dyn Fn(&str) -> bool,
    ) -> Vec<Mention<'a>> {
        let mut found = Vec::new();
        for resource in resources {
            Site::each_string(resource, &mut |site| {
                if may_hold(site.text()) {
                    found.extend(self.mentions_in(site).into_iter().filter(|mention| is_wanted(mention.name)));
                }
            });
        }
        found
    }

    fn mentions_in<'a>(&self, site: &Site<'a>) -> Vec<Mention<'a>> {
        let (text, sources, mut found) = (site.text(), &self.world.sources, Vec::new());
        let mut add = |role, space, name, span, form| {
            found.push(Mention { site: site.clone(), role, space, name, span, form });
        };
        for (role, space) in roles(site) {
            if matches!(site.field().1, "depends" | "target") && !is_computed(text) {
                for operand in operands(text) {
                    let span = site.part(operand.range.start..operand.range.start + operand.task.len(), sources);
                    add(role, space.clone(), operand.task, span, Form::Field);
                }
            } else {
                let is_list = matches!(site.field().1, "depends" | "target");
                add(role, space, if is_list { ANY_NAME } else { text }, self.name_span(site.here.yaml), Form::Field);
            }
        }
        let code = code_in(site);
        let Some(scalar) = code.first().and_then(|_| site.scalar(sources)) else { return found };
        for code in &code {
            for path in &code.paths {
                for (space, position) in spaces_of(path, text, code.is_expression) {
                    let (name, range, form) = segment(path, position, text, &scalar);
                    add(Role::Refers, space, name, scalar.span_of(range), form);
                }
            }
        }
        found
    }

    /// Without its quotes.
    pub(super) fn name_span(&self, name: &Yaml) -> Span {
        self.world.sources.narrow_to(name.span, text_of(name))
    }

    /// The declarations that a mention means.
    pub(super) fn targets<'a>(&'a self, mention: &Mention<'a>) -> Vec<Span> {
        if mention.space == Space::Resources {
            let named = match mention.role {
                Role::Declares => Some(mention.site.resource),
                Role::Refers => self.referenced(mention.site.resource, mention.site.holder().yaml),
            };
            return Vec::from_iter(named.map(|resource| self.name_span(&resource.yaml["metadata"]["name"])));
        }
        let mut names = self.visible(&mention.site, mention.role, &mention.space).names;
        names.retain(|name| text_of(name) == mention.name);
        // A template's own volume hides the workflow's.
        let is_local = |name: &Yaml| mention.site.templates().flat_map(volume_names).any(|own| own.span == name.span);
        if mention.space == Space::Volumes && names.first().is_some_and(|name| is_local(name)) {
            names.truncate(1);
        }
        let mut spans: Vec<_> = names.into_iter().map(|name| self.name_span(name)).collect();
        sort::by(&mut spans, Ord::cmp);
        spans.dedup();
        spans
    }
}

fn segment<'a>(path: &Path, position: Option<usize>, text: &'a str, scalar: &Scalar) -> (&'a str, Range<usize>, Form) {
    let Some(segment) = position.map(|position| &path.segments[position]) else {
        return (ANY_NAME, path.range.clone(), Form::Key);
    };
    let form = segment.dot.map_or(Form::Key, |dot| Form::Member(scalar.span_of(dot..dot + 1)));
    (&text[segment.name.clone()], segment.name.clone(), form)
}

/// The spaces that a variable reads from, each with the position of the name, unless it reads them whole.
fn spaces_of(path: &Path, text: &str, is_expression: bool) -> Vec<(Space, Option<usize>)> {
    let names: Vec<_> = path.names(text).collect();
    let mut spaces = Vec::new();
    let mut under = |prefix: &[&str], space: Space| {
        if names.iter().zip(prefix).any(|(name, wanted)| name != wanted) {
            return;
        }
        if names.len() > prefix.len() {
            spaces.push((space, Some(prefix.len())));
        } else if is_expression || names.len() == prefix.len() && prefix.ends_with(&["parameters"]) {
            spaces.push((space, None));
        }
    };
    match names[..] {
        ["steps" | "tasks", "name"] => {}
        ["workflow", "parameters", "json"] => return vec![(Space::WorkflowParameters, None)],
        [family @ ("steps" | "tasks"), ..] => {
            under(&[family], Space::Calls);
            let call = names.get(1).unwrap_or(&ANY_NAME);
            for list in LISTS {
                under(&[family, call, "outputs", list], Space::OutputsOf((*call).to_owned(), list));
            }
        }
        _ => {
            under(&["workflow", "parameters"], Space::WorkflowParameters);
            for list in LISTS {
                under(&["inputs", list], Space::Inputs(list));
                under(&["outputs", list], Space::Outputs(list));
                under(&["workflow", "outputs", list], Space::GlobalOutputs(list));
            }
        }
    }
    spaces
}
