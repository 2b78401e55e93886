//! `foresail cron`

mod json;
mod pretty;

use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use foresail_engine::analyze;
use foresail_engine::model::Kind;
use foresail_engine::schedule::Cron;
use foresail_engine::value::yaml_scalar;

use crate::diagnostics;
use crate::files::{File, Origin};
use crate::input::Input;
use crate::output::{Format, print, print_json, warn};

#[derive(Args)]
pub(crate) struct Options {
    /// The form of the answer
    #[arg(short, long, value_enum, default_value_t)]
    output: Format,
    /// How many fires to list
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u32).range(..=100_000))]
    count: u32,
    /// A schedule to look at, in place of files
    #[arg(long, value_name = "TEXT", conflicts_with = "files", allow_hyphen_values = true)]
    schedule: Vec<String>,
    /// The time zone of --schedule
    #[arg(long, value_name = "ZONE", requires = "schedule")]
    timezone: Option<String>,
    #[command(flatten)]
    input: Input,
}

pub(crate) fn run(options: &Options) -> Result<ExitCode> {
    let world = if options.schedule.is_empty() {
        if options.timezone.is_some() {
            warn("--timezone goes with --schedule. A file keeps its own time zone.");
        }
        options.input.world()?
    } else {
        options.input.world_with(options.input.setup(&[])?, vec![options.as_manifest()])?
    };
    let analysis = analyze(world);
    let (world, found) = (&analysis.world, &analysis.diagnostics);
    // One that is beyond the limits has no run.
    let subjects = analysis.runs.iter().map(|run| &run.subject).filter(|object| object.kind == Kind::CronWorkflow);
    let crons: Vec<_> = subjects.map(|object| Cron::new(object, world)).collect();
    let (now, count) = (world.context.now, options.count as usize);
    match options.output {
        Format::Json => print_json(&json::Answer::of(diagnostics::locate(found, &world.sources), &crons, now, count))?,
        Format::Pretty => print(|out| {
            diagnostics::write_pretty(out, found, &world.sources)?;
            pretty::write(out, &crons, now, count)
        })?,
    }
    Ok(diagnostics::exit_code(found))
}

impl Options {
    /// A CronWorkflow around the flags, so that they meet the same rules as a file.
    fn as_manifest(&self) -> File {
        const HEAD: &str = "\
apiVersion: argoproj.io/v1alpha1
kind: CronWorkflow
metadata: {name: schedule}
spec:
  workflowSpec: {entrypoint: wait, templates: [{name: wait, suspend: {}}]}
  schedules:
";
        let mut text = HEAD.to_owned();
        text.extend(self.schedule.iter().map(|schedule| format!("    - {}\n", yaml_scalar(schedule))));
        text.extend(self.timezone.iter().map(|zone| format!("  timezone: {}\n", yaml_scalar(zone))));
        File { name: "--schedule".to_owned(), text, origin: Origin::Named }
    }
}
