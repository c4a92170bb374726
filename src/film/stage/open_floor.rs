//! The floor of one room that is left between its furniture, things and characters, and the best places on it.

use glam::Vec2;

use super::cast::BODY_ROOM;
use super::set::{clearance, grid};
use super::tuning::Capped;
use super::{Placement, Spot, Stage};
use crate::base::geometry::{Outline, Rect, best, turned};
use crate::base::name::EntityId;
use crate::film::layout::{Layout, path};
use crate::level::rules::State;

/// The middle of someone who stands keeps this far from the walls.
pub(super) const STANDING_ROOM: f32 = 0.4;
/// A thing that starts above this height is walked under.
const HEADROOM: f32 = 1.6;
/// A figure on its feet takes up a square of this side.
const STANDING_SIZE: f32 = 0.5;
/// A figure that lies takes up this fraction of its room each way, and this much more all round.
const LYING_FRACTION: f32 = 0.7;
const LYING_MARGIN: f32 = 0.2;

/// These numbers choose a free place. Each weight is for a metre.
mod free {
    /// Places are tried over a square of this side, and no nearer to a wall than this.
    pub const SEARCHED: f32 = 9.0;
    pub const FROM_WALLS: f32 = 0.35;
    /// The floor before a door counts as taken to this depth.
    pub const DOOR_APRON: f32 = 1.0;
    pub const CLEARANCE_WEIGHT: f32 = 5.0;
    pub const FROM_WISH_WEIGHT: f32 = 1.0;
}

/// These numbers choose where a body lies.
mod lying {
    use super::Capped;

    /// Places are tried over a square of this side, each with these turns in degrees.
    pub const SEARCHED: f32 = 4.0;
    pub const TURNS: [f32; 6] = [0.0, 30.0, -30.0, 60.0, -60.0, 90.0];
    /// The spine reaches this fraction of the body's room each way, and is tested at these fractions of that.
    pub const SPINE_FRACTION: f32 = 0.85;
    pub const SPINE_POINTS: [f32; 5] = [-1.0, -0.5, 0.0, 0.5, 1.0];
    /// A point is by a door if it is within a margin of the floor before one.
    pub const DOOR_APRON: f32 = 1.3;
    pub const DOOR_MARGIN: f32 = 0.3;
    /// Each point scores by its clearance, and loses by a door. The body loses for each metre and degree that it moves.
    pub const CLEAR: Capped = Capped { weight: 12.0, up_to: 0.6 };
    pub const ROOMY: Capped = Capped { weight: 1.0, up_to: 1.2 };
    pub const BY_DOOR_WEIGHT: f32 = 1.0;
    pub const STAGGER_WEIGHT: f32 = 1.0;
    pub const DEGREES_A_POINT: f32 = 120.0;
}

pub(super) struct OpenFloor<'s> {
    layout: &'s Layout,
    room: usize,
    pub obstacles: Vec<Rect>,
}

impl<'s> OpenFloor<'s> {
    /// The `mover` is no obstacle.
    pub fn new(stage: &'s Stage, placement: &Placement, room: usize, mover: Option<EntityId>) -> Self {
        let here = placement.spots.iter().filter(|(id, spot)| spot.room == room && Some(**id) != mover);
        let stands = placement.stands.iter().filter(|spot| spot.room == room);
        let stands = stands.map(|spot| spot.footprint(&stage.set.rooms.stand_of(room).1));
        let loose = here.filter_map(|(&id, spot)| floor_under(stage, &placement.state, id, spot));
        let obstacles = stage.set.furnishings[room].obstacles.iter().copied().chain(stands).chain(loose).collect();
        Self { layout: &stage.layout, room, obstacles }
    }

    pub fn spot(&self, at: Vec2, facing: Vec2) -> Spot {
        Spot::on_floor(self.layout, self.room, at, facing)
    }

    fn outline(&self) -> &'s Outline {
        &self.layout.rooms[self.room].outline
    }

    fn door_aprons(&self, depth: f32) -> Vec<Rect> {
        self.layout.mouths_of(self.room).map(|mouth| mouth.apron(0.0, depth)).collect()
    }

    /// Returns the distance from `point` to the nearest obstacle or wall.
    pub fn clearance_at(&self, point: Vec2) -> f32 {
        clearance(point, &self.obstacles).min(self.outline().depth_of(point))
    }

    /// Returns the corners of the shortest walk between two points, both included.
    pub fn way(&self, from: Vec2, to: Vec2) -> Vec<Vec2> {
        path(self.outline(), &self.obstacles, from, to)
    }

    /// Returns the place nearest `wish` that has `reach` of clear floor round it, as far as any has.
    pub fn free_place(&self, reach: f32, wish: Vec2) -> Vec2 {
        let (outline, doorways) = (self.outline(), self.door_aprons(free::DOOR_APRON));
        let score = |at: &Vec2| {
            let clear = clearance(*at, self.obstacles.iter().chain(&doorways)).min(outline.depth_of(*at));
            free::CLEARANCE_WEIGHT * clear.min(reach) - free::FROM_WISH_WEIGHT * at.distance(wish)
        };
        let middle = outline.nearest(wish);
        let places = grid(Rect::centred(middle, Vec2::splat(free::SEARCHED))).chain([wish]);
        let places =
            places.filter(|at| outline.grown(-free::FROM_WALLS).contains(*at) && !outline.separates(middle, *at));
        best(places, score).unwrap_or(outline.centre())
    }

    /// Returns the place near `standing` where a body that wants `reach` lies clearest of walls, furniture and others.
    pub fn lying_place(&self, reach: f32, standing: Spot) -> Spot {
        let (outline, doorways, from) = (self.outline(), self.door_aprons(lying::DOOR_APRON), standing.on_plan());
        let length = reach * lying::SPINE_FRACTION;
        let score = |&(at, degrees): &(Vec2, f32)| {
            let spine = lying::SPINE_POINTS.map(|along| at + turned(standing.facing, degrees) * along * length);
            let clear = spine.map(|point| self.clearance_at(point));
            let by_door = spine.iter().filter(|&&point| clearance(point, &doorways) < lying::DOOR_MARGIN).count();
            clear.iter().map(|&clear| lying::CLEAR.of(clear) + lying::ROOMY.of(clear)).sum::<f32>()
                - lying::BY_DOOR_WEIGHT * by_door as f32
                - lying::STAGGER_WEIGHT * at.distance(from)
                - degrees.abs() / lying::DEGREES_A_POINT
        };
        let places = grid(Rect::centred(from, Vec2::splat(lying::SEARCHED)))
            .filter(|at| outline.contains(*at) && !outline.separates(from, *at));
        let choices = places.flat_map(|at| lying::TURNS.map(|degrees| (at, degrees)));
        best(choices, score).map_or(standing, |(at, degrees)| self.spot(at, turned(standing.facing, degrees)))
    }
}

/// Returns the floor that a character or thing takes up, or `None` if it hangs overhead.
pub(super) fn floor_under(stage: &Stage, state: &State, id: EntityId, spot: &Spot) -> Option<Rect> {
    if stage.cast.things.contains(id) {
        let (bounds, floor) = (stage.cast.things.bounds(id), stage.layout.rooms[spot.room].elevation());
        return (spot.at.z + bounds.min.z < floor + HEADROOM).then(|| spot.footprint(&bounds));
    }
    Some(match stage.cast.skinned_bounds(state, id) {
        Some(bounds) => spot.footprint(&bounds),
        None if stage.cast.is_down(state, id) => {
            let ends = [-LYING_FRACTION, LYING_FRACTION].map(|along| spot.on_plan() + spot.facing * along * BODY_ROOM);
            Rect::around(ends).grown(LYING_MARGIN)
        }
        None => Rect::centred(spot.on_plan(), Vec2::splat(STANDING_SIZE)),
    })
}
