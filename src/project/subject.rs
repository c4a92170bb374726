//! What is filmed or told: one solution, or a story.

use std::path::Path;

use super::saved_story::SavedStory;
use super::{Limits, Observer, Project, Question, Selection, Solutions};
use crate::diagnostic::Error;
use crate::name::EntityId;
use crate::rules::Rules;
use crate::story::Story;

pub(super) struct Subject {
    /// For a story, the level as read for stories.
    project: Option<Project>,
    pub rules: Rules,
    pub story: Story,
    /// A story's.
    pub ending: Option<String>,
    pub viewer: Option<EntityId>,
}

impl Subject {
    /// `own` is the one that it came from.
    pub fn project<'p>(&'p self, own: &'p Project) -> &'p Project {
        self.project.as_ref().unwrap_or(own)
    }
}

impl From<SavedStory> for Subject {
    fn from(SavedStory { project, rules, storyline, viewer }: SavedStory) -> Self {
        Self { project: Some(project), rules, story: storyline.story, ending: storyline.ending, viewer }
    }
}

impl Project {
    /// The saved `story`, or else the solution with that number, if it is found, and the list that it is from.
    pub(super) fn subject(
        &self,
        (story, solution): (Option<&Path>, Option<usize>),
        (question, limits): (&Question, &Limits),
        observer: &mut dyn Observer,
    ) -> Result<(Solutions, Option<Subject>), Error> {
        if let Some(path) = story {
            return Ok((Solutions::default(), Some(self.open_story(path, question)?.into())));
        }
        let rules = self.pose(question)?.played;
        let usual = if rules.is_pddl { Selection::Varied } else { Selection::Solution(1) };
        let (listed, chosen) =
            self.select(solution.map_or(usual, Selection::Solution), (question, limits), observer)?;
        let story =
            chosen.first().map(|&index| Story::replay(&rules, &listed.solutions[index].plan.steps)).transpose()?;
        Ok((listed, story.map(|story| Subject { project: None, rules, story, ending: None, viewer: None })))
    }
}
