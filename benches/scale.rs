//! `solve` and `check` on four families of big levels, against exhaustive search where that finishes.
//! Each measurement is a process of its own, so that its memory is its own.

mod families;
mod support;

use std::error::Error;
use std::process::Command;
use std::time::Duration;

use levelboard::{CheckOptions, Method, Project, SolveOptions};

const SIZES: [(&str, [usize; 3]); 4] =
    [("gates", [6, 10, 14]), ("clutter", [3, 50, 200]), ("sealed", [3, 50, 200]), ("keys", [20, 50, 200])];
const PATIENCE: Duration = Duration::from_secs(10);
const MEMORY_MIB: usize = 1024;

/// Prints the seconds and the memory, or nothing if a limit came first.
fn measure(command: &str, family: &str, size: usize, method: Method) -> Result<(), Box<dyn Error>> {
    let (case, mut solving, mut checking) =
        (families::case(family, size), SolveOptions::default(), CheckOptions::default());
    (solving.limits.method, solving.limits.time, solving.limits.memory_mib) = (method, Some(PATIENCE), MEMORY_MIB);
    checking.limits = solving.limits.clone();
    let (time, is_right) = support::timed(1, || -> Result<Option<bool>, levelboard::Error> {
        let project = Project::parse("level.yaml", &case.level)?;
        if command == "solve" {
            return project
                .solve(&solving, &mut ())
                .map(|answer| answer.complete.then_some(answer.solutions.len() == case.solutions));
        }
        let verdict = project.check(&checking, &mut ())?;
        Ok(verdict.stopped.is_none().then(|| verdict.soft_locks.iter().map(|lock| &lock.step).eq(&case.soft_locks)))
    });
    match is_right? {
        Some(true) => print!("{} {}", time.as_secs_f64(), support::peak_memory()),
        Some(false) => return Err("the answer is wrong".into()),
        None => {}
    }
    Ok(())
}

fn measured(args: [&str; 4]) -> Result<Option<(f64, String)>, Box<dyn Error>> {
    let done = Command::new(std::env::current_exe()?).arg("measure").args(args).output()?;
    if !done.status.success() {
        return Err(format!("{args:?}: {}", String::from_utf8_lossy(&done.stderr)).into());
    }
    Ok(String::from_utf8(done.stdout)?
        .split_once(' ')
        .and_then(|(seconds, memory)| Some((seconds.parse().ok()?, memory.to_owned()))))
}

fn main() -> Result<(), Box<dyn Error>> {
    if let [_, word, command, family, size, method] = &Vec::from_iter(std::env::args())[..]
        && word == "measure"
    {
        return measure(
            command,
            family,
            size.parse()?,
            if method == "auto" { Method::Auto } else { Method::Exhaustive },
        );
    }
    println!("| level | solve | memory | ratio | check | memory | ratio |\n|---|--:|--:|--:|--:|--:|--:|");
    for (family, size) in SIZES.into_iter().flat_map(|(family, sizes)| sizes.map(|size| (family, size.to_string()))) {
        print!("| {family} {size} |");
        for command in ["solve", "check"] {
            let (seconds, memory) = measured([command, family, &size, "auto"])?.ok_or("a limit was reached")?;
            let ratio = measured([command, family, &size, "exhaustive"])?
                .map_or("–".to_owned(), |(plain, _)| format!("{:.1}", plain / seconds));
            print!(" {:.1} ms | {memory} | {ratio} |", seconds * 1e3);
        }
        println!();
    }
    Ok(())
}
