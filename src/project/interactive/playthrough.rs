//! One way through a level, ready to be shown: a solution, a soft-lock, a saved story or a designer's walk.

use std::path::{Path, PathBuf};

use super::{JpegRenderer, Lookahead, Move, OpenLevel, Walk, refusal};
use crate::base::diagnostic::Error;
use crate::base::name::EntityId;
use crate::film::board::Storyline;
use crate::film::stage::Stage;
use crate::level::rules::{PlayEnd, Rules};
use crate::level::story::Story;
use crate::project::drawing::board::{soft_lock_storyline, solution_storyline};
use crate::project::filming::cameras::film_name;
use crate::project::stories::saved::SavedStory;
use crate::project::{Observer, Project, Question, Solutions, Verdict};

pub(crate) struct Playthrough<'l> {
    pub(super) level: &'l OpenLevel,
    /// A saved story is played in the level as it is read for stories, which has rules of its own.
    story_level: Option<(Project, Rules)>,
    pub(super) storyline: Storyline,
    pub(super) viewer: Option<EntityId>,
    /// A director's file knows its film by this name. Only solutions and stories have one.
    pub(super) film_name: Option<String>,
    pub(super) has_establishing_shot: bool,
}

/// Returns the index of the item with `number`, which counts from 1.
fn index(number: usize, count: usize, what: &str) -> Result<usize, Error> {
    number.checked_sub(1).filter(|&index| index < count).ok_or_else(|| refusal(format!("there is no {what} {number}")))
}

fn plain(id: &str, rank: &str, name: String, cost: u64, story: Story) -> Storyline {
    let (id, rank, (stuck, ending, tension, given)) = (id.to_owned(), rank.to_owned(), Default::default());
    Storyline { id, number: 1, rank, name, cost, stuck, ending, tension, given, story }
}

impl<'l> Playthrough<'l> {
    fn new(level: &'l OpenLevel, storyline: Storyline) -> Self {
        Self { level, story_level: None, storyline, viewer: None, film_name: None, has_establishing_shot: true }
    }

    pub fn solution(level: &'l OpenLevel, listed: &Solutions, number: usize) -> Result<Self, Error> {
        let storyline = solution_storyline(level.rules(), listed, index(number, listed.solutions.len(), "solution")?)?;
        Ok(Self { film_name: Some(film_name(None, number)), ..Self::new(level, storyline) })
    }

    pub fn soft_lock(level: &'l OpenLevel, verdict: &Verdict, number: usize) -> Result<Self, Error> {
        let lock = &verdict.soft_locks[index(number, verdict.soft_locks.len(), "soft-lock")?];
        Ok(Self::new(level, soft_lock_storyline(level.rules(), verdict, number, lock)?))
    }

    /// Opens the plan that breaks the expectation with `number`.
    pub fn counter_example(level: &'l OpenLevel, verdict: &Verdict, number: usize) -> Result<Self, Error> {
        let own = &verdict.expectations[index(number, verdict.expectations.len(), "expectation")?];
        let plan = own.counter_example.as_ref().ok_or_else(|| refusal("no plan breaks this expectation"))?;
        let story = Story::replay(level.rules(), &plan.steps)?;
        Ok(Self::new(level, plain("breach", "A plan against", own.text.replace('`', ""), plan.cost, story)))
    }

    pub fn saved_story(level: &'l OpenLevel, path: &Path) -> Result<Self, Error> {
        let SavedStory { project, rules, storyline, viewer } = level.project.open_story(path, &Question::default())?;
        let (story_level, film_name) = (Some((project, rules)), Some(film_name(Some(path), 0)));
        Ok(Self { story_level, viewer, film_name, ..Self::new(level, storyline) })
    }

    /// Opens a whole walk, or only its last move and what follows from that.
    pub fn walk(lookahead: &Lookahead<'l>, moves: &[Move], is_last_move_only: bool) -> Result<Self, Error> {
        let walk = Walk::whole(&lookahead.level.project, moves)?;
        let (name, stuck) = match lookahead.standing_after(&walk)? {
            Some(PlayEnd::Won) => ("to the win", None),
            Some(PlayEnd::GameOver) => ("to game over", None),
            Some(PlayEnd::Stuck) => ("to a dead end", Some("The level can no longer be won.".to_owned())),
            _ => ("part of the way", None),
        };
        let first = walk.places.last().copied().filter(|_| is_last_move_only);
        let story = walk.story.since(first.unwrap_or(0));
        let storyline = Storyline { stuck, ..plain("walk", "A walk", name.to_owned(), walk.cost, story) };
        Ok(Self { has_establishing_shot: first.is_none(), ..Self::new(lookahead.level, storyline) })
    }

    pub(super) fn stage(&self) -> Result<Stage<'_>, Error> {
        let own = (&*self.level.project, self.level.rules());
        let (project, rules) = self.story_level.as_ref().map_or(own, |(project, rules)| (project, rules));
        project.stage(rules, &self.level.assets, &mut Vec::new())
    }

    /// Writes its storyboard into `folder`, and returns the files, of which the PDF is the first.
    pub fn write_storyboard(
        &self,
        renderer: &JpegRenderer,
        folder: &Path,
        observer: &mut dyn Observer,
    ) -> Result<Vec<PathBuf>, Error> {
        let tools = (&self.level.assets, &*renderer.0);
        Ok(Project::board_of(&self.stage()?, &self.storyline, tools, folder, observer)?.files)
    }
}
