use std::env;

use anyhow::Result;

use crate::build::{self, Profile};
use crate::process::{self, Run};
use crate::sandbox::Sandbox;
use crate::tools::Tools;

#[derive(clap::Args)]
pub(crate) struct Flags {
    /// The editor's port
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// Print the editor's URL without opening a browser
    #[arg(long)]
    no_open: bool,
}

/// Serves the editor in front of the user's Argo Server, or else a sandbox, or else nothing.
pub(crate) fn open(tools: &mut Tools, profile: Profile, flags: &Flags) -> Result<()> {
    build::app(tools, profile)?;
    // The browser does the work, so an optimised server would only make the first run longer.
    let mut serve = tools.command(build::foresail(tools, Profile::Debug)?);
    serve.arg("serve");
    serve.args(flags.port.map(|port| format!("--port={port}")));
    serve.args(flags.no_open.then_some("--no-open"));

    if env::var_os("ARGO_SERVER").is_some_and(|server| !server.is_empty()) {
        return serve.run();
    }
    match Sandbox::start(tools) {
        Ok(sandbox) => {
            sandbox.describe();
            serve.envs(sandbox.variables()).run()
        }
        Err(error) if process::is_interrupted() => Err(error),
        Err(error) => serve.arg(format!("--offline-reason=The sandbox did not start: {error:#}")).run(),
    }
}
