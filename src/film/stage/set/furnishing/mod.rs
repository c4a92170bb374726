//! Gives everyone and everything that starts in a room a place, and then furnishes what is left.

mod dressing;

use glam::{Vec2, Vec3};

use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::geometry::{Bounds, Rect, best, placed, turned};
use crate::base::name::EntityId;
use crate::base::random::Random;
use crate::film::layout::{Edge, HALF_WALL, Room, WALL_HEIGHT};
use crate::film::stage::set::{Boundary, Span};
use crate::film::stage::{Spot, Stage};
use crate::level::rules::State;
use crate::level::setting::Mount;

/// The floor that someone needs round them, to fall down on.
pub(in crate::film::stage) const BODY_ROOM: f32 = 1.1;
const ROW_PITCH: f32 = 1.15;
const USUAL_WALL_MOUNT: f32 = 1.3;
/// Farther than this from every wall, what belongs on one gets a post.
const OFF_THE_WALL: f32 = 0.7;
/// Of a bent room, only so many wings are searched for a place.
const MAX_WINGS: usize = 6;

#[derive(Default)]
pub(in crate::film::stage) struct Furnishing<'a> {
    pub homes: Vec<(EntityId, Spot)>,
    pub pieces: Vec<Piece<'a>>,
    /// The floor that the pieces take up.
    pub obstacles: Vec<Rect>,
}

pub(in crate::film::stage) struct Piece<'a> {
    pub prop: &'a str,
    pub spot: Spot,
    /// The wall that it goes with in a cutaway.
    pub wall: Option<Edge>,
}

struct Furnisher<'s, 'a> {
    stage: &'s Stage<'a>,
    index: usize,
    room: &'s Room,
    spans: Vec<Span>,
    random: Random,
    /// Floor that is spoken for: before doors, and under what has a home.
    taken: Vec<Rect>,
    /// Wall that is spoken for, as strips of floor along it.
    covered: Vec<Rect>,
    done: Furnishing<'a>,
}

/// Points over `area`, about half a metre apart, and no more than a few thousand.
pub(in crate::film::stage) fn grid(area: Rect) -> impl Iterator<Item = Vec2> {
    let steps = (area.size() / 0.5).ceil().clamp(Vec2::ONE, Vec2::splat(48.0));
    let point = move |x: u32, y: u32| area.min + area.size() * Vec2::new(x as f32, y as f32) / steps;
    (0..=steps.y as u32).flat_map(move |y| (0..=steps.x as u32).map(move |x| point(x, y)))
}

pub(in crate::film::stage) fn clearance<'r>(point: Vec2, from: impl IntoIterator<Item = &'r Rect>) -> f32 {
    from.into_iter().map(|rect| rect.distance_to(point)).fold(f32::INFINITY, f32::min)
}

pub(in crate::film::stage) fn footprint(bounds: &Bounds, spot: &Spot) -> Rect {
    bounds.transformed(&placed(spot.at, spot.facing)).footprint()
}

impl<'a> Stage<'a> {
    pub(in crate::film::stage) fn furnish(&self, index: usize, start: &State) -> Furnishing<'a> {
        let mouths = || self.layout.mouths_of(index);
        let mut furnisher = Furnisher {
            stage: self,
            index,
            room: &self.layout.rooms[index],
            spans: self.spans(index),
            random: Random::new(self.setting.entities.get(index).map_or("", |room| &room.name)),
            taken: mouths().map(|mouth| mouth.apron(0.0, 1.7).grown(0.2)).collect(),
            covered: mouths().map(|mouth| mouth.apron(0.0, 0.1).grown(0.35)).collect(),
            done: Furnishing::default(),
        };
        furnisher.done.obstacles = self.own_obstacles(index);
        furnisher.taken.extend(&furnisher.done.obstacles);
        let here = |id: &&EntityId| start.room_of(**id).is_some_and(|room| room.index() == index);
        let [things, characters] =
            [Vec::from_iter(self.looks.things.keys()), Vec::from_iter(self.looks.costumes.keys())].map(|all| {
                Vec::from_iter(all.into_iter().filter(here).copied().filter(|&id| !furnisher.place_exactly(id)))
            });
        furnisher.house_things(things);
        characters.into_iter().for_each(|character| furnisher.house_character(character));
        if self.own_model(index).is_none() {
            furnisher.line_walls();
            furnisher.hang_walls();
            furnisher.add_islands();
            furnisher.light_ceiling();
        }
        furnisher.done
    }

    pub(in crate::film::stage) fn check_placements(&self, start: &State, report: &mut Report) {
        for id in self.setting.ids() {
            let Some((placement, room)) = self.setting.entity(id).placement.as_ref().zip(start.room_of(id)) else {
                continue;
            };
            let (outline, name) = (&self.layout.rooms[room.index()].outline, &self.setting.entity(room).name);
            let (size, at) = (outline.bounds.size(), outline.bounds.min + placement.value.at);
            let cause = match placement.value.at.cmpgt(size).any() {
                true => format!("this is outside `{name}`, which is {} by {} m", size.x, size.y),
                false if outline.distance_to(at) > 0.01 => {
                    format!("this is at {at} on the plan, outside the shape of `{name}`")
                }
                false => continue,
            };
            report
                .add(Diagnostic::error(cause).at(&placement.span).hint("`at` is measured from the room's own corner"));
        }
    }

    /// The stand that small things rest on in `room`, and its bounds.
    pub(in crate::film::stage) fn stand_of(&self, room: usize) -> (&'a str, Bounds) {
        let stand = self.looks.themes[room].1.stand.value.as_str();
        (stand, self.dressing(stand, room).bounds)
    }
}

impl<'a> Furnisher<'_, 'a> {
    /// The best middle for something that reaches `half` to each side.
    fn open_place(&mut self, half: Vec2, off_centre: f32) -> Vec2 {
        let body = self.room.outline.body();
        let wish = body.centre()
            + turned(Vec2::X, self.random.unit() * 360.0) * body.size().min(Vec2::splat(12.0)) * off_centre;
        let taken: Vec<Rect> =
            self.taken.iter().map(|rect| Rect { min: rect.min - half, max: rect.max + half }).collect();
        let merit = |(wing, point): &(&Rect, Vec2)| {
            let inner = Rect { min: wing.min + half, max: wing.max - half };
            let (clear, walls) = (clearance(*point, &taken), inner.depth_of(*point));
            4.0 * clear.min(0.4) + 2.0 * clear.min(1.3) + 4.0 * walls.min(0.2) + walls.min(1.5)
                - 0.25 * point.distance(wish)
        };
        let wings = self.room.outline.wings().iter().take(MAX_WINGS);
        let places = wings.flat_map(|wing| grid(wing.grown(-0.5)).map(move |point| (wing, point)));
        best(places, merit).map_or(wish, |(_, point)| point)
    }

    fn toward_middle(&self, from: Vec2) -> Vec2 {
        let way = self.room.outline.space_at(from).centre() - from;
        if way.x.abs() > way.y.abs() + 0.01 { Vec2::X * way.x.signum() } else { Vec2::Y * (way.y - 0.01).signum() }
    }

    /// Gives whether the designer has said where.
    fn place_exactly(&mut self, id: EntityId) -> bool {
        let stage = self.stage;
        let Some(placement) = stage.setting.entity(id).placement.as_ref().map(|placement| placement.value) else {
            return false;
        };
        let at = self.room.outline.bounds.min + placement.at;
        let mut spot = stage.spot(self.index, at, placement.facing.unwrap_or_else(|| self.toward_middle(at)));
        let prop = stage.looks.things.get(&id).map(|look| look.prop);
        let floor = match prop {
            Some(_) => footprint(&stage.thing_bounds(id), &spot).grown(0.4),
            None => Rect::centred(at, Vec2::splat(2.0 * stage.body_reach(id))),
        };
        self.taken.push(floor);
        self.covered.push(floor);
        spot.at.z += placement.height.unwrap_or_else(|| match prop.map_or(Mount::Floor, |prop| prop.mount) {
            Mount::Floor => 0.0,
            Mount::Wall => {
                if self.room.outline.depth_of(at) > OFF_THE_WALL {
                    self.add("post", spot, None);
                }
                prop.and_then(|prop| prop.height).unwrap_or(USUAL_WALL_MOUNT)
            }
            Mount::Ceiling => WALL_HEIGHT,
            Mount::Table => {
                let (stand, bounds) = stage.stand_of(self.index);
                self.add(stand, spot, None);
                bounds.max.z
            }
        });
        self.done.homes.push((id, spot));
        true
    }

    fn house_things(&mut self, mut things: Vec<EntityId>) {
        let stage = self.stage;
        while let Some(&first) = things.first() {
            let look = &stage.looks.things[&first];
            let is_alike =
                |id: &EntityId| stage.looks.things[id].name == look.name && stage.setting.entity(*id).is_fixture();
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
                    let at = self.open_place(Vec2::splat(0.6), 0.0);
                    self.taken.push(Rect::centred(at, Vec2::splat(1.2)));
                    let spot = Spot {
                        room: self.index,
                        at: self.room.on_floor(at) + Vec3::Z * WALL_HEIGHT,
                        facing: Vec2::NEG_Y,
                    };
                    self.done.homes.push((first, spot));
                }
                mount => self.stand_in_row(&row, mount == Mount::Table),
            }
        }
    }

    fn stand_in_row(&mut self, row: &[EntityId], needs_stand: bool) {
        let (stand, stand_bounds) = self.stage.stand_of(self.index);
        let bounds = if needs_stand { stand_bounds } else { self.stage.thing_bounds(row[0]) };
        let reach = bounds.size().truncate().max_element() / 2.0;
        let pitch = ROW_PITCH.max(2.0 * reach + 0.3);
        let size = self.room.outline.body().size();
        let along = if size.x >= size.y { Vec2::X } else { Vec2::Y };
        let half_length = pitch * (row.len() - 1) as f32 / 2.0;
        let middle = self.open_place(along * half_length + reach, if row.len() > 1 { 0.1 } else { 0.28 });
        let inward = self.toward_middle(middle);
        let across = along.perp() * ((self.room.outline.centre() - middle).dot(along.perp()) - 0.01).signum();
        let facing = if row.len() > 1 { across } else { inward };
        for (nth, &thing) in row.iter().enumerate() {
            // Seen from the front, the row reads from left to right.
            let at = middle + facing.perp() * (pitch * nth as f32 - half_length);
            let mut spot = self.stage.spot(self.index, at, facing);
            self.taken.push(footprint(&bounds, &spot).grown(0.15));
            if needs_stand {
                self.add(stand, spot, None);
                spot.at.z += stand_bounds.max.z;
            }
            self.done.homes.push((thing, spot));
        }
    }

    fn mount_on_wall(&mut self, thing: EntityId) {
        let half = self.stage.thing_bounds(thing).size().x / 2.0;
        let places = self.spans.iter().flat_map(|span| {
            let steps = (span.edge.length * 2.0).clamp(2.0, 60.0) as usize;
            (1..steps).map(move |step| (*span, span.edge.length * step as f32 / steps as f32))
        });
        let merit = |(span, along): &(Span, f32)| {
            let (at, from_ends) = (span.edge.at(*along), along.min(span.edge.length - along));
            let clear = clearance(at, &self.covered).min(clearance(at + span.edge.inward() * 0.6, &self.taken) + 0.3);
            2.0 * (clear - half).min(1.2)
                + 1.5 * (from_ends - half).min(1.4)
                + f32::from(span.boundary == Boundary::Wall)
                - 0.03 * at.distance(self.room.outline.centre())
        };
        let Some((span, along)) = best(places, merit) else { return };
        let lift = if span.boundary == Boundary::Wall { HALF_WALL } else { 0.45 };
        let mut spot = self.stage.spot(self.index, span.edge.at(along) + span.edge.inward() * lift, span.edge.inward());
        if span.boundary != Boundary::Wall {
            self.add("post", spot, None);
        }
        self.taken.push(Rect::centred(spot.on_plan() + spot.facing * 0.5, Vec2::splat(1.2 + half)));
        self.covered.push(Rect::centred(spot.on_plan(), Vec2::splat(2.0 * half + 0.9)));
        spot.at.z += self.stage.looks.things[&thing].prop.height.unwrap_or(USUAL_WALL_MOUNT);
        self.done.homes.push((thing, spot));
    }

    fn house_character(&mut self, character: EntityId) {
        let reach = self.stage.body_reach(character);
        let at = self.open_place(Vec2::splat(reach), 0.18);
        let door = self.stage.layout.mouths_of(self.index).next().map(|mouth| mouth.at);
        let toward = door.unwrap_or(self.room.outline.centre() - Vec2::Y * 3.0);
        self.taken.push(Rect::centred(at, Vec2::splat(2.0 * reach)));
        self.done.homes.push((character, self.stage.spot(self.index, at, toward - at)));
    }

    fn add(&mut self, prop: &'a str, spot: Spot, wall: Option<Edge>) {
        let bounds = self.stage.dressing(prop, self.index).bounds;
        let is_in_the_way = spot.at.z + bounds.min.z < self.room.elevation() + 1.0 && bounds.size().z > 0.1;
        self.done.obstacles.extend(is_in_the_way.then(|| footprint(&bounds, &spot)));
        self.done.pieces.push(Piece { prop, spot, wall });
    }
}
