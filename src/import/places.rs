//! Where rooms, doors and pieces lie, in the level's metres. It gives only places that the level format accepts.

use std::collections::BTreeMap;

use glam::{DVec2, IVec2, Vec2};
use serde_json::Value as Plain;

use super::Notes;
use super::draft::Draft;
use super::grid::block;
use super::outlines::trace;
use super::passages::Passage;
use crate::base::geometry::{Outline, best};

const MAX_FLOORS: i32 = 500;
/// How far a door or a piece may be moved from its place on the map.
const FARTHEST_MOVE: f32 = 2.5;
/// What a piece keeps clear of: walls, other pieces, and the middles of doorways.
const FROM_WALLS: f32 = 0.75;
const FROM_PIECES: f32 = 0.95;
const FROM_DOORS: f32 = 1.95;
const NUDGE: f32 = 0.25;

pub(super) struct Places<'d> {
    draft: &'d Draft<'d>,
    rooms: BTreeMap<usize, Placed>,
}

struct Placed {
    rings: Vec<Vec<DVec2>>,
    outline: Outline,
    /// Points on its floor, each with the distance that a piece must keep from it.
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

    /// Its outline, and then those of its holes.
    pub fn rings(&self, room: usize) -> impl Iterator<Item = Plain> {
        let rings = self.rooms.get(&room).into_iter().flat_map(|placed| &placed.rings);
        rings.map(|ring| ring.iter().copied().map(pair).collect())
    }

    /// Call it for all doors before any piece, as pieces keep clear of them.
    pub fn door(&mut self, passage: &Passage) -> Option<Plain> {
        let ([from, to], wish) = (passage.ends, self.in_metres(passage.at?).as_vec2());
        (from != to && self.floor(from) == self.floor(to)).then_some(())?;
        let gap = self.rooms.get(&from)?.outline.way_to(&self.rooms.get(&to)?.outline, wish)?;
        let at = Some(gap.middle_near(wish, 0.45)).filter(|_| gap.area.distance_to(wish) <= FARTHEST_MOVE)?;
        for (room, onward) in [(from, -gap.onward), (to, gap.onward)] {
            self.rooms.get_mut(&room)?.taken.push((at + onward * gap.depth() / 2.0, FROM_DOORS));
        }
        Some(pair(at.as_dvec2()))
    }

    /// From its room's corner: the nearest place to its own at which it is in nobody's way.
    pub fn piece(&mut self, room: usize, cells: DVec2) -> Option<Plain> {
        let own = self.in_metres(cells).as_vec2();
        let Placed { outline, taken, .. } = self.rooms.get_mut(&room)?;
        let wish = outline.grown(-FROM_WALLS).nearest(own);
        let near = Vec::from_iter(taken.iter().filter(|(at, apart)| at.distance(own) < apart + FARTHEST_MOVE));
        let is_free = |&at: &Vec2| {
            at.distance(own) <= FARTHEST_MOVE
                && near.iter().all(|(other, apart)| other.distance(at) >= *apart)
                && outline.depth_of(at) > FROM_WALLS - 0.01
                && !outline.separates(wish, at)
        };
        let steps = IVec2::splat((FARTHEST_MOVE / NUDGE) as i32);
        let nudged = block(-steps, steps + 1).map(|step| wish + step.as_vec2() * NUDGE);
        let at = Some(wish).filter(is_free).or_else(|| best(nudged.filter(is_free), |at| -at.distance(own)))?;
        taken.push((at, FROM_PIECES));
        Some(pair(((at - outline.bounds.min).as_dvec2() * 100.0).round() / 100.0))
    }
}

/// Without needless decimals.
fn pair(point: DVec2) -> Plain {
    point.to_array().iter().map(|along| ((along * 1000.0).round() / 1000.0 + 0.0).to_string()).collect()
}
