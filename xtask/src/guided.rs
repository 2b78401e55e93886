//! Builds `foresail` twice: once to count what everyday commands run, and again with the counts to guide the optimiser.
//!
//! A small `lint` spends much of its time on mapping pages of code, so all that it runs is made short and put together.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Result, ensure};
use foresail_bundler::DIST_VARIABLE;

use crate::build::target_folder;
use crate::process::Run;
use crate::say;
use crate::tools::Tools;

/// It reads no `MIMALLOC_` variables as it starts, and gives nothing back as the process ends.
/// With slices of half the usual size, a small run fits into one huge page, so the kernel clears no second.
const ALLOCATOR_FLAGS: &str = "-DMI_NO_GETENV -DMI_SKIP_COLLECT_ON_EXIT -DMI_SEGMENT_SLICE_SHIFT=15";

/// Only the blocks that do nine tenths of the work are optimised for speed, and the others for size.
const OPTIMISER_FLAGS: &str = "-Cllvm-args=-profile-summary-cutoff-hot=900000 -hot-callsite-threshold=400 \
                               -inline-threshold=40 -inlinehint-threshold=40 -pgso-lwss-only=false";

const EXERCISES: [&str; 3] = ["lint", "preview --output=json", "cron"];

/// Builds the binary around `dist/`, and says where it is.
pub(crate) fn foresail(tools: &mut Tools) -> Result<PathBuf> {
    tools.require_llvm_profdata()?;
    say("Building foresail to count what it runs");
    let counts = tempfile::tempdir()?;
    exercise(tools, &build(tools, &["-Cprofile-generate"])?, counts.path())?;

    let profile = target_folder()?.join("foresail.profdata");
    tools.command("llvm-profdata").args(["merge", "--output"]).args([&profile, counts.path()]).run()?;
    say("Building foresail by those counts");
    build(tools, &[&format!("-Cprofile-use={}", profile.display()), OPTIMISER_FLAGS])
}

/// The two builds may differ in `flags` alone. Any change of Cargo's profile renames the functions, and loses the counts.
fn build(tools: &Tools, flags: &[&str]) -> Result<PathBuf> {
    // With a target named, the flags do not reach the build scripts.
    let host = tools.command("rustc").arg("--print=host-tuple").read()?;
    let [c_flags, rust_flags] = ["CFLAGS", "RUSTFLAGS"].map(|name| env::var(name).unwrap_or_default());
    let rust_flags: Vec<_> = rust_flags.split_whitespace().chain(flags.iter().copied()).collect();
    let mut cargo = tools.command("cargo");
    cargo.env(DIST_VARIABLE, "dist").env("CFLAGS", format!("{c_flags} {ALLOCATOR_FLAGS}"));
    // In this form a path may have spaces.
    cargo.env("CARGO_ENCODED_RUSTFLAGS", rust_flags.join("\x1f"));
    cargo.args(["build", "--locked", "--release", "--bin=foresail", "--target", &host]).run()?;
    Ok(target_folder()?.join(host).join("release/foresail"))
}

fn exercise(tools: &Tools, foresail: &Path, counts: &Path) -> Result<()> {
    let mut inputs = vec![PathBuf::from("tests/fixtures/repository")];
    for example in Path::new("examples").read_dir()? {
        inputs.push(example?.path());
    }
    for input in &inputs {
        for arguments in EXERCISES {
            let mut command = tools.command(foresail);
            command.env("LLVM_PROFILE_FILE", counts.join("%m.profraw")).stdout(Stdio::null());
            let status = command.args(arguments.split(' ')).arg(input).status()?;
            // An input may show a mistake.
            ensure!(matches!(status.code(), Some(0 | 1)), "`{arguments} {}` ended with {status}", input.display());
        }
    }
    Ok(())
}
