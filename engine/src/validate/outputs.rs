use super::calls::Target;
use super::checker::{Checker, is_given};
use super::{FaultKind, Part};
use crate::lang::tags::tags;
use crate::model::{Template, TemplateKind};
use crate::value::Node;

const SOURCES: &[&str] = &["path", "jqFilter", "jsonPath", "parameter", "expression", "supplied"];

impl Checker<'_> {
    pub(super) fn check_outputs(&mut self, template: Template, kind: TemplateKind) {
        self.check_names(template.output_parameters(), Part::Parameter);
        self.check_names(template.output_artifacts(), Part::Artifact);
        for artifact in template.output_artifacts() {
            self.check_path(artifact, Part::Output, kind);
        }
        for parameter in template.output_parameters() {
            self.check_source(parameter, kind);
        }
        for output in template.output_parameters().iter().chain(template.output_artifacts()) {
            if !has_computed_global_name(output) {
                self.check_name(&output["globalName"], Part::GlobalName);
            }
        }
    }

    fn check_source(&mut self, parameter: &Node, kind: TemplateKind) {
        let Some(source) = parameter["valueFrom"].if_set() else {
            if !parameter["value"].is_set() {
                self.refuse(parameter, FaultKind::Missing(Part::Output, &["valueFrom", "value"]));
            }
            return;
        };
        if !self.exclusive(parameter, &["valueFrom", "value"]) || !self.exclusive(source, SOURCES) {
            return;
        }
        let fitting: &[_] = match kind {
            TemplateKind::Container | TemplateKind::ContainerSet | TemplateKind::Script => &["path"],
            TemplateKind::Resource => &["jsonPath", "jqFilter"],
            TemplateKind::Steps | TemplateKind::Dag => &["parameter", "expression"],
            _ => SOURCES,
        };
        self.require(source, Part::ValueFrom, fitting);
    }

    /// Makes the global outputs of a called template known to all that is checked from now on.
    pub(super) fn export_globals(&mut self, target: &Target) {
        let outputs = match target {
            Target::Found(callee) => &callee.template["outputs"],
            Target::Computed => return,
            Target::Unknown => {
                self.define_global("outputs.parameters.*", None);
                return self.define_global("outputs.artifacts.*", None);
            }
        };
        for (field, items) in outputs.members() {
            for name in items.items().iter().map(|output| &output["globalName"]) {
                if is_given(name) && !has_plain_tag(name.str()) {
                    self.define_global(&format!("outputs.{field}.{}", name.str()), None);
                }
            }
        }
    }
}

pub(super) fn has_computed_global_name(output: &Node) -> bool {
    has_plain_tag(output["globalName"].str())
}

/// Argo recognises only a tag without spaces as a value that comes later.
pub(super) fn has_plain_tag(text: &str) -> bool {
    let is_word = |word: &str| !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    tags(text).any(|tag| tag.body.split('.').all(is_word))
}
