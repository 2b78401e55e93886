//! One node, in the list and in detail.

use foresail_engine::explain::{summary, without_plumbing};
use foresail_engine::model::Template;
use foresail_engine::run::{NodeKind, RunNode};
use foresail_engine::value::{Line, Node, yaml_lines};
use foresail_protocol::{Assumable, Input, NodeDetail, NodeRow, PodLine, Value};

use crate::assumptions::inherited;
use crate::view::{View, as_written, rich};

pub(crate) fn row(view: View, node: &RunNode) -> NodeRow {
    NodeRow {
        key: view.key(node),
        label: rich(node.label.marked()),
        depth: node.depth,
        kind: node.kind.name().to_owned(),
        phase: node.phase_in_words().to_owned(),
        is_certain: node.doubt.is_none(),
        has_pod: node.pod.is_some(),
        remark: rich(&node.remark().unwrap_or_default()),
        range: view.range(node.call["name"].place().or_else(|| node.template["name"].place())),
    }
}

pub(crate) fn inputs(node: &RunNode) -> Vec<Value> {
    node.inputs()
        .map(|(name, value)| Value { name: name.to_owned(), written: as_written(value), resolved: rich(value.str()) })
        .collect()
}

pub(crate) fn detail(view: View, node: &RunNode, input: &Input, with_plumbing: bool) -> NodeDetail {
    let pod = shown_pod(node, with_plumbing);
    let lines = pod.iter().flat_map(yaml_lines).collect::<Vec<_>>();
    let previous = [None].into_iter().chain(lines.iter().map(Some));
    NodeDetail {
        row: row(view, node),
        name: rich(node.pod.as_ref().map_or(node.name.marked(), |pod| pod["metadata"]["name"].str())),
        inputs: inputs(node),
        summary: summary(node).into_iter().map(|row| (row.label.to_owned(), rich(&row.text))).collect(),
        pod: lines.iter().zip(previous).map(|(line, previous)| pod_line(view, line, previous)).collect(),
        assumable: assumable(view, node, input),
    }
}

pub(crate) fn shown_pod(node: &RunNode, with_plumbing: bool) -> Option<Node> {
    let pod = node.pod.as_ref()?;
    let mut whole = Node::map([("apiVersion", "v1".into()), ("kind", "Pod".into())]);
    whole.overlay(pod);
    Some(if with_plumbing { whole } else { without_plumbing(pod) })
}

fn pod_line(view: View, line: &Line, previous: Option<&Line>) -> PodLine {
    let (node, origin) = (line.node, &line.node.origin);
    let goes_on = previous.is_some_and(|previous| std::ptr::eq(previous.node, node));
    let opens = !node.items().is_empty() || !node.members().is_empty();
    let overrides = origin.overrode().is_some() && !goes_on;
    PodLine {
        lead: line.lead.clone(),
        value: rich(line.value.marked()),
        origin: if goes_on || opens && !overrides { "" } else { origin.layer().label() }.to_owned(),
        overrides,
        range: view.range(node.place()),
    }
}

fn assumable(view: View, node: &RunNode, input: &Input) -> Option<Assumable> {
    // For a node that holds others, a pattern that matches those.
    let inside = match node.kind {
        NodeKind::Skipped | NodeKind::Container => return None,
        NodeKind::Retry | NodeKind::TaskGroup => "(*",
        NodeKind::Steps => "[*",
        NodeKind::StepGroup | NodeKind::Dag => ".*",
        NodeKind::Pod | NodeKind::Suspend | NodeKind::Http | NodeKind::Plugin | NodeKind::Unknown => "",
    };
    let template = Template(&node.template);
    let is_leaf = template.kind().is_some_and(|kind| !kind.calls_others());
    let outputs = template.output_parameters().iter().filter(|_| is_leaf).map(|output| output["name"].str().to_owned());
    let key = view.key(node) + inside;
    Some(Assumable {
        inherited: inherited(input, &view.run.name, &key, template.name()),
        key,
        is_group: !inside.is_empty(),
        has_result: node.has_result || node.kind == NodeKind::Unknown,
        has_ip: template["daemon"].is_true(),
        parameters: outputs.collect(),
    })
}
