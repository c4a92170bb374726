//! Draws canvases as the pages of a PDF, with real text and bookmarks.

use std::sync::Arc;

use glam::Vec2;
use krilla::annotation::{LinkAnnotation, Target};
use krilla::destination::XyzDestination;
use krilla::geom::{Path, PathBuilder, Point, Size, Transform};
use krilla::image::Image;
use krilla::metadata::Metadata;
use krilla::num::NormalizedF32;
use krilla::outline::{Outline, OutlineNode};
use krilla::page::PageSettings;
use krilla::paint::{Fill, LineCap, LineJoin, Stroke};
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph};
use krilla::{Data, Document};
use tiny_skia::PathSegment;

use super::{Brush, Canvas, Item, shape};
use crate::base::diagnostic::{Diagnostic, Error, printable};
use crate::base::geometry::Rect;
use crate::graphics::text::{Face, Line};

pub(crate) struct Bookmark {
    pub title: String,
    /// Pages are counted from 0.
    pub page: usize,
}

pub(crate) struct PdfWriter {
    document: Document,
    /// The paper's size is in points.
    paper: Vec2,
    points_per_pixel: f32,
    fonts: Vec<(Arc<Face>, Option<Font>)>,
}

fn failed(cause: impl std::fmt::Display) -> Error {
    Diagnostic::internal(format!("cannot make the PDF: {cause}")).into()
}

impl PdfWriter {
    /// Canvases `width` pixels wide are scaled to fill `paper`, which is in points.
    pub fn new(paper: Vec2, width: f32) -> Self {
        Self { document: Document::new(), paper, points_per_pixel: paper.x / width, fonts: Vec::new() }
    }

    pub fn add_page(&mut self, canvas: &Canvas, jpegs: &[Arc<Vec<u8>>]) -> Result<(), Error> {
        let settings =
            PageSettings::from_wh(self.paper.x, self.paper.y).ok_or_else(|| failed("the paper has no size"))?;
        let mut page = self.document.start_page_with(settings);
        let mut surface = page.surface();
        surface.push_transform(&Transform::from_scale(self.points_per_pixel, self.points_per_pixel));
        let drawn = canvas.items.iter().try_for_each(|item| draw(&mut surface, &mut self.fonts, item, jpegs));
        surface.pop();
        surface.finish();
        for item in &canvas.items {
            if let Item::Link(target, Rect { min, max }) = *item
                && let [min, max] = [min, max].map(|corner| corner * self.points_per_pixel)
                && let Some(area) = krilla::geom::Rect::from_ltrb(min.x, min.y, max.x, max.y)
            {
                page.add_annotation(LinkAnnotation::new(area, Target::Destination(top_of(target).into())).into());
            }
        }
        page.finish();
        drawn
    }

    pub fn finish(mut self, title: &str, bookmarks: &[Bookmark]) -> Result<Vec<u8>, Error> {
        let mut outline = Outline::new();
        bookmarks
            .iter()
            .for_each(|mark| outline.push_child(OutlineNode::new(printable(&mark.title), top_of(mark.page))));
        self.document.set_outline(outline);
        self.document.set_metadata(Metadata::new().title(printable(title)).creator("levelboard".to_owned()));
        self.document.finish().map_err(failed)
    }
}

fn top_of(page: usize) -> XyzDestination {
    XyzDestination::new(page, Point::from_xy(0.0, 0.0))
}

fn fill(Brush { color, opacity }: Brush) -> Fill {
    let [red, green, blue] = color.0;
    let opacity = NormalizedF32::new(opacity).unwrap_or(NormalizedF32::ONE);
    Fill { paint: krilla::color::rgb::Color::new(red, green, blue).into(), opacity, ..Fill::default() }
}

fn draw(
    surface: &mut Surface,
    fonts: &mut Vec<(Arc<Face>, Option<Font>)>,
    item: &Item,
    jpegs: &[Arc<Vec<u8>>],
) -> Result<(), Error> {
    surface.set_stroke(None);
    match item {
        Item::Fill(path, brush) => {
            surface.set_fill(Some(fill(*brush)));
            convert(path).iter().for_each(|path| surface.draw_path(path));
        }
        Item::Stroke(path, brush, width) => {
            let Fill { paint, opacity, .. } = fill(*brush);
            let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
            surface.set_fill(None);
            surface.set_stroke(Some(Stroke {
                paint,
                opacity,
                width: *width,
                line_cap,
                line_join,
                ..Stroke::default()
            }));
            convert(path).iter().for_each(|path| surface.draw_path(path));
        }
        Item::Dots(centres, brush, radius) => {
            surface.set_fill(Some(fill(*brush)));
            let paths = centres.iter().filter_map(|&centre| convert(&shape::circle(centre, *radius)?));
            paths.for_each(|path| surface.draw_path(&path));
        }
        Item::Text(line, at, color) => {
            surface.set_fill(Some(fill((*color).into())));
            write(surface, fonts, line, *at);
        }
        Item::Picture(number, area) => {
            let image = Image::from_jpeg(jpegs[*number].clone().into(), true).map_err(failed)?;
            let size = Size::from_wh(area.size().x, area.size().y).ok_or_else(|| failed("a picture has no size"))?;
            surface.push_transform(&Transform::from_translate(area.min.x, area.min.y));
            surface.draw_image(image, size);
            surface.pop();
        }
        Item::Link(..) => {}
    }
    Ok(())
}

fn write(surface: &mut Surface, fonts: &mut Vec<(Arc<Face>, Option<Font>)>, line: &Line, origin: Vec2) {
    // Readers of PDF expect right-to-left text in the order in which it is seen.
    let mut glyphs: Vec<_> = line.glyphs.iter().collect();
    glyphs.sort_by(|a, b| a.position.x.total_cmp(&b.position.x));
    for run in glyphs.chunk_by(|a, b| Arc::ptr_eq(&a.face, &b.face)) {
        let face = &run[0].face;
        let known = fonts.iter().position(|(other, _)| Arc::ptr_eq(other, face)).unwrap_or_else(|| {
            let bytes: Arc<dyn AsRef<[u8]> + Send + Sync> = face.clone();
            fonts.push((face.clone(), Font::new(Data::from(bytes), face.index)));
            fonts.len() - 1
        });
        let Some(font) = fonts[known].1.clone() else { continue };
        let placed = run.iter().enumerate().map(|(index, glyph)| {
            let advance = run.get(index + 1).map_or(glyph.advance, |next| next.position.x - glyph.position.x);
            let (id, rise) = (GlyphId::new(glyph.id.into()), -glyph.position.y / line.size);
            KrillaGlyph::new(id, advance / line.size, 0.0, rise, 0.0, glyph.range.clone(), None)
        });
        let start = Point::from_xy(origin.x + run[0].position.x, origin.y);
        surface.draw_glyphs(start, &placed.collect::<Vec<_>>(), font, &line.text, line.size, false);
    }
}

fn convert(path: &tiny_skia::Path) -> Option<Path> {
    let mut builder = PathBuilder::new();
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(to) => builder.move_to(to.x, to.y),
            PathSegment::LineTo(to) => builder.line_to(to.x, to.y),
            PathSegment::QuadTo(control, to) => builder.quad_to(control.x, control.y, to.x, to.y),
            PathSegment::CubicTo(a, b, to) => builder.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y),
            PathSegment::Close => builder.close(),
        }
    }
    builder.finish()
}
