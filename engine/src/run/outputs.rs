//! The outputs of a steps or DAG template, and the artifacts that `from` names.

use std::rc::Rc;

use itertools::Itertools;

use super::node::NodeIndex;
use super::outcome::{Moment, Outcome, Outputs, Phases, unknown_export};
use super::siblings::Siblings;
use super::walk::{Site, Walk};
use super::{Doubt, Fault, Phase};
use crate::go::path;
use crate::lang::expr::{Notation, Outcome as Computed};
use crate::lang::tags::{Bindings, Evaluator, Scope, TagFault, TagFaultKind};
use crate::model::{Location, Template};
use crate::value::{Node, Text};

impl Walk<'_> {
    /// Ends a steps or DAG template whose children may all have ended well.
    pub(super) fn succeed(
        &mut self,
        index: NodeIndex,
        template: Template,
        other_ends: Phases,
        siblings: &Siblings,
        site: &Site,
    ) -> Outcome {
        match self.template_outputs(index, template, &Scope(&[&*site.at.exports, siblings])) {
            Ok(outputs) => {
                let mut end = site.at.clone();
                if template["steps"].is_set() {
                    export(template, &outputs, site, &mut end);
                }
                Outcome { outputs, ..Outcome::new(index, other_ends.or(Phase::Succeeded), &end) }
            }
            Err(fault) => self.fail(index, fault, &site.at),
        }
    }

    /// Computed only when the template succeeds.
    fn template_outputs(&self, index: NodeIndex, template: Template, scope: &dyn Bindings) -> Result<Outputs, Fault> {
        // What a pass has filled in came from outside, and keeps its identity.
        let own =
            |value: Node| match value.as_text().filter(|text| value.has_holes() && text.rewrites().next().is_none()) {
                Some(text) => value.with_value(text.told_apart_by(&self.path_of(index))),
                None => value,
            };
        let parameter = |declared: &Node| {
            let source = declared["valueFrom"].if_set().ok_or_else(|| Fault::OutputWithoutSource(declared.clone()))?;
            let value =
                self.output_value(source, scope).or_else(|fault| source["default"].if_set().cloned().ok_or(fault))?;
            Ok((declared["name"].str().to_owned(), own(value)))
        };
        let has_source = |artifact: &&Node| artifact["from"].is_set() || artifact["fromExpression"].is_set();
        let artifacts = template
            .output_artifacts()
            .iter()
            .filter(has_source)
            .filter_map(|artifact| resolve_artifact(artifact, scope, self.evaluator).transpose())
            .map_ok(|artifact| match artifact["from"].if_set().cloned() {
                Some(from) => artifact.with("from", own(from)),
                None => artifact,
            });
        Ok(Outputs {
            parameters: Node::map(
                template.output_parameters().iter().map(parameter).collect::<Result<Vec<_>, Fault>>()?,
            ),
            artifacts: artifacts.collect::<Result<_, _>>()?,
            ..Outputs::default()
        })
    }

    fn output_value(&self, source: &Node, scope: &dyn Bindings) -> Result<Node, TagFault> {
        let fault = |holder: &Node, kind| TagFault { kind, tag: holder.str().to_owned(), holder: holder.clone() };
        if let Some(expression) = source["expression"].if_set() {
            let value = self.evaluator.evaluate_field(expression, scope, Notation::Plain)?.text();
            return value.map(|value| expression.with_value(value)).ok_or_else(|| fault(expression, TagFaultKind::Nil));
        }
        let tag = &source["parameter"];
        let name = variable_name(tag);
        match scope.get(name) {
            Some(value) if value.is_set() => Ok(value.clone()),
            Some(_) => Err(fault(tag, TagFaultKind::AbsentOutput(name.to_owned()))),
            None if scope.is_open(name) => Ok(tag.with_value(Text::unknown(name))),
            None if tag.has_holes() => Ok(tag.clone()),
            None => Err(fault(tag, TagFaultKind::Missing(name.to_owned()))),
        }
    }
}

/// These fields hold one tag, whose braces are optional.
fn variable_name(field: &Node) -> &str {
    let name = field.str().strip_prefix("{{").unwrap_or(field.str());
    name.strip_suffix("}}").unwrap_or(name).trim()
}

/// The artifact that `from` or `fromExpression` names, under this one's name. `None` if an optional one is missing.
pub(super) fn resolve_artifact(
    artifact: &Node,
    scope: &dyn Bindings,
    evaluator: &Evaluator,
) -> Result<Option<Node>, Fault> {
    let Some(source) = artifact["fromExpression"].if_set().or(artifact["from"].if_set()) else {
        return Ok(Some(artifact.clone()));
    };
    let name: Text = if artifact["fromExpression"].is_set() {
        match evaluator.evaluate_field(source, scope, Notation::Json) {
            Ok(evaluation) if !matches!(evaluation.outcome, Computed::Nil) => {
                evaluation.text().unwrap_or_else(|| "".into())
            }
            Err(fault) if !artifact["optional"].is_true() => return Err(fault.into()),
            _ => "".into(),
        }
    } else {
        variable_name(source).into()
    };
    let found = match name.known().map(|name| (name, scope.get(name))) {
        Some((_, Some(found))) if found.as_text().is_none() && found.is_set() => found.clone(),
        Some((name, _)) if scope.is_open(name) => Node::map([("from", Node::unknown(name))]),
        None => Node::map([("from", name.into())]),
        Some(_) if artifact["optional"].is_true() => return Ok(None),
        Some(_) => return Err(Fault::MissingArtifact(source.clone())),
    };
    let below = artifact["subPath"]
        .if_set()
        .zip(Location(&found).key())
        .and_then(|(below, key)| Location(&found).with_key(&path::join(&[key, below.str()])));
    Ok(Some(below.unwrap_or(found).with("name", artifact["name"].clone())))
}

/// Makes the outputs that have a `globalName` known to all that start later. Those of a node that may not run are unknown.
pub(super) fn export(template: Template, outputs: &Outputs, site: &Site, moment: &mut Moment) {
    let may_not_run = site.doubt.as_ref().is_some_and(Doubt::is_of_existence) && !outputs.has_assumption();
    let parameters = template
        .output_parameters()
        .iter()
        .map(|declared| ("parameters", declared, outputs.parameters.get(declared["name"].str())));
    let artifacts = outputs.artifacts.iter().map(|artifact| ("artifacts", artifact, Some(artifact)));
    for (list, declared, value) in parameters.chain(artifacts) {
        if let Some((name, value)) = declared["globalName"].if_set().zip(value) {
            let name = format!("workflow.outputs.{list}.{}", name.str());
            let value = match list {
                _ if may_not_run => unknown_export(&name),
                "artifacts" => value.clone().without("globalName").without("path"),
                _ => value.clone(),
            };
            Rc::make_mut(&mut moment.exports).set(name, value);
        }
    }
}
