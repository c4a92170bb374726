//! The outlines of shaped text: as a path for drawing, and as flat pieces for meshes.

use cosmic_text::skrifa::instance::{LocationRef, Size};
use cosmic_text::skrifa::outline::{DrawSettings, OutlinePen};
use cosmic_text::skrifa::{FontRef, GlyphId, MetadataProvider};
use glam::Vec2;
use tiny_skia::{Path, PathBuilder, PathSegment};

use super::{Glyph, Line};

struct Pen<'a> {
    path: &'a mut PathBuilder,
    origin: Vec2,
}

impl OutlinePen for Pen<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.origin.x + x, self.origin.y - y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.origin.x + x, self.origin.y - y);
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        let Vec2 { x: left, y: base } = self.origin;
        self.path.quad_to(left + cx, base - cy, left + x, base - y);
    }

    fn curve_to(&mut self, ax: f32, ay: f32, bx: f32, by: f32, x: f32, y: f32) {
        let Vec2 { x: left, y: base } = self.origin;
        self.path.cubic_to(left + ax, base - ay, left + bx, base - by, left + x, base - y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}

fn path_of(glyphs: &[Glyph], size: f32) -> Option<Path> {
    let mut path = PathBuilder::new();
    for glyph in glyphs {
        let Ok(font) = FontRef::from_index(glyph.face.font.data(), glyph.face.index) else { continue };
        if let Some(outline) = font.outline_glyphs().get(GlyphId::from(glyph.id)) {
            let settings = DrawSettings::unhinted(Size::new(size), LocationRef::default());
            // A damaged glyph of a system font costs only itself.
            outline.draw(settings, &mut Pen { path: &mut path, origin: glyph.position }).ok();
        }
    }
    path.finish()
}

impl Line {
    /// Returns `None` for a blank line.
    pub fn path(&self) -> Option<Path> {
        path_of(&self.glyphs, self.size)
    }

    /// Returns the letters cut into level trapezoids, each clockwise on the page from its top left.
    pub fn trapezoids(&self) -> Vec<[Vec2; 4]> {
        let paths = self.glyphs.chunks(1).filter_map(|glyph| path_of(glyph, self.size));
        paths.flat_map(|path| slice_into_trapezoids(&straight_edges(&path))).collect()
    }
}

fn straight_edges(path: &Path) -> Vec<[Vec2; 2]> {
    let vector = |point: tiny_skia::Point| Vec2::new(point.x, point.y);
    let (mut edges, mut start, mut here) = (Vec::new(), Vec2::ZERO, Vec2::ZERO);
    for segment in path.segments() {
        let points = match segment {
            PathSegment::MoveTo(to) => {
                (start, here) = (vector(to), vector(to));
                continue;
            }
            PathSegment::LineTo(to) => vec![vector(to)],
            PathSegment::QuadTo(control, to) => vec![(here + 2.0 * vector(control) + vector(to)) / 4.0, vector(to)],
            PathSegment::CubicTo(a, b, to) => {
                vec![(here + 3.0 * (vector(a) + vector(b)) + vector(to)) / 8.0, vector(to)]
            }
            PathSegment::Close => vec![start],
        };
        edges.extend(points.into_iter().map(|to| [std::mem::replace(&mut here, to), to]));
    }
    edges
}

fn slice_into_trapezoids(edges: &[[Vec2; 2]]) -> Vec<[Vec2; 4]> {
    let mut levels: Vec<f32> = edges.iter().map(|[from, _]| from.y).collect();
    levels.sort_by(f32::total_cmp);
    levels.dedup();
    let mut trapezoids = Vec::new();
    for &[top, bottom] in levels.array_windows() {
        let at = |[a, b]: &[Vec2; 2], y: f32| a.lerp(*b, (y - a.y) / (b.y - a.y));
        let middle = top.midpoint(bottom);
        let mut crossing: Vec<_> = edges.iter().filter(|[a, b]| (a.y < middle) != (b.y < middle)).collect();
        crossing.sort_by(|a, b| at(a, middle).x.total_cmp(&at(b, middle).x));
        let mut winding = 0;
        for [left, right] in crossing.array_windows() {
            winding += if left[0].y < left[1].y { 1 } else { -1 };
            if winding != 0 {
                trapezoids.push([at(left, top), at(right, top), at(right, bottom), at(left, bottom)]);
            }
        }
    }
    trapezoids
}
