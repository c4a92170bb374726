//! What is drawn, filmed or told: a solution, a story, or a plan from a file.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::base::diagnostic::{Diagnostic, Error};
use crate::base::name::EntityId;
use crate::level::rules::{Rules, Scale};
use crate::level::story::Story;
use crate::project::stories::saved::SavedStory;
use crate::project::{GivenPlan, Limits, Observer, Project, Question, Selection, Solutions};

/// The place that a subject comes from.
#[derive(Clone, Copy)]
pub(crate) enum Source<'s> {
    /// A search finds the solution with this number, or with none, the usual one.
    Solution(Option<usize>),
    /// The solution has this number in a list that is at hand.
    Listed(&'s Solutions, usize),
    Story(&'s Path),
    Plan(&'s Path),
}

impl<'s> Source<'s> {
    pub fn of(solution: Option<usize>, story: Option<&'s Path>, plan: Option<&'s Path>) -> Result<Self, Diagnostic> {
        match (solution, story, plan) {
            (None, None, Some(plan)) => Ok(Source::Plan(plan)),
            (_, _, Some(_)) => Err(Diagnostic::bad_option("give a plan, a story or a solution, but only one of them")),
            (_, Some(story), None) => Ok(Source::Story(story)),
            (solution, None, None) => Ok(Source::Solution(solution)),
        }
    }
}

pub(crate) struct Subject {
    /// A story has the level as it is read for stories.
    project: Option<Project>,
    pub rules: Rules,
    pub story: Story,
    /// The narrator ends with these words, unless the level is won.
    pub ending: Option<String>,
    pub viewer: Option<EntityId>,
    pub plan: Option<GivenPlan>,
}

impl Subject {
    /// Returns the project to stage it in. `own` is the one that it came from.
    pub fn project<'p>(&'p self, own: &'p Project) -> &'p Project {
        self.project.as_ref().unwrap_or(own)
    }

    fn played(rules: Rules, story: Story, plan: Option<GivenPlan>) -> Self {
        Self { project: None, rules, story, ending: plan.as_ref().and_then(GivenPlan::last_words), viewer: None, plan }
    }
}

impl From<SavedStory> for Subject {
    fn from(SavedStory { project, rules, storyline, viewer }: SavedStory) -> Self {
        Self { project: Some(project), rules, story: storyline.story, ending: storyline.ending, viewer, plan: None }
    }
}

impl Project {
    /// Returns the list that a solution is from, and the subject, unless that is a solution that was not found.
    pub(crate) fn subject(
        &self,
        source: Source,
        (question, limits): (&Question, &Limits),
        observer: &mut dyn Observer,
    ) -> Result<(Solutions, Option<Subject>), Error> {
        let (listed, chosen) = match source {
            Source::Solution(number) => {
                let usual = match self.level.rules.scale {
                    Scale::Designed => Selection::Solution(1),
                    Scale::Benchmark => Selection::Varied,
                };
                self.select(number.map_or(usual, Selection::Solution), (question, limits), observer)?
            }
            Source::Listed(listed, number) => {
                (listed.clone(), Vec::from_iter(number.checked_sub(1).filter(|&index| index < listed.solutions.len())))
            }
            Source::Story(path) => return Ok((Solutions::default(), Some(self.open_story(path, question)?.into()))),
            Source::Plan(path) => {
                let (posed, plan, story) = self.open_plan(path, question, observer)?;
                return Ok((Solutions::default(), Some(Subject::played(posed.played, story, Some(plan)))));
            }
        };
        let rules = self.pose(question)?.played;
        let story =
            chosen.first().map(|&index| Story::replay(&rules, &listed.solutions[index].plan.steps)).transpose()?;
        Ok((listed, story.map(|story| Subject::played(rules, story, None))))
    }

    /// The output folder itself is for the solutions, or for the stories of a level that has none. Anything else gets a
    /// folder inside it, so that neither replaces the other's files.
    pub(crate) fn folder_for(&self, source: Source, output: &Path) -> PathBuf {
        let (mut name, file) = match source {
            Source::Plan(file) => (OsString::from("plan-"), file),
            Source::Story(file) if self.has_goal() => (OsString::from("story-"), file),
            Source::Story(_) | Source::Solution(_) | Source::Listed(..) => return output.to_owned(),
        };
        // Planners number their plans as `sas_plan.1` and `sas_plan.2`, so only the usual endings are dropped.
        let has_usual_ending = file.extension().is_some_and(|ending| ending == "plan" || ending == "json");
        name.push(if has_usual_ending { file.file_stem() } else { file.file_name() }.unwrap_or_default());
        output.join(name)
    }
}
