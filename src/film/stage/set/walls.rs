//! A room's half of a wall is drawn along X with its face toward +Y.

use glam::{Vec2, Vec3};

use super::rooms::Rooms;
use super::spans::Span;
use super::{line_of, patch, shell};
use crate::base::geometry::{Color, MeshBuilder, Rect, placed};
use crate::base::random::Random;
use crate::film::kit::{Front, Modeller, WallPattern};
use crate::film::layout::{HALF_WALL, WALL_HEIGHT};
use crate::graphics::scene::{Cut, Object};

/// A cutaway leaves a stub of each wall, and paints the cut in this colour.
const CUT_FACE: Color = Color::hex(0x3A3548);
const STUB_HEIGHT: f32 = 0.5;
const FACADE_HEIGHT: f32 = 7.2;
/// Each layer of paint lies this far over the one before, so that they do not flicker.
const PAINT_LAYER: f32 = 0.003;
/// A part of a wall, or of its paint, is left out if it is thinner than this.
const THINNEST_PART: f32 = 0.005;
const THINNEST_PAINT: f32 = 0.002;
/// The bays of a huge wall grow in width, rather than in number.
const MAX_BAYS: f32 = 160.0;

/// The rectangles of a wall are measured along it and up it.
pub(super) struct Wall<'b> {
    pub builder: &'b mut MeshBuilder,
    pub length: f32,
    /// These parts are left between the holes.
    solid: Vec<Rect>,
}

fn area(left: f32, right: f32, bottom: f32, top: f32) -> Rect {
    Rect { min: Vec2::new(left, bottom), max: Vec2::new(right, top) }
}

/// Returns the rectangles of a wall that remain round `holes`, which are in order.
pub(super) fn solid_parts(length: f32, height: f32, holes: &[Rect]) -> Vec<Rect> {
    let (mut parts, mut reached) = (Vec::new(), 0.0);
    for hole in holes {
        let (left, right) = (hole.min.x.max(reached), hole.max.x.min(length));
        parts.extend([area(reached, left, 0.0, height), area(left, right, hole.max.y, height)]);
        parts.push(area(left, right, 0.0, hole.min.y.min(height)));
        reached = right.max(reached);
    }
    parts.push(area(reached, length, 0.0, height));
    parts.retain(|part| part.size().min_element() > THINNEST_PART);
    parts
}

impl Wall<'_> {
    fn clipped(&self, shape: Rect) -> Vec<Rect> {
        let overlaps = self.solid.iter().map(|part| part.clipped(&shape));
        overlaps.filter(|overlap| overlap.size().min_element() > THINNEST_PAINT).collect()
    }

    fn body(&mut self, color: Color) {
        self.builder.part(color);
        for part in &self.solid {
            self.builder.cuboid(Vec3::new(part.min.x, 0.0, part.min.y), Vec3::new(part.max.x, HALF_WALL, part.max.y));
        }
    }

    /// Paints in layers that lie one over another.
    fn paint(&mut self, shape: Rect, layer: u8) {
        for part in self.clipped(shape) {
            let [a, b, c, d] =
                part.corners().map(|at| Vec3::new(at.x, HALF_WALL + PAINT_LAYER * f32::from(layer), at.y));
            self.builder.face(&[d, c, b, a]);
        }
    }

    fn moulding(&mut self, color: Color, bottom: f32, top: f32, depth: f32) {
        self.builder.part(color);
        for part in self.clipped(area(0.0, self.length, bottom, top)) {
            self.builder.cuboid(
                Vec3::new(part.min.x, HALF_WALL, part.min.y),
                Vec3::new(part.max.x, HALF_WALL + depth, part.max.y),
            );
        }
    }

    /// Lists where each of a run of things about `pitch` apart starts, and how wide it is.
    pub fn bays(&self, pitch: f32) -> impl Iterator<Item = (f32, f32)> + use<> {
        let count = (self.length / pitch).round().clamp(1.0, MAX_BAYS);
        let width = self.length / count;
        (0..count as u8).map(move |bay| (f32::from(bay) * width, width))
    }

    /// Paints courses of blocks up to `top`. Only a `fraction` of them are picked out, as an artist would.
    fn masonry(&mut self, color: Color, block: Vec2, top: f32, fraction: f32) {
        let mut random = Random::new("masonry");
        for course in 0..(top / block.y).round() as u8 {
            let bottom = f32::from(course) * block.y;
            for (left, width) in self.bays(block.x).chain([(self.length, block.x)]) {
                let left = left - f32::from(course % 2) * width / 2.0;
                if random.unit() < fraction {
                    self.builder.pattern(color.scaled(0.94 + 0.11 * random.unit()));
                    self.paint(area(left, left + width, bottom, bottom + block.y).grown(-block.y * 0.04), 2);
                }
            }
        }
    }

    fn decorate(&mut self, pattern: WallPattern, color: Color, palette: &Modeller) {
        let (length, wainscot, trim) = (self.length, palette.color("wainscot"), palette.color("trim"));
        match pattern {
            WallPattern::Plain => self.moulding(wainscot, 0.0, 0.15, 0.02),
            WallPattern::Panelled => {
                self.builder.pattern(color.scaled(0.965));
                self.bays(0.24)
                    .for_each(|(left, width)| self.paint(area(left, left + width * 0.42, 0.96, WALL_HEIGHT), 1));
                self.builder.part(wainscot);
                self.paint(area(0.0, length, 0.0, 0.9), 1);
                self.builder.part(wainscot.scaled(0.93));
                self.bays(0.75)
                    .for_each(|(left, width)| self.paint(area(left + 0.09, left + width - 0.09, 0.27, 0.78), 2));
                self.moulding(trim, 0.0, 0.15, 0.025);
                self.moulding(trim, 0.9, 0.96, 0.03);
            }
            WallPattern::Tiled => {
                self.builder.part(wainscot.scaled(0.88));
                self.paint(area(0.0, length, 0.0, 1.5), 1);
                self.masonry(wainscot, Vec2::new(0.45, 0.3), 1.5, 1.0);
                self.moulding(trim, 1.5, 1.56, 0.02);
            }
            WallPattern::Brick => self.masonry(color.scaled(0.93), Vec2::new(0.42, 0.17), WALL_HEIGHT, 0.4),
            WallPattern::Stone => {
                self.builder.pattern(color.scaled(0.84));
                self.paint(area(0.0, length, 0.0, WALL_HEIGHT), 1);
                self.masonry(color, Vec2::new(0.95, WALL_HEIGHT / 6.0), WALL_HEIGHT, 1.0);
            }
            WallPattern::Planks => {
                let mut random = Random::new("planks");
                for (left, width) in self.bays(0.3) {
                    self.builder.pattern(color.scaled(0.88 + 0.09 * random.unit()));
                    self.paint(area(left + 0.012, left + width - 0.012, 0.0, WALL_HEIGHT), 1);
                }
                self.moulding(wainscot, 0.0, 0.18, 0.03);
            }
        }
        self.moulding(trim, WALL_HEIGHT - 0.14, WALL_HEIGHT, 0.06);
    }

    fn cap(&mut self, height: f32) {
        self.builder.part(CUT_FACE);
        for part in self.solid.iter().filter(|part| part.max.y >= height) {
            patch(self.builder, area(part.min.x, part.max.x, 0.0, HALF_WALL + 0.03), height + 0.004);
        }
    }

    /// Draws the floors above a building's front door.
    fn upper_storeys(&mut self, color: Color, palette: &Modeller) {
        self.body(color);
        for (left, width) in self.bays(2.4).filter(|(_, width)| *width > 1.4) {
            for sill in [3.6, 5.5] {
                let window = area(left + width / 2.0 - 0.5, left + width / 2.0 + 0.5, sill, sill + 1.2);
                self.builder.part(palette.color("trim"));
                self.paint(window.grown(0.08), 1);
                self.builder.part(palette.color("glass").scaled(0.72));
                self.paint(window, 2);
            }
        }
        self.moulding(palette.color("trim"), FACADE_HEIGHT - 0.2, FACADE_HEIGHT, 0.15);
    }
}

/// Builds a wall, and the stub that stands for it in a cutaway.
pub(super) fn wall_and_stub(rooms: &Rooms, room: usize, span: &Span, holes: &[Rect]) -> Vec<Object> {
    let blind = span.blind_front(rooms);
    let (styled_by, is_rock) = blind.map_or((room, false), |(behind, front)| (behind, front == Front::Rock));
    let (theme, palette, length) = (rooms.theme(styled_by), rooms.palette(styled_by), span.edge.length);
    let color = palette.color(if theme.outdoors { "facade" } else { "wall" });
    let frame = placed(rooms.layout.rooms[room].on_floor(span.edge.start), span.edge.inward());
    let build =
        |solid: Vec<Rect>, draw: &dyn Fn(&mut Wall)| shell(|builder| draw(&mut Wall { builder, length, solid }), frame);
    let whole = build(solid_parts(length, WALL_HEIGHT, holes), &|wall| {
        wall.body(color);
        if is_rock {
            wall.crags(color, holes)
        } else {
            wall.decorate(theme.walls, color, &palette)
        }
        wall.cap(WALL_HEIGHT);
    });
    let stub = build(solid_parts(length, STUB_HEIGHT, holes), &|wall| {
        wall.body(color.scaled(0.85));
        wall.cap(STUB_HEIGHT);
    });
    let upper = (theme.outdoors || is_rock).then(|| {
        build(vec![area(0.0, length, WALL_HEIGHT, FACADE_HEIGHT)], &|wall| {
            if is_rock { wall.summit(color) } else { wall.upper_storeys(color, &palette) }
        })
    });
    let line = line_of(&span.wall);
    let lower = [whole.with_cut(Cut::With(line)), stub.with_cut(Cut::Stub(line))];
    lower.into_iter().chain(upper.map(|upper| upper.with_cut(Cut::Overhead))).collect()
}
