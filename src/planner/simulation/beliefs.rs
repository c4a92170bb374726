//! Characters learn by seeing: what is in their room, and what is done there.

use super::deliberation::Mind;
use super::{Run, World};
use crate::base::name::{EntityId, Sort};
use crate::level::rules::Place;
use crate::planner::task::Var;

/// Things can hold each other in a ring.
const MAX_NESTING: usize = 16;

/// Where each entity can be seen.
#[derive(Clone)]
pub(super) struct Sight(Vec<Seen>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Seen {
    In(EntityId),
    /// Inside something that hides it.
    ShutIn(EntityId),
    /// A door.
    Between([EntityId; 2]),
    /// What has no place, as the weather has none.
    Everywhere,
    Nowhere,
}

impl Seen {
    pub fn is_from(self, viewer: Seen) -> bool {
        match (self, viewer) {
            (Seen::Everywhere, _) => true,
            (Seen::In(room), Seen::In(here) | Seen::ShutIn(here)) => room == here,
            (Seen::Between(rooms), Seen::In(here) | Seen::ShutIn(here)) => rooms.contains(&here),
            _ => false,
        }
    }

    pub fn room(self) -> Option<EntityId> {
        match self {
            Seen::In(room) | Seen::ShutIn(room) => Some(room),
            _ => None,
        }
    }
}

impl Sight {
    pub fn of(&self, entity: EntityId) -> Seen {
        self.0[entity.index()]
    }
}

impl World<'_> {
    pub(super) fn sight(&self, state: &[u64]) -> Sight {
        Sight(self.level.setting.ids().map(|entity| self.seen(state, entity)).collect())
    }

    pub(super) fn seen(&self, state: &[u64], entity: EntityId) -> Seen {
        let rules = self.level.rules;
        match rules.entity(entity) {
            own if own.sort == Sort::Room => Seen::In(entity),
            crate::level::rules::Entity { door: Some(door), .. } => {
                Seen::Between([rules.doors[*door].from, rules.doors[*door].to])
            }
            _ => self.seen_at(state, entity, self.place(state, entity)),
        }
    }

    /// How `entity` would be seen if it were at `place`.
    fn seen_at(&self, state: &[u64], mut entity: EntityId, mut place: Place) -> Seen {
        let mut is_shut_in = false;
        for _ in 0..MAX_NESTING {
            match place {
                Place::Room(room) => return if is_shut_in { Seen::ShutIn(room) } else { Seen::In(room) },
                Place::HeldBy(holder) => {
                    is_shut_in |= self.objects[holder.index()].is_opaque;
                    (entity, place) = (holder, self.place(state, holder));
                }
                Place::OffStage => {
                    let object = &self.objects[entity.index()];
                    // With no rooms, the whole cast is together.
                    let is_about =
                        if object.character.is_some() { self.distances.is_empty() } else { object.place.is_none() };
                    return if is_about && !is_shut_in { Seen::Everywhere } else { Seen::Nowhere };
                }
            }
        }
        Seen::Nowhere
    }
}

impl Run<'_> {
    pub(super) fn sees(&self, who: usize, entity: EntityId) -> bool {
        let own = self.world.cast[who].id;
        entity == own || self.sight.of(entity).is_from(self.sight.of(own))
    }

    pub(super) fn learn(&mut self, who: usize, var: Var) {
        let (world, mind) = (self.world, &mut self.minds[who]);
        let value = world.get(&self.truth, var);
        if world.get(&mind.belief, var) != value {
            world.set(&mut mind.belief, var, value);
            mind.is_stale = true;
        }
    }

    /// Starts everyone afresh, knowing all that there is to see anywhere.
    pub(super) fn brief(&mut self) {
        let world = self.world;
        let is_shut_in =
            |var: Var| matches!(self.sight.of(world.task.variables[var].meaning.subject()), Seen::ShutIn(_));
        let known = Vec::from_iter((0..world.is_unseen.len()).filter(|&var| !world.is_unseen[var] && !is_shut_in(var)));
        for who in 0..self.minds.len() {
            self.minds[who] = Mind::new(std::mem::take(&mut self.minds[who].belief));
            known.iter().for_each(|&var| self.learn(who, var));
        }
    }

    /// Gives what `who` took to be in plain view here, and is not.
    pub(super) fn look(&mut self, who: usize) -> Vec<EntityId> {
        let (world, own) = (self.world, self.world.cast[who].id);
        let (here, mut missing) = (self.sight.of(own), Vec::new());
        self.minds[who].visited.retain(|&room| Some(room) != here.room());
        self.minds[who].visited.extend(here.room());
        for (entity, object) in world.level.setting.ids().zip(&world.objects) {
            if self.sees(who, entity) {
                object
                    .variables
                    .iter()
                    .filter(|&&var| entity == own || !world.is_unseen[var])
                    .for_each(|&var| self.learn(who, var));
                self.minds[who].searched.retain(|(sought, _)| *sought != entity);
            }
        }
        for (entity, object) in world.level.setting.ids().zip(&world.objects) {
            let belief = &self.minds[who].belief;
            // What someone who has gone had with them has gone too.
            let is_here = || match world.place(belief, entity) {
                Place::Room(room) => Seen::In(room).is_from(here),
                Place::HeldBy(holder) => !world.objects[holder.index()].is_opaque && self.sees(who, holder),
                Place::OffStage => false,
            };
            if object.place.is_some() && is_here() && !self.sees(who, entity) {
                missing.extend(self.minds[who].searched.iter().all(|(sought, _)| *sought != entity).then_some(entity));
                self.lose(who, entity);
            }
        }
        missing
    }

    /// `who` has found that `entity` is not where they thought. They guess at the nearest place not yet tried, or give up.
    pub(super) fn lose(&mut self, who: usize, entity: EntityId) {
        let (world, here) = (self.world, self.sight.of(self.world.cast[who].id).room());
        let (object, mind) = (&world.objects[entity.index()], &mut self.minds[who]);
        let Some(var) = object.place else { return };
        mind.searched.push((entity, world.place(&mind.belief, entity)));
        let tried = mind.searched.iter().filter(|(sought, _)| *sought == entity).count();
        let goes_on = object.character.is_some() || tried <= world.level.spec.settings.patience;
        let distance = |place: Place| {
            let room = match (place, world.seen_at(&mind.belief, entity, place)) {
                (Place::Room(room), _) if Some(room) != here => room,
                (Place::HeldBy(_), Seen::ShutIn(room)) => room,
                _ => return None,
            };
            let doors = Some(world.distances[here?.index()][room.index()]).filter(|&doors| doors < u32::MAX)?;
            // Of two that are as near, the one that they have just come through is the less likely.
            Some((doors, mind.visited.iter().position(|&other| other == room)))
        };
        let places = world.places(var).iter().enumerate();
        let untried = places.clone().filter(|(_, place)| goes_on && !mind.searched.contains(&(entity, **place)));
        let guess = untried.filter_map(|(value, &place)| Some((distance(place)?, value))).min().map(|(_, value)| value);
        let value = guess.or_else(|| world.places(var).iter().position(|&place| place == Place::OffStage));
        world.set(&mut mind.belief, var, value.unwrap_or(0) as i32);
        mind.is_stale = true;
    }

    /// To try a step and fail teaches what stood in its way.
    pub(super) fn learn_by_failing(&mut self, who: usize, operator: usize) {
        let (world, mut variables) = (self.world, Vec::new());
        let needs = world.task.operators[operator].needs.conjuncts().iter();
        needs
            .filter(|need| !world.holds(&self.truth, need))
            .for_each(|need| need.each_variable(&mut |var| variables.push(var)));
        variables.sort_unstable();
        variables.dedup();
        let here = self.sight.of(world.cast[who].id).room();
        for var in variables {
            let subject = world.task.variables[var].meaning.subject();
            let is_elsewhere =
                world.objects[subject.index()].place == Some(var) && self.sight.of(subject).room() != here;
            match world.get(&self.minds[who].belief, var) == world.get(&self.truth, var) {
                true => {}
                false if is_elsewhere => self.lose(who, subject),
                false => self.learn(who, var),
            }
        }
    }

    /// Has `who` believe the effects of an action that is not taken.
    pub(super) fn suggest(&mut self, who: EntityId, action: usize, binding: &[EntityId]) {
        if let Some((who, operator)) = self.world.objects[who.index()].character.zip(self.world.bound(action, binding))
        {
            self.world.apply(operator, &mut self.minds[who].belief);
            self.minds[who].is_stale = true;
        }
    }
}
