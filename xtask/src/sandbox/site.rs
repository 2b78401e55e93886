use std::env;
use std::fs::{self, File, Permissions};
use std::io::Write;
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use tempfile::TempDir;

use crate::process::{self, Process};
use crate::tools::Tools;

const PATIENCE: Duration = Duration::from_mins(2);

/// The fresh, owner-only folder in which the sandbox's programs run and log. Dropping deletes it.
pub(super) struct Site(TempDir);

impl Site {
    pub(super) fn new() -> Result<Self> {
        let mut folder = tempfile::Builder::new();
        folder.prefix("foresail-sandbox-").permissions(Permissions::from_mode(0o700));
        Ok(Self(folder.tempdir()?))
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(super) fn write(&self, name: &str, text: &str) -> Result<()> {
        let mut file = File::options().write(true).create_new(true).mode(0o600).open(self.path(name))?;
        Ok(file.write_all(text.as_bytes())?)
    }

    pub(super) fn command(&self, tools: &Tools, program: &str) -> Result<Command> {
        let log = File::create(self.log(program))?;
        let mut command = tools.command(program);
        command.current_dir(&self.0).stdout(log.try_clone()?).stderr(log);
        // The user's own settings would point these programs at a real cluster.
        command.env("KUBECONFIG", self.path("kubeconfig"));
        for (name, _) in env::vars_os() {
            if ["ARGO_", "ETCD_"].iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
                command.env_remove(name);
            }
        }
        Ok(command)
    }

    pub(super) fn start(&self, command: &mut Command, is_ready: impl Fn() -> bool) -> Result<Process> {
        let program = command.get_program().display().to_string();
        let mut server = Process::start(command)?;
        let deadline = Instant::now() + PATIENCE;
        while !is_ready() {
            self.ensure_running(&program, &mut server)?;
            ensure!(Instant::now() < deadline, "{program} hung; {}", self.last_words(&program));
            process::pause()?;
        }
        Ok(server)
    }

    pub(super) fn ensure_running(&self, program: &str, server: &mut Process) -> Result<()> {
        match server.ending()? {
            Some(status) => bail!("{program} ended with {status}; {}", self.last_words(program)),
            None => Ok(()),
        }
    }

    pub(super) fn last_words(&self, program: &str) -> String {
        let log = fs::read_to_string(self.log(program)).unwrap_or_default();
        format!("its last words were: {}", log.trim_end().lines().last().unwrap_or("none"))
    }

    fn log(&self, program: &str) -> PathBuf {
        self.path(&format!("{program}.log"))
    }
}
