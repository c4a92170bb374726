//! One end of a passage as it is at one instant: its frame, sign and leaf, and what shows behind a marked door.

use std::cmp::Ordering;
use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3};

use super::rooms::Rooms;
use super::spans::{Boundary, Span};
use super::{Set, line_of};
use crate::base::geometry::{Mesh, MeshBuilder, placed};
use crate::film::kit::{DoorLook, Modeller, PartState};
use crate::film::layout::{HALF_WALL, Link, Mouth, Passage, WALL_HEIGHT};
use crate::film::stage::cast::Cast;
use crate::film::stage::meshes::{DoorStyle, MeshKey};
use crate::graphics::scene::{Cut, Layer, Object};
use crate::level::rules::State;

/// A leaf with no space to swing in is squashed to this fraction of its depth, at this fraction of
/// the way through the wall.
const FOLDED_DEPTH: f32 = 0.04;
const FOLDED_PLACE: f32 = 0.7;
/// What a way up has within this distance of the ceiling goes with the ceiling in a cutaway.
const CEILING_MARGIN: f32 = 0.12;
/// The floor of a cabin is no higher than this above the sill, and nor is that of a landing with its stairs.
const CABIN_FLOOR_HEIGHT: f32 = 0.1;
const LANDING_FLOOR_HEIGHT: f32 = 1.15;
/// A triangle whose corners differ by more in height is no floor.
const MAX_FLOOR_RISE: f32 = 0.25;

pub(crate) struct Doorway<'s, 'a> {
    rooms: &'s Rooms<'a>,
    passage: usize,
    end: usize,
    way: &'s Passage,
    look: &'a DoorLook,
    slope: Ordering,
    /// These words switch the parts of its model. The last one says which way it leads.
    states: Vec<String>,
    openness: f32,
    has_wall: bool,
}

impl<'s, 'a> Doorway<'s, 'a> {
    pub fn new(set: &'s Set<'a>, cast: &Cast, state: &State, (passage, end): (usize, usize), openness: f32) -> Self {
        let (rooms, way, slope) = (&set.rooms, &set.rooms.layout.passages[passage], set.doors.slope(passage, end));
        let facts = set.doors.entities(passage).flat_map(|door| cast.states_of(state, door));
        let mut states = Vec::from_iter(facts.filter(|word| word != PartState::Open.word()));
        states.extend((openness > 0.5).then(|| PartState::Open.word().to_owned()));
        states.push(PartState::of_slope(slope).word().to_owned());
        let mouth = &way.ends[end];
        let has_wall =
            Span::all_of(rooms, mouth.room).iter().any(|span| span.has(mouth) && span.boundary == Boundary::Wall);
        Self { rooms, passage, end, way, look: set.doors.passage_look(passage), slope, states, openness, has_wall }
    }

    /// `rise` is how far above the floor its cabin is, if it has one.
    pub fn objects(&self, rise: f32) -> Vec<Object> {
        let (mouth, frame) = (self.mouth(), self.frame());
        let is_in_wall = self.has_wall && self.look.opening.is_some();
        let wall = self.rooms.layout.rooms[mouth.room].edges().into_iter().find(|edge| edge.has(mouth));
        let cut = wall.filter(|_| is_in_wall).map_or(Cut::Never, |wall| Cut::With(line_of(&wall)));
        // A hole in the ceiling would hang in the air of a cutaway.
        let [hole, rest] = [true, false].map(|is_high| self.part_of_way_up(&frame, is_high));
        let hole = hole.filter(|mesh| !mesh.triangles.is_empty());
        let hole = hole.map(|mesh| Object::new(mesh, self.at(HALF_WALL), Layer::Furniture).with_cut(Cut::Overhead));
        let parts = [(rest.unwrap_or(frame), self.at(HALF_WALL))].into_iter().chain(self.leaf());
        let drawn = parts.filter(|(mesh, _)| !mesh.triangles.is_empty());
        let objects = drawn.map(|(mesh, frame)| Object::new(mesh, frame, Layer::Furniture).with_cut(cut));
        let landing = [false, true].into_iter().filter(|_| self.has_landing());
        let shaft = (rise.abs() > 1e-3).then(|| self.rooms.meshes.get(MeshKey::Shaft, &[], 0.0, shaft));
        let shaft = shaft.map(|mesh| Object::new(mesh, self.at(0.0), Layer::Furniture));
        objects
            .map(|object| if is_in_wall { object.shadowless() } else { object })
            .chain(landing.map(|is_floor| self.part_of_landing(is_floor, rise)))
            .chain(shaft.map(|shaft| shaft.with_cut(Cut::Overhead).shadowless()))
            .chain(hole)
            .collect()
    }

    fn mouth(&self) -> &'s Mouth {
        &self.way.ends[self.end]
    }

    fn is_marked_opening(&self) -> bool {
        self.way.link == Link::Marked && self.look.opening.is_some()
    }

    fn has_landing(&self) -> bool {
        self.is_marked_opening() && self.mouth().has_alcove && !self.look.beyond.is_empty()
    }

    fn style(&self) -> DoorStyle<'a> {
        DoorStyle { look: std::ptr::from_ref(self.look).addr(), theme: self.rooms.themes[self.mouth().room].0 }
    }

    fn colored<'m>(&'m self, modeller: Modeller<'m>) -> Modeller<'m> {
        modeller.with(&self.look.colors).with(&self.rooms.theme(self.mouth().room).colors)
    }

    /// Places a model `depth` inside the room. A door that is placed in a short wall is narrower than its model.
    fn at(&self, depth: f32) -> Affine3A {
        let mouth = self.mouth();
        let squeeze = self.look.opening.map_or(1.0, |[width, _]| (mouth.width / width).min(1.0));
        placed(self.rooms.layout.rooms[mouth.room].on_floor(mouth.inside(depth)), mouth.inward)
            * Affine3A::from_scale(Vec3::new(squeeze, 1.0, 1.0))
    }

    fn frame(&self) -> Arc<Mesh> {
        let key = MeshKey::Doorway { passage: self.passage, end: self.end };
        self.rooms.meshes.get(key, &self.states, self.openness, |modeller| {
            let (modeller, mut builder) = (self.colored(modeller), MeshBuilder::default());
            modeller.draw(&mut builder, &self.look.frame);
            if self.is_marked_opening() && !self.has_landing() {
                darkness(&mut builder, &modeller, self.look);
            }
            if self.has_wall {
                let far_room = &self.rooms.setting.entities[self.way.ends[1 - self.end].room];
                sign(&mut builder, &modeller, self.look, far_room.short_label());
            }
            builder.finish()
        })
    }

    /// Two ends that meet in space share the leaf of the first.
    fn leaf(&self) -> Option<(Arc<Mesh>, Affine3A)> {
        (self.end == 0 || self.way.link == Link::Marked).then_some(())?;
        let build = |modeller: Modeller| self.colored(modeller).mesh(&self.look.leaf);
        let mesh = self.rooms.meshes.get(MeshKey::Leaf(self.style()), &self.states, self.openness, build);
        // With no space behind the wall, a leaf folds flat into it rather than swing into the next room.
        let is_cramped = self.is_marked_opening() && !self.mouth().has_alcove;
        let folded = || self.at(HALF_WALL * FOLDED_PLACE) * Affine3A::from_scale(Vec3::new(1.0, FOLDED_DEPTH, 1.0));
        Some((mesh, if is_cramped { folded() } else { self.at(0.0) }))
    }

    /// Returns `None` unless this is a way up with no opening, such as a ladder.
    fn part_of_way_up(&self, frame: &Mesh, is_high: bool) -> Option<Arc<Mesh>> {
        (self.look.opening.is_none() && self.slope.is_gt()).then_some(())?;
        let is_in_ceiling = |corners: [Vec3; 3]| corners.iter().all(|at| at.z > WALL_HEIGHT - CEILING_MARGIN);
        let key = MeshKey::WayUp { passage: self.passage, end: self.end, is_high };
        let build = |_: Modeller| frame.part(|corners| is_high == is_in_ceiling(corners));
        Some(self.rooms.meshes.get(key, &self.states, self.openness, build))
    }

    /// A cutaway leaves the floor of a landing or a cabin, for whoever stands on it.
    fn part_of_landing(&self, is_floor: bool, rise: f32) -> Object {
        let highest = self.look.sill + if self.look.rides { CABIN_FLOOR_HEIGHT } else { LANDING_FLOOR_HEIGHT };
        let is_underfoot = |corners: [Vec3; 3]| {
            corners.iter().all(|at| at.z < highest && (at.z - corners[0].z).abs() < MAX_FLOOR_RISE)
        };
        let build = |modeller: Modeller| {
            self.colored(modeller).mesh(&self.look.beyond).part(|corners| is_floor == is_underfoot(corners))
        };
        let slope = &self.states[self.states.len() - 1..];
        let mesh = self.rooms.meshes.get(MeshKey::Landing { style: self.style(), is_floor }, slope, 0.0, build);
        let object =
            Object::new(mesh, Affine3A::from_translation(Vec3::Z * rise) * self.at(HALF_WALL), Layer::Furniture);
        object.with_cut(if is_floor { Cut::Never } else { Cut::Overhead }).shadowless()
    }
}

/// Draws what shows through a door that has no space for a landing.
fn darkness(builder: &mut MeshBuilder, modeller: &Modeller, look: &DoorLook) {
    let [width, height] = look.opening.unwrap_or_default();
    let corner = Vec3::new(width / 2.0, -HALF_WALL + 0.01, look.sill + height);
    builder.part(modeller.color("beyond")).cuboid(Vec3::new(-corner.x, -HALF_WALL + 0.002, look.sill), corner);
}

/// Builds the wall that slides past the open front of a cabin, above and below the door. It shows only from within.
fn shaft(modeller: Modeller) -> Mesh {
    let mut builder = MeshBuilder::default();
    for bottom in [-1.3, -0.65, 2.13, 2.78, 3.43] {
        let corners = [(-0.9, 0.0), (0.9, 0.0), (0.9, 0.65), (-0.9, 0.65)];
        builder.part(modeller.color("iron")).face(&corners.map(|(x, z)| Vec3::new(x, -0.03, bottom + z)));
    }
    builder.finish()
}

/// Draws a sign that names the room on the other side.
fn sign(builder: &mut MeshBuilder, modeller: &Modeller, look: &DoorLook, label: &str) {
    let top = look.opening.map_or(2.1, |[_, height]| look.sill + height);
    let size = Vec2::new((0.25 + 0.1 * label.chars().count() as f32).clamp(0.6, 1.3), 0.22);
    let aside = if look.opening.is_some() { 0.0 } else { size.x / 2.0 + 0.45 };
    let middle = Vec3::new(aside, 0.075, (top + 0.36).min(WALL_HEIGHT - 0.26));
    builder.within(Affine3A::from_translation(middle), |builder| {
        builder.part(modeller.color("dark").scaled(1.5));
        builder.cuboid(Vec3::new(-size.x / 2.0, -0.07, -size.y / 2.0), Vec3::new(size.x / 2.0, -0.004, size.y / 2.0));
        modeller.letter(builder.pattern(modeller.color("lamp")), label, size - 0.1);
    });
}
