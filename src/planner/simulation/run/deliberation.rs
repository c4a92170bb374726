//! How a character chooses: they take their most important goal that they see a way to, and refine it down to a plan.

use super::mind::{Intention, Mind};
use crate::base::geometry::best;
use crate::base::random::Random;
use crate::level::story_spec::Appraisal;
use crate::level::wording::captions::capitalised;
use crate::planner::simulation::planning::Planner;
use crate::planner::simulation::world::{Witness, World};

/// At most so many ways to the goals of one schema are weighed.
const MAX_OPTIONS: usize = 6;
/// A plan's length is multiplied by a random factor from this to one more, so a longer plan is sometimes chosen.
const MIN_LENGTH_FACTOR: f32 = 0.5;

/// One character's turn to think. It sees their mind, and never the truth.
pub(super) struct Deliberation<'d, 'w> {
    pub world: &'w World<'w>,
    pub who: usize,
    pub mind: &'d Mind,
    /// These goals cannot be taken up, as their `once` has yet to hold.
    pub dormant: &'d [usize],
    pub appraisal: Appraisal,
    pub random: &'d mut Random,
    pub planner: &'d mut Planner<'w>,
}

impl Deliberation<'_, '_> {
    /// Goes on with the `current` intention, unless it no longer holds or something more important has come up.
    pub fn reconsider(&mut self, current: Option<Intention>) -> Option<Intention> {
        let (world, current) = (self.world, current.and_then(|intention| self.maintained(intention)));
        let importance = |goal: &usize| world.goals.importance(*goal);
        let ranks = world.cast[self.who].desires.chunk_by(|a, b| importance(a) == importance(b));
        let mut pressing =
            ranks.take_while(|rank| current.iter().all(|current| importance(&rank[0]) > importance(&current.goals[0])));
        let chosen = pressing.find_map(|rank| {
            let wanted = Vec::from_iter(rank.iter().copied().filter(|&goal| self.wants(goal)));
            let options = self.options(&wanted, &[]);
            self.pick(options)
        });
        chosen.or(current)
    }

    fn wants(&self, goal: usize) -> bool {
        self.world.holds(&self.mind.beliefs.state, self.world.goals[goal].wanted)
    }

    /// Returns the intention if its goals still stand, with a new plan if the old one would no longer do.
    fn maintained(&mut self, Intention { goals, plan }: Intention) -> Option<Intention> {
        let (world, belief, &concrete) = (self.world, &self.mind.beliefs.state, goals.last()?);
        (self.wants(goals[0]) && goals.iter().all(|&goal| world.is_open(belief, goal))).then_some(())?;
        let still_works =
            world.after(belief, plan.iter().copied()).is_some_and(|end| world.holds(&end, world.goals[concrete].until));
        let plan = if still_works { plan } else { self.planner.plans(concrete, belief).first()?.clone().into() };
        Some(Intention { goals, plan })
    }

    fn may_adopt(&self, goal: usize) -> bool {
        let (world, belief) = (self.world, &self.mind.beliefs.state);
        world.holds(belief, world.goals[goal].when)
            && world.is_open(belief, goal)
            && !self.dormant.contains(&goal)
            && self.mind.set_aside.iter().all(|(other, _)| *other != goal)
    }

    /// Returns plans for those of `goals` that can be taken up, in the service of the goals `above`. Each schema has
    /// the same chance, however many ways it is bound.
    fn options(&mut self, goals: &[usize], above: &[usize]) -> Vec<Intention> {
        let (all, mut options) = (&self.world.goals, Vec::new());
        let open = Vec::from_iter(goals.iter().copied().filter(|&goal| self.may_adopt(goal)));
        let by_schema = open.chunk_by(|a, b| all[*a].schema_index == all[*b].schema_index);
        for alike in self.random.shuffled(by_schema.map(<[usize]>::to_vec).collect()) {
            let enough = options.len() + MAX_OPTIONS;
            for goal in self.random.shuffled(alike) {
                let goals = [above, &[goal]].concat();
                if options.len() >= enough {
                    break;
                } else if all[goal].schema.by.is_empty() {
                    let plans = self.planner.plans(goal, &self.mind.beliefs.state);
                    options
                        .extend(plans.iter().map(|plan| Intention { goals: goals.clone(), plan: plan.clone().into() }));
                } else {
                    options.extend(self.options(&all[goal].refinements, &goals));
                }
            }
            if self.appraisal == Appraisal::Single && !options.is_empty() {
                break;
            }
        }
        options
    }

    /// Of the options with the greatest foreseen impact, it picks one by chance, and leans to the shorter plans.
    fn pick(&mut self, options: Vec<Intention>) -> Option<Intention> {
        let impacts = Vec::from_iter(options.iter().map(|option| self.foreseen_impact(option).unwrap_or(0)));
        let most = impacts.iter().max().copied();
        let moving =
            options.into_iter().zip(impacts).filter(|(_, impact)| Some(*impact) == most).map(|(option, _)| option);
        best(moving, |option| -(option.plan.len() as f32) * (MIN_LENGTH_FACTOR + self.random.unit()))
    }

    /// This is the second appraisal: the character imagines the step that reaches the goal, as if everyone came to know
    /// of it.
    fn foreseen_impact(&self, option: &Intention) -> Option<u32> {
        let (world, who) = (self.world, self.who);
        let last = option.plan.len().checked_sub(1).filter(|_| self.appraisal != Appraisal::Single)?;
        let before = world.after(&self.mind.beliefs.state, option.plan.iter().take(last).copied())?;
        let mut after = world.after(&before, [option.plan[last]])?;
        let here = world.seen(&before, world.cast[who].id);
        let witness = |other: usize| Witness {
            who: other,
            beliefs: [&before, &after],
            is_present: other == who || world.seen(&before, world.cast[other].id).is_from(here),
        };
        let witnesses = Vec::from_iter((0..world.cast.len()).map(witness));
        for (var, amount) in world.appraise(&witnesses, [&before, &after], Some(who)) {
            world.add(&mut after, var, amount);
        }
        let minded = (0..world.cast.len()).filter(|&other| (other == who) == (self.appraisal == Appraisal::Own));
        minded.map(|other| world.impact_on(other, [&before, &after])).max()
    }

    /// Returns a sentence on the most important goal that the character is left with.
    pub fn unmet_desire(&mut self) -> Option<String> {
        let (world, mind) = (self.world, self.mind);
        let is_left = |&&goal: &&usize| {
            let has_end = !world.goals[goal].until.is(false) || !world.goals[goal].schema.by.is_empty();
            has_end && self.wants(goal) && world.is_open(&mind.beliefs.state, goal)
        };
        let intended = mind.intention.as_ref().and_then(|intention| intention.goals.first());
        let &goal = intended.or_else(|| world.cast[self.who].desires.iter().find(is_left))?;
        let hindrance = match () {
            () if mind.intention.is_some() => "and is still at it",
            () if !self.may_adopt(goal) => "but the time is not right",
            () if self.options(&[goal], &[]).is_empty() => "but finds no way",
            () => "but does not get to it",
        };
        Some(capitalised(&format!("{}, {hindrance}.", world.desire_words(goal))))
    }
}
