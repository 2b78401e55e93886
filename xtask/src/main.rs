//! Sets up, builds, runs and tests the project. `./dev` secures Rust and then runs this.

mod bench;
mod build;
mod conformance;
mod editor;
mod fields;
mod guided;
mod lint;
mod process;
mod release;
mod sandbox;
mod stamp;
mod test;
mod tools;

use std::fmt::Display;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::build::Profile;
use crate::sandbox::Sandbox;
use crate::tools::Tools;

/// Installs what is missing, builds, and opens the editor
#[derive(Parser)]
#[command(name = "./dev", bin_name = "./dev")]
struct Cli {
    #[command(subcommand)]
    task: Option<Task>,

    /// Build without optimising: quick to build, large to load
    #[arg(long, global = true)]
    debug: bool,

    #[command(flatten)]
    editor: editor::Flags,
}

#[derive(Subcommand)]
enum Task {
    /// Run all tests
    Test {
        /// Run only the browser tests that these Playwright arguments pick, such as `draft`
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        filter: Vec<String>,
    },
    /// Check formatting, lints and types
    Lint,
    /// Build the app into dist/, and a release `foresail` that embeds it
    Build,
    /// Pack the binary and the static bundle, each with its licences, into target/archives/
    Release,
    /// Time the release binary beside `argo lint`, and its editor beside Argo's UI
    Bench {
        /// Time this binary, and build none
        binary: Option<PathBuf>,
    },
    /// Run a local Argo Server until Ctrl-C
    Sandbox,
    /// Generate the engine's table of fields
    Fields {
        /// Argo's JSON Schemas, each named after its release, such as `4.1.2.json`
        #[arg(required = true)]
        schemas: Vec<PathBuf>,
    },
}

fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        // What shells report for Ctrl-C.
        Err(_) if process::is_interrupted() => ExitCode::from(130),
        Err(error) => {
            say(format!("Failed: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn run(cli: Cli) -> Result<()> {
    process::catch_interrupts()?;
    let tools = &mut Tools::new()?;
    let profile = if cli.debug { Profile::Debug } else { Profile::Release };
    match cli.task {
        None => editor::open(tools, profile, &cli.editor),
        Some(Task::Test { filter }) if filter.is_empty() => test::all(tools, profile),
        Some(Task::Test { filter }) => test::in_browser(tools, profile, &filter),
        Some(Task::Lint) => lint::all(tools),
        Some(Task::Build) => {
            build::app(tools, profile)?;
            let binary = build::foresail(tools, profile)?;
            say(format!("Built dist/ and {}", binary.display()));
            Ok(())
        }
        Some(Task::Release) => release::all(tools),
        Some(Task::Bench { binary }) => bench::all(tools, binary),
        Some(Task::Sandbox) => Sandbox::start(tools)?.keep_running(),
        Some(Task::Fields { schemas }) => fields::generate(&schemas),
    }
}

#[expect(clippy::print_stderr, reason = "this is the one place that reports progress")]
fn say(progress: impl Display) {
    eprintln!("==> {progress}");
}
