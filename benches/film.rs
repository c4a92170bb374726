//! The speed and memory of `video`, each as a ratio within this run. It needs `ffmpeg`, and Mesa's OpenGL.
//!
//! Arguments pick the camera modes to hold against x264. By default, all of them.

mod support;

use std::error::Error;
use std::path::Path;

use support::{Cost, PROGRAM, run};

const LEVEL: &str = "levels/seventh-floor.yaml";
const ROUNDS: usize = 3;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let film = |flags: &str| run(PROGRAM, &format!("video {LEVEL} {flags} -o"), &[folder.path()]);
    let mut modes = Vec::from_iter(std::env::args().skip(1).filter(|argument| !argument.starts_with('-')));
    if modes.is_empty() {
        modes.extend(levelboard::CameraMode::ALL.iter().map(|mode| mode.name().to_owned()));
    }
    println!("| mode | 1 thread | 2 threads | speed-up | CPU | CPU of x264 | ratio | memory |");
    for mode in &modes {
        let [made, again] = [mode.as_str(), "x264"].map(|name| folder.path().join(format!("{name}.mp4")));
        let encoding = ["-c:v", "libx264", "-preset", "veryfast"].map(Path::new);
        let [one, two, x264] = least_costs(|| {
            let [one, two] = [1, 2].map(|jobs| film(&format!("--renderer software --camera {mode} --jobs {jobs}")));
            Ok([one?, two?, run("ffmpeg", "-y -i", &[&[made.as_path()][..], &encoding, &[&again]].concat())?])
        })?;
        println!(
            "| {mode} | {:.1} s | {:.1} s | {:.2} | {:.1} s | {:.1} s | {:.2} | {:.0} MiB |",
            one.wall,
            two.wall,
            one.wall / two.wall,
            two.cpu,
            x264.cpu,
            two.cpu / x264.cpu,
            two.memory
        );
    }
    renderers()?;
    let long = film("--renderer software --solution 8 --fps 60 --jobs 2")?;
    println!("\nsolution 8 at 60 frames a second: {:.0} MiB", long.memory);
    Ok(())
}

/// The least time and the most memory of each job over several rounds, as a busy machine only ever adds time.
fn least_costs(round: impl Fn() -> Result<[Cost; 3], Box<dyn Error>>) -> Result<[Cost; 3], Box<dyn Error>> {
    let mut least = round()?;
    for _ in 1..ROUNDS {
        for (own, new) in least.iter_mut().zip(round()?) {
            *own = Cost { wall: own.wall.min(new.wall), cpu: own.cpu.min(new.cpu), memory: own.memory.max(new.memory) };
        }
    }
    Ok(least)
}

/// Both sides include staging and encoding, which counts against the faster one.
fn renderers() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let film = |flags: &str| {
        run(PROGRAM, &format!("video {LEVEL} --fps 4 --no-subtitles --jobs 1 {flags} -o"), &[folder.path()])
    };
    let [software, gl] = ["software", "gl"].map(|renderer| film(&format!("--renderer {renderer}")));
    let ([software, gl], planning) = ([software?.cpu, gl?.cpu], film("--renderer software --frames 0..1")?.cpu);
    println!("\nsoftware: {software:.1} s, gl: {gl:.1} s, of which planning: {planning:.1} s");
    println!("ratio: {:.2}", (software - planning) / (gl - planning));
    Ok(())
}
