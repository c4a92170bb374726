//! The partial order of a plan: two steps keep their order only if one writes what the other reads or writes.

use std::collections::BTreeSet;

use crate::level::rules::Step;
use crate::planner::simulation::world::World;
use crate::planner::task::{Effect, Formula, Var};

pub(crate) struct PartialOrder {
    plan: Vec<usize>,
    /// These are the places in the plan of all its steps but plain walks.
    pub events: Vec<usize>,
    /// Each place in the plan has all the places that must come before it.
    earlier: Vec<BTreeSet<usize>>,
}

#[derive(Default)]
struct Footprint {
    reads: BTreeSet<Var>,
    writes: BTreeSet<Var>,
}

impl Footprint {
    fn add(&mut self, needs: &Formula, effects: &[Effect]) {
        let mut read = |var: Var| {
            self.reads.insert(var);
        };
        needs.each_variable(&mut read);
        effects.iter().for_each(|effect| effect.each_input(&mut read));
        self.writes.extend(effects.iter().map(|effect| effect.var));
    }

    /// Returns the footprint of an operator, together with that of the clock and the reactions which it may set off.
    fn of(world: &World, operator: usize) -> Self {
        let (mut footprint, own) = (Self::default(), &world.task.operators[operator]);
        footprint.add(&own.needs, &own.effects);
        footprint.add(&Formula::default(), if world.level.ticks(&own.step) { &world.task.clock } else { &[] });
        let reactions =
            world.space.follow_ups[operator].reactions.iter().map(|&reaction| &world.task.reactions[reaction]);
        reactions.for_each(|reaction| footprint.add(&reaction.when, &reaction.effects));
        footprint
    }
}

/// Returns, for each step of `plan`, the first of `goals` that it leads to.
pub(crate) fn goals_served(world: &World, plan: &[usize], goals: &[usize]) -> Vec<Option<usize>> {
    let mut served = vec![None; plan.len()];
    for &goal in goals {
        let mut needed = Footprint::default();
        needed.add(world.goals[goal].until, &[]);
        for (place, &operator) in plan.iter().enumerate().rev() {
            let own = Footprint::of(world, operator);
            if !own.writes.is_disjoint(&needed.reads) {
                served[place].get_or_insert(goal);
                needed.reads.extend(own.reads);
            }
        }
    }
    served
}

impl PartialOrder {
    pub fn new(world: &World, plan: &[usize]) -> Self {
        let (footprints, mut earlier) =
            (Vec::from_iter(plan.iter().map(|&operator| Footprint::of(world, operator))), Vec::<BTreeSet<_>>::new());
        for (place, own) in footprints.iter().enumerate() {
            let clashes = |&before: &usize| {
                let other = &footprints[before];
                !(other.writes.is_disjoint(&own.reads)
                    && other.writes.is_disjoint(&own.writes)
                    && other.reads.is_disjoint(&own.writes))
            };
            earlier.push(
                (0..place).filter(clashes).flat_map(|before| earlier[before].iter().copied().chain([before])).collect(),
            );
        }
        let is_event = |&place: &usize| !matches!(world.step(plan[place]), step @ Step::Walk { .. } if !step.is_move(world.level.rules));
        Self { events: (0..plan.len()).filter(is_event).collect(), plan: plan.to_vec(), earlier }
    }

    /// Returns the events that `event` has to follow, but for those which that implies. All are counted among the
    /// events.
    pub fn follows(&self, event: usize) -> Vec<usize> {
        let is_before = |one: usize, other: usize| self.earlier[self.events[other]].contains(&self.events[one]);
        let all = Vec::from_iter((0..event).filter(|&other| is_before(other, event)));
        all.iter().copied().filter(|&one| all.iter().all(|&other| !is_before(one, other))).collect()
    }

    /// Returns the plan with its events in this order, and each walk just before it is needed. Fails with an event, and
    /// one that it has to follow.
    pub fn arranged(&self, events: &[usize]) -> Result<Vec<usize>, [usize; 2]> {
        let mut places = Vec::new();
        for &event in events {
            let own = self.events[event];
            for &place in self.earlier[own].iter().filter(|place| !places.contains(*place)).collect::<Vec<_>>() {
                if let Ok(other) = self.events.binary_search(&place) {
                    return Err([event, other]);
                }
                places.push(place);
            }
            places.push(own);
        }
        places.extend(Vec::from_iter((0..self.plan.len()).filter(|place| !places.contains(place))));
        Ok(places.into_iter().map(|place| self.plan[place]).collect())
    }
}
