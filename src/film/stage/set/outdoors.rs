//! The open sides of outdoor rooms, and the land, water and skyline round them.

use glam::{Affine3A, Vec2, Vec3};

use super::rooms::Rooms;
use super::spans::{Boundary, Span};
use super::walls::solid_parts;
use super::waterways::Waterway;
use super::{HORIZON, TALL, line_of, patch, shell};
use crate::base::geometry::{MeshBuilder, Rect, facing, placed, turned};
use crate::base::random::Random;
use crate::film::kit::Modeller;
use crate::film::layout::Room;
use crate::graphics::scene::{Cut, Layer, Object};

/// The kit's fences and hedges come in pieces of this length.
const EDGE_PIECE: f32 = 2.0;
/// Scenery starts this far before the end of its side.
const SCENERY_START: f32 = 1.0;
/// It stands at least this far beyond the side, and at random up to so much further.
const SCENERY_SETBACK: f32 = 1.4;
const SCENERY_SCATTER: f32 = 1.5;
/// The gap after each piece has a fixed part and a random one, which grows by a metre for so many metres of the side.
const SCENERY_GAP: f32 = 0.3;
const SCENERY_RANDOM_GAP: f32 = 1.0;
const SIDE_PER_SCENERY_GAP: f32 = 20.0;
/// Scenery leaves a lane of this length beyond each door.
const DOOR_LANE: f32 = 8.0;

/// Builds a fence or hedge with gaps at its `holes`, and the scenery behind it.
pub(super) fn open_side(rooms: &Rooms, room: usize, span: &Span, holes: &[Rect]) -> Vec<Object> {
    let (plan, edge) = (&rooms.layout.rooms[room], span.edge);
    let mut objects = Vec::new();
    // Of two rooms that could fence the same stretch, the first does.
    let is_its_own = span.neighbour.is_none_or(|other| other > room || rooms.theme(other).edge.is_none());
    if let Some(prop) = rooms.theme(room).edge.as_ref().filter(|_| is_its_own) {
        let mesh = rooms.dressing(&prop.value, room);
        let cut = if mesh.bounds.max.z > TALL { Cut::With(line_of(&span.wall)) } else { Cut::Never };
        let gaps = holes.iter().map(|hole| Rect { min: hole.min.with_y(0.0), max: hole.max.with_y(1.0) });
        for run in solid_parts(edge.length, 1.0, &gaps.collect::<Vec<_>>()) {
            let count = (run.size().x / EDGE_PIECE).round().max(1.0);
            let size = Vec3::new(run.size().x / count / EDGE_PIECE, 1.0, 1.0);
            objects.extend((0..count as u16).map(|nth| {
                let at = plan.on_floor(edge.at(run.min.x + run.size().x * (f32::from(nth) + 0.5) / count));
                let frame = Affine3A::from_scale_rotation_translation(size, facing(edge.inward()), at);
                Object::new(mesh.clone(), frame, Layer::Furniture).with_cut(cut)
            }));
        }
    }
    if span.boundary == Boundary::Open && plan.floor <= 0 {
        objects.extend(scenery(rooms, room, span));
    }
    objects
}

fn scenery(rooms: &Rooms, room: usize, span: &Span) -> Vec<Object> {
    let (layout, plan, edge) = (&rooms.layout, &rooms.layout.rooms[room], span.edge);
    let mut random = Random::new(&format!("{}", edge.start));
    let props = &rooms.theme(room).scenery;
    let (mut objects, mut along) = (Vec::new(), -SCENERY_START);
    for prop in props.iter().cycle().skip(random.below(props.len())) {
        let mesh = rooms.dressing(&prop.value, room);
        let width = mesh.bounds.size().x;
        if along > edge.length {
            break;
        }
        let setback = SCENERY_SETBACK + mesh.bounds.max.y + SCENERY_SCATTER * random.unit();
        let at = edge.at(along - mesh.bounds.min.x) - edge.inward() * setback;
        let object = Object::new(mesh, placed(plan.on_floor(at), edge.inward()), Layer::Furniture);
        let ground = object.bounds.footprint();
        let floors = layout.rooms.iter().filter(|other| other.floor == plan.floor);
        let lanes = layout.mouths_of(room).map(|mouth| mouth.apron(0.0, -DOOR_LANE));
        let waters = rooms.waterways.iter().map(Waterway::water);
        let mut taken = floors.flat_map(|other| other.outline.parts()).copied().chain(lanes).chain(waters);
        if !taken.any(|area| area.intersects(&ground)) {
            objects.push(object.with_cut(Cut::With(line_of(&span.wall))));
        }
        along += width + SCENERY_GAP + random.unit() * (SCENERY_RANDOM_GAP + edge.length / SIDE_PER_SCENERY_GAP);
    }
    objects
}

/// Builds the ground out to the horizon, and from an upper floor, the roofs of a town.
pub(super) fn land_round(rooms: &Rooms, room: usize) -> Vec<Object> {
    let (plan, palette) = (&rooms.layout.rooms[room], rooms.palette(room));
    let land = |builder: &mut MeshBuilder| {
        let level = plan.elevation().min(0.0);
        patch(builder.part(palette.color("ground")), plan.outline.bounds.grown(HORIZON), level - 0.06);
        for way in rooms.waterways.iter().filter(|way| rooms.layout.rooms[way.rooms[0]].floor == plan.floor) {
            rippling_water(builder, way, plan.elevation());
        }
    };
    let town = (plan.floor > 0).then(|| shell(|builder| skyline(builder, plan, &palette), Affine3A::IDENTITY));
    [shell(land, Affine3A::IDENTITY)].into_iter().chain(town.map(|town| town.with_cut(Cut::Overhead))).collect()
}

fn rippling_water(builder: &mut MeshBuilder, way: &Waterway, elevation: f32) {
    let mut random = Random::new("ripples");
    patch(builder.part(way.ride.over), way.water(), elevation - 0.04);
    builder.pattern(way.ride.over.scaled(1.14));
    let across = (way.shores[1] - way.shores[0]).normalize_or(Vec2::X).abs();
    for _ in 0..160 {
        let at = way.shores[0].lerp(way.shores[1], random.unit()) + across.perp() * (random.unit() - 0.5) * 44.0;
        let size = across * 0.09 + across.perp().abs() * (0.5 + random.unit());
        patch(builder, Rect::centred(at, size), elevation - 0.03);
    }
}

/// Draws a ring of distant blocks.
fn skyline(builder: &mut MeshBuilder, plan: &Room, palette: &Modeller) {
    let (centre, mut random) = (plan.outline.bounds.centre(), Random::new("town"));
    for nth in 0..40_u8 {
        let distance = plan.outline.bounds.size().length() + 30.0 + 25.0 * random.unit();
        let block = Rect::centred(
            centre + turned(Vec2::X, 9.0 * f32::from(nth)) * distance,
            Vec2::splat(6.0 + 5.0 * random.unit()),
        );
        builder.part(palette.color("facade").mixed(palette.color("sky"), 0.35 + 0.3 * random.unit()));
        builder.cuboid(block.min.extend(0.0), block.max.extend(plan.elevation() + 11.0 * random.unit() - 2.0));
    }
}
