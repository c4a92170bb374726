//! Sums up many runs of a story.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::{Path, PathBuf};

use glam::Vec2;
use rayon::prelude::*;
use serde::Serialize;

use super::simulate::{clock, with_world};
use crate::base::diagnostic::{Diagnostic, Error};
use crate::base::name::counted;
use crate::base::output::Folder;
use crate::film::board::{Curve, Tension};
use crate::graphics::text::Typesetter;
use crate::level::rules::Step;
use crate::planner::simulation::{Occurrence, Planner, Run, RunSettings, StoryEnding, World};
use crate::project::limits::StopSignal;
use crate::project::{Project, SimulateOptions, Stop};

const MAX_RUNS: usize = 100_000;
/// Tension is sampled about this many times.
const SAMPLES: u32 = 60;
/// A curve stops where less than this fraction of its runs are still going.
const MIN_FRACTION: f64 = 0.05;

/// The answer to [`Project::simulate_many`]. It serialises as `simulate --runs N --json` prints it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Runs {
    /// This is the level's title.
    pub title: String,
    /// There were this many runs.
    pub runs: usize,
    /// The first run has this seed, and the others count on from it.
    pub seed: u64,
    /// This limit left fewer runs than were asked for, if any did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Stop>,
    /// The commonest ending is first.
    pub endings: Vec<EndingShare>,
    /// This is the emotional impact of each run, in the order of their seeds.
    pub impacts: Vec<u32>,
    /// Each of the level's actions was taken in this many runs.
    pub actions: BTreeMap<String, usize>,
    /// The way-points are in the level's order.
    pub way_points: Vec<WayPointShare>,
    /// The tension at each time is that of the runs that are still going.
    pub tension: Vec<TensionAt>,
}

/// How often a way-point is passed.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WayPointShare {
    /// This is the name of the way-point's goal.
    pub name: String,
    /// This many runs pass it.
    pub runs: usize,
}

/// How often the story ends in one way.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct EndingShare {
    /// The ending is worded as in the first run that has it.
    #[serde(flatten)]
    pub ending: StoryEnding,
    /// That first run has this seed.
    pub seed: u64,
    /// This many runs have the ending.
    pub runs: usize,
    /// This fraction of all runs have the ending, from 0 to 1.
    pub share: f64,
    /// Those runs last this long on average.
    pub seconds: f64,
    /// This is the tension of those runs alone.
    pub tension: Vec<TensionAt>,
}

/// The sum of distress, hope, fear, anger and shame, for the mean character.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TensionAt {
    /// The time is in seconds.
    pub time: u32,
    /// This is the mean over the runs.
    pub mean: f32,
    /// A tenth of the runs lie below the first value, and a tenth above the second.
    pub spread: [f32; 2],
}

struct RunSummary {
    seed: u64,
    ending: StoryEnding,
    seconds: u32,
    impact: u32,
    way_points: usize,
    actions: BTreeSet<usize>,
    tension: Vec<(u32, f32)>,
}

fn summarise<'w>(
    world: &'w World<'w>,
    settings: RunSettings<'w>,
    planner: &mut Planner<'w>,
) -> Result<RunSummary, Diagnostic> {
    let mut run = Run::new(world, settings);
    run.finish(planner)?;
    let actions = run.chronicle.entries.iter().filter_map(|entry| match &entry.occurrence {
        Occurrence::Step(step @ Step::Act { .. }) => world.level.form_of(step)?.base,
        _ => None,
    });
    let (actions, impact, chronicle) = (actions.collect(), run.impact(), run.chronicle);
    Ok(RunSummary {
        seed: settings.seed,
        ending: chronicle.ending,
        seconds: chronicle.seconds,
        impact,
        way_points: run.way_points,
        actions,
        tension: run.tension,
    })
}

/// Makes up to `runs` stories, in the order of their seeds. The threads take the seeds in turn, so that those finished
/// by the time of a limit are the first ones.
fn summarise_runs<'w>(
    world: &'w World<'w>,
    settings: RunSettings<'w>,
    runs: usize,
) -> Result<Vec<RunSummary>, Diagnostic> {
    let threads = rayon::current_num_threads();
    let of_thread = |thread: usize| {
        let mut planner = Planner::new(world);
        let seeds = (thread..runs).step_by(threads).map(|nth| settings.seed.wrapping_add(nth as u64));
        let all = seeds.map(|seed| summarise(world, RunSettings { seed, ..settings }, &mut planner));
        Vec::from_iter(all.take_while(|_| !(world.is_stopped)())).into_iter()
    };
    let mut by_thread: Vec<_> = (0..threads).into_par_iter().map(of_thread).collect();
    (0..runs).map_while(|nth| by_thread[nth % threads].next()).collect()
}

/// Samples the tension every `interval` seconds.
fn tension(summaries: &[&RunSummary], interval: u32) -> Vec<TensionAt> {
    let sample = |time: u32| {
        let at_time = |summary: &&&RunSummary| {
            summary.tension[summary.tension.partition_point(|(at, _)| *at <= time).saturating_sub(1)].1
        };
        let going = Vec::from_iter(summaries.iter().filter(|summary| summary.seconds >= time));
        let mut values = Vec::from_iter(going.iter().map(at_time));
        values.sort_by(f32::total_cmp);
        (values.len() as f64 >= MIN_FRACTION * summaries.len() as f64).then(|| TensionAt {
            time,
            mean: (values.iter().map(|&value| f64::from(value)).sum::<f64>() / values.len() as f64) as f32,
            spread: [values[values.len() / 10], values[values.len() - 1 - values.len() / 10]],
        })
    };
    (0..).map_while(|nth| sample(nth * interval)).collect()
}

impl Project {
    /// Runs the story with each of `runs` seeds, from that of `options` on. If a limit comes first, it sums up the
    /// first runs, as many as were finished. With none finished, it fails with
    /// [`Stopped`](crate::base::diagnostic::ErrorKind::Stopped).
    pub fn simulate_many(&self, options: &SimulateOptions, runs: usize) -> Result<Runs, Error> {
        if !(1..=MAX_RUNS).contains(&runs) {
            return Err(Diagnostic::bad_option(format!("there can be from 1 to {MAX_RUNS} runs")).into());
        }
        let (signal, level) = (StopSignal::new(&options.limits), self.story_level(&[])?);
        let summaries = with_world(&level, options, None, &|| signal.poll(), |world, settings| {
            Ok(summarise_runs(world, settings, runs)?)
        })?;
        let (stopped, runs) = (signal.met().filter(|_| summaries.len() < runs), summaries.len());
        if let Some(stop) = stopped.filter(|_| runs == 0) {
            return Err(stop.error_before("the first story was finished").into());
        }
        let mut all = Vec::from_iter(&summaries);
        let count = |is_so: &dyn Fn(&RunSummary) -> bool| summaries.iter().filter(|summary| is_so(summary)).count();
        let mut lengths = Vec::from_iter(all.iter().map(|summary| summary.seconds));
        lengths.sort_unstable();
        let interval = lengths[runs - 1 - runs / 20].div_ceil(SAMPLES).max(1);
        let (impacts, overall) = (all.iter().map(|summary| summary.impact).collect(), tension(&all, interval));
        all.sort_by_key(|summary| (&summary.ending.name, summary.ending.stalled));
        let mut endings =
            Vec::from_iter(all.chunk_by(|a, b| a.ending.name == b.ending.name).map(|alike| EndingShare {
                ending: alike[0].ending.clone(),
                seed: alike[0].seed,
                runs: alike.len(),
                share: alike.len() as f64 / runs as f64,
                seconds: alike.iter().map(|summary| f64::from(summary.seconds)).sum::<f64>() / alike.len() as f64,
                tension: tension(alike, interval),
            }));
        endings.sort_by_key(|ending| std::cmp::Reverse(ending.runs));
        let (actions, way_points) =
            (level.rules.actions.iter().enumerate(), level.story_spec.way_points.iter().enumerate());
        Ok(Runs {
            title: level.setting.title.clone(),
            actions: actions
                .map(|(index, action)| (action.name.clone(), count(&|summary| summary.actions.contains(&index))))
                .collect(),
            way_points: way_points
                .map(|(nth, &goal)| WayPointShare {
                    name: level.story_spec.goals[goal].name.clone(),
                    runs: count(&|summary| summary.way_points > nth),
                })
                .collect(),
            tension: overall,
            seed: options.seed,
            stopped,
            runs,
            endings,
            impacts,
        })
    }
}

impl Runs {
    /// Writes `runs-tension.svg` into `folder`, and returns its path.
    pub fn write_chart(&self, folder: impl AsRef<Path>) -> Result<PathBuf, Error> {
        let curve = |name: &str, samples: &[TensionAt], value: &dyn Fn(&TensionAt) -> f32| Curve {
            name: name.to_owned(),
            points: samples.iter().map(|sample| Vec2::new(sample.time as f32, value(sample))).collect(),
        };
        let endings =
            self.endings.iter().filter(|_| self.endings.len() > 1).map(|one| (one.ending.name.as_str(), &one.tension));
        let curves = [("all runs", &self.tension)]
            .into_iter()
            .chain(endings)
            .map(|(name, samples)| curve(name, samples, &|at| at.mean));
        let spread = [0, 1].map(|edge| curve("eight in ten", &self.tension, &|at| at.spread[edge]));
        let chart = Tension { curves: curves.collect(), spread: Some(spread) };
        Folder::open(folder.as_ref(), "simulate")?.write("runs-tension.svg", chart.svg(&Typesetter::new()).as_bytes())
    }
}

/// Displays as `simulate --runs` prints it.
impl fmt::Display for Runs {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
        let percent = |count: usize| 100.0 * count as f64 / self.runs as f64;
        writeln!(f, "{}: {}, from seed {}\n\nEndings", self.title, counted(self.runs, "run"), self.seed)?;
        for EndingShare { ending, seed, runs, seconds, .. } in &self.endings {
            let mean = clock(seconds.round() as u32);
            writeln!(
                f,
                "  {:5.1}%  {} ({runs}), at {mean} on average. Seed {seed}: {}",
                percent(*runs),
                ending.name,
                ending.says
            )?;
        }
        let actions = Vec::from_iter(self.actions.iter().map(|(name, count)| (name, *count)));
        let way_points = Vec::from_iter(self.way_points.iter().map(|passed| (&passed.name, passed.runs)));
        for (heading, counts) in [("Way-points passed", way_points), ("Actions taken", actions)]
            .into_iter()
            .filter(|(_, counts)| !counts.is_empty())
        {
            writeln!(f, "\n{heading}")?;
            counts.iter().try_for_each(|(name, count)| writeln!(f, "  {:5.1}%  {name}", percent(*count)))?;
        }
        let peak = self.tension.iter().map(|at| at.mean).fold(0.0, f32::max);
        let bars =
            String::from_iter(self.tension.iter().map(|at| BARS[(at.mean / peak.max(1e-6) * 7.0).round() as usize]));
        writeln!(
            f,
            "\nTension, up to {peak:.1}\n  0:00 {bars} {}",
            clock(self.tension.last().map_or(0, |at| at.time))
        )?;
        write!(
            f,
            "\nEmotional impact: {:.1} a run.",
            self.impacts.iter().map(|&impact| f64::from(impact)).sum::<f64>() / self.runs as f64
        )
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::{Project, SimulateOptions, summarise_runs, with_world};

    #[test]
    fn the_runs_that_a_stop_leaves_are_the_first_ones_and_whole() {
        let project = Project::load(concat!(env!("CARGO_MANIFEST_DIR"), "/starters/story.yaml")).unwrap();
        let level = project.story_level(&[]).unwrap();
        let stopped_after = |most: usize| {
            let polls = AtomicUsize::new(0);
            let is_stopped = || polls.fetch_add(1, Ordering::Relaxed) >= most;
            let runs = with_world(&level, &SimulateOptions::default(), None, &is_stopped, |world, settings| {
                Ok(summarise_runs(world, settings, 12)?)
            });
            let outlines = runs.unwrap().into_iter().map(|run| (run.seed, run.seconds, run.impact, run.ending.says));
            (Vec::from_iter(outlines), polls.into_inner())
        };
        let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        let (all, polls) = one_thread.install(|| stopped_after(usize::MAX));
        let part = one_thread.install(|| stopped_after(polls * 9 / 10)).0;
        assert!((1..12).contains(&part.len()) && all.starts_with(&part));
        assert!(all.starts_with(&stopped_after(polls * 9 / 10).0));
    }
}
