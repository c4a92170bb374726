//! Where everyone and everything stands between two beats.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Affine3A, Vec3};

use super::cast::Things;
use super::open_floor::OpenFloor;
use super::set::clearance;
use super::{Participant, Spot, Stage};
use crate::base::geometry::placed;
use crate::base::name::EntityId;
use crate::level::rules::{Place, State};
use crate::level::setting::Mount;

/// Things can hold each other in a ring, so the chain of holders is followed only this far.
const MAX_NESTING: usize = 8;
/// A thing that falls comes down to the floor only from above this height.
const MIN_FALL_HEIGHT: f32 = 1.5;
/// A character does not go back to their home if anything is within this distance of it.
const HOME_RADIUS: f32 = 0.7;
/// A thing that is let go of lands this far before its giver, and keeps this far from the walls.
const DROP_DISTANCE: f32 = 0.5;
const DROP_FROM_WALLS: f32 = 0.1;
/// It lies across their way, turned back toward them by this slope.
const DROP_SKEW: f32 = 0.3;
/// A thing that nobody brings appears this far before someone in the room, with at least this much floor on each side.
const APPEARING_DISTANCE: f32 = 1.3;
const MIN_APPEARING_REACH: f32 = 0.45;

#[derive(Clone)]
pub(crate) struct Placement {
    pub state: State,
    /// All that is in a room, and not held, has a spot.
    pub(super) spots: BTreeMap<EntityId, Spot>,
    /// These stands were brought in for things that arrived with nobody to put them down.
    pub(super) stands: Vec<Spot>,
    /// Each thing that a character has keeps one place on their belt, for as long as they have it.
    pub(super) slots: BTreeMap<EntityId, usize>,
    /// These passages have been walked through.
    pub(super) used: BTreeSet<usize>,
}

impl Placement {
    /// Puts everyone and everything that `state` has in a room at its home there.
    pub fn first(stage: &Stage, state: &State) -> Self {
        let (spots, stands, slots, used) = Default::default();
        Self { state: state.clone(), spots, stands, slots, used }.following(stage, state, None, &[])
    }

    pub fn spot(&self, entity: EntityId) -> Option<Spot> {
        self.spots.get(&entity).copied()
    }

    /// Lists all that `who` has, each with its place on their belt.
    pub(super) fn carried_by(&self, who: EntityId) -> impl Iterator<Item = (EntityId, usize)> {
        let slots = self.slots.iter().map(|(&thing, &slot)| (thing, slot));
        slots.filter(move |(thing, _)| self.state.place(*thing) == Place::HeldBy(who))
    }

    /// Moves what `state` has moved, and keeps the rest where it is. What `actor` lets go of lands at their feet.
    pub(super) fn following(
        &self,
        stage: &Stage,
        state: &State,
        actor: Option<EntityId>,
        held_aloft: &[EntityId],
    ) -> Self {
        let loose_in = |id: EntityId| {
            stage.room_of(state, Participant::Entity(id)).filter(|_| !matches!(state.place(id), Place::HeldBy(_)))
        };
        let mut next = Self { state: state.clone(), ..self.clone() };
        next.spots.retain(|&id, spot| loose_in(id) == Some(spot.room));
        for id in stage.cast.ids() {
            let Some(room) = loose_in(id) else { continue };
            let giver = actor.filter(|&actor| {
                self.state.place(id) == Place::HeldBy(actor) || self.state.place(actor) == self.state.place(id)
            });
            let beside = giver.and_then(|actor| next.spot(actor)).filter(|spot| spot.room == room);
            let mut spot = next.spot(id).unwrap_or_else(|| next.arrival(stage, id, room, beside));
            let floor = stage.layout.rooms[room].elevation();
            if stage.cast.has_fallen(state, id) && !held_aloft.contains(&id) && spot.at.z > floor + MIN_FALL_HEIGHT {
                spot.at.z = floor - stage.cast.things.bounds(id).min.z;
            }
            next.spots.insert(id, spot);
        }
        next.slots.retain(|&id, _| state.place(id) == self.state.place(id));
        for id in stage.cast.things.ids() {
            if let Place::HeldBy(holder) = state.place(id)
                && stage.is_character(holder)
                && !next.slots.contains_key(&id)
            {
                let taken = BTreeSet::from_iter(next.carried_by(holder).map(|(_, slot)| slot));
                next.slots.insert(id, (0..).find(|slot| !taken.contains(slot)).unwrap_or(0));
            }
        }
        next
    }

    /// Finds a spot for a newcomer to `room`, `beside` whoever brings it. A stand is added if it needs one.
    fn arrival(&mut self, stage: &Stage, id: EntityId, room: usize, beside: Option<Spot>) -> Spot {
        let (cast, outline) = (&stage.cast, &stage.layout.rooms[room].outline);
        let home = stage.set.furnishings[room].homes.iter().find(|(owner, _)| *owner == id).map(|(_, spot)| *spot);
        let is_free = |home: &Spot| self.spots.values().all(|other| other.at.distance(home.at) > HOME_RADIUS);
        if let Some(home) = home.filter(|home| beside.is_none() && (is_free(home) || cast.things.contains(id))) {
            return home;
        }
        let (floor, centre) = (OpenFloor::new(stage, self, room, Some(id)), outline.centre());
        let Some(prop) = cast.things.prop(id) else {
            let at = floor.free_place(cast.characters.body_reach(id), beside.map_or(centre, |spot| spot.on_plan()));
            return floor.spot(at, centre - at);
        };
        let bounds = cast.things.bounds(id);
        let reach = bounds.size().truncate().max_element() / 2.0;
        let mut spot = match beside {
            Some(giver) => {
                let wish = giver.on_plan() + giver.facing * (DROP_DISTANCE + reach);
                let is_clear =
                    clearance(wish, &floor.obstacles) > reach && outline.depth_of(wish) > reach + DROP_FROM_WALLS;
                let at = if is_clear { wish } else { floor.free_place(reach, wish) };
                floor.spot(at, giver.facing.perp() - giver.facing * DROP_SKEW)
            }
            None => {
                let company = self.spots.iter().find(|(id, spot)| spot.room == room && stage.is_character(**id));
                let wish = company.map_or(centre, |(_, spot)| spot.on_plan() + spot.facing * APPEARING_DISTANCE);
                let at = floor.free_place(reach.max(MIN_APPEARING_REACH), wish);
                floor.spot(at, centre - at)
            }
        };
        if beside.is_none() && prop.mount == Mount::Table {
            self.stands.push(spot);
            spot.at.z += stage.set.rooms.stand_of(room).1.max.z;
        }
        spot.at.z -= bounds.min.z;
        spot
    }

    /// Returns the room and frame of a thing that lies about, or rests on or in another thing.
    pub(super) fn resting_frame(&self, things: &Things, thing: EntityId) -> Option<(usize, Affine3A)> {
        let (mut current, mut offset) = (thing, Vec3::ZERO);
        for _ in 0..MAX_NESTING {
            match self.state.place(current) {
                Place::HeldBy(holder) if things.contains(holder) => {
                    offset += self.place_on(things, holder, current);
                    current = holder;
                }
                _ => break,
            }
        }
        self.spot(current).map(|spot| (spot.room, placed(spot.at, spot.facing) * Affine3A::from_translation(offset)))
    }

    /// Graded things pile up, the largest lowest. Others stand side by side.
    fn place_on(&self, things: &Things, holder: EntityId, thing: EntityId) -> Vec3 {
        let bounds = things.bounds(holder);
        let top = things[holder].prop.top.map_or(bounds.centre().with_z(bounds.max.z), Vec3::from);
        let held = Vec::from_iter(things.ids().filter(|&id| self.state.place(id) == Place::HeldBy(holder)));
        let size = |id: &EntityId| things.bounds(*id).size();
        if things[thing].prop.graded {
            return top + Vec3::Z * held.iter().filter(|&&other| other > thing).map(|id| size(id).z).sum::<f32>();
        }
        let widths = |below: EntityId| held.iter().filter(|&&other| other < below).map(|id| size(id).x).sum::<f32>();
        let along = widths(thing) + size(&thing).x / 2.0 - widths(EntityId(u32::MAX)) / 2.0;
        top + Vec3::new(along, 0.0, -things.bounds(thing).min.z)
    }
}
