//! What the commands that draw share.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use levelboard::{Backend, CameraMode, Diagnostic, Observer, Phase, Solution, Solutions};

use super::Status;
use super::interrupt::set_searching;
use super::terminal::{Progress, counted, note, say, searching};

#[derive(clap::Args)]
#[command(next_help_heading = "Drawing")]
pub struct FolderArgs {
    /// Where to write [default: out/<level>]
    #[arg(long, short, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// A folder with your own kit/, panel-templates/, camera-idioms/, camera-trees/ or phrasing/. The level's folder always counts
    #[arg(long = "library", value_name = "DIR")]
    pub libraries: Vec<PathBuf>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Drawing")]
pub struct DrawingArgs {
    #[command(flatten)]
    pub folders: FolderArgs,
    /// What draws the pictures. `auto` takes gl only on a real GPU
    #[arg(long, value_enum, default_value = "auto")]
    renderer: Renderer,
}

#[derive(clap::Args)]
pub struct FollowArg {
    /// The character that every mode but the cinematic one stays with [default: the hero]
    #[arg(long = "follow", id = "follow", value_name = "NAME", help_heading = "Drawing")]
    pub name: Option<String>,
}

#[derive(clap::Args)]
pub struct FrameArgs {
    /// Width and height, in pixels [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<[u32; 2]>,
    /// Frames a second [default: 24]
    #[arg(long, value_name = "N")]
    fps: Option<u32>,
}

impl FrameArgs {
    /// Returns the size and the rate, each of which is the usual one unless its flag is given.
    pub fn or(&self, size: [u32; 2], fps: u32) -> ([u32; 2], u32) {
        (self.size.unwrap_or(size), self.fps.unwrap_or(fps))
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Renderer {
    Auto,
    Software,
    Gl,
}

impl DrawingArgs {
    /// Returns the libraries and the renderer.
    pub fn values(&self) -> (Vec<PathBuf>, Backend) {
        let backend = match self.renderer {
            Renderer::Auto => Backend::Auto,
            Renderer::Software => Backend::Software,
            Renderer::Gl => Backend::Gl,
        };
        (self.folders.libraries.clone(), backend)
    }

    pub fn folder(&self, level: &Path) -> PathBuf {
        output_folder(self.folders.out.as_deref(), level)
    }
}

pub fn output_folder(given: Option<&Path>, level: &Path) -> PathBuf {
    // The stem of `...yaml` is `..`.
    let stem = level.file_stem().filter(|stem| !stem.to_string_lossy().trim_matches(['.', ' ']).is_empty());
    given.map_or_else(|| Path::new("out").join(stem.unwrap_or("level".as_ref())), Path::to_owned)
}

pub fn camera_mode(text: &str) -> Result<CameraMode, String> {
    let names = || Vec::from_iter(CameraMode::ALL.iter().map(|mode| mode.name())).join(", ");
    let found = CameraMode::ALL.iter().find(|mode| mode.name().eq_ignore_ascii_case(text.trim()));
    found.copied().ok_or_else(|| format!("the modes are {}", names()))
}

/// Shows how the search and then the drawing are getting on.
pub struct ProgressObserver {
    /// The progress line counts in this unit, such as "panel".
    unit: &'static str,
    found: usize,
    progress: Progress,
}

impl ProgressObserver {
    pub fn new(unit: &'static str) -> Self {
        Self { unit, found: 0, progress: Progress::new() }
    }
}

impl Observer for ProgressObserver {
    fn solution(&mut self, _: &Solution) {
        self.found += 1;
    }

    fn searching(&mut self) {
        set_searching(true);
        self.progress.show(|| searching(self.found));
    }

    fn winnable(&mut self, cost: u64) {
        self.progress.announce_win("The level", cost);
    }

    fn searched(&mut self) {
        set_searching(false);
        self.progress.forget_news();
    }

    fn preparing(&mut self, phase: Phase, done: usize, total: usize) {
        self.progress.show(|| format!("{phase}: {}%", 100 * done / total.max(1)));
    }

    fn drawing(&mut self, done: usize, total: usize) {
        self.progress.show(|| format!("drawing: {done} of {}", counted(total, self.unit)));
    }
}

/// Returns the warning that is due if a limit has left the solutions as only the best known.
pub fn doubt(listed: &Solutions) -> Option<String> {
    let stop = listed.stopped?;
    let doubt = match listed.solutions.iter().position(|solution| !solution.proved) {
        Some(0) => "What is shown does win, but is not proved to be the cheapest or the simplest".to_owned(),
        Some(proved) => format!("Solutions after number {proved} do win, but are not proved"),
        None => "There may be more solutions".to_owned(),
    };
    Some(format!("Incomplete: {stop}. {doubt}. {}", stop.advice()))
}

/// Shows the warnings and the files, and says why if the search gave nothing or was cut short.
pub fn conclude(title: &str, listed: &Solutions, files: &[PathBuf], warnings: &[Diagnostic]) -> Status {
    warnings.iter().for_each(|warning| note(format_args!("{warning}\n")));
    for file in files {
        say(format_args!("  {}", file.display()));
    }
    match listed.stopped {
        _ if listed.solvable == Some(false) => say(format_args!("{title} cannot be won. `levelboard check` says why.")),
        Some(stop) if files.is_empty() => say(format_args!("Nothing was made: {stop} first. {}", stop.advice())),
        None if files.is_empty() => say("Nothing was made, as no plan was found."),
        _ => doubt(listed).is_some_and(say),
    };
    Status::of(if files.is_empty() {
        listed.solvable.filter(|solvable| !solvable)
    } else {
        listed.solvable.or(listed.stopped.is_none().then_some(true))
    })
}

#[derive(Clone)]
pub struct Cameras(pub Vec<CameraMode>);

pub fn cameras(text: &str) -> Result<Cameras, String> {
    if text.trim().eq_ignore_ascii_case("all") {
        return Ok(Cameras(CameraMode::ALL.to_vec()));
    }
    text.split(',').map(camera_mode).collect::<Result<_, _>>().map(Cameras).map_err(|modes| modes + ", or all")
}

fn size(text: &str) -> Result<[u32; 2], &'static str> {
    dimensions(text).ok_or("give a width and a height, such as 1280x720")
}

/// Parses two numbers, as in `4x3`.
pub fn dimensions<T: FromStr>(text: &str) -> Option<[T; 2]> {
    let (across, down) = text.split_once(['x', 'X', '×'])?;
    Some([across.trim().parse().ok()?, down.trim().parse().ok()?])
}
