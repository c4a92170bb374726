//! What one character believes. They learn by seeing what is in their room, and what is done there.

use crate::base::name::EntityId;
use crate::level::rules::Place;
use crate::planner::simulation::world::{Seen, Truth, World};
use crate::planner::task::Var;

#[derive(Clone)]
pub(super) struct Beliefs {
    owner: EntityId,
    /// This is a state of the world's task, like the truth.
    pub state: Vec<u64>,
    /// The owner has learnt something since they last deliberated.
    pub have_changed: bool,
    /// The owner has looked in these places for what they have lost.
    searched: Vec<(EntityId, Place)>,
    /// The owner has been in these rooms, and most lately in the last.
    visited: Vec<EntityId>,
}

impl Beliefs {
    pub fn new(owner: EntityId, state: Vec<u64>) -> Self {
        Self { owner, state, have_changed: false, searched: Vec::new(), visited: Vec::new() }
    }

    pub fn learn(&mut self, world: &World, truth: &Truth, var: Var) {
        let value = world.get(&truth.state, var);
        if world.get(&self.state, var) != value {
            world.set(&mut self.state, var, value);
            self.have_changed = true;
        }
    }

    /// Comes to believe the effects of an operator that is not taken.
    pub fn accept_suggestion(&mut self, world: &World, operator: usize) {
        world.apply(operator, &mut self.state);
        self.have_changed = true;
    }

    /// Learns all that is in view. Returns what the owner took to be in plain view here, and is not.
    pub fn look(&mut self, world: &World, truth: &Truth) -> Vec<EntityId> {
        let (owner, here, mut missing) = (self.owner, truth.sight.of(self.owner), Vec::new());
        let sees = |entity: EntityId| truth.sight.shows(entity, owner);
        self.visited.retain(|&room| Some(room) != here.room());
        self.visited.extend(here.room());
        for (entity, object) in world.level.setting.ids().zip(&world.objects).filter(|(entity, _)| sees(*entity)) {
            let visible = object.variables.iter().filter(|&&var| entity == owner || !world.is_unseen[var]);
            visible.for_each(|&var| self.learn(world, truth, var));
            self.searched.retain(|(sought, _)| *sought != entity);
        }
        for (entity, object) in world.level.setting.ids().zip(&world.objects) {
            // What someone who has gone had with them has gone too.
            let is_believed_here = || match world.place(&self.state, entity) {
                Place::Room(room) => Seen::In(room).is_from(here),
                Place::HeldBy(holder) => !world.objects[holder.index()].is_opaque && sees(holder),
                Place::OffStage => false,
            };
            if object.place.is_some() && is_believed_here() && !sees(entity) {
                missing.extend(self.searched.iter().all(|(sought, _)| *sought != entity).then_some(entity));
                self.lose(world, here.room(), entity);
            }
        }
        missing
    }

    /// The owner has found that `entity` is not where they thought. They guess at the nearest place to the room `here`
    /// that they have not yet tried, or give up.
    fn lose(&mut self, world: &World, here: Option<EntityId>, entity: EntityId) {
        let object = &world.objects[entity.index()];
        let Some(var) = object.place else { return };
        self.searched.push((entity, world.place(&self.state, entity)));
        let tried = self.searched.iter().filter(|(sought, _)| *sought == entity).count();
        let goes_on = object.character.is_some() || tried <= world.level.spec.settings.patience;
        let distance = |place: Place| {
            let room = match (place, world.seen_at(&self.state, entity, place)) {
                (Place::Room(room), _) if Some(room) != here => room,
                (Place::HeldBy(_), Seen::ShutIn(room)) => room,
                _ => return None,
            };
            let doors = Some(world.distances[here?.index()][room.index()]).filter(|&doors| doors < u32::MAX)?;
            // Of two that are as near, the one that they have just come through is the less likely.
            Some((doors, self.visited.iter().position(|&other| other == room)))
        };
        let places = world.places(var).iter().enumerate();
        let untried = places.filter(|(_, place)| goes_on && !self.searched.contains(&(entity, **place)));
        let guess = untried.filter_map(|(value, &place)| Some((distance(place)?, value))).min().map(|(_, value)| value);
        let value = guess.or_else(|| world.places(var).iter().position(|&place| place == Place::OffStage));
        world.set(&mut self.state, var, value.unwrap_or(0) as i32);
        self.have_changed = true;
    }

    /// To try a step and fail teaches what stood in its way.
    pub fn learn_by_failing(&mut self, world: &World, truth: &Truth, operator: usize) {
        let (needs, mut variables) = (world.task.operators[operator].needs.conjuncts().iter(), Vec::new());
        let unmet = needs.filter(|need| !world.holds(&truth.state, need));
        unmet.for_each(|need| need.each_variable(&mut |var| variables.push(var)));
        variables.sort_unstable();
        variables.dedup();
        let here = truth.sight.of(self.owner).room();
        for var in variables {
            let subject = world.task.variables[var].meaning.subject();
            let is_elsewhere =
                world.objects[subject.index()].place == Some(var) && truth.sight.of(subject).room() != here;
            match world.get(&self.state, var) == world.get(&truth.state, var) {
                true => {}
                false if is_elsewhere => self.lose(world, here, subject),
                false => self.learn(world, truth, var),
            }
        }
    }
}
