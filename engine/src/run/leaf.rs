//! The templates that call no others: those with a pod, and `suspend`, `http` and `plugin`.

use super::node::NodeIndex;
use super::outcome::{Outcome, Outputs};
use super::outputs::export;
use super::walk::{Site, Walk};
use super::{Doubt, Fault, NodeKind, Note, Phase, RunNode, literal};
use crate::go::path;
use crate::lang::tags::Scope;
use crate::model::{Assumption, Ending, Location, Template, TemplateKind};
use crate::pod::{self, PodFault, Retry};
use crate::time::duration;
use crate::value::{Layer, Node, Text};

impl Walk<'_> {
    pub(super) fn start_leaf(&mut self, index: NodeIndex, retry: Retry, site: &Site) -> Outcome {
        let template = self.nodes[index].template.clone();
        let wait = &template["suspend"]["duration"];
        if wait.is_set() && !wait.has_holes() && seconds(wait).is_none() {
            return self.fail(index, Fault::NotANumber(wait.clone()), &site.at);
        }
        if self.nodes[index].kind == NodeKind::Pod {
            if let Err(faults) = self.build_pod(index, Template(&template), retry, site) {
                for fault in faults {
                    self.nodes.record(Some(index), Fault::Pod(fault));
                }
                return Outcome { aborts: true, ..Outcome::new(index, Phase::Error, &site.at) };
            }
            self.pods_started += 1;
        }
        self.finish_leaf(index, site)
    }

    fn build_pod(
        &mut self,
        index: NodeIndex,
        template: Template,
        retry: Retry,
        site: &Site,
    ) -> Result<(), Vec<PodFault>> {
        let RunNode { name, id, .. } = &self.nodes[index];
        let globals = Scope(&[&*site.globals, &*site.at.exports]);
        let built = pod::build(&pod::Request {
            world: self.world,
            evaluator: self.evaluator,
            workflow: &self.workflow.metadata,
            common: &self.plan.common,
            spec: &self.reconcile.spec,
            globals: &globals,
            volumes: site.volumes.items(),
            repository: &self.plan.repository,
            node_name: name,
            node_id: id,
            template,
            enclosing: site.boundary.as_ref().map_or(Node::NULL, |boundary| &boundary.template),
            in_exit_handler: site.in_exit_handler,
            captures_result: captures_result(name.marked(), template, site),
            retry,
        });
        self.evaluator.spend(built.pod.as_ref().unwrap_or(&built.template).weight());
        built.notes.into_iter().for_each(|note| self.nodes.record(Some(index), Note::Pod(note)));
        for mut tag in literal::find(&built.template, built.pod.as_ref().ok(), template, &globals, self.evaluator) {
            tag.in_first_reconcile = self.reconcile.is_first;
            self.nodes.record(Some(index), Note::LiteralTag(tag));
        }

        let is_contested = built.pod.as_ref().is_ok_and(|pod| self.has_contested_volume(pod, site));
        let forgets_pod = self.nodes.forgets_pods;
        let node = &mut self.nodes[index];
        let has_unknown_artifact = template.input_artifacts().iter().any(|artifact| artifact["from"].has_holes());
        let doubt = built.doubt.map(Doubt::Pod).or(has_unknown_artifact.then_some(Doubt::UnknownArtifact));
        node.doubt = node.doubt.take().or(doubt).or(is_contested.then_some(Doubt::ContestedVolume));
        // The node keeps its inputs as they were before the last pass.
        node.template = built.template.with("inputs", template["inputs"].clone());
        node.spent.extend(built.patches);
        let pod = built.pod?;
        node.pod = Some(if forgets_pod { Node::default() } else { pod });
        Ok(())
    }

    pub(super) fn assumption(&self, index: NodeIndex) -> Assumption {
        let (node, assumptions) = (&self.nodes[index], &self.world.context.assumptions);
        if assumptions.by_key.is_empty() {
            return Assumption::default();
        }
        let assumed = assumptions.for_node(self.workflow.name(), &node.name.to_string(), node.template_name());
        assumed.cloned().unwrap_or_default()
    }

    /// Ends a leaf as it is assumed to, unless this is the reconcile that starts it.
    pub(super) fn finish_leaf(&mut self, index: NodeIndex, site: &Site) -> Outcome {
        let (name, template) = (self.nodes[index].name.clone(), self.nodes[index].template.clone());
        let (template, assumed) = (Template(&template), self.assumption(index));
        let phase = if self.reconcile.is_first { Phase::Running } else { assumed.ending.into() };
        for member in template["containerSet"]["containers"].items() {
            let member = self.open(
                &format!("{}.{}", name.marked(), member["name"].str()),
                NodeKind::Container,
                member,
                &site.inside(index),
            );
            self.nodes.end(member, Outcome::new(member, phase, &site.at));
        }
        let mut outcome = Outcome::new(index, phase, &site.at.next());
        if !self.reconcile.is_first {
            outcome.outputs =
                Leaf { name: name.marked(), path: &self.path_of(index), template, assumed: &assumed }.outputs(site);
            export(template, &outcome.outputs, site, &mut outcome.end);
            self.nodes[index].has_result = outcome.outputs.result.is_set();
        }
        outcome
    }
}

/// A number of seconds, or a duration.
pub(super) fn seconds(text: &Node) -> Option<i64> {
    text.as_int().or_else(|| Some(duration::parse(text.str()).ok()? / duration::SECOND))
}

/// The step's or task's name: the last part of the node's, less any iteration and attempt.
fn step_name(node_name: &str) -> &str {
    let mut name = node_name;
    while let Some((before, _)) = name.strip_suffix(')').and_then(|name| name.rsplit_once('(')) {
        name = before;
    }
    name.rsplit('.').next().unwrap_or(name)
}

fn captures_result(node_name: &str, template: Template, site: &Site) -> bool {
    let is_read = site.boundary.as_ref().is_some_and(|boundary| {
        boundary.read_results.binary_search_by(|name| name.as_str().cmp(step_name(node_name))).is_ok()
    });
    match template.kind() {
        Some(TemplateKind::Data | TemplateKind::Http) => true,
        Some(TemplateKind::Resource | TemplateKind::Suspend) => false,
        _ => is_read,
    }
}

struct Leaf<'a> {
    name: &'a str,
    path: &'a str,
    template: Template<'a>,
    assumed: &'a Assumption,
}

impl Leaf<'_> {
    fn outputs(&self, site: &Site) -> Outputs {
        let (template, assumed) = (self.template, self.assumed);
        let in_dag = site.boundary.as_ref().is_some_and(|boundary| boundary.template["dag"].is_set());
        let source = [if in_dag { "tasks." } else { "steps." }, step_name(self.name), "."].concat();
        let assumed_or_unknown = |value: Option<&String>, what: &str| match value {
            Some(value) => Node::new(value.as_str(), Layer::Assumption),
            None => template["name"].with_value(Text::computed(&[&source, what].concat(), self.path)),
        };
        let parameter = |declared: &Node| {
            let name = declared["name"].str();
            let timed_default =
                declared["valueFrom"]["default"].if_set().filter(|_| template["suspend"]["duration"].is_set());
            let value = match (assumed.parameters.get(name), declared["value"].if_set().or(timed_default)) {
                (None, Some(constant)) => constant.clone(),
                (value, _) => assumed_or_unknown(value, &["outputs.parameters.", name].concat()),
            };
            (name.to_owned(), value)
        };
        let has_pod = template.kind().is_some_and(TemplateKind::makes_a_pod);
        let is_daemon = has_pod && template["daemon"].is_true() && assumed.ending == Ending::Succeeded;
        let exit_code = match (assumed.exit_code, assumed.ending) {
            _ if !has_pod || is_daemon => Node::default(),
            (Some(code), _) => Node::new(code.to_string(), Layer::Assumption),
            (None, Ending::Succeeded) => "0".into(),
            (None, _) => assumed_or_unknown(None, "exitCode"),
        };
        let when = |holds: bool, value, what| if holds { assumed_or_unknown(value, what) } else { Node::default() };
        Outputs {
            result: when(captures_result(self.name, template, site), assumed.result.as_ref(), "outputs.result"),
            exit_code,
            ip: when(is_daemon, assumed.ip.as_ref(), "ip"),
            parameters: Node::map(template.output_parameters().iter().map(parameter)),
            artifacts: template.output_artifacts().iter().map(|artifact| self.saved(artifact)).collect(),
            is_daemon,
            is_open: template.kind() == Some(TemplateKind::Plugin),
        }
    }

    /// An output artifact as the node records it: with the kind of its store and its key, and no more.
    fn saved(&self, artifact: &Node) -> Node {
        let archive = &self.template["archiveLocation"];
        if Location(artifact).key().is_some() {
            return artifact.clone();
        }
        let file = match (&artifact["archive"], artifact["name"].str()) {
            (strategy, _) if strategy["none"].is_set() => path::base(artifact["path"].str()).to_owned(),
            (strategy, name) if strategy["zip"].is_set() => format!("{name}.zip"),
            (_, name) => format!("{name}.tgz"),
        };
        let stored = Location(archive).store().zip(Location(archive).key()).and_then(|(store, folder)| {
            Location(&artifact.clone().with(store, crate::value::Map::new())).with_key(&path::join(&[folder, &file]))
        });
        stored.unwrap_or_else(|| artifact.clone().with("from", Node::unknown("artifact repository")))
    }
}
