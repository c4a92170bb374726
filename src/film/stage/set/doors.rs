//! Doorways as they are at one instant: frames, signs, leaves, and what shows behind a marked door.

use std::cmp::Ordering;

use glam::{Affine3A, Vec2, Vec3};

use super::line_of;
use crate::base::geometry::{Mesh, MeshBuilder, placed};
use crate::film::kit::{DoorLook, Modeller};
use crate::film::layout::{HALF_WALL, Link, WALL_HEIGHT};
use crate::film::stage::meshes::{DoorStyle, Model};
use crate::film::stage::{Spot, Stage};
use crate::graphics::scene::{Cut, Layer, Object};
use crate::level::rules::State;

impl Stage<'_> {
    /// Whether a passage stands open in `state`: by a fact about its door, or by a mechanism somewhere else.
    pub(in crate::film::stage) fn stands_open(&self, state: &State, passage: usize) -> bool {
        self.layout.passages[passage].doors.iter().any(|&door| {
            let (rule, is_mechanism) = (&self.rules.doors[door], self.set.is_mechanism[door]);
            let is_released = |&hero| is_mechanism && self.rules.holds(state, &rule.needs, &mut vec![hero]);
            rule.entity.is_some_and(|door| self.looks.is_open(state, door)) || self.rules.heroes.iter().any(is_released)
        })
    }

    /// In order, the doors whose passage stands open in one of two states and not in the other.
    pub(in crate::film::stage) fn doors_moved(&self, states: [&State; 2]) -> impl Iterator<Item = usize> {
        self.set.openable.iter().copied().filter(move |&door| {
            let [was, is] = states.map(|state| self.stands_open(state, self.layout.passage_of[door]));
            was != is
        })
    }

    /// Which way the far end of a passage lies: `Greater` for up.
    pub(in crate::film::stage) fn slope(&self, passage: usize, end: usize) -> Ordering {
        let [near, far] =
            [end, 1 - end].map(|end| self.layout.rooms[self.layout.passages[passage].ends[end].room].floor);
        let [enters_here, enters_there] = [end, 1 - end].map(|end| self.layout.passages[passage].enters[end]);
        let has_opening = self.passage_look(passage).opening.is_some();
        // A hatch between rooms of one floor still has to lead somewhere: down, from where it is entered.
        let by_use = if has_opening { Ordering::Equal } else { enters_there.cmp(&enters_here).then((2 * end).cmp(&1)) };
        far.cmp(&near).then(by_use)
    }

    /// Where someone is, or the door of the lift that they are in.
    pub fn short_of_lifts(&self, spot: Spot) -> Vec3 {
        let lifts = self.layout.passages_of(spot.room).iter().filter(|(passage, _)| self.passage_look(*passage).rides);
        let mut doors =
            lifts.map(|&(passage, end)| &self.layout.passages[passage].ends[end]).filter(|mouth| mouth.has_alcove);
        let behind = doors.find(|mouth| {
            let way = spot.on_plan() - mouth.inside(0.0);
            way.dot(mouth.inward) < 0.0 && way.length() < 1.5
        });
        behind.map_or(spot.at, |mouth| self.layout.rooms[spot.room].on_floor(mouth.inside(0.0)))
    }

    /// `rise` is how far above the floor its cabin is, if it has one.
    pub(in crate::film::stage) fn doorway(
        &self,
        passage: usize,
        end: usize,
        state: &State,
        openness: f32,
        rise: f32,
    ) -> Vec<Object> {
        let way = &self.layout.passages[passage];
        let (mouth, look) = (&way.ends[end], self.passage_look(passage));
        let (room, (theme_name, theme)) = (&self.layout.rooms[mouth.room], self.looks.themes[mouth.room]);
        let style = DoorStyle { look: std::ptr::from_ref(look).addr(), theme: theme_name };
        let named = way.doors.iter().filter_map(|&door| self.rules.doors[door].entity);
        let mut states: Vec<String> =
            named.flat_map(|door| self.states_of(state, door)).filter(|word| word != "open").collect();
        states.extend((openness > 0.5).then(|| "open".to_owned()));
        states.push(["down", "level", "up"][(self.slope(passage, end) as i8 + 1) as usize].to_owned());
        let far_label = self.setting.entities[way.ends[1 - end].room].short_label();
        let has_wall =
            self.spans(mouth.room).iter().any(|span| span.has(mouth) && span.boundary == super::Boundary::Wall);
        let has_landing =
            way.link == Link::Marked && look.opening.is_some() && mouth.has_alcove && !look.beyond.is_empty();
        let frame = self.models.get(Model::Doorway(passage, end), &states, openness, |modeller| {
            let modeller = modeller.with(&look.colors).with(&theme.colors);
            let mut builder = MeshBuilder::default();
            modeller.draw(&mut builder, &look.frame);
            if way.link == Link::Marked && look.opening.is_some() && !has_landing {
                darkness(&mut builder, &modeller, look);
            }
            if has_wall {
                sign(&mut builder, &modeller, look, far_label);
            }
            builder.finish()
        });
        let leaf = (end == 0 || way.link == Link::Marked).then(|| {
            let build = |modeller: Modeller| modeller.with(&look.colors).with(&theme.colors).mesh(&look.leaf);
            self.models.get(Model::Leaf(style), &states, openness, build)
        });
        let wall = room.edges().into_iter().find(|edge| edge.has(mouth));
        let cut =
            wall.filter(|_| look.opening.is_some() && has_wall).map_or(Cut::Never, |wall| Cut::With(line_of(&wall)));
        // One that is placed in a short wall is narrower than its model.
        let squeeze = look.opening.map_or(1.0, |[width, _]| (mouth.width / width).min(1.0));
        let at = |depth: f32| {
            placed(room.on_floor(mouth.inside(depth)), mouth.inward)
                * Affine3A::from_scale(Vec3::new(squeeze, 1.0, 1.0))
        };
        // With no space behind the wall, a leaf folds flat into it rather than swing into the next room.
        let is_cramped = way.link == Link::Marked && !mouth.has_alcove && look.opening.is_some();
        let leaf_frame =
            if is_cramped { at(HALF_WALL * 0.7) * Affine3A::from_scale(Vec3::new(1.0, 0.04, 1.0)) } else { at(0.0) };
        // A hole in the ceiling would hang in the air of a cutaway.
        let [hole, rest] = [true, false].map(|is_high| {
            let build =
                |_: Modeller| frame.part(|corners| is_high == corners.iter().all(|at| at.z > WALL_HEIGHT - 0.12));
            (look.opening.is_none() && self.slope(passage, end).is_gt())
                .then(|| self.models.get(Model::WayUp(passage, end, is_high), &states, openness, build))
        });
        let hole = hole.filter(|mesh| !mesh.triangles.is_empty());
        let hole = hole.map(|mesh| Object::new(mesh, at(HALF_WALL), Layer::Furniture).with_cut(Cut::Overhead));
        let parts = [(rest.unwrap_or(frame), at(HALF_WALL))].into_iter().chain(leaf.map(|leaf| (leaf, leaf_frame)));
        // A cutaway leaves the floor of a landing or a cabin, for whoever stands on it.
        let highest_floor = look.sill + if look.rides { 0.1 } else { 1.15 };
        let landing = [false, true].into_iter().filter(|_| has_landing).map(|is_floor| {
            let build = |modeller: Modeller| {
                let whole = modeller.with(&look.colors).with(&theme.colors).mesh(&look.beyond);
                whole.part(|corners| {
                    is_floor
                        == corners
                            .iter()
                            .all(|corner| corner.z < highest_floor && (corner.z - corners[0].z).abs() < 0.25)
                })
            };
            let mesh = self.models.get(Model::Landing(style, is_floor), &states[states.len() - 1..], 0.0, build);
            let object =
                Object::new(mesh, Affine3A::from_translation(Vec3::Z * rise) * at(HALF_WALL), Layer::Furniture);
            object.with_cut(if is_floor { Cut::Never } else { Cut::Overhead }).shadowless()
        });
        let shaft = (rise.abs() > 1e-3)
            .then(|| Object::new(self.models.get(Model::Shaft, &[], 0.0, shaft), at(0.0), Layer::Furniture));
        let landing = landing.chain(shaft.map(|shaft| shaft.with_cut(Cut::Overhead).shadowless()));
        let drawn = parts.filter(|(mesh, _)| !mesh.triangles.is_empty());
        let objects = drawn.map(|(mesh, frame)| Object::new(mesh, frame, Layer::Furniture).with_cut(cut));
        objects
            .map(|object| if has_wall && look.opening.is_some() { object.shadowless() } else { object })
            .chain(landing)
            .chain(hole)
            .collect()
    }
}

/// What shows through a door that has no space for a landing.
fn darkness(builder: &mut MeshBuilder, modeller: &Modeller, look: &DoorLook) {
    let [width, height] = look.opening.unwrap_or_default();
    let corner = Vec3::new(width / 2.0, -HALF_WALL + 0.01, look.sill + height);
    builder.part(modeller.color("beyond")).cuboid(Vec3::new(-corner.x, -HALF_WALL + 0.002, look.sill), corner);
}

/// The wall that slides past the open front of a cabin, above and below the door. It shows only from within.
fn shaft(modeller: Modeller) -> Mesh {
    let mut builder = MeshBuilder::default();
    for bottom in [-1.3, -0.65, 2.13, 2.78, 3.43] {
        let corners = [(-0.9, 0.0), (0.9, 0.0), (0.9, 0.65), (-0.9, 0.65)];
        builder.part(modeller.color("iron")).face(&corners.map(|(x, z)| Vec3::new(x, -0.03, bottom + z)));
    }
    builder.finish()
}

/// Names the room on the other side.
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
