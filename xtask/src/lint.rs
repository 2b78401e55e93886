use anyhow::{Result, ensure};

use crate::process::{self, Run};
use crate::say;
use crate::tools::Tools;
use crate::tools::catalog::SHELLCHECK;

const CHECKS: [(&str, &str); 11] = [
    ("Rust's formatting", "cargo fmt --all --check"),
    ("native Rust", "cargo clippy --locked --all-targets --all-features -- --deny=warnings"),
    (
        "wasm Rust",
        "cargo clippy --locked --all-targets --target=wasm32-unknown-unknown \
         --package=foresail-app --package=foresail-worker -- --deny=warnings",
    ),
    (
        "the binary without the editor",
        "cargo clippy --locked --all-targets --package=foresail --no-default-features -- --deny=warnings",
    ),
    ("the fuzz targets' formatting", "cargo fmt --manifest-path=fuzz/Cargo.toml --check"),
    // Without its default feature, libFuzzer itself is not compiled.
    (
        "the fuzz targets",
        "cargo clippy --manifest-path=fuzz/Cargo.toml --target-dir=target --no-default-features -- --deny=warnings",
    ),
    ("TypeScript's formatting", "node_modules/.bin/prettier --check **/*.{js,ts}"),
    ("TypeScript's lints", "node_modules/.bin/oxlint --deny-warnings"),
    ("the app's types", "node_modules/.bin/tsc --project app"),
    ("the scripts' types", "node_modules/.bin/tsc --project ."),
    ("shell scripts", "shellcheck dev .ci/run fuzz/run"),
];

/// Runs every check, so that one run shows all that is wrong.
pub(crate) fn all(tools: &mut Tools) -> Result<()> {
    tools.require_npm_packages()?;
    tools.require(&SHELLCHECK)?;
    let mut failed = Vec::new();
    for (subject, line) in CHECKS {
        say(format!("Checking {subject}"));
        let (program, arguments) = line.split_once(' ').unwrap_or((line, ""));
        match tools.command(program).args(arguments.split(' ')).run() {
            Ok(()) => {}
            Err(error) if process::is_interrupted() => return Err(error),
            Err(error) => failed.push(format!("{subject} ({error:#})")),
        }
    }
    ensure!(failed.is_empty(), "{}", failed.join(", "));
    Ok(())
}
