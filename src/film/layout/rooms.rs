//! Finds a place for each room that has no `at`, so that as many doors as can be lie in a shared wall.

use glam::Vec2;

use super::{HALF_WALL, Room, RoomIndex, SHARED_WALL_GAP};
use crate::base::diagnostic::Diagnostic;
use crate::base::geometry::{ROOM_REACH, ROOM_SIDES, Rect, best, gap_between};
use crate::base::random::Random;
use crate::level::setting::Setting;

const USUAL_SIZE: Vec2 = Vec2::new(8.0, 7.0);
/// A side is drawn within these lengths. In a smaller room, a figure cannot turn round.
const SIZES: [f32; 2] = [1.5, ROOM_SIDES[1]];
const MAX_FLOOR: i32 = 500;
/// A door needs this much of a shared wall.
const DOOR_ROOM: f32 = 2.0;
/// A loop of rooms is foreseen so many doors ahead.
const LOOKAHEAD: usize = 6;
/// A room that has no place beside a neighbour tries so many other rooms at a time, the nearest first.
const STAND_INS: usize = 200;

/// The plan is tried up to so many times, but less often where that would compare more than so many pairs of rooms.
const MAX_ATTEMPTS: usize = 200;
const MAX_PAIRS: usize = 400_000;
/// Chance adds up to this much to a room's urgency, which is less than one placed neighbour does.
const RANDOM_URGENCY: f32 = 0.9;
/// Two sides that differ by less than twice this are of one length.
const MIN_SLACK: f32 = 0.01;

/// These terms score the joint between two rooms, the place of one room, and a whole plan.
mod weight {
    /// A joint scores this for a stretch that a door fits in, and the rest of 1 if that is a shared wall.
    pub const DOOR_FITS: f32 = 0.2;
    pub const SHARED_WALL: f32 = 0.8;

    /// A place scores for its joint with each neighbour.
    pub const JOINT_OF_PLACE: f32 = 10.0;
    /// It loses for each room's width that a loop cannot span, and for each room that it shares a wall with.
    pub const TOO_FAR: f32 = 3.0;
    pub const CROWDING: f32 = 0.5;
    pub const CHANCE: f32 = 1.0;

    /// A plan scores for each joint, and loses for each metre across the page and down it.
    pub const JOINT_OF_PLAN: f32 = 100.0;
    pub const WIDTH: f32 = 1.0;
    pub const DEPTH: f32 = 1.6;
}

struct Placer {
    sizes: Vec<Vec2>,
    floors: Vec<i32>,
    given: Vec<Option<Room>>,
    neighbours: Vec<Vec<usize>>,
}

pub(super) fn place(setting: &Setting, warnings: &mut Vec<Diagnostic>) -> Vec<Room> {
    if setting.rooms.is_empty() {
        return vec![Room::rectangular(Rect::at(Vec2::ZERO, USUAL_SIZE), 0)];
    }
    let placer = Placer::new(setting, warnings);
    let count = placer.sizes.len();
    let attempts =
        if placer.given.iter().any(Option::is_none) { (MAX_PAIRS / (count * count)).clamp(1, MAX_ATTEMPTS) } else { 1 };
    let mut random = Random::new("rooms");
    let rooms = best((0..attempts).map(|_| placer.attempt(&mut random)), |rooms| placer.score(rooms));
    let rooms = rooms.unwrap_or_default();
    let all = RoomIndex::of(rooms.iter().enumerate());
    for (index, room) in rooms.iter().enumerate() {
        let near = all.candidates(room.floor, room.outline.bounds);
        if let Some(other) = near.filter(|&other| other < index && room.overlaps(&rooms[other])).min() {
            let [this, other] = [index, other].map(|room| &setting.entities[room]);
            let warning = Diagnostic::warning(format!("`{}` overlaps `{}`", this.name, other.name)).at(&this.span);
            warnings.push(warning.hint("`at` is a room's corner with the least x and y; or give one another `floor`"));
        }
    }
    rooms
}

impl Placer {
    fn new(setting: &Setting, warnings: &mut Vec<Diagnostic>) -> Self {
        let mut placer = Self {
            sizes: Vec::new(),
            floors: Vec::new(),
            given: Vec::new(),
            neighbours: vec![Vec::new(); setting.rooms.len()],
        };
        for (room, entity) in setting.rooms.iter().zip(&setting.entities) {
            let size = room.size.map(|size| size.clamp(Vec2::splat(SIZES[0]), Vec2::splat(SIZES[1])));
            let at = room.at.filter(|at| at.abs().max_element() <= ROOM_REACH);
            let floor = room.floor.map(|floor| floor.clamp(-MAX_FLOOR, MAX_FLOOR));
            if (size, at, floor) != (room.size, room.at, room.floor) {
                let limits = format!(
                    "sides are drawn from {} to {} m long, within {ROOM_REACH} m and {MAX_FLOOR} floors of the origin",
                    SIZES[0], SIZES[1]
                );
                let warning = Diagnostic::warning(format!("`{}` cannot be drawn as it is given", entity.name));
                warnings.push(warning.at(&entity.span).hint(limits));
            }
            let (size, floor) = (size.unwrap_or(USUAL_SIZE), floor.unwrap_or(0));
            placer.sizes.push(size);
            placer.floors.push(floor);
            let shape = room.shape.as_ref().map(|shape| Room { outline: shape.value.clone(), floor });
            placer.given.push(shape.or(at.map(|at| Room::rectangular(Rect::at(at, size), floor))));
        }
        for door in setting.doors.iter().filter(|door| door.from != door.to) {
            for (one, other) in [(door.from, door.to), (door.to, door.from)] {
                let list = &mut placer.neighbours[one.index()];
                list.extend((!list.contains(&other.index())).then_some(other.index()));
            }
        }
        placer
    }

    /// Grows the plan room by room, the most tied down first.
    fn attempt(&self, random: &mut Random) -> Vec<Room> {
        let mut placed = self.given.clone();
        let mut index = RoomIndex::of(placed.iter().enumerate().filter_map(|(at, room)| Some((at, room.as_ref()?))));
        let mut urgency: Vec<f32> = placed.iter().map(|_| random.unit() * RANDOM_URGENCY).collect();
        let tie_down = |urgency: &mut [f32], room: usize| self.neighbours[room].iter().for_each(|&n| urgency[n] += 1.0);
        (0..placed.len()).filter(|&room| placed[room].is_some()).for_each(|room| tie_down(&mut urgency, room));
        while let Some(room) = best((0..placed.len()).filter(|&room| placed[room].is_none()), |&room| urgency[room]) {
            let place = self.best_place(room, &placed, &index, random);
            index.add(room, placed[room].insert(place));
            tie_down(&mut urgency, room);
        }
        placed.into_iter().flatten().collect()
    }

    fn best_place(&self, room: usize, placed: &[Option<Room>], index: &RoomIndex, random: &mut Random) -> Room {
        let (size, floor) = (self.sizes[room], self.floors[room]);
        let all = || placed.iter().flatten();
        let ahead = self.placed_ahead(room, placed);
        let mut score = |candidate: &Room| {
            let pull = ahead.iter().map(|(other, doors)| {
                let steps = ((other.outline.centre() - candidate.outline.centre()).abs()
                    / other.outline.body().size().midpoint(size))
                .element_sum();
                let joined = if *doors == 1 { joint_score(candidate, other) } else { 0.0 };
                weight::JOINT_OF_PLACE * joined - weight::TOO_FAR * (steps - *doors as f32).max(0.0)
            });
            let near = index.sorted(floor, candidate.outline.bounds.grown(HALF_WALL));
            let crowding = near
                .iter()
                .flat_map(|&other| &placed[other])
                .filter(|other| joint_score(candidate, other) >= 1.0)
                .count();
            pull.sum::<f32>() - weight::CROWDING * crowding as f32 + weight::CHANCE * random.unit()
        };
        let neighbours = || self.neighbours[room].iter().filter_map(|&other| placed[other].as_ref());
        let nearest = |anchors: Vec<&Room>, score: &mut dyn FnMut(&Room) -> f32| {
            let outlines =
                anchors.iter().flat_map(|anchor| anchor.outline.wings()).flat_map(|wing| places_beside(wing, size));
            let free = outlines.map(|outline| Room::rectangular(outline, floor)).filter(|new| {
                !index.candidates(floor, new.outline.bounds).flat_map(|old| &placed[old]).any(|old| old.overlaps(new))
            });
            best(free, score)
        };
        let beside_all = || {
            let taken = Rect::around(all().flat_map(|room| room.outline.bounds.corners()));
            Room::rectangular(Rect::at(Vec2::new(taken.max.x + size.x / 2.0, taken.min.y), size), floor)
        };
        let farther_off = |score: &mut dyn FnMut(&Room) -> f32| {
            let (middle, mut others) = (neighbours().next()?.outline.centre(), Vec::from_iter(all().enumerate()));
            // No distance is negative, so they sort as their bits do.
            others.sort_by_cached_key(|(_, other)| other.outline.centre().distance(middle).to_bits());
            others.chunks_mut(STAND_INS).find_map(|anchors| {
                anchors.sort_by_key(|(nth, _)| *nth);
                nearest(anchors.iter().map(|(_, anchor)| *anchor).collect(), score)
            })
        };
        nearest(neighbours().collect(), &mut score).or_else(|| farther_off(&mut score)).unwrap_or_else(beside_all)
    }

    /// Lists the placed rooms that `room` reaches through unplaced ones, and by how many doors.
    fn placed_ahead(&self, room: usize, placed: &[Option<Room>]) -> Vec<(Room, usize)> {
        let (mut seen, mut frontier, mut found) = (vec![false; placed.len()], vec![room], Vec::new());
        seen[room] = true;
        for doors in 1..=LOOKAHEAD {
            for &next in std::mem::take(&mut frontier).into_iter().flat_map(|room| &self.neighbours[room]) {
                match (std::mem::replace(&mut seen[next], true), &placed[next]) {
                    (true, _) => {}
                    (false, Some(other)) => found.push((other.clone(), doors)),
                    (false, None) => frontier.push(next),
                }
            }
        }
        found
    }

    /// Shared walls count most, and then a compact plan that lies along the page.
    fn score(&self, rooms: &[Room]) -> f32 {
        let joints = self
            .neighbours
            .iter()
            .enumerate()
            .flat_map(|(room, others)| others.iter().map(move |&other| joint_score(&rooms[room], &rooms[other])));
        let extent = Rect::around(rooms.iter().flat_map(|room| room.outline.bounds.corners())).size();
        joints.sum::<f32>() * weight::JOINT_OF_PLAN - weight::WIDTH * extent.x - weight::DEPTH * extent.y
    }
}

/// Returns 1 for a shared wall with room for a door, and less for a gap that a corridor might span.
fn joint_score(one: &Room, other: &Room) -> f32 {
    let score = |own: &Rect, theirs: &Rect| match gap_between(own, theirs).filter(|_| one.floor == other.floor) {
        Some((gap, axis)) if gap.size()[1 - axis] >= DOOR_ROOM => {
            weight::DOOR_FITS + weight::SHARED_WALL * f32::from(gap.size()[axis] < SHARED_WALL_GAP)
        }
        _ => 0.0,
    };
    let wings = one.outline.wings().iter();
    wings.flat_map(|own| other.outline.wings().iter().map(move |theirs| score(own, theirs))).fold(0.0, f32::max)
}

/// Lists the places straight above `anchor`, and against each of its sides: in the middle, or flush with a corner.
fn places_beside(anchor: &Rect, size: Vec2) -> Vec<Rect> {
    let mut places = vec![Rect::centred(anchor.centre(), size)];
    for (axis, sign) in [(0, 1.0), (1, 1.0), (0, -1.0), (1, -1.0)] {
        let slack = (anchor.size() - size)[1 - axis] / 2.0;
        for slide in if slack.abs() < MIN_SLACK { vec![0.0] } else { vec![0.0, slack, -slack] } {
            let out = Vec2::AXES[axis] * sign * anchor.size().midpoint(size)[axis];
            places.push(Rect::centred(anchor.centre() + out + Vec2::AXES[1 - axis] * slide, size));
        }
    }
    places
}
