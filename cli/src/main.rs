//! The `foresail` command.

mod completions;
mod cron;
mod diagnostics;
mod diff;
mod escape;
mod files;
mod input;
mod lint;
mod output;
mod preview;
#[cfg(not(feature = "editor"))]
mod serve;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};
#[cfg(feature = "editor")]
use foresail_server as serve;

/// A large run is millions of small allocations, which the system's allocator makes twice as slow.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The exit status of a call that was wrong, as opposed to a manifest that is.
const WRONG_CALL: u8 = 2;

#[derive(Parser)]
#[command(version, about, defer = true)]
enum Command {
    /// Serve the editor, a folder for it to edit, and a proxy to an Argo Server
    Serve(serve::Options),
    /// Show the parameters, nodes and pods of each run
    Preview(preview::Options),
    /// Report what will be refused, break or surprise
    Lint(lint::Options),
    /// Show when CronWorkflows fire, and what applying an edit will do
    Cron(cron::Options),
    /// Show what a change, or an upgrade of Argo, will do to every run
    Diff(diff::Options),
    /// Print the script with which a shell completes these commands
    Completions(completions::Options),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Serve(options) => serve::run(&options).map(|()| ExitCode::SUCCESS),
        Command::Preview(options) => preview::run(&options),
        Command::Lint(options) => lint::run(&options),
        Command::Cron(options) => cron::run(&options),
        Command::Diff(options) => diff::run(&options),
        Command::Completions(options) => completions::run(&options, Command::command()),
    };
    result.unwrap_or_else(|error| {
        anstream::eprintln!("error: {}", escape::one_line(&format!("{error:#}")));
        ExitCode::from(WRONG_CALL)
    })
}
