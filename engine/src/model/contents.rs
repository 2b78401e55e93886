//! What all the files hold together.

use std::rc::Rc;

use super::config::CONTROLLER_CONFIG_MAP;
use super::foreign::{Foreign, is_partial};
use super::reading::Reading;
use super::{Completeness, Context, Kind, Object, Setting};
use crate::sort;
use crate::source::{Document, FileId, Sources, SyntaxFault};

#[derive(Debug)]
pub struct Contents {
    /// The documents of the files that are being edited.
    pub documents: Vec<Document>,
    /// The objects in those, in order.
    pub objects: Vec<Rc<Object>>,
    /// Whether `argo lint` reads any of them, and whether any is in a Sensor.
    pub(crate) has_linted: bool,
    pub(crate) has_triggers: bool,
    /// The files that are set aside.
    pub(crate) foreign: Vec<(FileId, Foreign)>,
    /// Why documents of the context files cannot be read.
    pub(crate) context_faults: Vec<SyntaxFault>,
    /// Sorted by key and standing.
    pub(super) entries: Vec<Entry>,
    pub(super) completeness: Completeness,
    /// What the cluster itself has said. Both are empty while a document cannot be read.
    pub(super) absent: Vec<Key>,
    pub(super) listed: Vec<Kind>,
    pub(super) sources: Sources,
}

/// A kind, a namespace and a name.
pub type Key = (Kind, Rc<str>, Rc<str>);

#[derive(Debug)]
pub(super) struct Entry {
    pub key: Key,
    pub standing: Standing,
    pub object: Rc<Object>,
}

/// Of several objects with one key, one with the first of these is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Standing {
    /// Not one of Argo's kinds, in a file that was named.
    NamedSetting,
    /// Not one of Argo's kinds, in a context file. The folder may hold those of other clusters.
    ContextSetting,
    Edited,
    ContextResource,
    Live,
    /// For comparison only.
    Opened,
}

impl Standing {
    pub(super) fn is_edited(self) -> bool {
        matches!(self, Self::NamedSetting | Self::Edited)
    }

    fn of(object: &Object, context: &Context) -> Self {
        let is_in = |files: &[FileId]| files.contains(&object.yaml.span.file);
        match object.kind.is_argo() {
            _ if is_in(&context.live) => Self::Live,
            _ if is_in(&context.opened) => Self::Opened,
            true if is_in(&context.cluster) => Self::ContextResource,
            false if is_in(&context.cluster) => Self::ContextSetting,
            false if !is_in(&context.found) => Self::NamedSetting,
            _ => Self::Edited,
        }
    }
}

impl Contents {
    /// There is one reading for each file.
    pub(super) fn new(sources: &Sources, readings: &[Rc<Reading>], context: &Context) -> Self {
        let (mut documents, mut objects, mut unchecked) = (Vec::new(), Vec::new(), Vec::new());
        let (mut foreign, mut context_faults) = (Vec::new(), Vec::new());
        let tools = Tools::among(readings);
        for (file, reading) in sources.files().iter().zip(readings) {
            if !context.checks(file.id) {
                unchecked.extend(reading.objects.iter().cloned());
                let unread =
                    reading.documents.iter().filter(|it| it.root.is_none() && context.cluster.contains(&file.id));
                context_faults.extend(unread.filter_map(|document| document.faults.last().cloned()));
            } else if let Some(reason) = tools.claim(reading).filter(|_| context.found.contains(&file.id)) {
                foreign.push((file.id, reason));
            } else {
                documents.extend(reading.documents.iter().cloned());
                objects.extend(reading.objects.iter().cloned());
            }
        }

        // Of two that are not edited, the later wins.
        let named = unchecked.iter().rev().chain(&objects).filter(|object| !object.name().is_empty());
        let entry = |object: &Rc<Object>| Entry {
            key: object.key(),
            standing: Standing::of(object, context),
            object: object.clone(),
        };
        let mut entries: Vec<_> = named.map(entry).collect();
        sort(&mut entries);
        for namesakes in entries.chunk_by_mut(|one, other| one.key == other.key).filter(|all| all.len() > 1) {
            take_stored_for_live(namesakes, &mut objects);
        }

        let has_linted = objects.iter().any(|object| object.is_linted());
        let has_triggers = objects.iter().any(|object| object.setting == Setting::Trigger);

        // What is missing may well be in a document that cannot be read.
        let all_read = documents.iter().all(|document| document.root.is_some()) && context_faults.is_empty();
        let completeness = if all_read { context.completeness } else { Completeness::Partial };
        let (absent, listed) =
            if all_read { (context.absent.clone(), context.listed.clone()) } else { Default::default() };
        Self {
            documents,
            objects,
            has_linted,
            has_triggers,
            foreign,
            context_faults,
            entries,
            completeness,
            absent,
            listed,
            sources: sources.clone(),
        }
    }

    /// The documents of a file that cannot be parsed. In a file that was met in a folder, only those meant for Argo.
    pub fn broken_documents(&self, file: FileId) -> impl Iterator<Item = &Document> {
        self.documents.iter().filter(move |document| document.span.file == file && document.root.is_none())
    }

    /// The objects that are only in reach, but for those that a later file replaces.
    pub(crate) fn unedited(&self) -> impl Iterator<Item = &Rc<Object>> {
        let ranks = self.entries.chunk_by(|one, other| (&one.key, one.standing) == (&other.key, other.standing));
        let used = ranks.map(|rank| &rank[0]).filter(|it| !it.standing.is_edited() && it.standing != Standing::Opened);
        used.map(|entry| &entry.object)
    }

    /// The groups of edited objects that have one name, with nothing but their paths to choose between them.
    pub(crate) fn twins(&self) -> impl Iterator<Item = Vec<&Rc<Object>>> {
        let groups = self.entries.chunk_by(|one, other| one.key == other.key).map(foremost);
        let twins = groups.filter(|group| group.len() > 1 && group[0].standing.is_edited());
        twins.map(|group| group.iter().map(|entry| &entry.object).collect())
    }
}

/// Those of the sorted `namesakes` that have the best standing.
pub(super) fn foremost(namesakes: &[Entry]) -> &[Entry] {
    namesakes.chunk_by(|one, other| one.standing == other.standing).next().unwrap_or_default()
}

fn sort(entries: &mut [Entry]) {
    sort::by(entries, |one, other| (&one.key, one.standing).cmp(&(&other.key, other.standing)));
}

/// A copy from the cluster beside the manifest of the same name is its "before".
fn take_stored_for_live(namesakes: &mut [Entry], objects: &mut Vec<Rc<Object>>) {
    if !namesakes.iter().any(|entry| entry.standing.is_edited() && !entry.object.looks_stored()) {
        return;
    }
    // One that was given as live comes first.
    namesakes.rotate_left(namesakes.partition_point(|entry| entry.standing < Standing::Live));
    for entry in namesakes.iter_mut().filter(|entry| entry.standing.is_edited() && entry.object.looks_stored()) {
        entry.standing = Standing::Live;
        objects.retain(|other| !Rc::ptr_eq(other, &entry.object));
    }
    sort(namesakes);
}

/// What Helm and kustomize own among the files.
struct Tools<'a> {
    readings: &'a [Rc<Reading>],
    chart_templates: Vec<&'a String>,
    patches: Vec<&'a String>,
}

impl<'a> Tools<'a> {
    fn among(readings: &'a [Rc<Reading>]) -> Self {
        let clues = || readings.iter().map(|reading| &reading.clues);
        let chart_templates = clues().filter_map(|clues| clues.chart_templates.as_ref()).collect();
        Self { readings, chart_templates, patches: clues().flat_map(|clues| &clues.patches).collect() }
    }

    fn claim(&self, reading: &Reading) -> Option<Foreign> {
        let Reading { documents, objects, clues } = reading;
        let is_in_chart = || self.chart_templates.iter().any(|folder| clues.path.starts_with(*folder));
        if documents.is_empty() {
            return Some(Foreign::Unrelated);
        }
        if let Some(action) = clues.telling_action.or_else(|| clues.action.filter(|_| is_in_chart())) {
            return Some(if reading.is_for_argo() { Foreign::Template(action) } else { Foreign::Unrelated });
        }
        // The kustomization may lie outside the folder.
        let is_patch = self.patches.contains(&&clues.path) || objects.iter().all(|object| self.amends_another(object));
        if !is_patch || objects.is_empty() || documents.iter().any(|document| document.root.is_none()) {
            return None;
        }
        let of_note = objects.iter().find(|object| object.kind.is_argo() || object.name() == CONTROLLER_CONFIG_MAP);
        Some(of_note.map_or(Foreign::Unrelated, |object| Foreign::Patch(object.place())))
    }

    fn amends_another(&self, object: &Object) -> bool {
        let mut others = self.readings.iter().flat_map(|reading| &reading.objects);
        let is_namesake = |other: &Object| other.kind == object.kind && other.name() == object.name();
        is_partial(object) && !object.name().is_empty() && others.any(|other| is_namesake(other) && !is_partial(other))
    }
}
