//! `foresail completions`

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use clap_complete::Shell;

use crate::output::print;

#[derive(Args)]
pub(crate) struct Options {
    shell: Shell,
}

pub(crate) fn run(options: &Options, mut command: clap::Command) -> Result<ExitCode> {
    // The generator panics if it cannot write, as it cannot to a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(options.shell, &mut command, env!("CARGO_BIN_NAME"), &mut script);
    print(|out| out.write_all(&script))?;
    Ok(ExitCode::SUCCESS)
}
