//! Text, shapes and pictures in 2D, listed once and then drawn to pixels, PDF or SVG. Knows nothing of stories.

mod encode;
mod pdf;
mod raster;
pub(crate) mod shape;
mod svg;

use glam::Vec2;
use tiny_skia::{Path, Transform};

use crate::base::geometry::{Color, Rect};
use crate::graphics::text::Line;

pub(crate) use encode::{downsampled, jpeg, png};
pub(crate) use pdf::{Bookmark, PdfWriter};

/// A canvas lists things to draw, in order. Lengths are in pixels, with y running down.
#[derive(Clone, Default)]
pub(crate) struct Canvas {
    items: Vec<Item>,
}

#[derive(Clone)]
enum Item {
    Fill(Path, Brush),
    Stroke(Path, Brush, f32),
    /// Dots are discs of one radius round these centres. They take far less room in SVG than paths would.
    Dots(Vec<Vec2>, Brush, f32),
    /// The point is the start of the line's baseline.
    Text(Line, Vec2, Color),
    /// The picture is given, by this number, only when the canvas is drawn.
    Picture(usize, Rect),
    /// A click in the area leads to the page with this number.
    Link(usize, Rect),
}

#[derive(Clone, Copy)]
pub(crate) struct Brush {
    pub color: Color,
    pub opacity: f32,
}

impl From<Color> for Brush {
    fn from(color: Color) -> Self {
        Self { color, opacity: 1.0 }
    }
}

impl Canvas {
    /// Shapes with no extent have no path, and are left out.
    pub fn fill(&mut self, path: Option<Path>, brush: impl Into<Brush>) {
        self.items.extend(path.map(|path| Item::Fill(path, brush.into())));
    }

    /// Strokes a path with round ends and corners.
    pub fn stroke(&mut self, path: Option<Path>, brush: impl Into<Brush>, width: f32) {
        self.items.extend(path.map(|path| Item::Stroke(path, brush.into(), width)));
    }

    /// Fills a shape, and draws a line of `width` round its outside.
    pub fn outlined(&mut self, path: Option<Path>, fill: Color, line: Color, width: f32) {
        self.stroke(path.clone(), line, 2.0 * width);
        self.fill(path, fill);
    }

    /// Each dot is painted on its own, so translucent ones darken where they overlap.
    pub fn dots(&mut self, centres: Vec<Vec2>, brush: Brush, radius: f32) {
        self.items.push(Item::Dots(centres, brush, radius));
    }

    pub fn text(&mut self, line: &Line, baseline_start: Vec2, color: Color) {
        self.items.push(Item::Text(line.clone(), baseline_start, color));
    }

    /// Draws a line with its capitals centred on `centre`.
    pub fn centred_text(&mut self, line: &Line, centre: Vec2, color: Color) {
        self.text(line, centre + Vec2::new(-line.width / 2.0, line.size * 0.36), color);
    }

    /// Letters a sound as a comic does: white, slanted, tilted by `degrees`, and outlined. It is a shape, and not text.
    pub fn lettering(&mut self, line: &Line, centre: Vec2, degrees: f32) {
        let way = crate::base::geometry::turned(Vec2::X, degrees);
        let placed = Transform::from_row(way.x, way.y, -way.y, way.x, centre.x, centre.y)
            .pre_concat(Transform::from_skew(-0.16, 0.0))
            .pre_translate(-line.width / 2.0, line.size * 0.36);
        let path = line.path().and_then(|path| path.transform(placed));
        self.stroke(path.clone(), Color::INK, 0.22 * line.size + 1.0);
        self.outlined(path, Color::WHITE, Color::WHITE, 0.02 * line.size);
    }

    pub fn picture(&mut self, number: usize, area: Rect) {
        self.items.push(Item::Picture(number, area));
    }

    pub fn link(&mut self, page: usize, area: Rect) {
        self.items.push(Item::Link(page, area));
    }

    /// Pictures and links are left out.
    pub fn scaled(&self, factor: f32) -> Canvas {
        let scaled = |path: &Path| path.clone().transform(Transform::from_scale(factor, factor));
        let items = self.items.iter().filter_map(|item| match item {
            Item::Fill(path, brush) => Some(Item::Fill(scaled(path)?, *brush)),
            Item::Stroke(path, brush, width) => Some(Item::Stroke(scaled(path)?, *brush, width * factor)),
            Item::Dots(centres, brush, radius) => {
                Some(Item::Dots(centres.iter().map(|at| at * factor).collect(), *brush, radius * factor))
            }
            Item::Text(line, at, color) => Some(Item::Text(line.scaled(factor), at * factor, *color)),
            Item::Picture(..) | Item::Link(..) => None,
        });
        Canvas { items: items.collect() }
    }

    /// Returns the items that reach into `area`, uncut.
    pub fn touching(&self, area: Rect) -> Canvas {
        let of_path = |path: &Path| {
            let bounds = path.bounds();
            Rect { min: Vec2::new(bounds.left(), bounds.top()), max: Vec2::new(bounds.right(), bounds.bottom()) }
        };
        let bounds = |item: &Item| match item {
            Item::Fill(path, _) => of_path(path),
            Item::Stroke(path, _, width) => of_path(path).grown(width / 2.0),
            Item::Dots(centres, _, radius) => Rect::around(centres.iter().copied()).grown(*radius),
            Item::Text(line, at, _) => Rect::at(at - Vec2::Y * line.size, Vec2::new(line.width, 1.3 * line.size)),
            Item::Picture(_, area) | Item::Link(_, area) => *area,
        };
        Canvas { items: self.items.iter().filter(|item| bounds(item).intersects(&area)).cloned().collect() }
    }

    pub fn has_text(&self) -> bool {
        self.items.iter().any(|item| matches!(item, Item::Text(..)))
    }

    pub fn desaturate(&mut self) {
        for item in &mut self.items {
            if let Item::Fill(_, Brush { color, .. })
            | Item::Stroke(_, Brush { color, .. }, _)
            | Item::Dots(_, Brush { color, .. }, _)
            | Item::Text(_, _, color) = item
            {
                *color = color.grey();
            }
        }
    }

    /// Adds all of `other`, moved by `offset`.
    pub fn place(&mut self, other: &Canvas, offset: Vec2) {
        let moved = |path: &Path| path.clone().transform(Transform::from_translate(offset.x, offset.y));
        let shifted = |area: &Rect| Rect::at(area.min + offset, area.size());
        self.items.extend(other.items.iter().filter_map(|item| match item {
            Item::Fill(path, brush) => Some(Item::Fill(moved(path)?, *brush)),
            Item::Stroke(path, brush, width) => Some(Item::Stroke(moved(path)?, *brush, *width)),
            Item::Dots(centres, brush, radius) => {
                Some(Item::Dots(centres.iter().map(|at| at + offset).collect(), *brush, *radius))
            }
            Item::Text(line, at, color) => Some(Item::Text(line.clone(), at + offset, *color)),
            Item::Picture(number, area) => Some(Item::Picture(*number, shifted(area))),
            Item::Link(page, area) => Some(Item::Link(*page, shifted(area))),
        }));
    }
}
