//! What the page can ask to see: a solution, a soft-lock, a saved story or a walk.

use serde::Deserialize;

use super::edition::Edition;
use super::walk::{Move, Walk};
use super::{Bench, refusal, stepping};
use crate::base::diagnostic::Error;
use crate::base::name::EntityId;
use crate::film::board::Storyline;
use crate::film::stage::Stage;
use crate::level::rules::{PlayEnd, Rules};
use crate::level::story::Story;
use crate::project::{Project, Question, SavedStory, soft_lock_storyline, solution_storyline};

/// Numbers are from 1.
#[derive(Clone, Deserialize, PartialEq)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub(super) enum Subject {
    Solution {
        number: usize,
    },
    SoftLock {
        number: usize,
    },
    /// The plan that breaks an expectation.
    Breach {
        number: usize,
    },
    Story {
        name: String,
    },
    Walk {
        moves: Vec<Move>,
    },
    /// Only the last move of a walk, and what follows from it.
    Turn {
        moves: Vec<Move>,
    },
}

pub(super) struct Opened {
    /// For a saved story: the level as read for stories, and its rules.
    told: Option<(Project, Rules)>,
    pub storyline: Storyline,
    pub viewer: Option<EntityId>,
}

fn plain(id: &str, rank: &str, name: String, cost: u64, story: Story) -> Storyline {
    Storyline {
        id: id.to_owned(),
        number: 1,
        rank: rank.to_owned(),
        name,
        cost,
        stuck: None,
        ending: None,
        tension: None,
        given: None,
        story,
    }
}

impl Subject {
    pub fn open(&self, bench: &Bench, edition: &Edition) -> Result<Opened, Error> {
        let (project, rules) = (&edition.project, &edition.project.level.rules);
        let index = |number: usize, count: usize, what: &str| {
            number
                .checked_sub(1)
                .filter(|&index| index < count)
                .ok_or_else(|| refusal(format!("there is no {what} {number}")))
        };
        let storyline = match self {
            &Subject::Solution { number } => {
                let listing = edition.listing()?;
                solution_storyline(rules, listing, index(number, listing.solutions.len(), "solution")?)?
            }
            &Subject::SoftLock { number } => {
                let verdict = edition.verdict()?;
                let lock = &verdict.soft_locks[index(number, verdict.soft_locks.len(), "soft-lock")?];
                soft_lock_storyline(rules, verdict, number, lock)?
            }
            &Subject::Breach { number } => {
                let all = &edition.verdict()?.expectations;
                let own = &all[index(number, all.len(), "expectation")?];
                let plan = own.counter_example.as_ref().ok_or_else(|| refusal("no plan breaks this expectation"))?;
                plain(
                    "breach",
                    "A plan against",
                    own.text.replace('`', ""),
                    plan.cost,
                    Story::replay(rules, &plan.steps)?,
                )
            }
            Subject::Story { name } => {
                let SavedStory { project, rules, storyline, viewer } =
                    project.open_story(&bench.story_path(name)?, &Question::default())?;
                return Ok(Opened { told: Some((project, rules)), storyline, viewer });
            }
            Subject::Walk { moves } | Subject::Turn { moves } => {
                let walk = Walk::whole(project, moves)?;
                let (name, stuck) = match stepping::standing_of(bench, edition, &walk)? {
                    Some(PlayEnd::Won) => ("to the win", None),
                    Some(PlayEnd::GameOver) => ("to game over", None),
                    Some(PlayEnd::Stuck) => ("to a dead end", Some("The level can no longer be won.".to_owned())),
                    _ => ("part of the way", None),
                };
                let first = walk.places.last().copied().filter(|_| matches!(self, Subject::Turn { .. }));
                Storyline {
                    stuck,
                    ..plain("walk", "A walk", name.to_owned(), walk.cost, walk.story.since(first.unwrap_or(0)))
                }
            }
        };
        Ok(Opened { told: None, storyline, viewer: None })
    }
}

impl Opened {
    pub fn stage<'a>(&'a self, edition: &'a Edition) -> Result<Stage<'a>, Error> {
        let own = (&*edition.project, &edition.project.level.rules);
        let (project, rules) = self.told.as_ref().map_or(own, |(project, rules)| (project, rules));
        project.stage(rules, &edition.assets, &mut Vec::new())
    }
}
