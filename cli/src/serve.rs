//! `foresail serve` in a build without the editor.

use std::ffi::OsString;

use anyhow::{Result, bail};
use clap::Args;

/// Takes any call, so that the answer is how to get the editor, and not that a flag is unknown.
#[derive(Args)]
#[command(about = "Serve the editor, which this build leaves out", disable_help_flag = true)]
pub(crate) struct Options {
    #[arg(hide = true, trailing_var_arg = true, allow_hyphen_values = true)]
    _arguments: Vec<OsString>,
}

pub(crate) fn run(_: &Options) -> Result<()> {
    bail!(
        "this foresail was built without the editor. To get it, unpack a release, \
         or run `cargo install` again without --no-default-features"
    )
}
