//! What stories cost, against a film of one, and what double appraisal does to their impact.

mod support;

use std::error::Error;
use std::path::{Path, PathBuf};

use levelboard::{Appraisal, Facilitator, Project, SimulateOptions};
use support::{PROGRAM, run};

const CONCEAL: &str = "levels/conceal.yaml";
const SEVEN: &str = "levels/conceal-seven.yaml";
const RUNS: usize = 1000;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let (out, story) = (folder.path(), folder.path().join("story.json"));
    run(PROGRAM, &format!("simulate {CONCEAL} --save"), &[&story])?;
    let film = run(PROGRAM, &format!("video {CONCEAL} --renderer software --story"), &[&story, Path::new("-o"), out])?;
    println!("one film: {:.1} s of CPU\n", film.cpu);
    println!("| characters | events in a story | runs | CPU | of one film | a run | an event | memory |");
    for (characters, runs, level) in
        [(3, RUNS, CONCEAL.into()), (7, RUNS, SEVEN.into()), (30, 200, crowded(30 - 7, out)?)]
    {
        let cost = run(PROGRAM, &format!("simulate --runs {runs} --json"), &[&level])?;
        let events = mean_events(&Project::load(&level)?)?;
        println!(
            "| {characters} | {events:.0} | {runs} | {:.2} s | {:.3} | {:.1} ms | {:.0} µs | {:.0} MiB |",
            cost.cpu,
            cost.cpu / film.cpu,
            cost.cpu * 1e3 / runs as f64,
            cost.cpu * 1e6 / (events * runs as f64),
            cost.memory
        );
    }
    impacts()
}

/// Conceal for seven with `more` guests, who plot or help by turns.
fn crowded(more: usize, folder: &Path) -> std::io::Result<PathBuf> {
    const ROOMS: [&str; 5] = ["hall", "kitchen", "library", "dining-room", "guest-room"];
    let guest = |nth: usize| {
        format!("  guest-{nth}: {{kind: {}, in: {}}}\n", ["plotter", "helper"][nth % 2], ROOMS[nth % ROOMS.len()])
    };
    let (guests, path) = (String::from_iter((0..more).map(guest)), folder.join("crowded.yaml"));
    std::fs::write(&path, std::fs::read_to_string(SEVEN)?.replace("\nthings:", &format!("{guests}\nthings:")))?;
    Ok(path)
}

fn mean_events(project: &Project) -> Result<f64, levelboard::Error> {
    const SAMPLE: u64 = 20;
    let (mut options, mut events) = (SimulateOptions::default(), 0);
    for seed in 1..=SAMPLE {
        options.seed = seed;
        events += project.simulate(&options)?.events.len();
    }
    Ok(events as f64 / SAMPLE as f64)
}

fn impacts() -> Result<(), Box<dyn Error>> {
    println!("\n| world | single | self | others | facilitator by impact |");
    for name in ["conceal", "conceal-seven", "school"] {
        let project = Project::load(format!("levels/{name}.yaml"))?;
        let impacts = |appraisal: Appraisal, facilitator: Facilitator| {
            let mut options = SimulateOptions::default();
            (options.appraisal, options.facilitator, options.steer) = (Some(appraisal), Some(facilitator), false);
            project.simulate_many(&options, RUNS).map(|runs| Vec::from_iter(runs.impacts.into_iter().map(f64::from)))
        };
        let plain = impacts(Appraisal::Single, Facilitator::Chance)?;
        print!("| {name} | {:.1} |", mean(&plain));
        for (appraisal, facilitator) in [
            (Appraisal::Own, Facilitator::Chance),
            (Appraisal::Others, Facilitator::Chance),
            (Appraisal::Single, Facilitator::Impact),
        ] {
            let gains = Vec::from_iter(impacts(appraisal, facilitator)?.iter().zip(&plain).map(|(one, of)| one - of));
            let gain = mean(&gains);
            let variance = mean(&Vec::from_iter(gains.iter().map(|one| (one - gain).powi(2))));
            print!(" {gain:+.1} ± {:.1} |", 1.96 * (variance / (RUNS - 1) as f64).sqrt());
        }
        println!();
    }
    Ok(())
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}
