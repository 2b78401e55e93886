use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use foresail_bundler::{DIST_VARIABLE, TRUNK_DEBUG, TRUNK_RELEASE};

use crate::process::Run;
use crate::tools::Tools;
use crate::tools::catalog::{TRUNK, WASM_BINDGEN, WASM_OPT};
use crate::{say, stamp};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Profile {
    Debug,
    Release,
}

/// Builds the page and the worker into `dist/`, unless that is up to date.
pub(crate) fn app(tools: &mut Tools, profile: Profile) -> Result<()> {
    tools.require_npm_packages()?;
    tools.require(&TRUNK)?;
    tools.require(&WASM_BINDGEN)?;
    let arguments = match profile {
        Profile::Debug => TRUNK_DEBUG,
        Profile::Release => {
            tools.require(&WASM_OPT)?;
            TRUNK_RELEASE
        }
    };
    let (sources, stamp_file) = (stamp::of_sources(Path::new("."))?, target_folder()?.join("dist.stamp"));
    let stamp = || format!("{arguments:?} {sources} {:?}", fs::metadata("dist").and_then(|dist| dist.modified()).ok());
    if fs::read_to_string(&stamp_file).is_ok_and(|last| last == stamp()) {
        return Ok(());
    }
    say("Building the app");
    // Trunk refuses the customary NO_COLOR=1.
    tools.command("trunk").env_remove("NO_COLOR").args(arguments).run()?;
    Ok(fs::write(stamp_file, stamp())?)
}

/// Builds the binary around `dist/`, and says where it is.
pub(crate) fn foresail(tools: &Tools, profile: Profile) -> Result<PathBuf> {
    let (flag, binary) = match profile {
        Profile::Debug => ("--profile=dev", "debug/foresail"),
        Profile::Release => ("--profile=release", "release/foresail"),
    };
    say("Building foresail");
    tools.command("cargo").env(DIST_VARIABLE, "dist").args(["build", "--locked", "--bin=foresail", flag]).run()?;
    Ok(target_folder()?.join(binary))
}

pub(crate) fn target_folder() -> Result<PathBuf> {
    let target = env::var_os("CARGO_TARGET_DIR").context("run this through ./dev")?;
    Ok(std::path::absolute(target)?)
}
