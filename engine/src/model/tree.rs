//! The trees of a manifest, and of the YAML that one of its strings holds.

use std::ptr;

use super::Kind;
use crate::source::{Sources, Span, Yaml, read_embedded};
use crate::value::{Converter, Layer, Node, Origin};

/// A whole object, in whose spec the templates and their defaults are layers of their own.
pub(super) fn from_manifest(yaml: &Yaml, kind: Kind) -> Node {
    let spec = match kind {
        Kind::CronWorkflow => field(field(yaml, "spec"), "workflowSpec"),
        _ => field(yaml, "spec"),
    };
    let layers = [("templates", Layer::Template), ("templateDefaults", Layer::TemplateDefaults)]
        .map(|(key, layer)| (field(spec, key), layer));
    let layer_of =
        |yaml: &Yaml| layers.iter().find(|(part, _)| ptr::eq(*part, yaml) && kind.is_argo()).map(|&(_, layer)| layer);
    Converter { origin: &Origin::written, layer_of: &layer_of }.convert(yaml, None, kind.layer())
}

/// Like Go, this takes a field in the wrong case.
fn field<'a>(yaml: &'a Yaml, name: &str) -> &'a Yaml {
    let in_other_case = || yaml.entries().iter().find(|entry| entry.key.eq_ignore_ascii_case(name));
    yaml.entry(name).or_else(in_other_case).map_or(&yaml[name], |entry| &entry.value)
}

/// Why a string does not hold YAML, and the line of the file where it goes wrong.
#[derive(Clone, Debug)]
pub struct EmbeddedFault {
    pub span: Option<Span>,
    pub reason: String,
}

/// Parses the YAML or JSON in a string. Each value points at its line of that string.
pub(crate) fn from_embedded(holder: &Node, layer: Layer, sources: &Sources) -> Result<Node, EmbeddedFault> {
    let lines = lines_in_source(holder, sources);
    let locate = |span: Span| {
        let line = lines.partition_point(|(start, _)| *start <= span.start()).checked_sub(1);
        line.and_then(|line| lines[line].1).or(holder.origin.span())
    };
    let document = read_embedded(holder.str());
    if let Some(fault) = document.fatal_fault() {
        return Err(EmbeddedFault { span: locate(fault.span), reason: fault.kind.to_string() });
    }
    let origin = |layer, span, key: Option<Span>| match locate(span) {
        Some(span) => Origin::written(layer, span, key.and_then(locate)),
        None => layer.into(),
    };
    let converter = Converter { origin: &origin, layer_of: &|_| None };
    Ok(document.root.map(|root| converter.convert(&root, None, layer)).unwrap_or_default())
}

/// The offset of each line of a string, and where in the file that line is written.
fn lines_in_source(holder: &Node, sources: &Sources) -> Vec<(usize, Option<Span>)> {
    let (Some(text), Some(span)) = (holder.as_text(), holder.origin.span()) else { return Vec::new() };
    let (now, written) = (text.marked().split_inclusive('\n'), text.as_written().marked().split_inclusive('\n'));
    if now.clone().count() != written.clone().count() {
        return Vec::new();
    }
    let (source, mut offset, mut searched) = (sources.text(span), 0, 0);
    let locate = |(line, written): (&str, &str)| {
        let start = searched + source[searched..].len() - source[searched..].trim_start().len();
        let found = source[start..].lines().take(2).any(|next| next.contains(written.trim()));
        let place = found.then(|| source[start..].find(written.trim())).flatten().map(|at| {
            searched = start + at + written.trim().len();
            span.part(start + at..searched)
        });
        offset += line.len();
        (offset - line.len(), place)
    };
    now.zip(written).map(locate).collect()
}
