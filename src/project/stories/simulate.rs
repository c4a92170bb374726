//! Lets the characters make up a story.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::base::diagnostic::{Diagnostic, Error};
use crate::base::name::{fold, readable};
use crate::base::text_file;
use crate::level::reader::Level;
use crate::level::story_spec::{Appraisal, Facilitator};
use crate::level::wording::captions::capitalised;
use crate::planner::simulation::{
    self, Chronicle, Grounding, Interventions, Planner, Run, RunSettings, StoryEnding, StoryEvent, StoryEventKind,
    StoryLevel, World,
};
use crate::project::limits::StopSignal;
use crate::project::{Limits, Project, Stop};

/// The options of [`Project::simulate`], [`Project::simulate_many`] and [`Project::plot`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SimulateOptions {
    /// The same seed gives the same story. It is 1 by default.
    pub seed: u64,
    /// The point of view selects among the variants of actions.
    pub view: Option<String>,
    /// This takes the place of the level's appraisal.
    pub appraisal: Option<Appraisal>,
    /// This takes the place of the level's facilitator.
    pub facilitator: Option<Facilitator>,
    /// This has the facilitator steer toward the level's way-points, as it does by default.
    pub steer: bool,
    /// This file holds interventions.
    pub interventions: Option<PathBuf>,
    /// These are more interventions, each written as in that file: `at: 20, move: vase, to: garden`.
    pub intervene: Vec<String>,
    /// Only `time` and `interrupt` apply, as a story's searches have fixed sizes. By default there is no limit.
    pub limits: Limits,
}

impl Default for SimulateOptions {
    fn default() -> Self {
        let (view, appraisal, facilitator, interventions, intervene, limits) = Default::default();
        Self { seed: 1, view, appraisal, facilitator, steer: true, interventions, intervene, limits }
    }
}

/// A story. It serialises as `simulate --json` prints it, which is also how it is saved.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Simulation {
    format: i32,
    /// This is the level's title.
    pub title: String,
    /// This is the level's revision, as on a storyboard.
    pub revision: String,
    /// The story was made with this seed.
    pub seed: u64,
    /// The story is told from this point of view.
    pub view: Option<String>,
    /// This limit cut the story short, if any did. The story then stalls, and its events are the first of the whole
    /// one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Stop>,
    /// This is how the story ends.
    pub ending: StoryEnding,
    /// The story lasts this long.
    pub seconds: u32,
    /// This is the sum of the events' impacts.
    pub impact: u32,
    /// The story passed these of the level's way-points.
    pub way_points: Vec<String>,
    /// The events are in the order in which they take effect.
    pub events: Vec<StoryEvent>,
}

impl Project {
    /// Runs the level's story once. If a limit comes first, it returns the story so far.
    ///
    /// ```
    /// use levelboard::{Project, SimulateOptions, Stop};
    /// let level = Project::load("starters/story.yaml")?;
    /// let mut options = SimulateOptions::default();
    /// assert_eq!(level.simulate(&options)?.stopped, None);
    /// options.limits.time = Some(std::time::Duration::ZERO);
    /// assert_eq!(level.simulate(&options)?.stopped, Some(Stop::TimeLimit));
    /// # Ok::<(), levelboard::Error>(())
    /// ```
    pub fn simulate(&self, options: &SimulateOptions) -> Result<Simulation, Error> {
        let signal = StopSignal::new(&options.limits);
        let story = self.simulate_until(options, &|| signal.poll())?;
        Ok(Simulation { stopped: signal.met(), ..story })
    }

    fn simulate_until(
        &self,
        options: &SimulateOptions,
        is_stopped: &(dyn Fn() -> bool + Sync),
    ) -> Result<Simulation, Error> {
        with_world(&self.story_level(&[])?, options, None, is_stopped, |world, settings| {
            let mut run = Run::new(world, settings);
            run.finish(&mut Planner::new(world))?;
            Simulation::of(&run, options)
        })
    }

    /// Reads the level with all that a story needs. Each of `situations` becomes one more goal, after its own.
    pub(crate) fn story_level(&self, situations: &[String]) -> Result<Level, Error> {
        let texts = Vec::from_iter(situations.iter().map(|text| ("the situation", text.as_str())));
        let (mut level, conditions) = self.read_again(&texts, true)?;
        if conditions.len() < situations.len() {
            return Err(Diagnostic::bad_option("expected a condition")
                .hint("write one such as `marian in church`")
                .into());
        }
        let span = level.rules.entity(level.rules.heroes[0]).span.clone();
        for (text, until) in situations.iter().zip(conditions) {
            level.story_spec.goals.push(crate::level::story_spec::Goal::reaching(
                &format!("bring about {text}"),
                until,
                &span,
            ));
        }
        Ok(level)
    }
}

/// Grounds a level of [`Project::story_level`]. With no `allowed`, only the interventions of `options` can be made.
pub(crate) fn with_world<T>(
    level: &Level,
    options: &SimulateOptions,
    allowed: Option<Interventions>,
    is_stopped: &(dyn Fn() -> bool + Sync),
    work: impl for<'w> FnOnce(&'w World<'w>, RunSettings<'w>) -> Result<T, Error>,
) -> Result<T, Error> {
    let (rules, premise) = (level.story_spec.rules(&level.rules), &level.story_spec);
    let story_level = StoryLevel::new(&rules, premise, &level.setting)?;
    let file = options
        .interventions
        .as_ref()
        .map(|path| Ok::<_, Error>((path.display().to_string(), text_file::read_file(path)?)))
        .transpose()?;
    let file = file.as_ref().map(|(name, bytes)| (name.as_str(), &bytes[..]));
    let blame = |one: Diagnostic| if one.file() == Some("--intervene") { one.in_option() } else { one };
    let interventions = story_level.interventions(file, &options.intervene).map_err(|error| error.map(blame))?;
    let find_view = |word: &String| {
        premise.views.iter().find(|view| fold(view) == fold(word)).ok_or_else(|| {
            let error = Diagnostic::bad_option(format!("the level has no point of view named `{word}`"));
            error
                .hint("name it under the `variants` of an action")
                .suggest(word, premise.views.iter().map(String::as_str))
        })
    };
    let (view, grounding) = (
        options.view.as_ref().map(find_view).transpose()?,
        Grounding::new(&story_level, allowed.unwrap_or(Interventions::Given(&interventions)))?,
    );
    let settings = RunSettings {
        seed: options.seed,
        appraisal: options.appraisal.unwrap_or(premise.settings.appraisal),
        facilitator: options.facilitator.unwrap_or(premise.settings.facilitator),
        steers: options.steer,
        interventions: &interventions,
    };
    let mut world = World::new(&story_level, &grounding, view.map(String::as_str));
    world.is_stopped = is_stopped;
    work(&world, settings)
}

/// Has the interpreter play what the planner has played, as a check on both.
pub(crate) fn replayed(story_level: &StoryLevel, chronicle: &Chronicle) -> Result<simulation::Replay, Diagnostic> {
    story_level.replay(&chronicle.entries, chronicle.seconds).map_err(|misfit| misfit.as_fault())
}

impl Simulation {
    pub(crate) fn of(run: &Run, options: &SimulateOptions) -> Result<Self, Error> {
        let (story_level, chronicle) = (run.world.level, &run.chronicle);
        Ok(Self {
            format: simulation::FORMAT,
            title: story_level.setting.title.clone(),
            revision: story_level.setting.revision.clone(),
            seed: options.seed,
            view: options.view.as_deref().map(crate::base::name::printed),
            stopped: None,
            ending: chronicle.ending.clone(),
            seconds: chronicle.seconds,
            impact: run.impact(),
            way_points: story_level.spec.way_points[..run.way_points]
                .iter()
                .map(|&goal| story_level.spec.goals[goal].name.clone())
                .collect(),
            events: story_level.tell(&chronicle.entries, &replayed(story_level, chronicle)?),
        })
    }

    /// Writes the story for `board` and `video` to show. Only another story is replaced.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        let is_story = |bytes: &Vec<u8>| {
            serde_json::from_slice::<serde_json::Value>(bytes)
                .is_ok_and(|old| old["events"].is_array() && old["ending"].is_object())
        };
        if path.symlink_metadata().is_ok()
            && !(path.is_file() && std::fs::read(path).is_ok_and(|bytes| bytes.is_empty() || is_story(&bytes)))
        {
            let error = Diagnostic::conflict(format!("{} is in the way, and is not a saved story", path.display()));
            return Err(error.hint("move it, or choose another name").into());
        }
        crate::base::output::replace_with_bytes(path, &self.saved())
    }

    pub(crate) fn saved(&self) -> Vec<u8> {
        format!("{:#}\n", serde_json::json!(self)).into_bytes()
    }
}

pub(super) fn clock(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// Displays as `simulate` prints it.
impl fmt::Display for Simulation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let view = self.view.iter().map(|view| format!(", from the side of {}", capitalised(&readable(view))));
        writeln!(f, "{}: the story of seed {}{}\n", self.title, self.seed, String::from_iter(view))?;
        self.events.iter().try_for_each(|event| write_event(f, event))?;
        let verdict =
            if self.ending.stalled { "It stalls".to_owned() } else { format!("It ends `{}`", self.ending.name) };
        write!(f, "\n{verdict} at {}. {}\nEmotional impact: {}.", clock(self.seconds), self.ending.says, self.impact)?;
        if self.way_points.is_empty() {
            Ok(())
        } else {
            write!(f, " Way-points passed: {}.", self.way_points.join(", "))
        }
    }
}

fn write_event(f: &mut fmt::Formatter, event: &StoryEvent) -> fmt::Result {
    let source = match event.kind {
        StoryEventKind::Staging => " [facilitator]",
        StoryEventKind::Intervention => " [intervention]",
        _ => "",
    };
    writeln!(f, "{:3} {:>5}  {}{source}", event.number, clock(event.end), event.caption)?;
    let mut detail = |name: &str, parts: Vec<String>, between: &str| {
        if parts.is_empty() { Ok(()) } else { writeln!(f, "{:13}{name}{}", "", parts.join(between)) }
    };
    event.lines.iter().try_for_each(|line| detail("", vec![format!("{}: “{}”", line.speaker, line.words)], ""))?;
    detail("why:   to ", event.goals.iter().rev().map(|motive| motive.says.clone()).collect(), ", to ")?;
    detail("after: ", event.causes.iter().map(usize::to_string).collect(), ", ")?;
    detail("felt:  ", event.feelings.iter().map(|feeling| format!("{} {:+}", feeling.of, feeling.by)).collect(), ", ")
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use serde_json::json;

    use super::{Project, SimulateOptions};

    #[test]
    fn a_story_that_is_stopped_at_any_point_is_the_start_of_the_whole_one_and_opens_again() {
        for name in ["starters/story.yaml", "levels/swords-and-dragons.yaml"] {
            let project = Project::load(format!("{}/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
            let stopped_after = |most: usize| {
                let polls = AtomicUsize::new(0);
                let is_stopped = || polls.fetch_add(1, Ordering::Relaxed) >= most;
                (project.simulate_until(&SimulateOptions::default(), &is_stopped).unwrap(), polls.into_inner())
            };
            let (whole, polls) = stopped_after(usize::MAX);
            let lengths = Vec::from_iter((0..=8).map(|eighth| {
                let part = stopped_after((polls - 1) * eighth / 8).0;
                assert!(part.ending.stalled);
                assert_eq!(json!(part.events), json!(whole.events[..part.events.len()]));
                project.read_story("story.json", &part.saved(), &Default::default()).unwrap();
                part.events.len()
            }));
            assert!(lengths.is_sorted() && lengths[0] == 0 && lengths[8] > 0, "{lengths:?}");
        }
    }
}
