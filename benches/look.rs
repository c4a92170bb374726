//! How well panels show their subjects, keep the rules of cutting, and keep figures out of the set.
//!
//! It draws two solutions of each shipped level, of 20 generated ones, and of those in any folders given as arguments.
//! `LOOK_OUT` names a folder to keep the storyboards in, and lists each panel that falls short.

mod generated;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use levelboard::{BoardOptions, Project, Selection};
use serde_json::Value;

const GENERATED: u64 = 20;
const LEAST_VISIBLE: f64 = 0.8;
/// A subject reads if it fills this share of the frame, and spans these shares of its height: as a character or a thing.
const LEAST_SIZE: f64 = 0.001;
const LEAST_SPANS: [f64; 2] = [0.12, 0.05];

#[derive(Clone, Copy, Default)]
struct Tally {
    levels: usize,
    panels: usize,
    step_panels: usize,
    clear: usize,
    cuts: usize,
    faulty: usize,
    clashing: usize,
    time: Duration,
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn is_clear(subject: &Value) -> bool {
    let least_span = LEAST_SPANS[usize::from(subject["character"] == false)];
    [("visible", LEAST_VISIBLE), ("size", LEAST_SIZE), ("span", least_span)]
        .iter()
        .all(|&(key, least)| subject[key].as_f64() >= Some(least))
}

impl Tally {
    /// Gives whether the panel has no shortcoming.
    fn count(&mut self, panel: &Value, is_first: bool) -> bool {
        let is_step = !items(&panel["steps"]).is_empty();
        let is_clear = items(&panel["subjects"]).iter().all(is_clear) && items(&panel["unshown"]).is_empty();
        let [has_fault, has_clash] = ["faults", "clashes"].map(|key| !items(&panel[key]).is_empty());
        self.panels += 1;
        self.step_panels += usize::from(is_step);
        self.clear += usize::from(is_step && is_clear);
        self.cuts += usize::from(!is_first);
        self.faulty += usize::from(has_fault);
        self.clashing += usize::from(has_clash);
        (is_clear || !is_step) && !has_fault && !has_clash
    }

    fn print(&self, name: &str) {
        let share = |part: usize, whole: usize| {
            format!("{part} of {whole} ({:.1}%)", 100.0 * part as f64 / whole.max(1) as f64)
        };
        let (clear, faulty) = (share(self.clear, self.step_panels), share(self.faulty, self.cuts));
        let each = self.time / self.panels.max(1) as u32;
        println!(
            "| {name} | {} | {clear} | {faulty} | {} of {} | {each:.0?} |",
            self.levels, self.clashing, self.panels
        );
    }
}

fn levels_in(folder: &Path) -> Result<Vec<PathBuf>, Box<dyn Error>> {
    let mut paths = std::fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "yaml"));
    paths.sort();
    Ok(paths)
}

fn main() -> Result<(), Box<dyn Error>> {
    let (scratch, kept) = (tempfile::tempdir()?, std::env::var_os("LOOK_OUT").map(PathBuf::from));
    let out = kept.as_deref().unwrap_or(scratch.path());
    let generated = out.join("generated");
    std::fs::create_dir_all(&generated)?;
    for seed in 1..=GENERATED {
        std::fs::write(generated.join(format!("generated-{seed:02}.yaml")), generated::level(seed))?;
    }
    let more = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).map(PathBuf::from);
    let (pool, mut options) = (rayon::ThreadPoolBuilder::new().num_threads(1).build()?, BoardOptions::default());
    options.selection = Selection::Top(2);
    println!(
        "| levels | drawn | step panels that are clear | cuts that break a rule | panels with a clash | a panel, on one thread |"
    );
    let mut whole = Tally::default();
    for folder in [PathBuf::from("levels"), generated].into_iter().chain(more) {
        let mut group = Tally::default();
        for path in levels_in(&folder)? {
            let (project, out, start) =
                (Project::load(&path)?, out.join(path.file_stem().unwrap_or_default()), Instant::now());
            if !project.has_goal() || pool.install(|| project.board(&out, &options, &mut ()))?.panels == 0 {
                continue;
            }
            let (time, board) =
                (start.elapsed(), serde_json::from_slice::<Value>(&std::fs::read(out.join("storyboard.json"))?)?);
            [&mut group, &mut whole]
                .into_iter()
                .for_each(|tally| (tally.levels, tally.time) = (tally.levels + 1, tally.time + time));
            for (index, panel) in
                items(&board["solutions"]).iter().flat_map(|solution| items(&solution["panels"]).iter().enumerate())
            {
                whole.count(panel, index == 0);
                if !group.count(panel, index == 0) && kept.is_some() {
                    eprintln!("{}", out.join(panel["image"].as_str().unwrap_or_default()).display());
                }
            }
        }
        group.print(&folder.file_name().unwrap_or_default().to_string_lossy());
    }
    whole.print("all");
    Ok(())
}
