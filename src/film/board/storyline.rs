//! A story with the names and closing words that its storyboard gives it.

use super::charts::tension::Tension;
use crate::film::camera::Performance;
use crate::film::stage::Participant;
use crate::level::story::Story;
use crate::level::wording::{Chip, change_chips, goal_chips};

/// A storyline is one story to draw.
pub(crate) struct Storyline {
    /// The id names the storyline's folder, such as "solution-02".
    pub id: String,
    pub number: usize,
    /// The rank reads like "Solution 2 of 14".
    pub rank: String,
    pub name: String,
    pub cost: u64,
    /// For a soft-lock, this says what its last step has done.
    pub stuck: Option<String>,
    /// Only a story that characters made up has an ending and tension. It has no goal, and its cost is its length in
    /// seconds.
    pub ending: Option<String>,
    pub tension: Option<Tension>,
    /// For a plan from a file, which is no solution, the last caption adds this. It is empty if the plan wins.
    pub given: Option<String>,
    pub story: Story,
}

impl Storyline {
    pub fn measure(&self) -> String {
        if self.ending.is_some() { format!("{} s", self.cost) } else { format!("cost {}", self.cost) }
    }

    pub(super) fn title(&self) -> String {
        format!("{}: {}", self.rank, self.name)
    }

    /// Returns the chips under the panel of a take: what it changes, and under the first panel also the goal.
    pub(super) fn chips(&self, performance: &Performance, take: usize) -> Vec<Chip> {
        let (stage, cue) = (performance.stage, &performance.takes[take].beat.cue);
        let walker = cue.actor.and_then(Participant::entity).filter(|_| !cue.route.is_empty());
        let goal = if take == 0 && self.ending.is_none() { goal_chips(stage.rules, stage.setting) } else { Vec::new() };
        [goal, change_chips(stage.rules, stage.setting, [&cue.before, &cue.after], walker)].concat()
    }
}
