//! Draws a canvas into pixels.

use tiny_skia::{FillRule, LineCap, LineJoin, Paint, PixmapMut, Stroke, Transform};

use super::{Brush, Canvas, Item, shape};
use crate::base::geometry::{Color, Rect};
use crate::graphics::render::Frame;

fn paint(Brush { color: Color([red, green, blue]), opacity }: Brush) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, (opacity * 255.0).round() as u8);
    paint
}

impl Canvas {
    pub fn to_frame(&self, size: [usize; 2], paper: Color, pictures: &[Frame]) -> Frame {
        let [red, green, blue] = paper.0;
        let mut frame = Frame { size, rgba: [red, green, blue, 255].repeat(size[0] * size[1]) };
        self.draw_on(&mut frame, 1.0, pictures);
        frame
    }

    /// Pictures are copied pixel for pixel, so each must have the size of its area.
    pub fn draw_on(&self, frame: &mut Frame, scale: f32, pictures: &[Frame]) {
        let Some(mut pixels) = PixmapMut::from_bytes(&mut frame.rgba, frame.size[0] as u32, frame.size[1] as u32)
        else {
            return;
        };
        let scaled = Transform::from_scale(scale, scale);
        for item in &self.items {
            match item {
                Item::Fill(path, brush) => pixels.fill_path(path, &paint(*brush), FillRule::Winding, scaled, None),
                Item::Stroke(path, brush, width) => {
                    let stroke = Stroke {
                        width: *width,
                        line_cap: LineCap::Round,
                        line_join: LineJoin::Round,
                        ..Stroke::default()
                    };
                    pixels.stroke_path(path, &paint(*brush), &stroke, scaled, None);
                }
                Item::Dots(centres, brush, radius) => {
                    for path in centres.iter().filter_map(|&centre| shape::circle(centre, *radius)) {
                        pixels.fill_path(&path, &paint(*brush), FillRule::Winding, scaled, None);
                    }
                }
                Item::Text(line, at, color) => {
                    if let Some(path) = line.path() {
                        let placed = scaled.pre_translate(at.x, at.y.round());
                        pixels.fill_path(&path, &paint((*color).into()), FillRule::Winding, placed, None);
                    }
                }
                Item::Picture(number, area) => copy(&pictures[*number], pixels.data_mut(), frame.size[0], area),
                Item::Link(..) => {}
            }
        }
    }
}

fn copy(picture: &Frame, rgba: &mut [u8], width: usize, area: &Rect) {
    let (left, top) = (area.min.x as usize, area.min.y as usize);
    for (to, from) in rgba.chunks_mut(width * 4).skip(top).zip(picture.rgba.chunks(picture.size[0] * 4)) {
        to.iter_mut().skip(left * 4).zip(from).for_each(|(to, from)| *to = *from);
    }
}
