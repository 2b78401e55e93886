//! Times the release binary on growing workflows and on a large repository, beside `argo lint`.

mod repository;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use wait4::Wait4;

use crate::build::{self, Profile};
use crate::say;
use crate::tools::Tools;
use crate::tools::catalog::SANDBOX;

const REPEATS: usize = 5;

const WORKER: &str = r#"
    - name: work
      inputs: {parameters: [{name: shard}]}
      outputs: {parameters: [{name: rows, valueFrom: {path: /tmp/rows}}]}
      container:
        image: "registry.example/etl:{{workflow.parameters.tag}}"
        command: [load, "--shard={{inputs.parameters.shard}}", "{{= sprig.upper(workflow.parameters.tag) }}"]
        env: [{name: RUN, value: "{{workflow.name}}"}]
        resources: {requests: {cpu: 500m, memory: 1Gi}}
"#;

pub(crate) fn all(tools: &mut Tools) -> Result<()> {
    tools.require(&SANDBOX)?;
    build::app(tools, Profile::Release)?;
    let foresail = build::foresail(tools, Profile::Release)?;
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("workflow.yaml");

    let loops = [2_500, 5_000, 10_000, 1_000_000].map(|items| (format!("loop of {items}"), fan_out(items)));
    // `argo lint` takes minutes for a DAG of 10,000.
    let trees = [10, 100, 1_000].map(|tasks| (format!("DAG of {tasks}"), tree(tasks)));
    say(format!("{:<18}{:>22}{:>22}{:>22}", "", "foresail preview", "foresail lint", "argo lint"));
    let row = |name: &str, path: &Path| -> Result<()> {
        let preview = measure(Command::new(&foresail).args(["preview", "--output=json"]).arg(path))?;
        let lint = measure(Command::new(&foresail).arg("lint").arg(path))?;
        let peer = measure(tools.command("argo").args(["lint", "--offline"]).arg(path))?;
        say(format!("{name:<18}{preview:>22}{lint:>22}{peer:>22}"));
        Ok(())
    };
    for (name, body) in loops.into_iter().chain(trees) {
        fs::write(&file, workflow(&body))?;
        row(&name, &file)?;
    }
    let checkout = folder.path().join("repository");
    repository::write(&checkout)?;
    row("600 files", &checkout)
}

/// The median time, with that run's peak memory.
fn measure(command: &mut Command) -> Result<String> {
    command.stdout(Stdio::null());
    let mut runs: Vec<(Duration, u64)> = Vec::new();
    for _ in 0..REPEATS {
        let start = Instant::now();
        let ended = command.spawn()?.wait4()?;
        ensure!(ended.status.success(), "{} ended with {}", command.get_program().display(), ended.status);
        runs.push((start.elapsed(), ended.rusage.maxrss));
    }
    runs.sort();
    let (time, bytes) = runs[REPEATS / 2];
    Ok(format!("{} ms, {} MiB", time.as_millis(), bytes >> 20))
}

fn workflow(body: &str) -> String {
    format!(
        "apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {{name: bench}}
spec:
  entrypoint: main
  arguments: {{parameters: [{{name: tag, value: v1}}]}}
  templates:
    - name: main
      dag:
        tasks:{body}{WORKER}"
    )
}

fn fan_out(items: usize) -> String {
    task("each", "{{item}}", &format!("withSequence: {{count: '{items}'}}"))
}

/// Each task has two that depend on it.
fn tree(tasks: usize) -> String {
    let child = |at: usize| task(&format!("t{at}"), &at.to_string(), &format!("depends: t{}", at / 2));
    [task("t1", "1", "")].into_iter().chain((2..=tasks).map(child)).collect()
}

fn task(name: &str, shard: &str, rest: &str) -> String {
    format!(
        "\n        - {{name: {name}, template: work, arguments: {{parameters: [{{name: shard, value: '{shard}'}}]}}, {rest}}}"
    )
}
