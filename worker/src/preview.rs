//! The summary of a run.

use foresail_engine::model::Kind;
use foresail_engine::run::{self, Entry, NodeKind, Run, RunNode};
use foresail_engine::value::{Layer, Node};
use foresail_protocol::{Call, Choices, Parameter, Preview, Subject, Value};

use crate::previewed::{Previewed, is_library};
use crate::view::{View, as_written, rich};
use crate::{cluster, node, schedule, subjects};

/// The rest show their inputs when they are selected.
const CALLS_LISTED: usize = 100;
const INPUT_BYTES_LISTED: usize = 256 << 10;
/// What a row of the table costs the page, in bytes of text.
const BYTES_OF_A_ROW: usize = 200;

pub(crate) fn preview(previewed: &Previewed) -> Preview {
    let (view, selected) = (previewed.in_view(), previewed.selected());
    let (View { world, run, entry }, object) = (view, &selected.run.subject);
    let choices = previewed.input.choices_in_view();
    // An attempt has the inputs of its retry node.
    let calls = || run.nodes.iter().filter(|node| node.kind != NodeKind::Retry && node.inputs().next().is_some());
    let mut bytes = 0;
    let fits = |node: &&RunNode| {
        bytes += node.inputs().map(|(_, value)| value.str().len() + BYTES_OF_A_ROW).sum::<usize>();
        bytes <= INPUT_BYTES_LISTED
    };
    let listed = calls().take(CALLS_LISTED).take_while(fits).count();
    let key = subjects::key_of(world, object);
    Preview {
        alone: (entry == Entry::Alone).then(|| run.spec["entrypoint"].str().to_owned()),
        open_inputs: if entry == Entry::Alone || is_library(object) { open_inputs(run, choices) } else { Vec::new() },
        subject: Subject {
            id: if key.resource.is_empty() { object.id() } else { key.resource.clone() },
            key,
            object: cluster::object_key(&object.key()),
        },
        run_name: run.name.clone(),
        phase: run.phase.name().to_owned(),
        entrypoint: run.spec["entrypoint"].str().to_owned(),
        templates: run.spec["templates"].items().iter().map(|template| template["name"].str().to_owned()).collect(),
        parameters: run.parameters.iter().map(parameter).collect(),
        calls: calls().take(listed).map(|node| call(view, node)).collect(),
        more_calls: calls().skip(listed).count(),
        nodes: run.nodes.iter().map(|node| node::row(view, node)).collect(),
        pod_count: run.nodes.iter().filter(|node| node.pod.is_some()).count(),
        pods_in_words: run.pods_in_words(),
        is_truncated: run.is_truncated,
        priority_note: run.priority_note(),
        configuration_note: world.config.note().map(str::to_owned),
        schedule: (object.kind == Kind::CronWorkflow).then(|| schedule::schedule(selected, &previewed.input)),
    }
}

fn open_inputs(run: &Run, choices: &Choices) -> Vec<String> {
    let entry = run.spec["templates"].named(run.spec["entrypoint"].str()).unwrap_or(Node::NULL);
    let is_open = |parameter: &&run::Parameter| {
        let name = &parameter.name;
        parameter.is_missing
            || choices.parameters.contains_key(name)
            || entry["inputs"]["parameters"].named(name).is_some()
    };
    run.parameters.iter().filter(is_open).map(|parameter| parameter.name.clone()).collect()
}

fn parameter(run::Parameter { name, declaration, value, is_missing }: &run::Parameter) -> Parameter {
    let own = [&declaration["value"], &declaration["default"], &declaration["valueFrom"]]
        .into_iter()
        .find(|own| own.is_set() && own.origin.layer() != Layer::Submission);
    Parameter {
        value: Value {
            name: name.clone(),
            written: own.map(as_written).unwrap_or_default(),
            resolved: rich(value.str()),
        },
        description: declaration["description"].str().to_owned(),
        choices: declaration["enum"].items().iter().map(|choice| choice.str().to_owned()).collect(),
        is_missing: *is_missing,
    }
}

fn call(view: View, node: &RunNode) -> Call {
    let name = node.name.marked();
    let label = name
        .strip_prefix(&view.run.name)
        .filter(|rest| !rest.is_empty())
        .map_or("entrypoint", |rest| rest.trim_start_matches('.'));
    Call {
        node: view.key(node),
        label: rich(label),
        template: node.template["name"].str().to_owned(),
        inputs: node::inputs(node),
    }
}
