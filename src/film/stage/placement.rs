//! Where everyone and everything stands between two beats.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Affine3A, Vec2, Vec3};

use crate::base::geometry::{Rect, best, placed, turned};
use crate::base::name::EntityId;
use crate::film::stage::set::furnishing::{BODY_ROOM, clearance, footprint, grid};
use crate::film::stage::{Participant, Spot, Stage};
use crate::level::rules::{Place, State};
use crate::level::setting::Mount;

/// Things can hold each other in a ring.
const MAX_NESTING: usize = 8;

#[derive(Clone)]
pub(crate) struct Placement {
    pub state: State,
    /// For all that is in a room, and not held.
    pub(super) spots: BTreeMap<EntityId, Spot>,
    /// Stands brought in for things that arrived with nobody to put them down.
    pub(super) stands: Vec<Spot>,
    /// The place on a belt of each thing that a character has. It keeps it for as long as they do.
    pub(super) slots: BTreeMap<EntityId, usize>,
    /// The passages that have been walked through.
    pub(super) used: BTreeSet<usize>,
}

impl Placement {
    pub fn spot(&self, entity: EntityId) -> Option<Spot> {
        self.spots.get(&entity).copied()
    }
}

impl Stage<'_> {
    pub fn first_tableau(&self, state: &State) -> Placement {
        let (spots, stands, slots, used) = Default::default();
        let empty = Placement { state: state.clone(), spots, stands, slots, used };
        self.follow(&empty, state, None, &[])
    }

    /// Moves what `state` has moved, and keeps the rest where it is. What `actor` lets go of lands at their feet.
    pub(super) fn follow(
        &self,
        from: &Placement,
        state: &State,
        actor: Option<EntityId>,
        held_aloft: &[EntityId],
    ) -> Placement {
        let loose_in = |id: EntityId| {
            self.room_of(state, Participant::Entity(id)).filter(|_| !matches!(state.place(id), Place::HeldBy(_)))
        };
        let mut next = Placement { state: state.clone(), ..from.clone() };
        next.spots.retain(|&id, spot| loose_in(id) == Some(spot.room));
        for &id in self.looks.costumes.keys().chain(self.looks.things.keys()) {
            let Some(room) = loose_in(id) else { continue };
            let giver = actor.filter(|&actor| {
                from.state.place(id) == Place::HeldBy(actor) || from.state.place(actor) == from.state.place(id)
            });
            let beside = giver.and_then(|actor| next.spot(actor)).filter(|spot| spot.room == room);
            let mut spot = next.spot(id).unwrap_or_else(|| self.arrival(&mut next, id, room, beside));
            let floor = self.layout.rooms[room].elevation();
            if self.looks.has_fallen(state, id) && !held_aloft.contains(&id) && spot.at.z > floor + 1.5 {
                spot.at.z = floor - self.thing_bounds(id).min.z;
            }
            next.spots.insert(id, spot);
        }
        next.slots.retain(|&id, _| state.place(id) == from.state.place(id));
        for &id in self.looks.things.keys() {
            if matches!(state.place(id), Place::HeldBy(holder) if self.is_character(holder))
                && !next.slots.contains_key(&id)
            {
                let beside = next.slots.iter().filter(|(other, _)| state.place(**other) == state.place(id));
                let taken = BTreeSet::from_iter(beside.map(|(_, slot)| *slot));
                next.slots.insert(id, (0..).find(|slot| !taken.contains(slot)).unwrap_or(0));
            }
        }
        next
    }

    fn arrival(&self, placement: &mut Placement, id: EntityId, room: usize, beside: Option<Spot>) -> Spot {
        let home = self.furnishings[room].homes.iter().find(|(owner, _)| *owner == id).map(|(_, spot)| *spot);
        let is_free = |home: &Spot| placement.spots.values().all(|other| other.at.distance(home.at) > 0.7);
        if let Some(home) =
            home.filter(|home| beside.is_none() && (is_free(home) || self.looks.things.contains_key(&id)))
        {
            return home;
        }
        let centre = self.layout.rooms[room].outline.centre();
        let Some(look) = self.looks.things.get(&id) else {
            let at =
                self.free_place(placement, room, id, self.body_reach(id), beside.map_or(centre, |spot| spot.on_plan()));
            return self.spot(room, at, centre - at);
        };
        let reach = self.thing_bounds(id).size().truncate().max_element() / 2.0;
        if let Some(giver) = beside {
            let wish = giver.on_plan() + giver.facing * (0.5 + reach);
            let is_clear = clearance(wish, &self.obstacles(placement, room, &[id])) > reach
                && self.layout.rooms[room].outline.depth_of(wish) > reach + 0.1;
            let at = if is_clear { wish } else { self.free_place(placement, room, id, reach, wish) };
            let mut spot = self.spot(room, at, giver.facing.perp() - giver.facing * 0.3);
            spot.at.z -= self.thing_bounds(id).min.z;
            return spot;
        }
        let company =
            placement.spots.iter().find(|(id, spot)| spot.room == room && self.looks.costumes.contains_key(id));
        let wish = company.map_or(centre, |(_, spot)| spot.on_plan() + spot.facing * 1.3);
        let at = self.free_place(placement, room, id, reach.max(0.45), wish);
        let mut spot = self.spot(room, at, centre - at);
        if look.prop.mount == Mount::Table {
            placement.stands.push(spot);
            spot.at.z += self.stand_of(room).1.max.z;
        }
        spot.at.z -= self.thing_bounds(id).min.z;
        spot
    }

    /// The place nearest `wish` that has `reach` of clear floor round it, as far as any has.
    pub(super) fn free_place(
        &self,
        placement: &Placement,
        room: usize,
        mover: EntityId,
        reach: f32,
        wish: Vec2,
    ) -> Vec2 {
        let (outline, obstacles) = (&self.layout.rooms[room].outline, self.obstacles(placement, room, &[mover]));
        let doorways: Vec<Rect> = self.layout.mouths_of(room).map(|mouth| mouth.apron(0.0, 1.0)).collect();
        let merit = |at: &Vec2| {
            let clear = clearance(*at, obstacles.iter().chain(&doorways)).min(outline.depth_of(*at));
            5.0 * clear.min(reach) - at.distance(wish)
        };
        let middle = outline.nearest(wish);
        let near = Rect::centred(middle, Vec2::splat(9.0));
        let places =
            grid(near).chain([wish]).filter(|at| outline.grown(-0.35).contains(*at) && !outline.separates(middle, *at));
        best(places, merit).unwrap_or(outline.centre())
    }

    /// The place near `standing` where a body lies clearest of walls, furniture and others.
    pub(super) fn lying_place(&self, placement: &Placement, who: EntityId, standing: Spot) -> Spot {
        let (outline, obstacles) =
            (&self.layout.rooms[standing.room].outline, self.obstacles(placement, standing.room, &[who]));
        let doorways = Vec::from_iter(self.layout.mouths_of(standing.room).map(|mouth| mouth.apron(0.0, 1.3)));
        let length = self.body_reach(who) * 0.85;
        let merit = |&(at, degrees): &(Vec2, f32)| {
            let spine = [-1.0, -0.5, 0.0, 0.5, 1.0].map(|along| at + turned(standing.facing, degrees) * along * length);
            let clear = spine.map(|point| clearance(point, &obstacles).min(outline.depth_of(point)));
            let by_door = spine.iter().filter(|&&point| clearance(point, &doorways) < 0.3).count() as f32;
            clear.iter().map(|clear| 12.0 * clear.min(0.6) + clear.min(1.2)).sum::<f32>()
                - by_door
                - at.distance(standing.on_plan())
                - degrees.abs() / 120.0
        };
        let places = grid(Rect::centred(standing.on_plan(), Vec2::splat(4.0)))
            .filter(|at| outline.contains(*at) && !outline.separates(standing.on_plan(), *at));
        let choices = places.flat_map(|at| [0.0, 30.0, -30.0, 60.0, -60.0, 90.0].map(|degrees| (at, degrees)));
        best(choices, merit)
            .map_or(standing, |(at, degrees)| self.spot(standing.room, at, turned(standing.facing, degrees)))
    }

    /// The floor that is taken in `room`, leaving out `except`.
    pub(super) fn obstacles(&self, placement: &Placement, room: usize, except: &[EntityId]) -> Vec<Rect> {
        let here = placement.spots.iter().filter(|(id, spot)| spot.room == room && !except.contains(id));
        let stands = placement.stands.iter().filter(|spot| spot.room == room);
        let stands = stands.map(|spot| footprint(&self.stand_of(room).1, spot));
        let loose = here.filter_map(|(&id, spot)| self.floor_under(&placement.state, id, spot));
        self.furnishings[room].obstacles.iter().copied().chain(stands).chain(loose).collect()
    }

    /// `None` for what hangs overhead.
    pub(super) fn floor_under(&self, state: &State, id: EntityId, spot: &Spot) -> Option<Rect> {
        if self.looks.things.contains_key(&id) {
            let bounds = self.thing_bounds(id);
            return (spot.at.z + bounds.min.z < self.layout.rooms[spot.room].elevation() + 1.6)
                .then(|| footprint(&bounds, spot));
        }
        Some(match self.beast_bounds(id, state) {
            Some(bounds) => footprint(&bounds, spot),
            None if self.looks.is_down(state, id) => {
                Rect::around([-0.7, 0.7].map(|along| spot.on_plan() + spot.facing * along * BODY_ROOM)).grown(0.2)
            }
            None => Rect::centred(spot.on_plan(), Vec2::splat(0.5)),
        })
    }

    /// The room and frame of a thing that lies about, or rests on or in another thing.
    pub(super) fn resting_frame(&self, placement: &Placement, thing: EntityId) -> Option<(usize, Affine3A)> {
        let (mut current, mut offset) = (thing, Vec3::ZERO);
        for _ in 0..MAX_NESTING {
            match placement.state.place(current) {
                Place::HeldBy(holder) if self.looks.things.contains_key(&holder) => {
                    offset += self.place_on(&placement.state, holder, current);
                    current = holder;
                }
                _ => break,
            }
        }
        placement
            .spot(current)
            .map(|spot| (spot.room, placed(spot.at, spot.facing) * Affine3A::from_translation(offset)))
    }

    /// Graded things pile up, the largest lowest. Others stand side by side.
    fn place_on(&self, state: &State, holder: EntityId, thing: EntityId) -> Vec3 {
        let bounds = self.thing_bounds(holder);
        let top = self.looks.things[&holder].prop.top.map_or(bounds.centre().with_z(bounds.max.z), Vec3::from);
        let held: Vec<EntityId> =
            self.looks.things.keys().copied().filter(|&id| state.place(id) == Place::HeldBy(holder)).collect();
        let size = |id: &EntityId| self.thing_bounds(*id).size();
        if self.looks.things[&thing].prop.graded {
            return top + Vec3::Z * held.iter().filter(|&&other| other > thing).map(|id| size(id).z).sum::<f32>();
        }
        let widths = |below: EntityId| held.iter().filter(|&&other| other < below).map(|id| size(id).x).sum::<f32>();
        let along = widths(thing) + size(&thing).x / 2.0 - widths(EntityId(u32::MAX)) / 2.0;
        top + Vec3::new(along, 0.0, -self.thing_bounds(thing).min.z)
    }
}
