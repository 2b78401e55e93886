//! The `foresail` command.

use clap::Parser;

#[derive(Parser)]
#[command(version, about)]
enum Cli {
    /// Serve the editor, and a proxy to an Argo Server
    Serve(foresail_server::Options),
}

fn main() -> anyhow::Result<()> {
    match Cli::parse() {
        Cli::Serve(options) => foresail_server::run(&options),
    }
}
