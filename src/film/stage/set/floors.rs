//! Floors, rugs, ceilings, and the corridors between rooms.

use glam::{Affine3A, Vec2, Vec3};

use super::rooms::Rooms;
use super::spans::{Boundary, Span};
use super::walls::wall_and_stub;
use super::{patch, shell};
use crate::base::geometry::{Color, MeshBuilder, Outline, Rect, turned};
use crate::base::random::Random;
use crate::film::kit::{FloorPattern, Modeller};
use crate::film::layout::{Edge, Link, WALL_HEIGHT};
use crate::graphics::scene::{Cut, Object};

/// Tiles grow in a huge room, rather than grow in number.
const MAX_TILES: f32 = 70.0;
/// A tile that is cut thinner than this is left out.
const THINNEST_TILE: f32 = 0.03;
/// Each layer of a floor lies this far over the one before, so that they do not flicker.
const LAYER: f32 = 0.003;
/// A rug leaves a border of this fraction of the room's width, up to a greatest width.
const RUG_BORDER_FRACTION: f32 = 0.2;
const MAX_RUG_BORDER: f32 = 2.2;
/// A side runs along its corridor if the cosine between them is more than this.
const ALONG_COSINE: f32 = 0.9;

/// Lists tiles of about `size` over `area`, with their column and row. Each row starts `stagger` of a tile further on.
fn tiles(area: Rect, size: Vec2, stagger: f32) -> impl Iterator<Item = (Rect, u8, u8)> {
    let counts = (area.size() / size).round().clamp(Vec2::ONE, Vec2::splat(MAX_TILES));
    let size = area.size() / counts;
    let cells = (0..counts.y as u8).flat_map(move |row| (0..=counts.x as u8).map(move |column| (column, row)));
    cells.filter_map(move |(column, row)| {
        let corner = area.min + size * Vec2::new(f32::from(column) - (f32::from(row) * stagger).fract(), row.into());
        let tile = Rect::at(corner, size).clipped(&area);
        (tile.size().min_element() > THINNEST_TILE).then_some((tile, column, row))
    })
}

/// Draws as much of `tile` as is on the floor.
fn lay_tile(builder: &mut MeshBuilder, outline: &Outline, tile: Rect) {
    let pieces = outline.parts().iter().map(|part| part.clipped(&tile));
    pieces.filter(|piece| piece.size().min_element() > 0.0).for_each(|piece| patch(builder, piece, LAYER));
}

fn slab(builder: &mut MeshBuilder, outline: &Outline, bottom: f32, top: f32) {
    for part in outline.parts() {
        builder.cuboid(part.min.extend(bottom), part.max.extend(top));
    }
}

fn floor(builder: &mut MeshBuilder, outline: &Outline, pattern: FloorPattern, palette: &Modeller) {
    let (color, accent, mut random) = (palette.color("floor"), palette.color("floor-accent"), Random::new("floor"));
    let has_joints = matches!(pattern, FloorPattern::Planks | FloorPattern::Flagstones);
    let area = outline.bounds;
    slab(builder.part(if has_joints { accent.scaled(0.9) } else { color }), outline, -0.25, 0.0);
    let mut lay = |size: Vec2, stagger: f32, joint: f32| {
        for (tile, _, _) in tiles(area, size, stagger) {
            lay_tile(builder.pattern(color.mixed(accent, random.unit() * 0.7)), outline, tile.grown(-joint));
        }
    };
    match pattern {
        FloorPattern::Plain => {}
        FloorPattern::Planks => lay(Vec2::new(2.2, 0.26), 0.37, 0.007),
        FloorPattern::Flagstones => lay(Vec2::new(1.1, 0.8), 0.5, 0.02),
        FloorPattern::Checker => {
            let dark = tiles(area, Vec2::splat(0.75), 0.0).filter(|(_, column, row)| (column + row) % 2 == 0);
            dark.for_each(|(tile, _, _)| lay_tile(builder.pattern(accent), outline, tile));
        }
        FloorPattern::Patches => {
            for (tile, _, _) in tiles(area, Vec2::splat(1.7), 0.5).filter(|(tile, ..)| !outline.cuts_into(tile)) {
                let (reach, start) = (tile.size() * (0.15 + 0.3 * random.unit()), random.unit() * 360.0);
                let corner = |nth: u8| tile.centre() + turned(Vec2::X, start + 40.0 * f32::from(nth)) * reach;
                builder.pattern(color.mixed(accent, 0.4 + 0.6 * random.unit()));
                builder.face(&Vec::from_iter((0..9).map(|nth| corner(nth).extend(LAYER))));
            }
        }
    }
}

fn rug(builder: &mut MeshBuilder, area: Rect, color: Color) {
    patch(builder.part(color.scaled(0.84)), area, 2.0 * LAYER);
    patch(builder.pattern(color), area.grown(-0.09), 3.0 * LAYER);
    for (tile, column, row) in tiles(area.grown(-0.2), Vec2::splat(0.7), 0.0) {
        let reach = tile.size() * if (column + row) % 2 == 0 { 0.36 } else { 0.14 };
        let diamond =
            [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|way| (tile.centre() + way * reach).extend(4.0 * LAYER));
        builder.pattern(color.scaled(1.12)).face(&diamond);
    }
}

fn ceiling(outline: &Outline, color: Color, frame: Affine3A) -> Object {
    shell(|builder| slab(builder.part(color).glowing(true), outline, WALL_HEIGHT, WALL_HEIGHT + 0.1), frame)
        .with_cut(Cut::Overhead)
}

pub(super) fn floor_and_ceiling(rooms: &Rooms, room: usize) -> Vec<Object> {
    let (theme, palette, outline) = (rooms.theme(room), rooms.palette(room), &rooms.layout.rooms[room].outline);
    let frame = Affine3A::from_translation(Vec3::Z * rooms.layout.rooms[room].elevation());
    let draw = |builder: &mut MeshBuilder| {
        floor(builder, outline, theme.floor, &palette);
        if theme.rug {
            let body = outline.body();
            let border = (body.size().min_element() * RUG_BORDER_FRACTION).min(MAX_RUG_BORDER);
            rug(builder, body.grown(-border), palette.color("carpet"));
        }
    };
    let overhead = (!theme.outdoors).then(|| ceiling(outline, palette.color("ceiling"), frame));
    [shell(draw, frame)].into_iter().chain(overhead).collect()
}

/// Builds the corridors that start from `room`. Between two outdoor rooms, a corridor is a path.
pub(super) fn corridors(rooms: &Rooms, room: usize) -> Vec<Object> {
    let frame = Affine3A::from_translation(Vec3::Z * rooms.layout.rooms[room].elevation());
    let mut objects = Vec::new();
    for passage in
        rooms.layout.passages_of(room).iter().filter(|(_, end)| *end == 0).map(|(p, _)| &rooms.layout.passages[*p])
    {
        let Link::Corridor(area) = passage.link else { continue };
        let outline = &Outline::from(area);
        let indoors = passage.ends.iter().map(|mouth| mouth.room).find(|&room| !rooms.is_outdoors(room));
        let style = indoors.unwrap_or(room);
        let (theme, palette) = (rooms.theme(style), rooms.palette(style));
        objects.push(shell(|builder| floor(builder, outline, theme.floor, &palette), frame));
        if indoors.is_some() {
            objects.push(ceiling(outline, palette.color("ceiling"), frame));
            let sides = Edge::all_of(outline).into_iter();
            for wall in sides.filter(|side| side.along.dot(passage.ends[0].inward).abs() > ALONG_COSINE) {
                let span = Span::whole(wall, Boundary::Wall);
                objects.extend(wall_and_stub(rooms, style, &span, &[]));
            }
        }
    }
    objects
}
