//! Times `foresail` beside `argo lint`, by itself on growing workflows, and then its editor.

mod cost;
mod repository;
mod workflows;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use self::workflows::{dag, fan_out};
use crate::build::{self, Profile};
use crate::tools::Tools;
use crate::tools::catalog::SANDBOX;
use crate::{guided, say, test};

/// The tasks of a DAG, how many times faster than `argo lint` it is meant to be, and how often to run both.
const GOALS: [(usize, u32, usize); 3] = [(3, 20, 51), (200, 15, 21), (2_000, 150, 3)];
const ROUNDS: usize = 5;

pub(crate) fn all(tools: &mut Tools, binary: Option<PathBuf>) -> Result<()> {
    tools.require(&SANDBOX)?;
    let foresail = if let Some(binary) = binary {
        binary
    } else {
        build::app(tools, Profile::Release)?;
        guided::foresail(tools)?
    };
    let folder = tempfile::tempdir()?;
    let (file, checkout) = (folder.path().join("workflow.yaml"), folder.path().join("repository"));

    say(format!("{:<18}{:>36}{:>36}  times faster (in CPU time)", "", "foresail lint", "argo lint"));
    let race = |name: &str, path: &Path, rounds, goal: &str| -> Result<()> {
        let [ours, peers] = cost::of([lint(Command::new(&foresail), path), lint(tools.command("argo"), path)], rounds)?;
        let (by_clock, by_cpu) = (peers.time.div_duration_f64(ours.time), peers.cpu.div_duration_f64(ours.cpu));
        say(format!("{name:<18}{ours:>36}{peers:>36}  {by_clock:.1} ({by_cpu:.1}){goal}"));
        Ok(())
    };
    for (tasks, goal, rounds) in GOALS {
        fs::write(&file, dag(tasks))?;
        race(&format!("DAG of {tasks}"), &file, rounds, &format!("; the goal is {goal}"))?;
    }
    repository::write(&checkout)?;
    race("600 files", &checkout, ROUNDS, "")?;

    say(format!("{:<18}{:>36}{:>36}", "", "foresail lint", "foresail preview"));
    let dags = [2_000, 4_000, 8_000].into_iter().map(|tasks| (format!("DAG of {tasks}"), dag(tasks)));
    let loops = [2_500, 10_000].into_iter().map(|items| (format!("loop of {items}"), fan_out(items)));
    for (name, text) in dags.chain(loops) {
        fs::write(&file, text)?;
        let mut preview = Command::new(&foresail);
        preview.args(["preview", "--output=json"]).arg(&file);
        let [linted, previewed] = cost::of([lint(Command::new(&foresail), &file), preview], ROUNDS)?;
        say(format!("{name:<18}{linted:>36}{previewed:>36}"));
    }
    test::time_editor(tools, foresail)
}

fn lint(mut program: Command, path: &Path) -> Command {
    program.args(["lint", "--offline"]).arg(path);
    program
}
