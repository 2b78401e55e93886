//! `foresail lint`

use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use foresail_engine::analyze;
use serde_json::json;

use crate::diagnostics;
use crate::input::Input;
use crate::output::{Format, print_json};

#[derive(Args)]
pub(crate) struct Options {
    /// The form of the answer
    #[arg(short, long, value_enum, default_value_t)]
    output: Format,
    #[command(flatten)]
    input: Input,
}

pub(crate) fn run(options: &Options) -> Result<ExitCode> {
    let analysis = analyze(options.input.world()?);
    let (found, sources) = (&analysis.diagnostics, &analysis.world.sources);
    match options.output {
        Format::Json => print_json(&json!({ "diagnostics": diagnostics::to_json(found, sources) }))?,
        Format::Pretty => diagnostics::write_pretty(&mut anstream::stdout(), found, sources)?,
    }
    Ok(diagnostics::exit_code(found))
}
