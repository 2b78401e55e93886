//! Child processes that never outlive the task that started them.

use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use rustix::process::{Pid, Signal, kill_process_group};
use signal_hook::consts::TERM_SIGNALS;
use signal_hook::consts::signal::SIGHUP;

const POLL: Duration = Duration::from_millis(50);
/// How long a process has to tidy up before it is killed.
const GRACE: Duration = Duration::from_secs(3);

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Turns Ctrl-C into an error from [`pause`], so that everything is dropped on the way out.
pub(crate) fn catch_interrupts() -> Result<()> {
    for &signal in TERM_SIGNALS.iter().chain(&[SIGHUP]) {
        signal_hook::flag::register(signal, Arc::clone(&INTERRUPTED))?;
    }
    Ok(())
}

pub(crate) fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// One beat of a loop that waits for something.
pub(crate) fn pause() -> Result<()> {
    thread::sleep(POLL);
    ensure!(!is_interrupted(), "interrupted");
    Ok(())
}

pub(crate) trait Run {
    /// Runs to the end, and fails unless the command succeeds.
    fn run(&mut self) -> Result<()>;

    /// The same for a quick command, whose trimmed output it gives.
    fn read(&mut self) -> Result<String>;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        let mut process = Process::start(self)?;
        loop {
            if let Some(status) = process.ending()? {
                ensure!(status.success(), "{} ended with {status}", process.name);
                return Ok(());
            }
            pause()?;
        }
    }

    fn read(&mut self) -> Result<String> {
        let output = self.stderr(Stdio::inherit()).output()?;
        ensure!(output.status.success(), "{} ended with {}", self.get_program().display(), output.status);
        Ok(str::from_utf8(&output.stdout)?.trim().to_owned())
    }
}

/// A running program. Dropping it stops the program, and all that the program started.
pub(crate) struct Process {
    name: String,
    child: Child,
}

impl Process {
    pub(crate) fn start(command: &mut Command) -> Result<Self> {
        let name = command.get_program().display().to_string();
        ensure!(!is_interrupted(), "interrupted");
        // A group of its own lets one signal reach its children, but bars it from the keyboard.
        let child = command.process_group(0).stdin(Stdio::null()).spawn();
        Ok(Self { child: child.with_context(|| format!("{name} could not be started"))?, name })
    }

    pub(crate) fn ending(&mut self) -> Result<Option<ExitStatus>> {
        Ok(self.child.try_wait()?)
    }

    fn is_running(&mut self) -> bool {
        matches!(self.ending(), Ok(None))
    }

    fn signal(&self, signal: Signal) {
        // This fails only when the whole group has gone.
        kill_process_group(Pid::from_child(&self.child), signal).ok();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !self.is_running() {
            return;
        }
        self.signal(Signal::INT);
        let deadline = Instant::now() + GRACE;
        while self.is_running() && Instant::now() < deadline {
            thread::sleep(POLL);
        }
        self.signal(Signal::KILL);
        self.child.wait().ok();
    }
}

#[cfg(test)]
mod tests {
    use std::io::{self, Read};

    use super::*;

    #[test]
    fn dropping_a_process_stops_its_children_too() {
        let (mut output, input) = io::pipe().unwrap();
        let script = "(sleep 600; echo survived) & printf started; wait";
        let process = Process::start(Command::new("sh").args(["-c", script]).stdout(input));
        output.read_exact(&mut [0; "started".len()]).unwrap();
        drop(process);
        // The pipe ends only once every process that holds it has gone.
        assert_eq!(io::read_to_string(output).unwrap(), "");
    }

    #[test]
    fn a_failure_names_the_program() {
        let error = Command::new("false").run().unwrap_err();
        assert_eq!(error.to_string(), "false ended with exit status: 1");
    }
}
