//! Settles which bundle is served. A release embeds one, and builds it unless `./dev` already has.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use anyhow::{Context, Result, ensure};
use foresail_bundler::{DIST_VARIABLE, NODE, NPM_INSTALL, TRUNK, TRUNK_RELEASE, WASM_BINDGEN, WASM_OPT, WASM_TARGET};
use ignore::WalkBuilder;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    match dist() {
        Ok(dist) => println!("cargo::rustc-env={DIST_VARIABLE}={}", dist.display()),
        Err(error) => format!("{error:#}").lines().for_each(|line| println!("cargo::error={line}")),
    }
}

fn dist() -> Result<PathBuf> {
    let checkout = Path::new(&env::var("CARGO_MANIFEST_DIR")?).parent().context("no workspace")?.to_owned();
    if env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_some() {
        return Ok(checkout.join("dist"));
    }
    println!("cargo::rerun-if-env-changed={DIST_VARIABLE}");
    if let Some(built) = env::var_os(DIST_VARIABLE) {
        let built = checkout.join(built);
        ensure!(built.join("index.html").is_file(), "{DIST_VARIABLE}: there is no bundle in {}", built.display());
        println!("cargo::rerun-if-changed={}", built.display());
        return Ok(built);
    }

    require_tools()?;
    // npm and Trunk write beside the sources, and a build script may write only here.
    let stage = Path::new(&env::var("OUT_DIR")?).join("workspace");
    copy_sources(&checkout, &stage).context("the sources could not be copied")?;
    run("npm", NPM_INSTALL, &stage)?;
    run("trunk", TRUNK_RELEASE, &stage)?;
    Ok(stage.join("dist"))
}

/// Names all that is missing at once, since each try takes a while to get this far.
fn require_tools() -> Result<()> {
    let path = env::var_os("PATH").unwrap_or_default();
    let unmet = [NODE, TRUNK, WASM_BINDGEN, WASM_OPT].into_iter().filter(|tool| !tool.is_met_in(&path));
    let mut missing: Vec<_> =
        unmet.map(|tool| format!("{} ({} on PATH)", tool.name, tool.programs.join(", "))).collect();
    let rustc = Command::new(env::var("RUSTC")?).args(["--print=target-libdir", "--target", WASM_TARGET]).output()?;
    if !Path::new(String::from_utf8(rustc.stdout)?.trim_end()).is_dir() {
        missing.push(format!("Rust's target {WASM_TARGET}"));
    }
    ensure!(
        missing.is_empty(),
        "the editor cannot be built without:\n- {}\n\
         docs/install.md says how to get each. --no-default-features leaves the editor out, and needs none.",
        missing.join("\n- ")
    );
    Ok(())
}

fn copy_sources(checkout: &Path, stage: &Path) -> Result<()> {
    if stage.exists() {
        fs::remove_dir_all(stage)?;
    }
    let own = stage.to_owned();
    let mut sources = WalkBuilder::new(checkout);
    sources.standard_filters(false).git_ignore(true).require_git(false);
    sources.filter_entry(move |entry| entry.file_name() != ".git" && !own.starts_with(entry.path()));
    for entry in sources.build() {
        let source = entry?.into_path();
        let copy = stage.join(source.strip_prefix(checkout)?);
        if source.is_dir() {
            fs::create_dir_all(copy)?;
        } else {
            println!("cargo::rerun-if-changed={}", source.display());
            fs::copy(source, copy)?;
        }
    }
    Ok(())
}

fn run(program: &str, arguments: &[&str], stage: &Path) -> Result<()> {
    // These describe the native build, and would mislead the one for wasm. Trunk refuses the customary NO_COLOR=1.
    const WITHHELD: [&str; 6] =
        ["CARGO_CFG_", "CARGO_FEATURE_", "CARGO_ENCODED_RUSTFLAGS", "RUSTFLAGS", "RUSTC_WORKSPACE_WRAPPER", "NO_COLOR"];
    let is_passed = |name: &str| !WITHHELD.iter().any(|prefix| name.starts_with(prefix));
    let mut command = Command::new(program);
    command.env_clear().envs(env::vars_os().filter(|(name, _)| name.to_str().is_none_or(is_passed)));
    // The Cargo that runs this script holds the lock on its own folders.
    let target = stage.with_file_name("target");
    command.env("CARGO_TARGET_DIR", &target).env("CARGO_BUILD_BUILD_DIR", &target);
    let status = command.args(arguments).current_dir(stage).stdout(io::stderr()).status();
    let status = status.with_context(|| format!("{program} could not be started"))?;
    ensure!(status.success(), "{program} ended with {status}");
    Ok(())
}
