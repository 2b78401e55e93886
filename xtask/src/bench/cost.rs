//! What a whole process costs, from its start to its end.

use std::fmt;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use wait4::Wait4;

#[derive(Clone, Copy)]
pub(super) struct Cost {
    pub time: Duration,
    /// On all cores, the kernel's share included. Other work on the machine sways it less.
    pub cpu: Duration,
    peak_bytes: u64,
}

/// The medians of each command. They take turns, so that both meet the same load on the machine.
pub(super) fn of(mut commands: [Command; 2], rounds: usize) -> Result<[Cost; 2]> {
    let mut runs = [Vec::new(), Vec::new()];
    for _ in 0..rounds {
        for (command, runs) in commands.iter_mut().zip(&mut runs) {
            runs.push(of_one_run(command)?);
        }
    }
    Ok(runs.map(|runs| Cost {
        time: median(&runs, |run| run.time),
        cpu: median(&runs, |run| run.cpu),
        peak_bytes: median(&runs, |run| run.peak_bytes),
    }))
}

fn of_one_run(command: &mut Command) -> Result<Cost> {
    let start = Instant::now();
    let ended = command.stdout(Stdio::null()).spawn()?.wait4()?;
    let time = start.elapsed();
    ensure!(ended.status.success(), "{} ended with {}", command.get_program().display(), ended.status);
    Ok(Cost { time, cpu: ended.rusage.utime + ended.rusage.stime, peak_bytes: ended.rusage.maxrss })
}

fn median<T: Copy + Ord>(runs: &[Cost], measure: fn(&Cost) -> T) -> T {
    let mut values: Vec<_> = runs.iter().map(measure).collect();
    *values.select_nth_unstable(runs.len() / 2).1
}

impl fmt::Display for Cost {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [time, cpu] = [self.time, self.cpu].map(|duration| duration.as_secs_f64() * 1000.0);
        out.pad(&format!("{time:.1} ms ({cpu:.1} CPU), {} MiB", self.peak_bytes >> 20))
    }
}
