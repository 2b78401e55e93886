//! Runs for programs.

use foresail_engine::run::{Phase, Run, RunPhase};
use foresail_engine::value::{Node, Text};
use serde::Serialize;

use crate::diagnostics::Located;

#[derive(Serialize)]
pub(super) struct Answer<'a> {
    diagnostics: Vec<Located<'a>>,
    runs: Vec<RunJson<'a>>,
}

#[derive(Serialize)]
struct RunJson<'a> {
    name: Text,
    phase: RunPhase,
    truncated: bool,
    parameters: Node,
    nodes: Vec<NodeJson<'a>>,
    pods: Vec<PodJson<'a>>,
}

#[derive(Serialize)]
struct NodeJson<'a> {
    name: &'a Text,
    id: &'a Text,
    #[serde(rename = "type")]
    kind: &'static str,
    phase: Phase,
    certain: bool,
    inputs: Node,
}

#[derive(Serialize)]
struct PodJson<'a> {
    node: &'a Text,
    pod: &'a Node,
}

impl<'a> Answer<'a> {
    pub(super) fn of(diagnostics: Vec<Located<'a>>, runs: &'a [Run]) -> Self {
        Self { diagnostics, runs: runs.iter().map(to_json).collect() }
    }
}

fn to_json(run: &Run) -> RunJson<'_> {
    let nodes = run.nodes.iter().map(|node| NodeJson {
        name: &node.name,
        id: &node.id,
        kind: node.kind.name(),
        phase: node.phase,
        certain: node.doubt.is_none(),
        inputs: Node::map(node.inputs().map(|(name, value)| (name, value.clone()))),
    });
    RunJson {
        name: run.name.as_str().into(),
        phase: run.phase,
        truncated: run.is_truncated,
        parameters: Node::map(
            run.parameters.iter().map(|parameter| (parameter.name.as_str(), parameter.value.clone())),
        ),
        nodes: nodes.collect(),
        pods: run.nodes.iter().filter_map(|node| Some(PodJson { node: &node.name, pod: node.pod.as_ref()? })).collect(),
    }
}
