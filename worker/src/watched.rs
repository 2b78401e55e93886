//! A real run on the graph of its preview. What its nodes have given so far is assumed, so loops and branches unfold as
//! they do in the cluster.

use std::collections::HashMap;
use std::sync::Arc;

use foresail_engine::analyze;
use foresail_engine::model::Assumptions;
use foresail_engine::run::Entry;
use foresail_engine::stored::{as_run, outcomes};
use foresail_engine::value::Node;
use foresail_protocol::{Input, Part, Progress, Role, Run, RunNode};

use crate::view::{View, rich};
use crate::world::Worlds;
use crate::{chart, cluster};

/// A loop has the first of these that one of its iterations has.
const PHASES_OF_A_LOOP: [&str; 5] = ["Running", "Pending", "Error", "Failed", "Succeeded"];

pub(crate) fn run(workflow: &Node, input: &Input) -> Option<Run> {
    let (metadata, progress) = (&workflow["metadata"], progress(workflow));
    // The files have no say in it.
    let input = Input { files: Vec::new(), ..input.clone() };
    let staged = |subjects: &[Node]| Worlds::default().staged(&input, subjects);
    let mut world = staged(&as_run(workflow, &staged(&[]).catalog));
    let context = &mut world.context;
    context.selected = Some(format!("Workflow/{}", metadata["name"].str()));
    context.assumptions = Assumptions { by_key: outcomes(workflow).collect(), are_relative: true };
    context.uid = Some(metadata["uid"].str().to_owned());
    context.now = metadata["creationTimestamp"].str().parse().unwrap_or(context.now);
    let analysis = analyze(world);
    let view = View { world: &analysis.world, run: analysis.runs.first()?, entry: Entry::Submitted };

    let mut nodes: Vec<_> =
        workflow["status"]["nodes"].members().iter().map(|(_, it)| node(it, metadata["name"].str())).collect();
    let places: HashMap<_, _> = nodes.iter().enumerate().map(|(index, node)| (node.key.clone(), index)).collect();
    for &index in view.run.nodes.iter().filter_map(|foreseen| places.get(&view.key(foreseen))) {
        nodes[index].is_foreseen = true;
    }
    let mut parts = chart::parts(view);
    for part in &mut parts {
        show_real(part, places.get(&part.node.key).map(|&index| &nodes[index]), progress.is_finished);
    }
    sum_up_loops(&mut parts);
    let parts = parts.into_iter().map(Arc::new).collect();
    Some(Run { progress, parts, nodes, wanted: cluster::wanted(&analysis.sought) })
}

fn progress(workflow: &Node) -> Progress {
    let status = &workflow["status"];
    Progress {
        phase: status["phase"].str().to_owned(),
        message: status["message"].str().to_owned(),
        is_finished: matches!(status["phase"].str(), "Succeeded" | "Failed" | "Error"),
        is_stopping: workflow["spec"]["shutdown"].is_set(),
    }
}

fn node(status: &Node, run_name: &str) -> RunNode {
    let text = |key: &str| status[key].str().to_owned();
    let values = |side: &'static str, caption: &'static str| {
        let parameters = status[side]["parameters"].items().iter();
        parameters.map(move |parameter| (format!("{caption} {}", parameter["name"].str()), &parameter["value"]))
    };
    let outputs = &status["outputs"];
    let facts = [
        ("Started", &status["startedAt"]),
        ("Finished", &status["finishedAt"]),
        ("Host", &status["hostNodeName"]),
        ("Exit code", &outputs["exitCode"]),
        ("Result", &outputs["result"]),
    ];
    let facts = facts.into_iter().map(|(caption, value)| (caption.to_owned(), value));
    let facts = facts.chain(values("inputs", "Input")).chain(values("outputs", "Output"));
    RunNode {
        key: status["name"].str().strip_prefix(run_name).unwrap_or(status["name"].str()).to_owned(),
        id: text("id"),
        label: text("displayName"),
        kind: text("type"),
        phase: text("phase"),
        message: text("message"),
        facts: facts
            .filter(|(_, value)| value.is_set())
            .map(|(caption, value)| (caption, value.str().to_owned()))
            .collect(),
        is_foreseen: false,
    }
}

fn show_real(part: &mut Part, real: Option<&RunNode>, is_finished: bool) {
    let Some(real) = real else {
        if is_finished { "Not reached" } else { "Not started" }.clone_into(&mut part.node.phase);
        return;
    };
    part.node.phase.clone_from(&real.phase);
    (part.node.is_certain, part.may_not_run, part.node.remark) = (true, false, rich(&real.message));
    if part.role != Role::Loop && !real.message.is_empty() {
        part.caption = rich(&real.message);
    }
}

/// Argo has no node for the loop of a step.
fn sum_up_loops(parts: &mut [Part]) {
    let rank = |part: &Part| PHASES_OF_A_LOOP.iter().position(|phase| *phase == part.node.phase).unwrap_or(usize::MAX);
    for index in 0..parts.len() {
        let outer = parts[index].parent.filter(|&outer| parts[outer].role == Role::Loop);
        if let Some(outer) = outer.filter(|&outer| rank(&parts[index]) < rank(&parts[outer])) {
            PHASES_OF_A_LOOP[rank(&parts[index])].clone_into(&mut parts[outer].node.phase);
        }
    }
}
