//! A* with strong estimates, for the cheapest plan and for all plans within a cost.
//!
//! Pattern databases are cheap for each state, and LM-cut is dear but often sharper. Nothing tells beforehand which pays,
//! so two searches run, with and without it, and the one whose bound rises faster gets most of the effort. The databases
//! serve both, and grow as the search goes on.

mod corridor;
mod frontier;
mod lm_cut;
mod patterns;
mod stubborn;
mod symmetry;

use super::{Budget, Halt, Route};
use crate::level::rules::Outcome;
use crate::planner::task::Space;
pub(crate) use corridor::Corridor;
use frontier::{Aids, Frontier};
use lm_cut::LmCut;
use patterns::Patterns;
use stubborn::StubbornSets;
use symmetry::Symmetries;

/// A task that takes no more than this is not worth any preparation.
const BLIND_EFFORT: u64 = 1 << 17;
/// Of a round's effort, the search that is behind gets one part in so many. So do the databases, or less if they have
/// stopped improving.
const LESSER_SHARE: u64 = 4;
const SAMPLES: usize = 48;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Plans that mirror or merely reorder others may be passed over.
    OnePlan,
    EveryPlan,
}

/// It keeps its work if its effort runs out.
pub(crate) struct Guide<'a> {
    aids: Aids<'a>,
    purpose: Purpose,
    /// The one that is ahead comes first.
    searches: Vec<Frontier>,
    is_prepared: bool,
    /// That of the next round.
    effort: u64,
    patterns_share: u64,
    /// The effort of the round at which to look for symmetries again, if they have not all been tried.
    symmetries_due: Option<u64>,
}

impl<'a> Guide<'a> {
    pub fn new(space: &'a Space<'a>, budget: &'a Budget<'a>, purpose: Purpose) -> Self {
        let aids = Aids::new(space, budget);
        Self {
            aids,
            purpose,
            searches: Vec::new(),
            is_prepared: false,
            effort: BLIND_EFFORT,
            patterns_share: 1,
            symmetries_due: (purpose == Purpose::OnePlan).then_some(0),
        }
    }

    /// With every aid from the start and only one of the two searches, as a tiny task would never get so far.
    #[cfg(test)]
    pub fn only(mut self, with_cuts: bool) -> Self {
        if self.aids.space.start().1 == Outcome::Playing {
            self.effort = 50;
            self.prepare().unwrap();
            self.searches.retain(|search| search.has_cuts() == with_cuts);
        }
        self
    }

    pub fn bytes(&self) -> usize {
        self.searches.iter().map(Frontier::bytes).sum::<usize>() + self.aids.patterns.bytes()
    }

    /// `None` proves that there is no plan.
    pub fn cheapest(&mut self) -> Result<Option<Route>, Halt> {
        let space = self.aids.space;
        Ok(match space.start().1 {
            Outcome::Playing => self.finish(None)?.best_plan().map(|operators| Route::new(space, operators)),
            outcome => (outcome == Outcome::Won).then(Route::default),
        })
    }

    /// Every plan that costs at most `most`. It needs [`Purpose::EveryPlan`].
    pub fn corridor(&mut self, most: u64) -> Result<Corridor<'a>, Halt> {
        let (space, budget) = (self.aids.space, self.aids.budget);
        if space.start().1 != Outcome::Playing {
            return Corridor::new(space, budget, None, most);
        }
        let most_within_range = u32::try_from(most).unwrap_or(u32::MAX);
        Corridor::new(space, budget, Some(&self.finish(Some(most_within_range))?.nodes), most)
    }

    /// Whether a dearer corridor may have states that the last one lacks.
    pub fn has_more(&self) -> bool {
        self.searches.first().is_some_and(|search| !search.is_finished(Some(u32::MAX)))
    }

    fn finish(&mut self, most: Option<u32>) -> Result<&Frontier, Halt> {
        if self.searches.is_empty() {
            self.searches.push(Frontier::new(&mut self.aids, None)?);
        }
        loop {
            if let Some(finished) = self.searches.iter().position(|search| search.is_finished(most)) {
                self.searches.swap(0, finished);
                return Ok(&self.searches[0]);
            }
            self.play_round(most).inspect_err(|halt| {
                // Any other halt may have come in the middle of an expansion.
                if !matches!(halt, Halt::Effort) {
                    self.searches.clear();
                    self.aids.holding = self.aids.budget.holding();
                }
            })?;
        }
    }

    fn play_round(&mut self, most: Option<u32>) -> Result<(), Halt> {
        if self.searches[0].effort >= self.effort && !self.is_prepared {
            self.prepare()?;
        } else if self.is_prepared && self.symmetries_due.is_some_and(|due| due <= self.effort) {
            self.start_afresh(false)?;
        } else if self.is_prepared && self.aids.patterns.effort * self.patterns_share < self.effort {
            self.improve_patterns()?;
        }
        if matches!(&self.searches[..], [ahead, behind] if behind.is_ahead_of(ahead)) {
            self.searches.swap(0, 1);
        }
        for place in 0..self.searches.len() {
            self.aids.held_elsewhere = self.bytes() - self.searches[place].bytes();
            let effort = self.effort / if place == 0 { 1 } else { LESSER_SHARE };
            match self.searches[place].advance(&mut self.aids, most, effort.max(1)) {
                // The one without LM-cut has by far the more states.
                Err(Halt::Memory) if self.searches.len() > 1 && !self.searches[place].has_cuts() => {
                    self.searches.remove(place);
                    break;
                }
                result => result?,
            }
            if self.searches[place].is_finished(most) {
                break;
            }
        }
        self.effort += if self.is_prepared { self.effort / 4 + 1 } else { 0 };
        Ok(())
    }

    fn prepare(&mut self) -> Result<(), Halt> {
        let task = self.aids.space.task;
        // A big task needs more effort for anything to come of it.
        self.effort = self.effort.max(self.effort.min(8) * task.operators.len() as u64);
        if self.purpose == Purpose::OnePlan {
            self.aids.stubborn = StubbornSets::new(task);
        }
        self.improve_patterns()?;
        self.start_afresh(true)
    }

    /// Unless `in_any_case`, only if there are more symmetries to be found.
    fn start_afresh(&mut self, in_any_case: bool) -> Result<(), Halt> {
        let Aids { space, budget, .. } = self.aids;
        let mut is_changed = in_any_case;
        if self.symmetries_due.is_some() {
            let (found, is_all) = Symmetries::find(space.task, budget, self.effort.max(BLIND_EFFORT) as usize)?;
            self.symmetries_due = (!is_all).then_some(8 * self.effort);
            if found.as_ref().map(Symmetries::len) > self.aids.symmetries.as_ref().map(Symmetries::len) {
                (self.aids.symmetries, is_changed) = (found, true);
            }
        }
        if is_changed {
            self.searches.clear();
            let searches = [None].into_iter().chain(LmCut::new(space.task).map(Some));
            self.searches = searches.map(|cuts| Frontier::new(&mut self.aids, cuts)).collect::<Result<_, _>>()?;
        }
        self.is_prepared = true;
        Ok(())
    }

    fn improve_patterns(&mut self) -> Result<(), Halt> {
        let Aids { space, budget, .. } = self.aids;
        let mut samples = vec![space.start().0];
        self.searches.iter().for_each(|search| samples.extend(search.samples(SAMPLES / self.searches.len())));
        let effort = 2 * self.effort.max(Patterns::LEAST_EFFORT);
        let has_improved = self.aids.patterns.improve(space, budget, &samples, effort)?;
        self.patterns_share = if has_improved { 1 } else { 2 * self.patterns_share };
        if has_improved && self.is_prepared {
            self.searches.iter_mut().for_each(|search| search.estimate_again(&mut self.aids));
        }
        Ok(())
    }
}
