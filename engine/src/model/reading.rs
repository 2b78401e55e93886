//! What one file holds, whatever the others do.

use std::rc::Rc;

use super::object::{Kind, Object, Setting, Syntax};
use super::{Context, foreign, paths, sensor};
use crate::source::{Document, SourceFile, Span, Yaml};

/// A file in a folder is not even parsed unless it has one of these.
const KEYWORDS: [&str; 7] =
    ["orkflow", "argoproj", "entrypoint", "templates", "ConfigMap", "ServiceAccount", "PriorityClass"];

type ReadDocuments<'a> = dyn FnMut(&SourceFile) -> Vec<Document> + 'a;

#[derive(Debug, Default)]
pub(crate) struct Reading {
    /// Of a file that was met in a folder, only those that bear on a run.
    pub(super) documents: Vec<Document>,
    pub(super) objects: Vec<Rc<Object>>,
    pub(super) clues: Clues,
}

/// What a file that was met in a folder tells of the tools that it and its neighbours are for.
#[derive(Debug, Default)]
pub(super) struct Clues {
    pub path: String,
    /// The first Go action. A script may well hold one.
    pub action: Option<Span>,
    /// A Go action that shows the file to be a template.
    pub telling_action: Option<Span>,
    pub chart_templates: Option<String>,
    pub patches: Vec<String>,
}

impl Reading {
    /// `read` gives the file's documents, if they are needed.
    pub(crate) fn of(file: &SourceFile, context: &Context, read: &mut ReadDocuments) -> Self {
        if context.found.contains(&file.id) {
            return Self::of_found(file, context, read);
        }
        let documents = read(file);
        let objects = documents.iter().flat_map(|document| objects_of(document, context)).collect();
        Self { documents, objects, clues: Clues::default() }
    }

    fn of_found(file: &SourceFile, context: &Context, read: &mut ReadDocuments) -> Self {
        let (is_kustomization, whole) = (foreign::is_kustomization(file), Span::new(file.id, 0..file.text.len()));
        let (path, chart_templates) = (paths::normal(&file.name), foreign::chart_templates(file));
        let mut reading = Self { clues: Clues { path, chart_templates, ..Clues::default() }, ..Self::default() };
        if !is_kustomization && !KEYWORDS.iter().any(|word| file.text.contains(word)) {
            return reading;
        }
        let clues = &mut reading.clues;
        for document in read(file) {
            let telling = || foreign::action_at_fault(file, &document).or(foreign::action_in_name(file, &document));
            clues.telling_action = clues.telling_action.or_else(telling);
            let mut objects = objects_of(&document, context);
            objects.retain(|object| foreign::is_genuine(object));
            let bears_on_runs = match &document.root {
                Some(root) if is_kustomization => {
                    clues.patches.extend(foreign::patches_of(file, root));
                    continue;
                }
                Some(root) => !objects.is_empty() || !root["spec"].is_null() && foreign::misspelt_kind(root).is_some(),
                None if document.is_unread() => foreign::seems_for_argo(&file.text),
                None => foreign::seems_for_argo(&file.text[document.span.range()]),
            };
            if bears_on_runs {
                reading.documents.push(document);
                reading.objects.extend(objects);
            }
        }
        clues.action = foreign::action_in(file, whole);
        reading
    }

    /// Whether the file holds one of Argo's resources, or what may be meant for one.
    pub(crate) fn is_for_argo(&self) -> bool {
        self.objects.iter().any(|object| object.kind.is_argo()) || self.documents.iter().any(|it| it.root.is_none())
    }
}

fn objects_of(document: &Document, context: &Context) -> Vec<Rc<Object>> {
    let objects = document.root.iter().flat_map(|root| objects_in(root, Setting::Document, context));
    objects.map(|object| Rc::new(Object { syntax: Syntax::of(document), ..object })).collect()
}

pub(crate) fn objects_in(yaml: &Yaml, setting: Setting, context: &Context) -> Vec<Object> {
    let (kind, setting) = match yaml["kind"].as_str() {
        Some("Sensor") => return sensor::embedded_workflows(yaml, context),
        Some(list) if list.ends_with("List") => {
            return yaml["items"]
                .items()
                .iter()
                .flat_map(|item| objects_in(item, Setting::ListItem, context))
                .collect();
        }
        Some(kind) => (Kind::named(kind), setting),
        None => (kind_by_shape(yaml), Setting::Kindless),
    };
    kind.map(|kind| Object::new(kind, setting, yaml, context)).into_iter().collect()
}

fn kind_by_shape(yaml: &Yaml) -> Option<Kind> {
    let (has, metadata) = (|key: &str| !yaml["spec"][key].is_null(), &yaml["metadata"]);
    // Of the objects that a cluster gives out, only templates lack a status.
    let is_stored_template = !metadata["resourceVersion"].is_null() && yaml.entry("status").is_none();
    if has("workflowSpec") {
        Some(Kind::CronWorkflow)
    } else if is_stored_template && has("templates") {
        Some(if metadata["namespace"].is_null() { Kind::ClusterWorkflowTemplate } else { Kind::WorkflowTemplate })
    } else {
        (has("entrypoint") || has("workflowTemplateRef")).then_some(Kind::Workflow)
    }
}
