//! Measuring, for all the benchmarks.

#![allow(dead_code, reason = "each benchmark uses only some of it")]

use std::error::Error;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_levelboard");

/// The median time of `work`, which runs `least` times, and then on until a second has gone, and its last result.
pub fn timed<T>(least: usize, mut work: impl FnMut() -> T) -> (Duration, T) {
    let (began, mut times) = (Instant::now(), Vec::new());
    loop {
        let start = Instant::now();
        let result = work();
        times.push(start.elapsed());
        if times.len() >= least && began.elapsed() > Duration::from_secs(1) {
            times.sort_unstable();
            return (times[times.len() / 2], result);
        }
    }
}

/// The most memory that a process has held, where the system tells. It is named by its number, or as "self".
pub fn peak_mib(process: &str) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.trim_end_matches("kB").trim().parse::<f64>().ok()? / 1024.0)
}

pub fn peak_memory() -> String {
    peak_mib("self").map_or("unknown".to_owned(), |mib| format!("{mib:.0} MiB"))
}

/// In seconds, and in MiB at the peak.
pub struct Cost {
    pub wall: f64,
    pub cpu: f64,
    pub memory: f64,
}

/// The CPU seconds of all the children that have ended.
fn children_cpu() -> Result<f64, Box<dyn Error>> {
    let status = std::fs::read_to_string("/proc/self/stat")?;
    let ticks =
        status.rsplit(')').next().unwrap_or_default().split_whitespace().skip(13).take(2).map(str::parse::<f64>);
    Ok(ticks.sum::<Result<f64, _>>()? / 100.0)
}

/// `line` is split at its spaces, and `paths` follow it.
pub fn run(program: &str, line: &str, paths: &[&Path]) -> Result<Cost, Box<dyn Error>> {
    run_until(&[0], program, line, paths)
}

/// As [`run`], for a search that may well end in a level that fails, or in no verdict.
pub fn run_to_verdict(program: &str, line: &str, paths: &[&Path]) -> Result<Cost, Box<dyn Error>> {
    run_until(&[0, 1, 3], program, line, paths)
}

fn run_until(statuses: &[i32], program: &str, line: &str, paths: &[&Path]) -> Result<Cost, Box<dyn Error>> {
    let (cpu, start, mut memory) = (children_cpu()?, Instant::now(), 0.0);
    let mut child = Command::new(program)
        .args(line.split(' '))
        .args(paths)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    while child.try_wait()?.is_none() {
        memory = peak_mib(&child.id().to_string()).unwrap_or(memory);
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    child.wait()?.code().filter(|code| statuses.contains(code)).ok_or_else(|| format!("`{program} {line}` failed"))?;
    Ok(Cost { wall: start.elapsed().as_secs_f64(), cpu: children_cpu()? - cpu, memory })
}
