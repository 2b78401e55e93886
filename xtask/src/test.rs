use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::build::{self, Profile};
use crate::process::Run;
use crate::sandbox::Sandbox;
use crate::tools::Tools;
use crate::tools::catalog::NGINX;
use crate::{conformance, say};

pub(crate) fn all(tools: &mut Tools, profile: Profile) -> Result<()> {
    let rig = Rig::set_up(tools, profile)?;
    say("Running the Rust tests");
    let mut cargo = tools.command("cargo");
    cargo.args(["test", "--locked", "--all-features"]).envs(rig.sandbox.variables()).run()?;
    rig.run_playwright(tools, &[])?;
    conformance::check(tools, &rig.foresail)
}

pub(crate) fn in_browser(tools: &mut Tools, profile: Profile, filter: &[String]) -> Result<()> {
    Rig::set_up(tools, profile)?.run_playwright(tools, filter)
}

/// Runs the measurements of `tests/bench/` on this binary.
pub(crate) fn time_editor(tools: &mut Tools, foresail: PathBuf) -> Result<()> {
    tools.require_npm_packages()?;
    let rig = Rig { profile: Profile::Release, chromium: tools.chromium()?, foresail, sandbox: Sandbox::start(tools)? };
    rig.playwright(tools).arg("--config=tests/bench").run()
}

/// What the tests run against.
struct Rig {
    profile: Profile,
    chromium: PathBuf,
    foresail: PathBuf,
    sandbox: Sandbox,
}

impl Rig {
    fn set_up(tools: &mut Tools, profile: Profile) -> Result<Self> {
        let chromium = tools.chromium()?;
        tools.require(&NGINX)?;
        build::app(tools, profile)?;
        let foresail = build::foresail(tools, Profile::Debug)?;
        Ok(Self { profile, chromium, foresail, sandbox: Sandbox::start(tools)? })
    }

    fn run_playwright(&self, tools: &Tools, filter: &[String]) -> Result<()> {
        say("Running the browser tests");
        let mut playwright = self.playwright(tools);
        playwright.arg("--config=tests").args(filter);
        if self.profile == Profile::Debug {
            playwright.arg("--grep-invert=@release");
        }
        playwright.run()
    }

    fn playwright(&self, tools: &Tools) -> Command {
        let mut playwright = tools.command("node_modules/.bin/playwright");
        playwright.arg("test").env("FORESAIL", &self.foresail).env("FORESAIL_CHROMIUM", &self.chromium);
        // The tests change the cluster, so they must never follow KUBECONFIG to a real one.
        playwright.env("FORESAIL_SANDBOX_KUBECONFIG", self.sandbox.kubeconfig()).envs(self.sandbox.variables());
        playwright
    }
}
