//! The `foresail` command.

mod cron;
mod diagnostics;
mod diff;
mod files;
mod input;
mod lint;
mod output;
mod preview;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::Parser;

/// A large run is millions of small allocations, which the system's allocator makes twice as slow.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The exit status of a call that was wrong, as opposed to a manifest that is.
const WRONG_CALL: u8 = 2;

#[derive(Parser)]
#[command(version, about)]
enum Command {
    /// Serve the editor, a folder for it to edit, and a proxy to an Argo Server
    Serve(foresail_server::Options),
    /// Show the parameters, nodes and pods of each run
    Preview(preview::Options),
    /// Report what will be refused, break or surprise
    Lint(lint::Options),
    /// Show when CronWorkflows fire, and what applying an edit will do
    Cron(cron::Options),
    /// Show what a change, or an upgrade of Argo, will do to every run
    Diff(diff::Options),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Serve(options) => foresail_server::run(&options).map(|()| ExitCode::SUCCESS),
        Command::Preview(options) => preview::run(&options),
        Command::Lint(options) => lint::run(&options),
        Command::Cron(options) => cron::run(&options),
        Command::Diff(options) => diff::run(&options),
    };
    result.unwrap_or_else(|error| {
        // A reader such as `head` may stop listening.
        if error.downcast_ref::<std::io::Error>().is_none_or(|error| error.kind() != ErrorKind::BrokenPipe) {
            anstream::eprintln!("error: {}", output::printable(&format!("{error:#}")));
        }
        ExitCode::from(WRONG_CALL)
    })
}
