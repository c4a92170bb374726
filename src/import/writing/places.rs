//! Works out where rooms, doors and pieces lie, in the level's metres. It gives only places that the level format
//! accepts.

use std::collections::BTreeMap;

use glam::{DVec2, IVec2, Vec2};
use serde_json::Value as Json;

use super::draft::Draft;
use super::outlines::trace;
use crate::base::geometry::{Outline, best};
use crate::import::Notes;
use crate::import::plan::grid::block;
use crate::import::plan::passages::Passage;

const MAX_FLOORS: i32 = 500;
/// A door or a piece may be moved this far from its place on the map.
const MAX_MOVE: f32 = 2.5;
/// A piece keeps these distances from walls, from other pieces, and from the middles of doorways.
const WALL_CLEARANCE: f32 = 0.75;
const PIECE_CLEARANCE: f32 = 0.95;
const DOOR_CLEARANCE: f32 = 1.95;
const NUDGE: f32 = 0.25;

pub(crate) struct Places<'d> {
    draft: &'d Draft<'d>,
    rooms: BTreeMap<usize, Placed>,
}

struct Placed {
    rings: Vec<Vec<DVec2>>,
    outline: Outline,
    /// Each of these points on the floor comes with the distance that a piece must keep from it.
    taken: Vec<(Vec2, f32)>,
}

impl<'d> Places<'d> {
    pub fn new(draft: &'d Draft<'d>, notes: &mut Notes) -> Self {
        let (mut places, mut traced) = (Self { draft, rooms: BTreeMap::new() }, trace(draft.plan, &draft.puzzle.rooms));
        for (&room, name) in &draft.rooms {
            let in_metres = |ring: Vec<DVec2>| Vec::from_iter(ring.into_iter().map(|at| places.in_metres(at)));
            let mut rings = Vec::from_iter(traced.remove(&room).into_iter().flatten().map(in_metres));
            let mut placed = places.fitted(room, &rings);
            if placed.is_err() && rings.len() > 1 {
                rings.truncate(1);
                placed = places.fitted(room, &rings);
                placed.is_ok().then(|| notes.leave_out(format!("the pillars in `{name}`, which are too many to draw")));
            }
            match placed {
                Ok(outline) => drop(places.rooms.insert(room, Placed { rings, outline, taken: Vec::new() })),
                Err(cause) => notes.leave_out(format!("the place and shape of `{name}`, which {cause}")),
            }
        }
        places
    }

    fn fitted(&self, room: usize, rings: &[Vec<DVec2>]) -> Result<Outline, &'static str> {
        let rings = Vec::from_iter(rings.iter().map(|ring| ring.iter().map(|at| at.as_vec2()).collect()));
        let outline = Outline::new(&rings).map_err(|_| "is too intricate to draw")?;
        let is_under = |(&other, placed): (&usize, &Placed)| {
            placed.outline.shared_with(&outline).is_some() && self.floor(other) == self.floor(room)
        };
        match outline.is_drawable() {
            false => Err("is too narrow, large or far to draw"),
            true if self.rooms.iter().any(is_under) => Err("overlaps another room"),
            true => Ok(outline),
        }
    }

    fn in_metres(&self, cells: DVec2) -> DVec2 {
        (cells * self.draft.plan.metres * DVec2::new(1000.0, -1000.0)).round() / 1000.0
    }

    pub fn floor(&self, room: usize) -> i32 {
        self.draft.map.areas[self.draft.plan.rooms[room].area].floor.clamp(-MAX_FLOORS, MAX_FLOORS)
    }

    /// Returns the room's outline, and then those of its holes.
    pub fn rings(&self, room: usize) -> impl Iterator<Item = Json> {
        let rings = self.rooms.get(&room).into_iter().flat_map(|placed| &placed.rings);
        rings.map(|ring| ring.iter().copied().map(pair).collect())
    }

    /// Call it for all doors before any piece, as pieces keep clear of them.
    pub fn door(&mut self, passage: &Passage) -> Option<Json> {
        let ([from, to], wanted) = (passage.ends, self.in_metres(passage.at?).as_vec2());
        (from != to && self.floor(from) == self.floor(to)).then_some(())?;
        let gap = self.rooms.get(&from)?.outline.way_to(&self.rooms.get(&to)?.outline, wanted)?;
        let at = Some(gap.middle_near(wanted, 0.45)).filter(|_| gap.area.distance_to(wanted) <= MAX_MOVE)?;
        for (room, onward) in [(from, -gap.onward), (to, gap.onward)] {
            self.rooms.get_mut(&room)?.taken.push((at + onward * gap.depth() / 2.0, DOOR_CLEARANCE));
        }
        Some(pair(at.as_dvec2()))
    }

    /// Returns the place nearest to a piece's own at which it is in nobody's way, measured from its room's corner.
    pub fn piece(&mut self, room: usize, cells: DVec2) -> Option<Json> {
        let own = self.in_metres(cells).as_vec2();
        let Placed { outline, taken, .. } = self.rooms.get_mut(&room)?;
        let wanted = outline.grown(-WALL_CLEARANCE).nearest(own);
        let near = Vec::from_iter(taken.iter().filter(|(at, apart)| at.distance(own) < apart + MAX_MOVE));
        let is_free = |&at: &Vec2| {
            at.distance(own) <= MAX_MOVE
                && near.iter().all(|(other, apart)| other.distance(at) >= *apart)
                && outline.depth_of(at) > WALL_CLEARANCE - 0.01
                && !outline.separates(wanted, at)
        };
        let steps = IVec2::splat((MAX_MOVE / NUDGE) as i32);
        let nudged = block(-steps, steps + 1).map(|step| wanted + step.as_vec2() * NUDGE);
        let at = Some(wanted).filter(is_free).or_else(|| best(nudged.filter(is_free), |at| -at.distance(own)))?;
        taken.push((at, PIECE_CLEARANCE));
        Some(pair(((at - outline.bounds.min).as_dvec2() * 100.0).round() / 100.0))
    }
}

/// Writes a point without needless decimals.
fn pair(point: DVec2) -> Json {
    point.to_array().iter().map(|along| ((along * 1000.0).round() / 1000.0 + 0.0).to_string()).collect()
}
