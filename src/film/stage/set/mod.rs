//! The set is the rooms with their doors and furniture. A room's meshes are built when it comes into view.

mod doors;
mod doorway;
mod floors;
mod furnishing;
mod imported;
mod looks;
mod outdoors;
mod portals;
mod reach;
mod rock;
mod rooms;
mod spans;
mod walls;
mod waterways;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Affine3A, Vec2};

use super::cache::Cache;
use super::cast::Cast;
use crate::base::geometry::{Color, MeshBuilder, Rect, placed};
use crate::film::layout::Edge;
use crate::graphics::scene::{Contact, Cut, Layer, Object, Scene, WallLine};
use crate::level::rules::State;
use crate::level::setting::Mount;
use floors::{corridors, floor_and_ceiling};
use furnishing::{Furnishing, Piece};
use imported::ImportedRoom;
use outdoors::{land_round, open_side};
use spans::{Boundary, Span};
use walls::wall_and_stub;

pub(super) use doors::{Doors, mentions_walker, terms_of};
pub(super) use doorway::Doorway;
pub(super) use furnishing::{check_given_places, clearance, grid};
pub(super) use looks::SetLooks;
pub(super) use portals::rooms_seen;
pub(crate) use reach::Reach;
pub(super) use rooms::Rooms;
pub(super) use waterways::Waterway;

/// This is the dark round a cutaway of the indoors.
const VOID: Color = Color::hex(0x2F3046);
/// The rooms that were seen last are kept, up to between this many triangles and twice as many.
const KEPT_TRIANGLES: usize = 500_000;
/// Furniture that is taller than this gets a contact shadow, whose radii are this fraction of its size.
const MIN_SHADOWED_HEIGHT: f32 = 0.15;
const SHADOW_FRACTION: f32 = 0.58;
/// Furniture or a fence that is taller than this goes with its wall in a cutaway.
const TALL: f32 = 1.35;
/// Land and water reach this far beyond their rooms.
const HORIZON: f32 = 150.0;

pub(crate) struct Set<'a> {
    pub rooms: Rooms<'a>,
    pub doors: Doors<'a>,
    /// Each room has one furnishing.
    pub(super) furnishings: Vec<Furnishing<'a>>,
    built: Cache<usize, Arc<Scene>>,
    /// These are kept by room, for those in the open air.
    surroundings: Cache<usize, Arc<Vec<Object>>>,
    /// On each floor, the first room that is in the open air gives a film its sky.
    skies: BTreeMap<i32, usize>,
}

/// Furniture is left out of the count, as rooms share its meshes.
fn own_triangles(objects: &[Object]) -> usize {
    1 + objects.iter().filter(|one| one.layer == Layer::Shell).map(|one| one.mesh.triangles.len()).sum::<usize>()
}

fn line_of(edge: &Edge) -> WallLine {
    WallLine { ends: [edge.start, edge.at(edge.length)] }
}

fn shell(draw: impl FnOnce(&mut MeshBuilder), set_from_mesh: Affine3A) -> Object {
    let mut builder = MeshBuilder::default();
    draw(&mut builder);
    Object::new(Arc::new(builder.finish()), set_from_mesh, Layer::Shell)
}

/// Draws a level rectangle that faces up.
fn patch(builder: &mut MeshBuilder, area: Rect, height: f32) {
    builder.face(&area.corners().map(|corner| corner.extend(height)));
}

impl<'a> Set<'a> {
    /// Furnishes each room round those of the `cast` who are in it at the `start`.
    pub fn new(rooms: Rooms<'a>, doors: Doors<'a>, cast: &Cast<'a>, start: &State) -> Self {
        let all = 0..rooms.layout.rooms.len();
        let outdoors = all.clone().filter(|&room| rooms.is_outdoors(room));
        Self {
            furnishings: all.map(|room| Furnishing::new(&rooms, cast, room, start)).collect(),
            built: Cache::new(KEPT_TRIANGLES, |scene| own_triangles(&scene.objects)),
            surroundings: Cache::new(KEPT_TRIANGLES, |objects| own_triangles(objects)),
            skies: outdoors.rev().map(|room| (rooms.layout.rooms[room].floor, room)).collect(),
            rooms,
            doors,
        }
    }

    /// Returns the set of `rooms`, without its doors.
    pub fn empty_scene(&self, focus: usize, rooms: &[usize], reach: Reach) -> Scene {
        let outdoors = rooms.iter().copied().filter(|&room| self.rooms.is_outdoors(room));
        let is_seen =
            |&room: &usize| room == focus && self.rooms.layout.rooms[room].floor <= 0 || reach == Reach::EyeLevel;
        self.scene_under(outdoors.min_by_key(|&room| room != focus).filter(is_seen), focus, rooms, reach)
    }

    /// Returns the empty set for a film, in which the sky and the ground must not change from room to room.
    pub(super) fn steady_scene(&self, focus: usize, rooms: &[usize], reach: Reach) -> Scene {
        let floor = self.rooms.layout.rooms[focus].floor;
        let open_air = self.skies.get(&floor).copied();
        let is_seen =
            if reach == Reach::EyeLevel { rooms.iter().any(|&room| self.rooms.is_outdoors(room)) } else { floor <= 0 };
        self.scene_under(open_air.filter(|_| is_seen), focus, rooms, reach)
    }

    /// Returns what stands in a room, and what lies round it if it is in the open air.
    pub(super) fn room_and_surroundings(&self, room: usize) -> [Vec<Object>; 2] {
        let under = |sky, rooms: &[usize]| self.scene_under(sky, room, rooms, Reach::EyeLevel).objects;
        [under(None, &[room]), under(self.rooms.is_outdoors(room).then_some(room), &[])]
    }

    /// `sky` is the room that gives the sky and the ground.
    fn scene_under(&self, sky: Option<usize>, focus: usize, rooms: &[usize], reach: Reach) -> Scene {
        let mut scene =
            Scene { haze: self.rooms.palette(focus).color("haze"), backdrop: [VOID; 2], ..Scene::default() };
        if let Some(room) = sky {
            scene.backdrop = ["sky", "haze"].map(|name| self.rooms.palette(room).color(name));
            scene.objects.extend_from_slice(&self.surroundings.get(room, || Arc::new(land_round(&self.rooms, room))));
        }
        for &room in rooms {
            let built = self.built.get(room, || Arc::new(self.build_room(room)));
            // Walls stop no light, so what is behind one must not cast a shadow through it.
            let shares_air = self.rooms.is_outdoors(room) && self.rooms.is_outdoors(focus);
            let is_walled_off = reach == Reach::EyeLevel && room != focus && !shares_air;
            let inner = &self.rooms.layout.rooms[room].outline;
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

    fn build_room(&self, room: usize) -> Scene {
        let (rooms, plan, mut scene) = (&self.rooms, &self.rooms.layout.rooms[room], Scene::default());
        scene.objects.extend(rooms.imported(room).iter().flat_map(ImportedRoom::objects));
        if !rooms.has_own_shell(room) {
            scene.objects.extend(floor_and_ceiling(rooms, room));
            for span in Span::all_of(rooms, room) {
                scene.objects.extend(match span.boundary {
                    Boundary::Wall => {
                        let span = span.lapped(&plan.outline);
                        wall_and_stub(rooms, room, &span, &self.holes(room, &span))
                    }
                    Boundary::Open | Boundary::Joined => open_side(rooms, room, &span, &self.holes(room, &span)),
                    Boundary::Shore => Vec::new(),
                });
            }
        }
        scene.objects.extend(corridors(rooms, room));
        for piece in &self.furnishings[room].pieces {
            let object = self.piece(piece);
            let size = object.mesh.bounds.size();
            if piece.spot.at.z == plan.elevation() && size.z > MIN_SHADOWED_HEIGHT && piece.wall.is_none() {
                let (centre, radii) =
                    (object.bounds.centre().with_z(piece.spot.at.z), size.truncate() * SHADOW_FRACTION);
                scene.contacts.push(Contact { centre, direction: piece.spot.facing, radii });
            }
            scene.objects.push(object);
        }
        scene
    }

    /// Returns the holes that doors make in a span, in order. Each is measured along the wall and up it.
    fn holes(&self, room: usize, span: &Span) -> Vec<Rect> {
        let layout = &self.rooms.layout;
        let hole = |&(passage, end): &(usize, usize)| {
            let (mouth, look) = (&layout.passages[passage].ends[end], self.doors.passage_look(passage));
            let ([_, height], middle) = (look.opening.filter(|_| span.has(mouth))?, span.edge.distance_along(mouth.at));
            let (left, right) = (middle - mouth.width / 2.0, middle + mouth.width / 2.0);
            Some(Rect { min: Vec2::new(left, look.sill), max: Vec2::new(right, look.sill + height) })
        };
        let mut holes: Vec<Rect> = layout.passages_of(room).iter().filter_map(hole).collect();
        holes.sort_by(|a, b| a.min.x.total_cmp(&b.min.x));
        holes
    }

    fn piece(&self, Piece { prop, spot, wall }: &Piece<'a>) -> Object {
        let mount = self.rooms.workshop.kit.prop(prop).mount;
        let cut = match wall {
            Some(wall) => Cut::With(line_of(wall)),
            None if mount == Mount::Ceiling => Cut::Overhead,
            None => Cut::Never,
        };
        let mesh = self.rooms.dressing(prop, spot.room);
        let object = Object::new(mesh, placed(spot.at, spot.facing), Layer::Furniture).with_cut(cut);
        // The light is imagined inside the room, so these would cast shadows that seem to come from nowhere.
        if matches!(mount, Mount::Wall | Mount::Ceiling) { object.shadowless() } else { object }
    }
}
