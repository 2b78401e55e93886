//! Runs for a terminal.

use std::io::{self, Write};

use foresail_engine::explain::summary;
use foresail_engine::model::World;
use foresail_engine::run::{Run, RunNode};
use foresail_engine::value::{Text, yaml_text};

use super::Options;
use crate::escape::one_line;

pub(super) fn write(out: &mut impl Write, runs: &[Run], world: &World, options: &Options) -> io::Result<()> {
    if runs.is_empty() {
        writeln!(
            out,
            "Nothing to run: the files hold no Workflow, no CronWorkflow and no template with an entrypoint.\n"
        )?;
    }
    for run in runs {
        for line in in_words(run, world, options) {
            writeln!(out, "{}", one_line(&Text::from(line).to_string()))?;
        }
        writeln!(out)?;
    }
    Ok(())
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
    format!("{}  ({what}, {}{remark})", node.label.marked(), node.phase_in_words())
}
