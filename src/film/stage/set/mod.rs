//! The set: what never changes in a room, built when the room comes into view.

pub(super) mod furnishing;

mod doors;
mod floors;
mod imported;
mod outdoors;
mod portals;
mod reach;
mod rock;
mod spans;
mod walls;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Affine3A;

use crate::base::geometry::{Color, MeshBuilder, Rect, placed};
use crate::film::kit::Modeller;
use crate::film::layout::{Edge, Layout};
use crate::film::stage::Stage;
use crate::film::stage::cache::Cache;
use crate::film::stage::cast::Looks;
use crate::film::stage::script::roles::is_key_door;
use crate::film::stage::set::furnishing::Piece;
use crate::graphics::scene::{Contact, Cut, Layer, Object, Scene, WallLine};
use crate::level::rules::Rules;
use crate::level::setting::{Mount, Setting};

pub(super) use outdoors::Waterway;
pub(crate) use reach::Reach;
pub(super) use spans::{Boundary, Span};

/// The dark round a cutaway of the indoors.
const VOID: Color = Color::hex(0x2F3046);
/// The rooms that were seen last are kept, up to between this many triangles and twice as many.
const KEPT_TRIANGLES: usize = 500_000;

pub(super) struct Set {
    rooms: Cache<usize, Arc<Scene>>,
    /// By room, for those in the open air.
    surroundings: Cache<usize, Arc<Vec<Object>>>,
    /// By floor: the first of its rooms that is in the open air, which gives a film its sky.
    skies: BTreeMap<i32, usize>,
    /// By door: whether it opens by itself once its needs hold.
    is_mechanism: Vec<bool>,
    /// The doors of each passage that can come to stand open, in order.
    openable: Vec<usize>,
}

/// Furniture is left out, as rooms share its meshes.
fn own_triangles(objects: &[Object]) -> usize {
    1 + objects.iter().filter(|one| one.layer == Layer::Shell).map(|one| one.mesh.triangles.len()).sum::<usize>()
}

impl Set {
    pub fn new(rules: &Rules, setting: &Setting, layout: &Layout, looks: &Looks) -> Self {
        let doors = rules.doors.iter().zip(&setting.doors);
        let is_mechanism = Vec::from_iter(doors.map(|(rule, door)| door.guarded && !is_key_door(rules, &rule.needs)));
        let can_open = |&door: &usize| is_mechanism[door] || rules.doors[door].entity.is_some();
        let openable = (0..is_mechanism.len())
            .filter(|&door| layout.passages[layout.passage_of[door]].doors.iter().any(can_open))
            .collect();
        let outdoors = (0..layout.rooms.len()).filter(|&room| looks.themes[room].1.outdoors);
        Self {
            rooms: Cache::new(KEPT_TRIANGLES, |scene| own_triangles(&scene.objects)),
            surroundings: Cache::new(KEPT_TRIANGLES, |objects| own_triangles(objects)),
            skies: outdoors.rev().map(|room| (layout.rooms[room].floor, room)).collect(),
            is_mechanism,
            openable,
        }
    }
}

fn line_of(edge: &Edge) -> WallLine {
    WallLine { ends: [edge.start, edge.at(edge.length)] }
}

fn shell(draw: impl FnOnce(&mut MeshBuilder), set_from_mesh: Affine3A) -> Object {
    let mut builder = MeshBuilder::default();
    draw(&mut builder);
    Object::new(Arc::new(builder.finish()), set_from_mesh, Layer::Shell)
}

/// A level rectangle that faces up.
fn patch(builder: &mut MeshBuilder, area: Rect, height: f32) {
    builder.face(&area.corners().map(|corner| corner.extend(height)));
}

impl<'a> Stage<'a> {
    /// The set of `rooms`, without its doors.
    pub fn empty_scene(&self, focus: usize, rooms: &[usize], reach: Reach) -> Scene {
        let open_air = rooms.iter().copied().filter(|&room| self.is_outdoors(room)).min_by_key(|&room| room != focus);
        let is_seen = |&room: &usize| room == focus && self.layout.rooms[room].floor <= 0 || reach == Reach::EyeLevel;
        self.scene_under(open_air.filter(is_seen), focus, rooms, reach)
    }

    /// The same for a film, in which the sky and the ground must not change from room to room.
    pub(super) fn steady_scene(&self, focus: usize, rooms: &[usize], reach: Reach) -> Scene {
        let floor = self.layout.rooms[focus].floor;
        let open_air = self.set.skies.get(&floor).copied();
        let is_seen =
            if reach == Reach::EyeLevel { rooms.iter().any(|&room| self.is_outdoors(room)) } else { floor <= 0 };
        self.scene_under(open_air.filter(|_| is_seen), focus, rooms, reach)
    }

    /// What stands in a room, and what lies round it if it is in the open air.
    pub(super) fn room_and_surroundings(&self, room: usize) -> [Vec<Object>; 2] {
        let under = |sky, rooms: &[usize]| self.scene_under(sky, room, rooms, Reach::EyeLevel).objects;
        [under(None, &[room]), under(self.is_outdoors(room).then_some(room), &[])]
    }

    /// `sky` is the room that gives the sky and the ground.
    fn scene_under(&self, sky: Option<usize>, focus: usize, rooms: &[usize], reach: Reach) -> Scene {
        let mut scene = Scene { haze: self.palette(focus).color("haze"), backdrop: [VOID; 2], ..Scene::default() };
        if let Some(room) = sky {
            scene.backdrop = ["sky", "haze"].map(|name| self.palette(room).color(name));
            scene.objects.extend_from_slice(&self.set.surroundings.get(room, || Arc::new(self.surroundings(room))));
        }
        for &room in rooms {
            let built = self.set.rooms.get(room, || Arc::new(self.build_room(room)));
            // Walls stop no light, so what is behind one must not cast a shadow through it.
            let is_walled_off =
                reach == Reach::EyeLevel && room != focus && !(self.is_outdoors(room) && self.is_outdoors(focus));
            let inner = &self.layout.rooms[room].outline;
            let may_leak = |object: &Object| {
                let reach = object.bounds.footprint().grown(object.bounds.size().z);
                is_walled_off && !inner.covers(&reach)
            };
            scene
                .objects
                .extend(built.objects.iter().cloned().map(|one| if may_leak(&one) { one.shadowless() } else { one }));
            scene.contacts.extend_from_slice(&built.contacts);
        }
        scene
    }

    fn palette(&self, room: usize) -> Modeller<'a> {
        self.models.modeller().with(&self.looks.themes[room].1.colors)
    }

    fn build_room(&self, room: usize) -> Scene {
        let mut scene = Scene::default();
        scene.objects.extend(self.own_objects(room));
        if !self.has_own_shell(room) {
            scene.objects.extend(self.floor_and_ceiling(room));
        }
        for span in self.spans(room).into_iter().filter(|_| !self.has_own_shell(room)) {
            match span.boundary {
                Boundary::Wall => {
                    let span = span.lapped(&self.layout.rooms[room].outline);
                    scene.objects.extend(self.wall(room, &span, &self.holes(room, &span)));
                }
                Boundary::Open | Boundary::Joined => scene.objects.extend(self.open_side(room, &span)),
                Boundary::Shore => {}
            }
        }
        scene.objects.extend(self.corridors(room));
        for piece in &self.furnishings[room].pieces {
            let object = self.piece(piece);
            let size = object.mesh.bounds.size();
            if piece.spot.at.z == self.layout.rooms[room].elevation() && size.z > 0.15 && piece.wall.is_none() {
                let centre = object.bounds.centre().with_z(piece.spot.at.z);
                scene.contacts.push(Contact { centre, direction: piece.spot.facing, radii: size.truncate() * 0.58 });
            }
            scene.objects.push(object);
        }
        scene
    }

    fn piece(&self, Piece { prop, spot, wall }: &Piece<'a>) -> Object {
        let cut = match wall {
            Some(wall) => Cut::With(line_of(wall)),
            None if self.workshop.kit.prop(prop).mount == Mount::Ceiling => Cut::Overhead,
            None => Cut::Never,
        };
        let object =
            Object::new(self.dressing(prop, spot.room), placed(spot.at, spot.facing), Layer::Furniture).with_cut(cut);
        // The light is imagined inside the room, so these would cast shadows that seem to come from nowhere.
        if matches!(self.workshop.kit.prop(prop).mount, Mount::Wall | Mount::Ceiling) {
            object.shadowless()
        } else {
            object
        }
    }
}
