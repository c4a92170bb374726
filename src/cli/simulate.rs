//! `simulate`: lets the characters make up a story.

use std::path::PathBuf;
use std::time::Duration;

use levelboard::{Appraisal, Error, Facilitator, SimulateOptions, Stop};

use super::Status;
use super::drawing::output_folder;
use super::interrupt::{search_flag, stoppable};
use super::options::seconds;
use super::terminal::{note, say, say_json};

#[derive(clap::Args)]
pub struct Args {
    /// The level's YAML file
    level: PathBuf,
    #[command(flatten)]
    story: StoryArgs,
    /// Whose feelings a character weighs in choosing: single (nobody's), self or others [default: the level's]
    #[arg(long, value_name = "WHOSE", value_parser = |word: &str| named(word, Appraisal::ALL))]
    appraisal: Option<Appraisal>,
    /// Sum up this many stories, with seeds from --seed on
    #[arg(long, value_name = "N", conflicts_with = "save")]
    runs: Option<usize>,
    /// Where --runs writes its chart [default: out/<level>, or with --json, nowhere]
    #[arg(long, short, value_name = "DIR", requires = "runs")]
    out: Option<PathBuf>,
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
}

/// `simulate` and `plot` both take these flags.
#[derive(clap::Args)]
pub struct StoryArgs {
    /// The same seed gives the same story
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The point of view, which selects among the variants of actions
    #[arg(long, value_name = "NAME")]
    view: Option<String>,
    /// Keep the story in a file, for the --story of `board`, `video` and others
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// How what is left open is settled: by chance, or by impact [default: the level's]
    #[arg(long, value_name = "HOW", value_parser = |word: &str| named(word, Facilitator::ALL))]
    facilitator: Option<Facilitator>,
    /// Do not steer toward the level's way-points
    #[arg(long)]
    no_steering: bool,
    /// Such as "at: 20, move: vase, to: garden" or "at: 30, say: Go home, to: emma, tone: cold"
    #[arg(long, value_name = "WHAT")]
    intervene: Vec<String>,
    /// A file of such interventions
    #[arg(long, value_name = "FILE")]
    interventions: Option<PathBuf>,
    /// Stop after this long, and keep what is known. For `plot`, each command gets this long [default: no limit]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
}

fn named<T: Copy>(word: &str, choices: &[(&str, T)]) -> Result<T, String> {
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim())).map(|choice| choice.1);
    found.ok_or_else(|| format!("use one of: {}", Vec::from_iter(choices.iter().map(|choice| choice.0)).join(", ")))
}

impl StoryArgs {
    pub fn options(&self) -> SimulateOptions {
        let mut options = SimulateOptions::default();
        (options.seed, options.view, options.facilitator) = (self.seed, self.view.clone(), self.facilitator);
        (options.intervene, options.interventions) = (self.intervene.clone(), self.interventions.clone());
        options.steer = !self.no_steering;
        (options.limits.time, options.limits.interrupt) = (self.time_limit, search_flag());
        options
    }
}

pub fn run(args: &Args) -> Result<Status, Error> {
    let (project, mut options) = (super::load(&args.level)?, args.story.options());
    options.appraisal = args.appraisal;
    let Some(count) = args.runs else {
        let story = stoppable(|| project.simulate(&options))?;
        print(&story, args.json);
        // A story that was stopped before its first event has not outdated an earlier one.
        if let Some(path) = args.story.save.as_ref().filter(|_| story.stopped.is_none() || !story.events.is_empty()) {
            story.save(path)?;
            note(format_args!("Saved as {}.", path.display()));
        }
        return Ok(conclude(story.stopped, "the story is not finished"));
    };
    let runs = stoppable(|| project.simulate_many(&options, count))?;
    print(&runs, args.json);
    if args.out.is_some() || !args.json {
        note(format_args!(
            "The chart is {}.",
            runs.write_chart(output_folder(args.out.as_deref(), &args.level))?.display()
        ));
    }
    Ok(conclude(runs.stopped, &format!("this sums up {} of the {count} runs", runs.runs)))
}

fn conclude(stopped: Option<Stop>, consequence: &str) -> Status {
    stopped.map_or(Status::Done, |stop| {
        note(format_args!("Incomplete: {stop}, so {consequence}. {}", stop.advice()));
        Status::Undecided
    })
}

fn print(answer: &(impl std::fmt::Display + serde::Serialize), as_json: bool) {
    if as_json {
        say_json(answer);
    } else {
        say(answer);
    }
}
