//! The variables that Argo gives every container, and the last pass over the pod.

use super::executor::{INIT, WAIT};
use super::volumes::{RUN_PATH, RUN_VOLUME};
use super::{Builder, MAIN, PodFault, mount, variable};
use crate::bind::input_variables;
use crate::go::json_string;
use crate::lang::tags::{Scope, TagFault, tags};
use crate::model::{Difference, TemplateKind, Type, without_emptied};
use crate::value::{Node, Pass, Text, Traits};

pub(super) const TEMPLATE_VARIABLE: &str = "ARGO_TEMPLATE";

impl Builder<'_> {
    pub(super) fn add_environment(&mut self) {
        let shared = self.shared_variables();
        let template = variable(TEMPLATE_VARIABLE, self.template.to_json());
        self.each_in("initContainers", |container| {
            container.append("volumeMounts", [shared!(mount(RUN_VOLUME, RUN_PATH))]);
            container.append("env", [own_name(container), template.clone()].into_iter().chain(shared.iter().cloned()));
        });
        self.each_in("containers", |container| {
            container.append("env", [own_name(container)].into_iter().chain(shared.iter().cloned()));
        });
        if self.is_initless() {
            let reader = if self.is_supervised() { self.loader_name() } else { MAIN };
            self.each_named(&[reader], |container| container.append("env", [template.clone()]));
        }
    }

    /// The executor needs no input parameters: they have been substituted.
    pub(super) fn drop_input_parameters(&mut self) {
        if self.template["inputs"].is_set() {
            self.template.member_mut("inputs").remove("parameters");
        }
    }

    fn shared_variables(&self) -> Vec<Node> {
        let captures = self.request.captures_result && self.template().kind() != Some(TemplateKind::Resource);
        let has_deadline = self.workflow_deadline().is_some() || self.request.retry.has_deadline;
        let mut variables = vec![
            variable("ARGO_NODE_ID", self.request.node_id.clone()),
            if captures {
                shared!(variable("ARGO_INCLUDE_SCRIPT_OUTPUT", "true"))
            } else {
                shared!(variable("ARGO_INCLUDE_SCRIPT_OUTPUT", "false"))
            },
            if has_deadline {
                variable("ARGO_DEADLINE", Node::unknown("deadline"))
            } else {
                shared!(variable("ARGO_DEADLINE", "0001-01-01T00:00:00Z"))
            },
        ];
        if self.has(Difference::Tracing) {
            variables.push(self.request.common.workflow_name.clone());
            variables.push(shared!(variable("TRACESTATE", Node::unknown("trace state"))));
            variables.push(shared!(variable("TRACEPARENT", Node::unknown("trace parent"))));
        }
        variables.push(shared!(variable("ARGO_PROGRESS_FILE", "/var/run/argo/progress")));
        variables.push(shared!(variable("ARGO_PROGRESS_PATCH_TICK_DURATION", "1m0s")));
        variables.push(shared!(variable("ARGO_PROGRESS_FILE_TICK_DURATION", "3s")));
        variables
    }

    /// The pass over the whole pod. It treats `ARGO_TEMPLATE` as plain text, so what it inserts there is not escaped.
    pub(super) fn substitute(&mut self) -> Result<(), PodFault> {
        let own = input_variables(self.request.template).with("pod.name", self.metadata["name"].str());
        let scope = Scope(&[self.request.globals, &own]);
        let pass = self.request.evaluator.pass(Pass::Pod, &scope);
        self.template = pass.apply(&self.template).map_err(PodFault::Tag)?;
        self.metadata = pass.apply(&self.metadata).map_err(PodFault::Tag)?;
        self.spec =
            without_emptied(pass.apply(&self.spec).map_err(|fault| self.blame_escaping(fault))?, Type::POD_SPEC);

        if let Some(json) = self.template_json().filter(|json| json.rewrites().next().is_some())
            && Node::from_json(json.marked()).is_err()
        {
            let inserted = json
                .rewrites()
                .flat_map(|rewrite| &rewrite.replacements)
                .flat_map(|replacement| &replacement.variables);
            let culprit = inserted
                .map(|(_, value)| value)
                .find(|value| value.str().contains(|c: char| c == '"' || c == '\\' || c.is_control()));
            return Err(PodFault::CorruptsTemplate(culprit.unwrap_or(&self.template).clone()));
        }
        let unresolved = find_tag(&self.template["archiveLocation"], |_| true);
        unresolved.map_or(Ok(()), |(holder, tag)| Err(PodFault::UnresolvedArchiveLocation { holder, tag }))
    }

    pub(super) fn template_json(&self) -> Option<&Text> {
        let containers = self.spec["initContainers"].items().iter().chain(self.spec["containers"].items());
        containers
            .filter_map(|container| container["env"].named(TEMPLATE_VARIABLE))
            .find_map(|variable| variable["value"].as_text())
    }

    /// The template itself passed, so a fault in the pod comes from its JSON form.
    fn blame_escaping(&self, fault: Box<TagFault>) -> PodFault {
        let written = find_tag(self.request.template.0, |tag| json_string(tag).trim_matches('"') == fault.tag);
        written.map_or(PodFault::Tag(fault), |(holder, tag)| PodFault::EscapedExpression { holder, tag })
    }
}

fn own_name(container: &Node) -> Node {
    const VARIABLE: &str = "ARGO_CONTAINER_NAME";
    match container["name"].str() {
        INIT => shared!(variable(VARIABLE, INIT)),
        WAIT => shared!(variable(VARIABLE, WAIT)),
        MAIN => shared!(variable(VARIABLE, MAIN)),
        name => variable(VARIABLE, name),
    }
}

/// The first wanted tag in a tree, and the written value that it came from.
fn find_tag(tree: &Node, is_wanted: impl Fn(&str) -> bool) -> Option<(Node, String)> {
    let mut found = None;
    tree.each_text_with(Traits::TAG, &mut |node| {
        let mut ranges = tags(node.str()).map(|tag| tag.range);
        if let Some(range) = ranges.find(|range| found.is_none() && is_wanted(&node.str()[range.clone()])) {
            found = Some((node.source_of(range.start).clone(), node.str()[range].to_owned()));
        }
    });
    found
}
