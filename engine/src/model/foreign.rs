//! Tells Argo's manifests from what else a folder holds.

use super::object::{Kind, Object, Setting};
use super::{nearest, paths};
use crate::lang::tags::tags;
use crate::source::{Document, SourceFile, Span, Yaml};

const ARGO_KINDS: [&str; 4] = ["Workflow", "CronWorkflow", "WorkflowTemplate", "ClusterWorkflowTemplate"];

/// With the curly ones of pasted text.
const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

const GO_ACTIONS: [&str; 12] =
    ["if", "else", "end", "range", "with", "define", "template", "include", "toYaml", "printf", "tpl", "required"];

/// Why a file that was met in a folder is set aside. Nothing in it is checked or in reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foreign {
    /// It holds nothing that bears on a run.
    Unrelated,
    /// It is a Helm or Go template of a manifest, as this action shows.
    Template(Span),
    /// It is a kustomize patch of the object that is named here.
    Patch(Span),
}

/// Judged by the text, since the document may not parse.
pub fn is_for_argo(text: &str) -> bool {
    let is_known = |kind: &str| ARGO_KINDS.contains(&kind) || kind == "Sensor";
    match top_level("kind:", text) {
        Some(kind) => is_known(kind) || nearest(kind, ARGO_KINDS).is_some(),
        None => text.contains("argoproj.io/v1alpha1") && ARGO_KINDS.iter().any(|kind| text.contains(kind)),
    }
}

/// As [`is_for_argo`], for a document that nobody has said is Argo's. Other projects have a `Workflow` too.
pub(super) fn seems_for_argo(text: &str) -> bool {
    is_for_argo(text) && !top_level("apiVersion:", text).is_some_and(is_of_another_project)
}

/// Whether an object in a folder is what its kind or its shape suggests.
pub(super) fn is_genuine(object: &Object) -> bool {
    let version = object.yaml["apiVersion"].as_str();
    let is_resource = object.setting != Setting::Kindless || version.is_some() || !object.yaml["metadata"].is_null();
    !object.kind.is_argo() || is_resource && !version.is_some_and(is_of_another_project)
}

/// The kind as it is written, and the one of Argo's that it resembles.
pub(crate) fn misspelt_kind(root: &Yaml) -> Option<(&str, &'static str)> {
    let kind = root["kind"].as_str().filter(|kind| Kind::named(kind).is_none())?;
    let is_ours = root["apiVersion"].as_str().is_none_or(|version| version.starts_with("argoproj.io/"));
    let unquoted = ARGO_KINDS.into_iter().find(|known| *known == kind.trim_matches(QUOTES));
    Some((kind, is_ours.then(|| unquoted.or_else(|| nearest(kind, ARGO_KINDS)))??))
}

fn is_of_another_project(api_version: &str) -> bool {
    let is_argo = |group: &str| group.contains("argo") || nearest(group, ["argoproj.io"]).is_some();
    api_version.split_once('/').is_some_and(|(group, _)| !is_argo(group))
}

fn top_level<'a>(key: &str, text: &'a str) -> Option<&'a str> {
    let value = text.lines().find_map(|line| line.strip_prefix(key)?.split_whitespace().next());
    value.map(|value| value.trim_matches(QUOTES))
}

/// The Go action that keeps a document from being YAML. One inside a script does not.
pub(crate) fn action_at_fault(file: &SourceFile, document: &Document) -> Option<Span> {
    let at_faults = document.faults.iter().map(|fault| file.line_at(fault.span.start()));
    let first = document.faults.first().filter(|_| document.root.is_none());
    // The parser may notice an action that stands for whole lines only further down.
    let before = first
        .map(|fault| file.text[document.span.start()..fault.span.start()].trim_end_matches(|c| c != '\n').trim_end());
    let line_before = before.map(|before| file.line_at(document.span.start() + before.len()));
    at_faults.chain(line_before).find_map(|line| action_in(file, line))
}

/// A Go action where no manifest can have one, although the document is YAML.
pub(super) fn action_in_name(file: &SourceFile, document: &Document) -> Option<Span> {
    let metadata = &document.root.as_ref()?["metadata"];
    ["name", "generateName", "namespace"].iter().find_map(|key| action_in(file, metadata.entry(key)?.value.span))
}

pub(super) fn action_in(file: &SourceFile, span: Span) -> Option<Span> {
    let tag = tags(file.text.get(span.range())?).find(|tag| is_go_action(tag.body))?;
    Some(span.part(tag.range))
}

fn is_go_action(body: &str) -> bool {
    let body = body.trim_start_matches(['-', ' ']);
    body.starts_with(['.', '$', '`', '"', '/'])
        || body.split([' ', '-']).next().is_some_and(|word| GO_ACTIONS.contains(&word))
}

/// The folder of a Helm chart's templates, if `file` is its `Chart.yaml`.
pub(super) fn chart_templates(file: &SourceFile) -> Option<String> {
    (paths::base_name(&file.name) == "Chart.yaml").then(|| paths::beside(&file.name, "templates") + "/")
}

pub(super) fn is_kustomization(file: &SourceFile) -> bool {
    matches!(paths::base_name(&file.name), "kustomization.yaml" | "kustomization.yml")
}

/// The paths of the patches that a kustomization applies.
pub(super) fn patches_of(file: &SourceFile, root: &Yaml) -> Vec<String> {
    let entries = ["patches", "patchesStrategicMerge"].into_iter().flat_map(|key| root[key].items());
    let written = entries.filter_map(|entry| entry.as_str().or(entry["path"].as_str()));
    written.map(|path| paths::beside(&file.name, path)).collect()
}

/// Whether one of Argo's resources has nothing to run, as is usual in a patch.
pub(super) fn is_partial(object: &Object) -> bool {
    let parts = ["entrypoint", "templates", "workflowTemplateRef"];
    object.kind.is_argo() && object.faults.is_empty() && !parts.iter().any(|part| object.spec()[part].is_set())
}
