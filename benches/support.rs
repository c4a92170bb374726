//! Measuring, for all the benchmarks.

#![allow(dead_code, reason = "each benchmark uses only some of it")]

use std::time::{Duration, Instant};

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
