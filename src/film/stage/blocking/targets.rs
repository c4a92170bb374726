//! What an actor walks up to or reaches for, and where they can stand to do it.

use glam::{Vec2, Vec3};

use crate::base::geometry::{Rect, placed, turned};
use crate::base::name::EntityId;
use crate::film::layout::HALF_WALL;
use crate::film::stage::set::furnishing::clearance;
use crate::film::stage::{Participant, Placement, Spot, Stage};
use crate::level::rules::Place;
use crate::level::setting::Mount;

/// Standing places nearer to each other than this are not worth trying both.
const DISTINCT: f32 = 0.55;
/// Above the pelvis.
const CHEST: f32 = 0.385;

pub(in crate::film::stage) struct Target {
    pub room: usize,
    /// The point that a hand goes to.
    pub anchor: Vec3,
    /// The floor that must be kept off.
    floor: Rect,
    /// The sides that it is best approached from.
    sides: Vec<Vec2>,
}

impl Stage<'_> {
    /// `room` picks the side of a door. A thing that someone holds is found on them.
    pub(in crate::film::stage) fn target(
        &self,
        placement: &Placement,
        participant: Participant,
        room: usize,
    ) -> Option<Target> {
        let entity = match participant {
            Participant::Door(door) => return self.door_target(door, room),
            Participant::Entity(entity) => entity,
        };
        match placement.state.place(entity) {
            Place::HeldBy(holder) if self.looks.costumes.contains_key(&holder) => {
                self.character_target(placement, holder)
            }
            _ if self.looks.things.contains_key(&entity) => self.thing_target(placement, entity),
            _ => self.character_target(placement, entity),
        }
    }

    fn door_target(&self, door: usize, room: usize) -> Option<Target> {
        let (mouth, look) = (self.mouth_in(door, room)?, self.passage_look(self.layout.passage_of[door]));
        let usual = look
            .opening
            .map_or(Vec3::new(0.0, look.foot, 0.2), |[_, height]| Vec3::Z * (look.sill + height / 2.0).min(1.15));
        let frame = placed(self.layout.rooms[room].on_floor(mouth.inside(HALF_WALL)), mouth.inward);
        let anchor = frame.transform_point3(look.touch.map_or(usual, Vec3::from));
        let floor = Rect::centred(anchor.truncate(), Vec2::splat(if look.opening.is_some() { 0.3 } else { 0.5 }));
        Some(Target { room, anchor, floor, sides: [-42.0, 42.0].map(|degrees| turned(mouth.inward, degrees)).to_vec() })
    }

    fn thing_target(&self, placement: &Placement, thing: EntityId) -> Option<Target> {
        let ((room, frame), prop) = (self.resting_frame(placement, thing)?, self.looks.things[&thing].prop);
        let bounds = self.thing_bounds(thing);
        let anchor =
            frame.transform_point3(prop.touch.or(prop.grip).map_or(bounds.centre().with_y(bounds.max.y), Vec3::from));
        let mut under =
            self.obstacles(placement, room, &[]).into_iter().filter(|rect| rect.contains(frame.translation.truncate()));
        let own = bounds.transformed(&frame).footprint();
        let hangs = anchor.z > self.layout.rooms[room].elevation() + 1.9;
        let floor =
            if hangs { Rect::centred(anchor.truncate(), Vec2::splat(0.2)) } else { under.next().unwrap_or(own) };
        // Standing a little to one side leaves its front open to the camera.
        let aside = if prop.mount == Mount::Wall { 32.0 } else { 55.0 };
        let front = frame.transform_vector3(Vec3::Y).truncate();
        Some(Target { room, anchor, floor, sides: [-aside, aside].map(|degrees| turned(front, degrees)).to_vec() })
    }

    fn character_target(&self, placement: &Placement, character: EntityId) -> Option<Target> {
        let (spot, costume) = (placement.spot(character)?, self.looks.costumes.get(&character)?);
        let (anchor, sides) = match self.beast_bounds(character, &placement.state) {
            Some(bounds) => (bounds.centre().with_y(bounds.max.y * 0.6), vec![spot.facing]),
            None if self.looks.is_down(&placement.state, character) => {
                (Vec3::new(0.0, -0.2, 0.28), vec![spot.facing.perp(), -spot.facing.perp()])
            }
            None => {
                let pelvis = self.workshop.kit.pose(self.looks.resting_pose(&placement.state, character)).pelvis;
                (Vec3::Z * (pelvis.z + CHEST) * costume.height(), Vec::new())
            }
        };
        let anchor = placed(spot.at, spot.facing).transform_point3(anchor);
        let of_beast = self
            .floor_under(&placement.state, character, &spot)
            .filter(|_| costume.is_beast())
            .map(|floor| floor.grown(-0.15));
        let floor = of_beast
            .filter(|floor| floor.contains(anchor.truncate()))
            .unwrap_or(Rect::centred(anchor.truncate(), Vec2::splat(0.45)));
        Some(Target { room: spot.room, anchor, floor, sides })
    }

    /// Where `actor` can stand `distance` from `target`, facing it: the best first, and all different.
    pub(in crate::film::stage) fn standing_places(
        &self,
        placement: &Placement,
        actor: EntityId,
        from: Vec2,
        target: &Target,
        distance: f32,
    ) -> Vec<Spot> {
        let (outline, centre) = (&self.layout.rooms[target.room].outline, target.anchor.truncate());
        let mut obstacles = self.obstacles(placement, target.room, &[actor]);
        obstacles.retain(|rect| !rect.grown(0.05).contains(centre));
        let place = |way: Vec2| {
            let steps = (0..200_u8).map(|step| f32::from(step) * 0.04);
            let edge = steps.clone().find(|&along| !target.floor.contains(centre + way * along)).unwrap_or(0.0);
            let wish = centre + way * (edge + distance);
            let at = outline.grown(-0.4).nearest(wish);
            let clear = clearance(at, &obstacles).min(outline.depth_of(at));
            let side = target.sides.iter().map(|side| side.dot(way)).fold(-1.0, f32::max);
            let is_blocked = obstacles.iter().any(|rect| rect.blocks(at, centre));
            let merit = 10.0 * clear.min(0.4) + 0.3 * clear.min(2.0) + 2.5 * side
                - 5.0 * at.distance(wish)
                - 1.5 * edge
                - 0.12 * at.distance(from)
                + 0.5 * f32::from(target.sides.is_empty() && at.distance(from) < 0.2)
                - 3.0 * f32::from(is_blocked)
                - 20.0 * f32::from(outline.separates(at, centre));
            (merit, self.spot(target.room, at, centre - at))
        };
        let ways = target.sides.iter().copied().chain((0..16_u8).map(|nth| turned(Vec2::X, 22.5 * f32::from(nth))));
        // Two who already stand together need not change places for their next word.
        let ways = ways.chain((from - centre).try_normalize().filter(|_| target.sides.is_empty()));
        let mut places: Vec<(f32, Spot)> = ways.map(place).collect();
        places.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut distinct: Vec<Spot> = Vec::new();
        for (_, spot) in places {
            distinct.extend(distinct.iter().all(|other| other.at.distance(spot.at) > DISTINCT).then_some(spot));
        }
        distinct
    }
}
