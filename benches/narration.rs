//! What the narrator adds to the CPU time of a frame, with nothing in the cache of speech. It needs `espeak-ng`.

mod support;

use std::error::Error;
use std::path::Path;

use support::{PROGRAM, run};

const SILENT: &str = "--narrate --no-speech --no-music --no-effects";

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    // The milliseconds of CPU for each frame.
    let film = |level: &str, flags: &str| -> Result<f64, Box<dyn Error>> {
        let cache = tempfile::tempdir_in(folder.path())?;
        let setting = format!("LEVELBOARD_CACHE={}", cache.path().display());
        let line = format!("video levels/{level}.yaml --renderer software {flags} -o");
        let words = [&setting, PROGRAM].into_iter().chain(line.split_whitespace()).map(Path::new);
        let cost = run("env", "--", &Vec::from_iter(words.chain([folder.path()])))?;
        let count = "-v error -select_streams v -show_entries stream=nb_frames -of csv=p=0".split(' ');
        let probe =
            std::process::Command::new("ffprobe").args(count).arg(folder.path().join("cinematic.mp4")).output()?;
        Ok(cost.cpu * 1e3 / String::from_utf8(probe.stdout)?.trim().parse::<f64>()?)
    };
    println!("| level | plain | waiting for subtitles | narrated | against plain | against waiting |");
    let level = "seventh-floor";
    let (plain, waiting, narrated) = (film(level, "")?, film(level, SILENT)?, film(level, "--narrate")?);
    println!(
        "| {level} | {plain:.1} ms | {waiting:.1} ms | {narrated:.1} ms | {:.2} | {:.2} |",
        narrated / plain,
        narrated / waiting
    );
    Ok(())
}
