//! What a field means, and what a tag comes to.

use foldhash::HashMap;
use itertools::Itertools;

use super::code::{Code, code_in};
use super::scalar::Scalar;
use super::site::Site;
use super::trace::{Sighting, trace};
use super::workspace::Workspace;
use super::{Cursor, fields, patch, variables};
use crate::lang::expr::{Functions, signatures};
use crate::model::{Type, World};
use crate::run::Run;
use crate::source::Span;
use crate::value::{Layer, Node, Text};

const MOST_VALUES: usize = 8;
const MOST_NODES: usize = 3;

#[derive(Clone, Debug)]
pub struct Hover {
    pub span: Span,
    /// Such as `image: string`, a variable, or a function's signature.
    pub title: String,
    /// The key of a field's description, such as `k8s.Container.image`.
    pub field: Option<String>,
    /// Plain text.
    pub note: Option<String>,
    pub values: Vec<TagValue>,
    pub more_values: usize,
}

#[derive(Clone, Debug)]
pub struct TagValue {
    pub value: Text,
    pub origin: &'static str,
    pub written: Option<Span>,
    /// The labels of a few nodes that get this value.
    pub nodes: Vec<Text>,
}

pub fn hover(world: &World, runs: &[Run], at: Cursor) -> Option<Hover> {
    let workspace = Workspace::of_file(world, at.file);
    let site = workspace.all().find_map(|resource| Site::root(resource).find(at.offset, &|_| true))?;
    if let Some(scalar) = site.scalar(&world.sources) {
        let offset = scalar.offset_of(at.offset);
        if let Some(code) = code_in(&site).iter().find(|code| code.range.contains(&offset) && code.is_argos(&site)) {
            return of_code(&workspace, runs, &site, &scalar, code, offset);
        }
    }
    match patch::read(&site, &world.sources) {
        Some(patch) => of_field(&site.embedding(&patch, Type::POD_SPEC).find(at.offset, &|_| true)?),
        None => of_field(&site),
    }
}

impl Hover {
    fn new(span: Span, title: String) -> Self {
        Self { span, title, field: None, note: None, values: Vec::new(), more_values: 0 }
    }
}

fn of_field(site: &Site) -> Option<Hover> {
    let owner = site.parent().filter(|_| site.is_key)?.ty;
    let field = owner.field(site.text())?;
    let choices = fields::choices(owner.spelling(), field.name);
    Some(Hover {
        field: Some(fields::key(owner, field)),
        note: (!choices.is_empty()).then(|| format!("One of {}.", choices.join(", "))),
        ..Hover::new(site.span(), format!("{}: {}", field.name, fields::describe(field.ty)))
    })
}

fn of_code(
    workspace: &Workspace,
    runs: &[Run],
    site: &Site,
    scalar: &Scalar,
    code: &Code,
    offset: usize,
) -> Option<Hover> {
    let (text, whole) = (site.text(), scalar.span_of(code.range.clone()));
    let sightings = trace(workspace, runs, whole).remove(&whole).unwrap_or_default();
    let results = || sightings.iter().map(|sighting| (sighting.value, only_variable(sighting), sighting.node));

    let Some(path) = code.paths.iter().find(|path| !code.is_expression || path.range.contains(&offset)) else {
        let title = text[code.body.clone()].split_whitespace().join(" ");
        return (!sightings.is_empty()).then(|| with_values(Hover::new(whole, title), &mut results()));
    };
    let name = path.dotted(text);
    let span = if code.is_expression { scalar.span_of(path.range.clone()) } else { whole };
    let mut functions = signatures(Functions::Argo).into_iter().filter(|_| path.is_called);
    if let Some((name, signature)) = functions.find(|(function, _)| *function == name) {
        return Some(Hover::new(span, name + &signature));
    }
    let mut read = sightings.iter().filter_map(|sighting| {
        let (_, value) = sighting.replacement.variables.iter().find(|(variable, _)| **variable == name)?;
        Some((value.as_text()?.marked(), Some(value), sighting.node))
    });
    let hover = Hover { note: variables::meaning(&name).map(str::to_owned), ..Hover::new(span, name.clone()) };
    let hover = if code.is_expression { with_values(hover, &mut read) } else { with_values(hover, &mut results()) };
    Some(hover).filter(|hover| hover.note.is_some() || !hover.values.is_empty())
}

fn only_variable<'r>(sighting: &Sighting<'r>) -> Option<&'r Node> {
    if let [(_, value)] = &sighting.replacement.variables[..] { Some(value) } else { None }
}

/// Takes each value with the variable that it came from and the node that gets it.
fn with_values(hover: Hover, found: &mut dyn Iterator<Item = (&str, Option<&Node>, Option<&Text>)>) -> Hover {
    let (mut values, mut positions) = (Vec::new(), HashMap::default());
    for (value, variable, node) in found {
        let position = *positions.entry(Text::from(value).to_string()).or_insert_with(|| {
            let origin = variable.map_or(Layer::Argo, |variable| variable.origin.layer()).label();
            let written = variable.and_then(|variable| variable.origin.span());
            values.push(TagValue { value: value.into(), origin, written, nodes: Vec::new() });
            values.len() - 1
        });
        let nodes = &mut values[position].nodes;
        if let Some(node) = node.filter(|node| nodes.len() < MOST_NODES && !nodes.contains(node)) {
            nodes.push(node.clone());
        }
    }
    let more_values = values.len().saturating_sub(MOST_VALUES);
    values.truncate(MOST_VALUES);
    Hover { values, more_values, ..hover }
}
