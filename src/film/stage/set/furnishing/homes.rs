//! Finds a home for each character and thing that starts in a room.

use glam::Vec2;

use super::{Furnisher, MAX_WINGS, TIE_BREAK, clearance, grid};
use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::geometry::{Rect, best, turned};
use crate::base::name::EntityId;
use crate::film::layout::{HALF_WALL, Layout, WALL_HEIGHT};
use crate::film::stage::Spot;
use crate::film::stage::set::spans::{Boundary, Span};
use crate::film::stage::tuning::Capped;
use crate::level::rules::State;
use crate::level::setting::{Mount, Setting};

/// Things of one look stand in a row, at least this far apart and with at least this gap between them.
const ROW_PITCH: f32 = 1.15;
const ROW_GAP: f32 = 0.3;
/// The floor is kept clear this far round a thing in a row, and round one that the designer has placed.
const ROW_MARGIN: f32 = 0.15;
const GIVEN_MARGIN: f32 = 0.4;
/// What hangs from the ceiling keeps the floor clear this far to each side, to fall on.
const FALL_REACH: f32 = 0.6;
/// A home is wished for at this fraction of the room's size from its middle.
/// A larger room counts as of the greatest size.
const ROW_OFF_CENTRE: f32 = 0.1;
const THING_OFF_CENTRE: f32 = 0.28;
const CHARACTER_OFF_CENTRE: f32 = 0.18;
const MAX_SCATTERED_SIZE: f32 = 12.0;
/// Nothing on the floor has its middle nearer to a wall than this.
const MIN_FROM_WALL: f32 = 0.5;
/// With no door to face, a character faces a point this far south of the room's middle.
const FRONT_DISTANCE: f32 = 3.0;

/// What belongs on a wall hangs at this height, unless its look says otherwise.
const USUAL_WALL_MOUNT: f32 = 1.3;
/// It gets a post if it is further than this from every wall. On an open side, the post stands this far in.
const OFF_THE_WALL: f32 = 0.7;
const POST_INSET: f32 = 0.45;
/// Places are tried so many times a metre along a wall, within these limits.
const WALL_STEPS_A_METRE: f32 = 2.0;
const WALL_STEPS: [f32; 2] = [2.0, 60.0];
/// The floor this far before it should be free, though it may lack a little of the clearance that the wall has.
const USER_DISTANCE: f32 = 0.6;
const USER_ALLOWANCE: f32 = 0.3;
/// It then keeps a square of floor, whose middle is this far before it, and this much wall beside its own width.
const KEPT_FLOOR_DISTANCE: f32 = 0.5;
const KEPT_FLOOR: f32 = 1.2;
const KEPT_WALL: f32 = 0.9;

/// These terms score a place on the floor. Each weight is for a metre.
mod on_floor {
    use super::Capped;

    pub const CLEAR_OF_OTHERS: Capped = Capped { weight: 4.0, up_to: 0.4 };
    pub const ROOM_ROUND_IT: Capped = Capped { weight: 2.0, up_to: 1.3 };
    pub const CLEAR_OF_WALLS: Capped = Capped { weight: 4.0, up_to: 0.2 };
    pub const AWAY_FROM_WALLS: Capped = Capped { weight: 1.0, up_to: 1.5 };
    pub const FROM_WISH: f32 = 0.25;
}

/// These terms score a place on a wall. Each weight but that of a real wall is for a metre.
mod on_wall {
    use super::Capped;

    pub const CLEAR_OF_OTHERS: Capped = Capped { weight: 2.0, up_to: 1.2 };
    pub const CLEAR_OF_CORNERS: Capped = Capped { weight: 1.5, up_to: 1.4 };
    pub const REAL_WALL: f32 = 1.0;
    pub const FROM_MIDDLE: f32 = 0.03;
}

/// Reports each character or thing that the designer has placed outside its room.
pub(crate) fn check_given_places(setting: &Setting, layout: &Layout, start: &State, report: &mut Report) {
    /// A place may miss the floor by this much.
    const TOLERANCE: f32 = 0.01;
    for id in setting.ids() {
        let Some((given, room)) = setting.entity(id).placement.as_ref().zip(start.room_of(id)) else { continue };
        let (outline, name) = (&layout.rooms[room.index()].outline, &setting.entity(room).name);
        let (size, at) = (outline.bounds.size(), outline.bounds.min + given.value.at);
        let cause = match given.value.at.cmpgt(size).any() {
            true => format!("this is outside `{name}`, which is {} by {} m", size.x, size.y),
            false if outline.distance_to(at) > TOLERANCE => {
                format!("this is at {at} on the plan, outside the shape of `{name}`")
            }
            false => continue,
        };
        report.add(Diagnostic::error(cause).at(&given.span).hint("`at` is measured from the room's own corner"));
    }
}

impl Furnisher<'_, '_> {
    /// Those that the designer has placed come first, and then the other things and characters.
    pub(super) fn house_cast(&mut self, start: &State) {
        let (cast, index) = (self.cast, self.index);
        let is_here = |id: &EntityId| start.room_of(*id).is_some_and(|room| room.index() == index);
        let things = cast.things.ids().filter(is_here).filter(|&id| !self.place_as_given(id)).collect();
        let characters = Vec::from_iter(cast.characters.ids().filter(is_here).filter(|&id| !self.place_as_given(id)));
        self.house_things(things);
        characters.into_iter().for_each(|character| self.house_character(character));
    }

    /// Returns the best middle for something that reaches `half` to each side.
    fn open_place(&mut self, half: Vec2, off_centre: f32) -> Vec2 {
        let body = self.room.outline.body();
        let scatter = body.size().min(Vec2::splat(MAX_SCATTERED_SIZE));
        let wish = body.centre() + turned(Vec2::X, self.random.unit() * 360.0) * scatter * off_centre;
        let taken: Vec<Rect> =
            self.taken.iter().map(|rect| Rect { min: rect.min - half, max: rect.max + half }).collect();
        let score = |(wing, point): &(&Rect, Vec2)| {
            let inner = Rect { min: wing.min + half, max: wing.max - half };
            let (clear, walls) = (clearance(*point, &taken), inner.depth_of(*point));
            on_floor::CLEAR_OF_OTHERS.of(clear)
                + on_floor::ROOM_ROUND_IT.of(clear)
                + on_floor::CLEAR_OF_WALLS.of(walls)
                + on_floor::AWAY_FROM_WALLS.of(walls)
                - on_floor::FROM_WISH * point.distance(wish)
        };
        let wings = self.room.outline.wings().iter().take(MAX_WINGS);
        let places = wings.flat_map(|wing| grid(wing.grown(-MIN_FROM_WALL)).map(move |point| (wing, point)));
        best(places, score).map_or(wish, |(_, point)| point)
    }

    /// Returns whether the designer has said where it goes.
    fn place_as_given(&mut self, id: EntityId) -> bool {
        let Some(given) = self.rooms.setting.entity(id).placement.as_ref().map(|given| given.value) else {
            return false;
        };
        let at = self.room.outline.bounds.min + given.at;
        let mut spot = self.spot(at, given.facing.unwrap_or_else(|| self.toward_middle(at)));
        let prop = self.cast.things.prop(id);
        let floor = match prop {
            Some(_) => spot.footprint(&self.cast.things.bounds(id)).grown(GIVEN_MARGIN),
            None => Rect::centred(at, Vec2::splat(2.0 * self.cast.characters.body_reach(id))),
        };
        self.taken.push(floor);
        self.covered.push(floor);
        spot.at.z += given.height.unwrap_or_else(|| match prop.map_or(Mount::Floor, |prop| prop.mount) {
            Mount::Floor => 0.0,
            Mount::Wall => {
                if self.room.outline.depth_of(at) > OFF_THE_WALL {
                    self.add_post(spot);
                }
                prop.and_then(|prop| prop.height).unwrap_or(USUAL_WALL_MOUNT)
            }
            Mount::Ceiling => WALL_HEIGHT,
            Mount::Table => {
                let (stand, bounds) = self.rooms.stand_of(self.index);
                self.add(stand, spot, None);
                bounds.max.z
            }
        });
        self.done.homes.push((id, spot));
        true
    }

    fn add_post(&mut self, spot: Spot) {
        self.add(&self.rooms.workshop.kit.defaults.looks.post.value, spot, None);
    }

    fn house_things(&mut self, mut things: Vec<EntityId>) {
        let (looks, setting) = (&self.cast.things, self.rooms.setting);
        while let Some(&first) = things.first() {
            let look = &looks[first];
            let is_alike = |&id: &EntityId| looks[id].name == look.name && setting.entity(id).is_fixture();
            // A row leaves one place free at each end.
            let longest = (self.room.outline.body().size().max_element() / ROW_PITCH - 2.0).max(1.0) as usize;
            let row: Vec<EntityId> = match look.prop.mount {
                Mount::Floor | Mount::Table if is_alike(&first) => {
                    things.iter().copied().filter(is_alike).take(longest).collect()
                }
                _ => vec![first],
            };
            things.retain(|thing| !row.contains(thing));
            match look.prop.mount {
                Mount::Wall => self.mount_on_wall(first),
                Mount::Ceiling => {
                    let at = self.open_place(Vec2::splat(FALL_REACH), 0.0);
                    self.taken.push(Rect::centred(at, Vec2::splat(2.0 * FALL_REACH)));
                    self.done.homes.push((first, self.on_ceiling(at)));
                }
                mount => self.stand_in_row(&row, mount == Mount::Table),
            }
        }
    }

    fn stand_in_row(&mut self, row: &[EntityId], needs_stand: bool) {
        let (stand, stand_bounds) = self.rooms.stand_of(self.index);
        let bounds = if needs_stand { stand_bounds } else { self.cast.things.bounds(row[0]) };
        let reach = bounds.size().truncate().max_element() / 2.0;
        let pitch = ROW_PITCH.max(2.0 * reach + ROW_GAP);
        let size = self.room.outline.body().size();
        let along = if size.x >= size.y { Vec2::X } else { Vec2::Y };
        let half_length = pitch * (row.len() - 1) as f32 / 2.0;
        let off_centre = if row.len() > 1 { ROW_OFF_CENTRE } else { THING_OFF_CENTRE };
        let middle = self.open_place(along * half_length + reach, off_centre);
        let inward = self.toward_middle(middle);
        let across = along.perp() * ((self.room.outline.centre() - middle).dot(along.perp()) - TIE_BREAK).signum();
        let facing = if row.len() > 1 { across } else { inward };
        for (nth, &thing) in row.iter().enumerate() {
            // Seen from the front, the row reads from left to right.
            let mut spot = self.spot(middle + facing.perp() * (pitch * nth as f32 - half_length), facing);
            self.taken.push(spot.footprint(&bounds).grown(ROW_MARGIN));
            if needs_stand {
                self.add(stand, spot, None);
                spot.at.z += stand_bounds.max.z;
            }
            self.done.homes.push((thing, spot));
        }
    }

    fn mount_on_wall(&mut self, thing: EntityId) {
        let half = self.cast.things.bounds(thing).size().x / 2.0;
        let places = self.spans.iter().flat_map(|span| {
            let steps = (span.edge.length * WALL_STEPS_A_METRE).clamp(WALL_STEPS[0], WALL_STEPS[1]) as usize;
            (1..steps).map(move |step| (*span, span.edge.length * step as f32 / steps as f32))
        });
        let score = |(span, along): &(Span, f32)| {
            let (at, from_ends) = (span.edge.at(*along), along.min(span.edge.length - along));
            let before_it = clearance(at + span.edge.inward() * USER_DISTANCE, &self.taken) + USER_ALLOWANCE;
            on_wall::CLEAR_OF_OTHERS.of(clearance(at, &self.covered).min(before_it) - half)
                + on_wall::CLEAR_OF_CORNERS.of(from_ends - half)
                + on_wall::REAL_WALL * f32::from(span.boundary == Boundary::Wall)
                - on_wall::FROM_MIDDLE * at.distance(self.room.outline.centre())
        };
        let Some((span, along)) = best(places, score) else { return };
        let inset = if span.boundary == Boundary::Wall { HALF_WALL } else { POST_INSET };
        let mut spot = self.spot(span.edge.at(along) + span.edge.inward() * inset, span.edge.inward());
        if span.boundary != Boundary::Wall {
            self.add_post(spot);
        }
        let before_it = spot.on_plan() + spot.facing * KEPT_FLOOR_DISTANCE;
        self.taken.push(Rect::centred(before_it, Vec2::splat(KEPT_FLOOR + half)));
        self.covered.push(Rect::centred(spot.on_plan(), Vec2::splat(2.0 * half + KEPT_WALL)));
        spot.at.z += self.cast.things[thing].prop.height.unwrap_or(USUAL_WALL_MOUNT);
        self.done.homes.push((thing, spot));
    }

    fn house_character(&mut self, character: EntityId) {
        let reach = self.cast.characters.body_reach(character);
        let at = self.open_place(Vec2::splat(reach), CHARACTER_OFF_CENTRE);
        let door = self.rooms.layout.mouths_of(self.index).next().map(|mouth| mouth.at);
        let toward = door.unwrap_or(self.room.outline.centre() - Vec2::Y * FRONT_DISTANCE);
        self.taken.push(Rect::centred(at, Vec2::splat(2.0 * reach)));
        self.done.homes.push((character, self.spot(at, toward - at)));
    }
}
