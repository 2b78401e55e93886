//! `foresail preview`

use std::io::{BufWriter, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use foresail_engine::analyze;
use foresail_engine::explain::summary;
use foresail_engine::model::World;
use foresail_engine::run::{Phase, Run, RunNode, RunPhase};
use foresail_engine::value::{Node, Text, yaml_text};
use serde::Serialize;

use crate::diagnostics;
use crate::escape::one_line;
use crate::input::Input;
use crate::output::{Format, print_json};

#[derive(Args)]
pub(crate) struct Options {
    /// The form of the answer
    #[arg(short, long, value_enum, default_value_t)]
    output: Format,
    /// Print each pod whole, as YAML
    #[arg(long)]
    pods: bool,
    #[command(flatten)]
    input: Input,
}

#[derive(Serialize)]
struct Answer<'a> {
    diagnostics: Vec<diagnostics::Located<'a>>,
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

pub(crate) fn run(options: &Options) -> Result<ExitCode> {
    let analysis = analyze(options.input.world()?);
    let (found, sources) = (&analysis.diagnostics, &analysis.world.sources);
    match options.output {
        Format::Json => print_json(&Answer {
            diagnostics: diagnostics::locate(found, sources),
            runs: analysis.runs.iter().map(to_json).collect(),
        })?,
        Format::Pretty => {
            let mut out = BufWriter::new(anstream::stdout());
            if analysis.runs.is_empty() {
                writeln!(
                    out,
                    "Nothing to run: the files hold no Workflow, no CronWorkflow and no template with an entrypoint.\n"
                )?;
            }
            for run in &analysis.runs {
                for line in in_words(run, &analysis.world, options) {
                    writeln!(out, "{}", one_line(&Text::from(line).to_string()))?;
                }
                writeln!(out)?;
            }
            diagnostics::write_pretty(&mut out, found, sources)?;
            out.flush()?;
        }
    }
    let code = diagnostics::exit_code(found);
    // Freeing every node of a large run takes a good part of the time, and the process is about to end.
    std::mem::forget(analysis);
    Ok(code)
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

fn in_words(run: &Run, world: &World, options: &Options) -> Vec<String> {
    let mut lines = vec![format!("{} runs as {}: {:?}", run.subject.id(), run.name, run.phase)];
    lines.extend(run.parameters.iter().map(|parameter| format!("  {} = {}", parameter.name, parameter.value.str())));
    lines.push(String::new());
    for node in &run.nodes {
        let indent = "  ".repeat(node.depth + 1);
        lines.push(format!("{indent}{}", headline(node)));
        for row in summary(node) {
            let labels = [row.label].into_iter().chain(std::iter::repeat(""));
            lines.extend(labels.zip(row.text.split('\n')).map(|(label, line)| format!("{indent}  {label:<10} {line}")));
        }
        lines.extend(node.inputs().map(|(name, value)| format!("{indent}  {name} = {}", value.str())));
        if let Some(pod) = node.pod.as_ref().filter(|_| options.pods) {
            lines.extend(yaml_text(pod).lines().map(|line| format!("{indent}  | {line}")));
        }
    }
    let notes = run.priority_note().into_iter().chain(world.config.note().map(str::to_owned));
    lines.extend(notes.flat_map(|note| [String::new(), format!("  {note}")]));
    lines
}

fn headline(node: &RunNode) -> String {
    let what = node
        .pod
        .as_ref()
        .map_or_else(|| node.kind.name().to_owned(), |pod| format!("pod {}", pod["metadata"]["name"].str()));
    let remark = node.remark().map(|remark| format!(": {remark}")).unwrap_or_default();
    format!("{}  ({what}, {:?}{remark})", node.label.marked(), node.phase)
}
