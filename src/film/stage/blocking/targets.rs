//! What an actor walks up to or reaches for, and where they can stand to do it.

use glam::{Vec2, Vec3};

use crate::base::geometry::{Rect, placed, turned};
use crate::base::name::EntityId;
use crate::film::layout::HALF_WALL;
use crate::film::stage::open_floor::{OpenFloor, STANDING_ROOM, floor_under};
use crate::film::stage::tuning::Capped;
use crate::film::stage::{Participant, Placement, Spot, Stage};
use crate::level::rules::Place;
use crate::level::setting::Mount;

/// A hand goes to the middle of a door, but no higher than this. At a hatch or a ladder it goes to this height.
const MAX_HANDLE_HEIGHT: f32 = 1.15;
const HATCH_HEIGHT: f32 = 0.2;
/// A thing that is touched above this height is stood under.
const OVERHEAD: f32 = 1.9;
/// The chest is this far above the pelvis. On a figure that lies, it is at this point of the figure's frame.
const CHEST: f32 = 0.385;
const LYING_CHEST: Vec3 = Vec3::new(0.0, -0.2, 0.28);
/// A skinned mesh is touched at this fraction of the way to its front, and its floor may be trodden on this far in.
const SKINNED_TOUCH_FRACTION: f32 = 0.6;
const SKINNED_OVERLAP: f32 = 0.15;
/// A square of this side is kept off round each sort of target.
const DOOR_FLOOR: f32 = 0.3;
const HATCH_FLOOR: f32 = 0.5;
const OVERHEAD_FLOOR: f32 = 0.2;
const FIGURE_FLOOR: f32 = 0.45;
/// An actor stands so many degrees to one side, which leaves the front of the target open to the camera.
const DOOR_ASIDE: f32 = 42.0;
const WALL_THING_ASIDE: f32 = 32.0;
const THING_ASIDE: f32 = 55.0;

/// Places are tried in so many directions round a target. In each, the edge of its floor is found in small steps.
const DIRECTIONS: u8 = 16;
const EDGE_STEPS: u8 = 200;
const EDGE_STEP: f32 = 0.04;
/// An obstacle that comes this near to the target is part of it.
const PART_OF_TARGET: f32 = 0.05;
/// An actor who is this near to a place is there already.
const ALREADY_THERE: f32 = 0.2;
/// Standing places nearer to each other than this are not worth trying both.
const DISTINCT: f32 = 0.55;

/// These terms score a place to stand.
mod weight {
    use super::Capped;

    pub const CLEAR: Capped = Capped { weight: 10.0, up_to: 0.4 };
    pub const ROOMY: Capped = Capped { weight: 0.3, up_to: 2.0 };
    /// This is for the cosine to the nearest of the target's best sides.
    pub const GOOD_SIDE: f32 = 2.5;
    /// These three are for each metre.
    pub const PUSHED_BY_WALL: f32 = 5.0;
    pub const REACH_OVER: f32 = 1.5;
    pub const WALK: f32 = 0.12;
    pub const STAYS_PUT: f32 = 0.5;
    pub const OBSTACLE_BETWEEN: f32 = 3.0;
    pub const WALL_BETWEEN: f32 = 20.0;
}

pub(crate) struct Target {
    pub room: usize,
    /// A hand goes to this point.
    pub anchor: Vec3,
    /// This floor must be kept off.
    floor: Rect,
    /// It is best approached from these sides.
    sides: Vec<Vec2>,
}

impl Target {
    /// `room` picks the side of a door. A thing that someone holds is found on them.
    pub fn of(stage: &Stage, placement: &Placement, participant: Participant, room: usize) -> Option<Self> {
        let entity = match participant {
            Participant::Door(door) => return Self::of_door(stage, door, room),
            Participant::Entity(entity) => entity,
        };
        match placement.state.place(entity) {
            Place::HeldBy(holder) if stage.is_character(holder) => Self::of_character(stage, placement, holder),
            _ if stage.cast.things.contains(entity) => Self::of_thing(stage, placement, entity),
            _ => Self::of_character(stage, placement, entity),
        }
    }

    fn of_door(stage: &Stage, door: usize, room: usize) -> Option<Self> {
        let layout = &stage.layout;
        let (mouth, look) = (layout.mouth_in(door, room)?, stage.set.doors.passage_look(layout.passage_of[door]));
        let (usual, size) = match look.opening {
            Some([_, height]) => (Vec3::Z * (look.sill + height / 2.0).min(MAX_HANDLE_HEIGHT), DOOR_FLOOR),
            None => (Vec3::new(0.0, look.foot, HATCH_HEIGHT), HATCH_FLOOR),
        };
        let frame = placed(layout.rooms[room].on_floor(mouth.inside(HALF_WALL)), mouth.inward);
        let anchor = frame.transform_point3(look.touch.map_or(usual, Vec3::from));
        let floor = Rect::centred(anchor.truncate(), Vec2::splat(size));
        Some(Self { room, anchor, floor, sides: to_either_side(mouth.inward, DOOR_ASIDE) })
    }

    fn of_thing(stage: &Stage, placement: &Placement, thing: EntityId) -> Option<Self> {
        let things = &stage.cast.things;
        let ((room, frame), prop, bounds) =
            (placement.resting_frame(things, thing)?, things[thing].prop, things.bounds(thing));
        let anchor =
            frame.transform_point3(prop.touch.or(prop.grip).map_or(bounds.centre().with_y(bounds.max.y), Vec3::from));
        let floor = if anchor.z > stage.layout.rooms[room].elevation() + OVERHEAD {
            Rect::centred(anchor.truncate(), Vec2::splat(OVERHEAD_FLOOR))
        } else {
            let mut obstacles = OpenFloor::new(stage, placement, room, None).obstacles.into_iter();
            let under = obstacles.find(|rect| rect.contains(frame.translation.truncate()));
            under.unwrap_or_else(|| bounds.transformed(&frame).footprint())
        };
        let aside = if prop.mount == Mount::Wall { WALL_THING_ASIDE } else { THING_ASIDE };
        Some(Self { room, anchor, floor, sides: to_either_side(frame.transform_vector3(Vec3::Y).truncate(), aside) })
    }

    fn of_character(stage: &Stage, placement: &Placement, character: EntityId) -> Option<Self> {
        let (cast, state) = (&stage.cast, &placement.state);
        let (spot, costume) = (placement.spot(character)?, cast.characters.get(character)?);
        let (anchor, sides) = match cast.skinned_bounds(state, character) {
            Some(bounds) => (bounds.centre().with_y(bounds.max.y * SKINNED_TOUCH_FRACTION), vec![spot.facing]),
            None if cast.is_down(state, character) => (LYING_CHEST, vec![spot.facing.perp(), -spot.facing.perp()]),
            None => {
                let pelvis = stage.workshop.kit.pose(cast.relations.resting_pose(state, character)).pelvis;
                (Vec3::Z * (pelvis.z + CHEST) * costume.height(), Vec::new())
            }
        };
        let anchor = placed(spot.at, spot.facing).transform_point3(anchor);
        let floor = floor_under(stage, state, character, &spot)
            .filter(|_| costume.is_skinned_mesh())
            .map(|floor| floor.grown(-SKINNED_OVERLAP))
            .filter(|floor| floor.contains(anchor.truncate()))
            .unwrap_or(Rect::centred(anchor.truncate(), Vec2::splat(FIGURE_FLOOR)));
        Some(Self { room: spot.room, anchor, floor, sides })
    }

    /// Lists where an `actor` who comes `from` a point can stand `distance` from it, facing it.
    /// The best place is first.
    pub(super) fn standing_places(
        &self,
        stage: &Stage,
        placement: &Placement,
        actor: EntityId,
        from: Vec2,
        distance: f32,
    ) -> Vec<Spot> {
        let (outline, centre) = (&stage.layout.rooms[self.room].outline, self.anchor.truncate());
        let mut floor = OpenFloor::new(stage, placement, self.room, Some(actor));
        floor.obstacles.retain(|rect| !rect.grown(PART_OF_TARGET).contains(centre));
        let place = |way: Vec2| {
            let mut steps = (0..EDGE_STEPS).map(|step| f32::from(step) * EDGE_STEP);
            let edge = steps.find(|&along| !self.floor.contains(centre + way * along)).unwrap_or(0.0);
            let wish = centre + way * (edge + distance);
            let at = outline.grown(-STANDING_ROOM).nearest(wish);
            let clear = floor.clearance_at(at);
            let side = self.sides.iter().map(|side| side.dot(way)).fold(-1.0, f32::max);
            let score = weight::CLEAR.of(clear) + weight::ROOMY.of(clear) + weight::GOOD_SIDE * side
                - weight::PUSHED_BY_WALL * at.distance(wish)
                - weight::REACH_OVER * edge
                - weight::WALK * at.distance(from)
                + weight::STAYS_PUT * f32::from(self.sides.is_empty() && at.distance(from) < ALREADY_THERE)
                - weight::OBSTACLE_BETWEEN * f32::from(floor.obstacles.iter().any(|rect| rect.blocks(at, centre)))
                - weight::WALL_BETWEEN * f32::from(outline.separates(at, centre));
            (score, floor.spot(at, centre - at))
        };
        let all_round = (0..DIRECTIONS).map(|nth| turned(Vec2::X, 360.0 / f32::from(DIRECTIONS) * f32::from(nth)));
        // Two who already stand together need not change places for their next word.
        let as_they_are = (from - centre).try_normalize().filter(|_| self.sides.is_empty());
        let mut places = Vec::from_iter(self.sides.iter().copied().chain(all_round).chain(as_they_are).map(place));
        places.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut distinct: Vec<Spot> = Vec::new();
        for (_, spot) in places {
            distinct.extend(distinct.iter().all(|other| other.at.distance(spot.at) > DISTINCT).then_some(spot));
        }
        distinct
    }
}

fn to_either_side(front: Vec2, degrees: f32) -> Vec<Vec2> {
    vec![turned(front, -degrees), turned(front, degrees)]
}
