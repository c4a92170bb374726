//! How well each camera mode does, over every frame of the cheapest and the dearest solution of each shipped level.
//!
//! Arguments name more folders of levels. `CAMERAS_OUT` names a folder to keep the reports in.

use std::error::Error;
use std::path::PathBuf;

use levelboard::{CameraMode, Project, SolveOptions, VideoFormat, VideoOptions};
use serde_json::Value;

#[derive(Clone, Copy, Default)]
struct Tally {
    frames: usize,
    inside: usize,
    /// Frames with a main subject, and those in which half of it shows.
    judged: usize,
    seen: usize,
    worst_seen: Option<f64>,
    popping: usize,
    bumping: usize,
    missed: usize,
    cuts: usize,
    faulty: usize,
    shortest: Option<f64>,
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

impl Tally {
    fn count(&mut self, report: &Value) {
        let (frames, shots) = (items(&report["frames"]), items(&report["shots"]));
        let having = |key: &str| frames.iter().filter(|frame| !items(&frame[key]).is_empty()).count();
        let shares = Vec::from_iter(frames.iter().filter_map(|frame| frame["visible"].as_f64()));
        let seen = shares.iter().filter(|&&share| share >= 0.5).count();
        self.frames += frames.len();
        self.inside += frames.iter().filter(|frame| frame["inside"] == true).count();
        (self.judged, self.seen) = (self.judged + shares.len(), self.seen + seen);
        self.worst_seen = self
            .worst_seen
            .into_iter()
            .chain((!shares.is_empty()).then(|| seen as f64 / shares.len() as f64))
            .reduce(f64::min);
        (self.popping, self.bumping) = (self.popping + having("pops"), self.bumping + having("bumps"));
        self.missed += items(&report["missed"]).len();
        self.cuts += shots.len() - 1;
        self.faulty += shots.iter().filter(|shot| !items(&shot["faults"]).is_empty()).count();
        self.shortest = shots.iter().filter_map(|shot| shot["seconds"].as_f64()).chain(self.shortest).reduce(f64::min);
    }

    fn print(&self, mode: CameraMode) {
        let Self { frames, inside, popping, bumping, missed, cuts, faulty, .. } = self;
        let seen = self.worst_seen.map_or("–".to_owned(), |worst| {
            format!("{:.2}% ({:.2}%)", 100.0 * self.seen as f64 / self.judged as f64, 100.0 * worst)
        });
        let shortest = self.shortest.unwrap_or_default();
        println!(
            "| {} | {frames} | {inside} | {seen} | {popping} | {bumping} | {missed} | {faulty} of {cuts} | {shortest:.2} s |",
            mode.name()
        );
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let (scratch, kept) = (tempfile::tempdir()?, std::env::var_os("CAMERAS_OUT").map(PathBuf::from));
    let more = std::env::args().skip(1).filter(|argument| !argument.starts_with('-'));
    let (mut options, mut tallies) = (VideoOptions::default(), vec![Tally::default(); CameraMode::ALL.len()]);
    (options.cameras, options.format) = (CameraMode::ALL.to_vec(), VideoFormat::Json);
    for folder in ["levels", "levels/scenes"].map(String::from).into_iter().chain(more) {
        for entry in std::fs::read_dir(folder)? {
            let path = entry?.path();
            if path.extension().is_none_or(|ending| ending != "yaml") {
                continue;
            }
            let project = Project::load(&path)?;
            if !project.has_goal() {
                continue;
            }
            let count = project.solve(&SolveOptions::default(), &mut ())?.solutions.len();
            for solution in (1..=count).filter(|&solution| solution == 1 || solution == count) {
                let name = format!("{}-{solution}", path.file_stem().unwrap_or_default().display());
                options.solution = Some(solution);
                let made = project.video(kept.as_deref().unwrap_or(scratch.path()).join(name), &options, &mut ())?;
                for (tally, file) in tallies.iter_mut().zip(&made.files) {
                    tally.count(&serde_json::from_slice(&std::fs::read(file)?)?);
                }
            }
        }
    }
    println!(
        "| mode | frames | inside | subject half visible (worst film) | pops | bumps | acts missed | cuts that break a rule | shortest shot |"
    );
    tallies.iter().zip(CameraMode::ALL).for_each(|(tally, &mode)| tally.print(mode));
    Ok(())
}
