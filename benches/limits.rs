//! How long the searches take by default on levels that are too hard for them, and how well a time limit holds.
//! Levels that are named after `--` are measured too.

#[allow(dead_code, reason = "only its levels are used here, and not their answers")]
mod families;
mod support;

use std::error::Error;
use std::path::PathBuf;

fn main() -> Result<(), Box<dyn Error>> {
    let home = tempfile::tempdir()?;
    let own = home.path().join("gates-40.yaml");
    std::fs::write(&own, families::case("gates", 40).level)?;
    let named = std::env::args().skip(1).filter(|arg| !arg.starts_with("--")).map(PathBuf::from);
    println!("| level | `solve --first` | `solve` | memory | `check` | memory | `diff --time-limit 3` |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for level in [own].into_iter().chain(named) {
        let cost = |line: &str, count: usize| support::run_to_verdict(support::PROGRAM, line, &vec![&*level; count]);
        let (first, solve, check) = (cost("solve --first", 1)?, cost("solve", 1)?, cost("check", 1)?);
        println!(
            "| {} | {:.2} s | {:.0} s | {:.0} MiB | {:.0} s | {:.0} MiB | {:.1} s |",
            level.file_stem().unwrap_or_default().display(),
            first.wall,
            solve.wall,
            solve.memory,
            check.wall,
            check.memory,
            cost("diff --time-limit 3", 2)?.wall
        );
    }
    Ok(())
}
