//! The fields that a map does not have yet.

use super::slot::Slot;
use super::{Completion, CompletionKind, literal, shapes, values};
use crate::ide::fields;
use crate::ide::mend::CARET;
use crate::ide::scalar::Quoting;
use crate::ide::shape::kind_of;
use crate::model::{Shape, TemplateKind, Type};
use crate::sort;
use crate::source::{Span, Style, Yaml};

/// These come first, in this order.
const COMMON: &str = "apiVersion kind name generateName entrypoint schedules schedule timezone workflowSpec template \
    templateRef image command args source value default valueFrom from path mountPath depends arguments inputs outputs \
    parameters artifacts container script steps dag tasks templates containers when withItems withParam env resources \
    metadata spec";

/// The cluster writes these.
const NOT_WRITTEN: &str = "status creationTimestamp deletionGracePeriodSeconds deletionTimestamp generation \
    managedFields resourceVersion selfLink uid";

/// `None` where a value is being typed.
pub(super) fn complete(slot: &Slot) -> Option<Vec<Completion>> {
    let site = &slot.site;
    let (mut owner, map, mut lists) = match site.parent() {
        Some(parent) if site.is_key => (parent.ty, parent.yaml, 0),
        _ if site.here.ty.is_collection() => (site.here.ty, site.here.yaml, 0),
        _ => return None,
    };
    while let Shape::List(element) = owner.shape() {
        (owner, lists) = (element, lists + 1);
    }
    if !owner.is_collection() {
        return None;
    }
    let Some(layout) = Layout::at(slot, lists) else { return Some(Vec::new()) };

    let mut completions = Vec::new();
    for (name, ty) in absent_keys(slot, owner, map) {
        let (span, snippet) = layout.entry(name, ty);
        let has_choices = ty.is_collection() || values::has_any(owner, name, ty);
        completions.push(Completion {
            field: owner.field(name).map(|field| fields::key(owner, field)),
            continues: has_choices && !layout.has_colon,
            ..Completion::new(CompletionKind::Field, name, &fields::describe(ty), span, snippet)
        });
    }
    if !layout.is_flow && !layout.has_colon && slot.quote().is_none() {
        let shapes = shapes::fitting(owner, map, slot.workspace.world.context.version).map(|(label, snippet)| {
            Completion::new(CompletionKind::Snippet, label, "snippet", slot.word, layout.in_block(snippet))
        });
        // Where nothing is written yet, a whole shape is the likelier wish.
        let position = if site.is_key { completions.len() } else { 0 };
        completions.splice(position..position, shapes);
    }
    Some(completions)
}

fn absent_keys(slot: &Slot, owner: Type, map: &Yaml) -> Vec<(&'static str, Type)> {
    let mut keys: Vec<_> = match owner.shape() {
        Shape::Struct(members) => {
            let existing = members.fields.iter().filter(|field| field.exists_in(slot.workspace.world.context.version));
            existing.map(|field| (field.name, field.ty)).collect()
        }
        Shape::Map(element) => {
            let usual: &[_] = match slot.site.keys().nth(usize::from(slot.site.is_key)) {
                Some("requests" | "limits") if slot.site.is_in(&["k8s.VolumeResourceRequirements"]) => &["storage"],
                Some("requests" | "limits") => &["cpu", "memory", "ephemeral-storage"],
                Some("hooks") => &["exit"],
                _ => &[],
            };
            usual.iter().map(|&key| (key, element)).collect()
        }
        _ => Vec::new(),
    };
    let is_object = owner.field("apiVersion").is_some() || owner.name() == "ObjectMeta";
    let has_body = owner == Type::TEMPLATE && kind_of(map).is_some();
    keys.retain(|&(key, _)| {
        let is_second_body = has_body && TemplateKind::ALL.iter().any(|kind| kind.field() == key);
        let is_the_clusters = is_object && NOT_WRITTEN.split(' ').any(|unwritten| unwritten == key);
        map.entry(key).is_none() && !is_second_body && !is_the_clusters
    });
    sort::by_key(&mut keys, |&(key, _)| {
        (COMMON.split(' ').position(|common| common == key).unwrap_or(usize::MAX), key)
    });
    keys
}

/// How an entry is written at the cursor.
struct Layout<'a> {
    slot: &'a Slot<'a>,
    is_flow: bool,
    /// Whether the key has its colon already.
    has_colon: bool,
    /// The lists that have yet to be opened around the map.
    lists: usize,
}

impl<'a> Layout<'a> {
    /// `None` where no entry can start.
    fn at(slot: &'a Slot, lists: usize) -> Option<Self> {
        let (site, quote) = (&slot.site, slot.quote().unwrap_or_default());
        let is_flow = site.is_in_flow();
        let has_colon = site.is_key && slot.after.strip_prefix(quote).is_some_and(|rest| rest.starts_with(':'));
        let starts_line =
            slot.before.trim_start_matches([' ', '-']) == quote && site.text().trim_start() == site.text();
        let is_placed = if site.is_key { is_flow || starts_line } else { quote.is_empty() && (is_flow || starts_line) };
        // Mending supplies the dash of an item that has none.
        let is_item = site.here.entry.is_none() && site.parent().is_some_and(|list| !list.yaml.items().is_empty());
        let lacks_dash = is_item && !is_flow && !slot.before.contains('-');
        let is_first_word = slot.is_alone() || is_flow && site.text().split(' ').next()?.contains(CARET);
        (is_placed && is_first_word).then_some(Self {
            slot,
            is_flow,
            has_colon,
            lists: lists + usize::from(lacks_dash),
        })
    }

    fn entry(&self, name: &str, ty: Type) -> (Span, String) {
        let slot = self.slot;
        if self.has_colon {
            return (slot.word, name.to_owned());
        }
        let (span, key) = match slot.quote() {
            Some(quote) => {
                let closed = if slot.after.starts_with(quote) { quote.len() } else { 0 };
                (slot.word_and(closed), literal(&format!("{name}{quote}")))
            }
            None if self.is_json() => {
                (slot.word, literal(&slot.host.unwrap_or(Quoting::Plain).escape(&format!("\"{name}\""))))
            }
            None => (slot.word, name.to_owned()),
        };
        if !self.is_flow {
            return (span, self.in_block(&format!("{key}:{}", block_value(ty))));
        }
        let entry = format!("{key}: {}", flow_value(ty));
        if slot.site.is_key {
            return (span, entry);
        }
        (span, format!("{}{{{entry}}}{}", "[".repeat(self.lists), "]".repeat(self.lists)))
    }

    fn in_block(&self, snippet: &str) -> String {
        let dashes = "- ".repeat(self.lists);
        let column = self.slot.before.len() - self.slot.quote().map_or(0, str::len) + dashes.len();
        dashes + &self.slot.aligned(snippet, column)
    }

    /// Whether the flow that this lies in starts with a key in double quotes.
    fn is_json(&self) -> bool {
        let frames = self.slot.site.frames().skip(1).take_while(|frame| frame.yaml.style == Style::Flow);
        let mut keys = frames.filter_map(|frame| frame.yaml.entries().first());
        keys.any(|entry| self.slot.workspace.world.sources.text(entry.key_span).ends_with('"'))
    }
}

fn block_value(ty: Type) -> &'static str {
    match (ty.shape(), ty.element().shape()) {
        (Shape::List(_), Shape::List(_)) => "\n  - - $0",
        (Shape::List(_), _) => "\n  - $0",
        (Shape::Struct(members), _) if members.fields.is_empty() => " {}",
        (Shape::Struct(_) | Shape::Map(_) | Shape::Plugin, _) => "\n  $0",
        _ => " $0",
    }
}

fn flow_value(ty: Type) -> String {
    match ty.shape() {
        Shape::List(element) => format!("[{}]", flow_value(element)),
        Shape::Struct(_) | Shape::Map(_) | Shape::Plugin => "{$0}".to_owned(),
        _ => "$0".to_owned(),
    }
}
