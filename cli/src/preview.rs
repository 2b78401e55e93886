//! `foresail preview`

mod json;
mod pretty;
mod slips;

use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use foresail_engine::analyze;

use crate::diagnostics;
use crate::input::Input;
use crate::output::{Format, print, print_json, warn};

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

pub(crate) fn run(options: &Options) -> Result<ExitCode> {
    let setup = options.input.setup(&options.input.files)?;
    let assumed = setup.assumed_by_flag();
    let analysis = analyze(options.input.world_with(setup, Vec::new())?);
    let (found, sources) = (&analysis.diagnostics, &analysis.world.sources);
    match options.output {
        Format::Json => print_json(&json::Answer::of(diagnostics::locate(found, sources), &analysis.runs))?,
        Format::Pretty => print(|out| {
            pretty::write(out, &analysis.runs, &analysis.world, options)?;
            diagnostics::write_pretty(out, found, sources)
        })?,
    }
    for warning in slips::warnings(&analysis, &assumed) {
        warn(&warning);
    }
    let code = diagnostics::exit_code(found);
    // Freeing every node of a large run takes a good part of the time, and the process is about to end.
    std::mem::forget(analysis);
    Ok(code)
}
