//! Finds programs on PATH or in the cache, and installs into the cache those that are in neither.

pub(crate) mod catalog;

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail};
use foresail_bundler::NPM_INSTALL;

use self::catalog::{LLVM_PROFDATA, NODE, Source, Tool};
use crate::process::Run;
use crate::say;

pub(crate) struct Tools {
    cache: PathBuf,
    /// PATH, with the cache's folders that are in use before it.
    path: OsString,
}

impl Tools {
    pub(crate) fn new() -> Result<Self> {
        let cache = env::var_os("FORESAIL_CACHE").context("run this through ./dev")?.into();
        Ok(Self { cache, path: env::var_os("PATH").unwrap_or_default() })
    }

    /// A command that finds, as its children do, every tool required so far.
    pub(crate) fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env("PATH", &self.path);
        command
    }

    pub(crate) fn require(&mut self, tool: &Tool) -> Result<()> {
        if self.has(tool) {
            return Ok(());
        }
        let prefix = self.cache.join(tool.folder);
        self.look_first_in(prefix.join("bin"))?;
        if self.has(tool) {
            return Ok(());
        }
        let sources = tool.sources.iter();
        for source in sources.filter(|source| self.find(source.installer()).is_some()) {
            say(format!("Installing {} with {}", tool.requirement.name, source.installer()));
            match self.command(source.installer()).args(source.arguments(&prefix)).run() {
                Ok(()) if self.has(tool) => return Ok(()),
                Ok(()) => say(format!("That gave no usable {}", tool.requirement.name)),
                Err(error) => say(error),
            }
        }
        let installers: Vec<_> = tool.sources.iter().map(Source::installer).collect();
        bail!(
            "{} could not be installed. Put {} on PATH, or make sure that {} is there and online.",
            tool.requirement.name,
            tool.requirement.programs.join(", "),
            installers.join(" or "),
        )
    }

    /// The toolchain's own comes first, since it fits the compiler. rustup keeps it beside the standard library.
    pub(crate) fn require_llvm_profdata(&mut self) -> Result<()> {
        let libraries = self.command("rustc").arg("--print=target-libdir").read()?;
        let own = Path::new(&libraries).with_file_name("bin");
        if !own.join("llvm-profdata").exists() && self.find("rustup").is_some() {
            self.command("rustup").args(["component", "add", "llvm-tools"]).run().unwrap_or_else(say);
        }
        self.look_first_in(own)?;
        self.require(&LLVM_PROFDATA)
    }

    /// Makes `node_modules` match the lock file.
    pub(crate) fn require_npm_packages(&mut self) -> Result<()> {
        const INSTALLED_FROM: &str = "node_modules/.installed-from";
        self.require(&NODE)?;
        let lock = fs::read("package-lock.json")?;
        if fs::read(INSTALLED_FROM).is_ok_and(|installed| installed == lock) {
            return Ok(());
        }
        say("Installing npm packages");
        self.command("npm").args(NPM_INSTALL).run().context("is npm online?")?;
        Ok(fs::write(INSTALLED_FROM, lock)?)
    }

    /// Playwright's own browser download is not used, so that tests run in a browser that users have.
    pub(crate) fn chromium(&self) -> Result<PathBuf> {
        if let Ok(setting) = env::var("FORESAIL_CHROMIUM") {
            return self.find(&setting).context("FORESAIL_CHROMIUM names no program");
        }
        // The shell opens no window for each test, which makes the tests much quicker.
        let names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
        names.into_iter().find_map(|name| self.find(name)).context(
            "the browser tests need Chromium. Install it (`sudo apt-get install chromium-headless-shell`), \
             or set FORESAIL_CHROMIUM to the path of Chromium or Chrome.",
        )
    }

    fn look_first_in(&mut self, folder: PathBuf) -> Result<()> {
        self.path = env::join_paths([folder].into_iter().chain(env::split_paths(&self.path)))?;
        Ok(())
    }

    fn find(&self, program: &str) -> Option<PathBuf> {
        which::which_in(program, Some(&self.path), ".").ok()
    }

    fn has(&self, tool: &Tool) -> bool {
        tool.requirement.is_met_in(&self.path)
    }
}
