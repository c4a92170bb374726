//! Measuring, for all the benchmarks.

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

/// The most memory that this process has held, where the system tells.
pub fn peak_memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kibibytes =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse::<u64>().ok());
    kibibytes.map_or("unknown".to_owned(), |kibibytes| format!("{} MiB", kibibytes / 1024))
}
