//! Places rooms and the passages between them, and finds paths across a room. It knows nothing of meshes.

mod index;
mod passages;
mod paths;
mod rooms;

use std::collections::VecDeque;

use glam::{Vec2, Vec3};

use crate::base::diagnostic::Diagnostic;
use crate::base::geometry::{Outline, Rect};
use crate::level::setting::Setting;
use index::RoomIndex;

pub(crate) use passages::{DoorShape, Link, Mouth, Passage};
pub(crate) use paths::path;

pub(crate) const WALL_HEIGHT: f32 = 2.9;
/// Each room builds its own half of a wall.
pub(crate) const HALF_WALL: f32 = 0.08;
const STOREY: f32 = 3.4;
/// A mouth is on an edge if the cosine between their inward directions is more than this, and it lies this near.
const SAME_WAY_COSINE: f32 = 0.9;
const ON_EDGE: f32 = 0.05;
/// Two rooms share a wall if the gap between them is less than this.
const SHARED_WALL_GAP: f32 = 0.02;

pub(crate) struct Layout {
    /// A room's index is its entity's id. A level with no rooms gets one, to be played in.
    pub rooms: Vec<Room>,
    pub passages: Vec<Passage>,
    /// Each of the level's doors has one passage.
    pub passage_of: Vec<usize>,
    /// Each room lists the passages that have a mouth there, and which of their two that is.
    mouths: Vec<Vec<(usize, usize)>>,
    index: RoomIndex,
}

#[derive(Clone, Debug)]
pub(crate) struct Room {
    /// The outline runs along the middle of its walls.
    pub outline: Outline,
    pub floor: i32,
}

/// An edge is a stretch of a room's outline, with the room on its left.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub start: Vec2,
    pub along: Vec2,
    pub length: f32,
}

impl Edge {
    pub fn all_of(outline: &Outline) -> Vec<Edge> {
        let edge = |[start, end]: [Vec2; 2]| Edge {
            start,
            along: (end - start).normalize_or(Vec2::X),
            length: start.distance(end),
        };
        outline.sides().into_iter().map(edge).collect()
    }

    pub fn has(&self, mouth: &Mouth) -> bool {
        mouth.inward.dot(self.inward()) > SAME_WAY_COSINE
            && (mouth.at - self.start).dot(self.inward()).abs() < ON_EDGE
            && (0.0..self.length).contains(&self.distance_along(mouth.at))
    }

    pub fn inward(&self) -> Vec2 {
        self.along.perp()
    }

    pub fn at(&self, distance: f32) -> Vec2 {
        self.start + self.along * distance
    }

    pub fn distance_along(&self, point: Vec2) -> f32 {
        (point - self.start).dot(self.along)
    }

    pub fn part(&self, from: f32, to: f32) -> Edge {
        Edge { start: self.at(from), length: to - from, ..*self }
    }
}

impl Room {
    pub fn elevation(&self) -> f32 {
        self.floor as f32 * STOREY
    }

    pub fn on_floor(&self, point: Vec2) -> Vec3 {
        point.extend(self.elevation())
    }

    /// Returns what exact places are measured from: the least x and y that it reaches.
    pub fn corner(&self) -> Vec3 {
        self.on_floor(self.outline.bounds.min)
    }

    pub fn edges(&self) -> Vec<Edge> {
        Edge::all_of(&self.outline)
    }

    /// Returns how far it is at least to `other` on the plan, or infinity if that is on another floor.
    pub fn distance_to(&self, other: &Room) -> f32 {
        let gap = self.outline.bounds.overlap(&other.outline.bounds).min(Vec2::ZERO).length();
        if self.floor == other.floor { gap } else { f32::INFINITY }
    }

    pub fn overlaps(&self, other: &Room) -> bool {
        self.floor == other.floor && self.outline.shared_with(&other.outline).is_some()
    }

    fn rectangular(outline: Rect, floor: i32) -> Self {
        Self { outline: outline.into(), floor }
    }
}

impl Layout {
    /// `shapes` has one entry for each of the level's doors.
    pub fn new(setting: &Setting, shapes: &[DoorShape], warnings: &mut Vec<Diagnostic>) -> Self {
        let rooms = rooms::place(setting, warnings);
        let (passages, passage_of) = passages::connect(setting, &rooms, shapes);
        let mut mouths = vec![Vec::new(); rooms.len()];
        for (index, passage) in passages.iter().enumerate() {
            passage.ends.iter().enumerate().for_each(|(end, mouth)| mouths[mouth.room].push((index, end)));
        }
        Self { index: RoomIndex::of(rooms.iter().enumerate()), rooms, passages, passage_of, mouths }
    }

    /// Lists every room of `floor` whose bounds touch `area`, and some that are only close to it.
    /// One may come more than once.
    pub fn rooms_about(&self, floor: i32, area: Rect) -> impl Iterator<Item = usize> {
        self.index.candidates(floor, area)
    }

    /// Lists the rooms of its floor that are at most so many metres from `room`, in order.
    pub fn rooms_within(&self, room: usize, metres: f32) -> Vec<usize> {
        let own = &self.rooms[room];
        let mut near = self.index.sorted(own.floor, own.outline.bounds.grown(metres + HALF_WALL));
        near.retain(|&other| self.rooms[other].distance_to(own) <= metres);
        near
    }

    /// Lists the passages that open on `room`, each with the number of the end that does.
    pub fn passages_of(&self, room: usize) -> &[(usize, usize)] {
        &self.mouths[room]
    }

    pub fn mouths_of(&self, room: usize) -> impl Iterator<Item = &Mouth> {
        self.mouths[room].iter().map(|&(passage, end)| &self.passages[passage].ends[end])
    }

    /// Returns the mouth that a door has in `room`, if it opens on that.
    pub fn mouth_in(&self, door: usize, room: usize) -> Option<&Mouth> {
        self.passages[self.passage_of[door]].ends.iter().find(|mouth| mouth.room == room)
    }

    /// Lists the corners that are gone round between the middle of a mouth's room and a point `depth` before it.
    pub fn turns_toward(&self, mouth: &Mouth, depth: f32) -> Vec<Vec2> {
        let outline = &self.rooms[mouth.room].outline;
        let way = path(outline, &[], outline.centre(), mouth.inside(depth));
        way[1..way.len() - 1].to_vec()
    }

    /// Returns the room nearest to `point` among those on the floor of `beside`.
    pub fn room_nearest(&self, beside: usize, point: Vec2) -> usize {
        let on_floor = (0..self.rooms.len()).filter(|&room| self.rooms[room].floor == self.rooms[beside].floor);
        crate::base::geometry::best(on_floor, |&room| -self.rooms[room].outline.distance_to(point)).unwrap_or(beside)
    }

    /// Returns the fewest passages from one room to another, each with the end that is entered. Locks are ignored.
    pub fn way(&self, from: usize, to: usize) -> Option<Vec<(usize, usize)>> {
        self.way_by(from, to, |passage, end| self.passages[passage].enters[end])
    }

    /// Returns the shortest way by the ends of passages that one `may_enter`.
    pub fn way_by(
        &self,
        from: usize,
        to: usize,
        may_enter: impl Fn(usize, usize) -> bool,
    ) -> Option<Vec<(usize, usize)>> {
        let mut came_by = vec![None; self.rooms.len()];
        let mut queue = VecDeque::from([from]);
        while let Some(room) = queue.pop_front() {
            for &(passage, end) in self.passages_of(room).iter().filter(|&&(passage, end)| may_enter(passage, end)) {
                let next = self.passages[passage].ends[1 - end].room;
                if next != from && came_by[next].is_none() {
                    came_by[next] = Some((passage, end));
                    queue.push_back(next);
                }
            }
        }
        let back = |&(passage, end): &(usize, usize)| came_by[self.passages[passage].ends[end].room];
        let mut way: Vec<_> = std::iter::successors(came_by[to], back).collect();
        way.reverse();
        (!way.is_empty()).then_some(way)
    }
}
