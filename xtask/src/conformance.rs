//! Holds `foresail` against recordings of the real Argo, which are kept outside the repository.

use std::env;
use std::path::Path;

use anyhow::Result;

use crate::process::Run;
use crate::say;
use crate::tools::Tools;
use crate::tools::catalog::PYTHON;

/// Each suite with its arguments. docs/accuracy.md names the cases for which `--at-least` makes room.
const SUITES: &[(&str, &[&str])] = &[
    ("pods", &["--only", "core-*"]),
    ("pods", &["--only", "five-*"]),
    ("pods", &["--at-least", "99"]),
    ("expressions", &["--at-least", "99"]),
    ("cron", &[]),
    ("lint", &[]),
    ("surprises", &[]),
];

pub(crate) fn check(tools: &mut Tools, foresail: &Path) -> Result<()> {
    let Some(folder) = env::var_os("FORESAIL_CONFORMANCE") else {
        say("Skipping the conformance suites: FORESAIL_CONFORMANCE is not set");
        return Ok(());
    };
    tools.require(&PYTHON)?;
    for (suite, arguments) in SUITES {
        say(format!("Checking conformance: {suite} {}", arguments.join(" ")));
        let mut check = tools.command("python3");
        check.arg(Path::new(&folder).join("check")).arg(suite).args(*arguments);
        check.arg("--foresail").arg(foresail).run()?;
    }
    Ok(())
}
