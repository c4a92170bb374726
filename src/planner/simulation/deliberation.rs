//! How a character chooses: its most important goal that it sees a way to, refined down to a plan.

use std::collections::VecDeque;

use super::actions::Activity;
use super::appraisal::Witness;
use super::{Planner, Run};
use crate::base::geometry::best;
use crate::base::name::EntityId;
use crate::level::rules::Place;
use crate::level::story_spec::Appraisal;
use crate::level::wording::captions::capitalised;

/// So many ways to one goal are weighed at most.
const MAX_OPTIONS: usize = 6;

#[derive(Clone)]
pub(super) struct Mind {
    pub belief: Vec<u64>,
    pub intention: Option<Intention>,
    pub activity: Option<Activity>,
    /// Something has changed since they last thought.
    pub is_stale: bool,
    /// Their next step is with someone who is busy.
    pub is_waiting: bool,
    /// Aims that have just failed, each until a time.
    pub set_aside: Vec<(usize, u32)>,
    /// Where they have looked for what they have lost.
    pub searched: Vec<(EntityId, Place)>,
    /// The rooms that they have been in, the latest last.
    pub visited: Vec<EntityId>,
}

#[derive(Clone)]
pub(super) struct Intention {
    /// From the ultimate aim to the concrete one.
    pub aims: Vec<usize>,
    pub plan: VecDeque<usize>,
}

impl Mind {
    pub fn new(belief: Vec<u64>) -> Self {
        let (intention, activity, set_aside, searched, visited) = Default::default();
        Self { belief, intention, activity, is_stale: true, is_waiting: false, set_aside, searched, visited }
    }

    /// The times at which it has something to do.
    pub fn alarms(&self) -> impl Iterator<Item = u32> {
        self.activity.iter().map(|activity| activity.end).chain(self.set_aside.iter().map(|(_, until)| *until))
    }

    pub fn wake(&mut self, now: u32) {
        self.is_stale |= self.set_aside.extract_if(.., |(_, until)| *until <= now).count() > 0;
    }
}

impl<'w> Run<'w> {
    /// Goes on with what `who` intends, unless it no longer holds or something more important has come up.
    pub(super) fn deliberate(&mut self, who: usize, planner: &mut Planner<'w>) {
        let world = self.world;
        let importance = |aim: &usize| world.goal(*aim).importance;
        let current = self.minds[who].intention.take().and_then(|intention| self.kept_up(who, intention, planner));
        let ranks = world.cast[who].wishes.chunk_by(|a, b| importance(a) == importance(b));
        let mut pressing =
            ranks.take_while(|rank| current.iter().all(|current| importance(&rank[0]) > importance(&current.aims[0])));
        let chosen = pressing.find_map(|rank| {
            let wanted = Vec::from_iter(
                rank.iter().copied().filter(|&aim| world.holds(&self.minds[who].belief, world.aims[aim].wanted)),
            );
            let options = self.options(who, &wanted, &[], planner);
            self.pick(who, options)
        });
        self.minds[who].intention = chosen.or(current);
    }

    /// With a new plan, if the old one would no longer do.
    fn kept_up(&self, who: usize, Intention { aims, plan }: Intention, planner: &mut Planner<'w>) -> Option<Intention> {
        let (world, belief, &concrete) = (self.world, &self.minds[who].belief, aims.last()?);
        (world.holds(belief, world.aims[aims[0]].wanted) && aims.iter().all(|&aim| world.is_open(belief, aim)))
            .then_some(())?;
        let still_works =
            world.after(belief, plan.iter().copied()).is_some_and(|end| world.holds(&end, world.aims[concrete].until));
        let plan = if still_works { plan } else { planner.plans(concrete, belief).first()?.clone().into() };
        Some(Intention { aims, plan })
    }

    fn may_adopt(&self, who: usize, aim: usize) -> bool {
        let (world, mind) = (self.world, &self.minds[who]);
        world.holds(&mind.belief, world.aims[aim].when)
            && world.is_open(&mind.belief, aim)
            && !self.untried.contains(&aim)
            && mind.set_aside.iter().all(|(other, _)| *other != aim)
    }

    /// The plans for those of `aims` that can be taken up. Each goal has the same chance, however many ways it is bound.
    fn options(&mut self, who: usize, aims: &[usize], above: &[usize], planner: &mut Planner<'w>) -> Vec<Intention> {
        let (world, mut options) = (self.world, Vec::new());
        let open = Vec::from_iter(aims.iter().copied().filter(|&aim| self.may_adopt(who, aim)));
        let goals = open.chunk_by(|a, b| world.aims[*a].goal == world.aims[*b].goal).map(<[usize]>::to_vec).collect();
        for bindings in self.random.shuffled(goals) {
            let enough = options.len() + MAX_OPTIONS;
            for aim in self.random.shuffled(bindings) {
                let aims = [above, &[aim]].concat();
                if options.len() >= enough {
                    break;
                } else if world.goal(aim).by.is_empty() {
                    let plans = planner.plans(aim, &self.minds[who].belief);
                    options
                        .extend(plans.iter().map(|plan| Intention { aims: aims.clone(), plan: plan.clone().into() }));
                } else {
                    options.extend(self.options(who, &world.aims[aim].by, &aims, planner));
                }
            }
            if self.settings.appraisal == Appraisal::Single && !options.is_empty() {
                break;
            }
        }
        options
    }

    fn pick(&mut self, who: usize, options: Vec<Intention>) -> Option<Intention> {
        let impacts = Vec::from_iter(options.iter().map(|option| self.foreseen_impact(who, option).unwrap_or(0)));
        let most = impacts.iter().max().copied();
        let moving =
            options.into_iter().zip(impacts).filter(|(_, impact)| Some(*impact) == most).map(|(option, _)| option);
        best(moving, |option| -(option.plan.len() as f32) * (0.5 + self.random.unit()))
    }

    /// The second appraisal: `who` imagines the step that reaches the goal, as if everyone came to know of it.
    fn foreseen_impact(&self, who: usize, option: &Intention) -> Option<u32> {
        let (world, appraisal) = (self.world, Some(self.settings.appraisal).filter(|&one| one != Appraisal::Single)?);
        let last = option.plan.len().checked_sub(1)?;
        let before = world.after(&self.minds[who].belief, option.plan.iter().take(last).copied())?;
        let mut after = world.after(&before, [option.plan[last]])?;
        let here = world.seen(&before, world.cast[who].id);
        let witness = |other: usize| Witness {
            who: other,
            beliefs: [&before, &after],
            is_present: other == who || world.seen(&before, world.cast[other].id).is_from(here),
        };
        let witnesses = Vec::from_iter((0..world.cast.len()).map(witness));
        for (var, amount) in world.appraise(&witnesses, [&before, &after], Some(who)) {
            let value = world.get(&after, var) + amount;
            world.set(&mut after, var, value);
        }
        let minded = (0..world.cast.len()).filter(|&other| (other == who) == (appraisal == Appraisal::Own));
        minded.map(|other| world.impact_on(other, [&before, &after])).max()
    }

    /// A sentence on the most important goal that `who` is left with.
    pub(super) fn unmet_wish(&mut self, who: usize, planner: &mut Planner<'w>) -> Option<String> {
        let (world, mind) = (self.world, &self.minds[who]);
        let is_left = |aim: &&usize| {
            let has_end = !world.aims[**aim].until.is(false) || !world.goal(**aim).by.is_empty();
            has_end && world.holds(&mind.belief, world.aims[**aim].wanted) && world.is_open(&mind.belief, **aim)
        };
        let &aim = mind
            .intention
            .iter()
            .flat_map(|intention| intention.aims.first())
            .chain(world.cast[who].wishes.iter().filter(is_left))
            .next()?;
        let hindrance = match () {
            () if mind.intention.is_some() => "and is still at it",
            () if !self.may_adopt(who, aim) => "but the time is not right",
            () if self.options(who, &[aim], &[], planner).is_empty() => "but finds no way",
            () => "but does not get to it",
        };
        Some(capitalised(&format!("{}, {hindrance}.", world.desire_words(aim))))
    }
}
