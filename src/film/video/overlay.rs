//! Lettering over the picture. It is drawn once, and laid over each frame for as long as it stays.

use glam::Vec2;

use crate::base::geometry::{Color, Rect};
use crate::graphics::canvas::{Brush, Canvas, shape};
use crate::graphics::render::Frame;
use crate::graphics::text::{TextStyle, Typesetter};

const PLATE: Brush = Brush { color: Color::INK, opacity: 0.72 };

#[derive(Default)]
pub(super) struct Overlays {
    captions: (Vec<String>, Layer),
    names: Option<Layer>,
}

/// A layer is the runs of pixels that are not clear, each with where it starts. Their colours are multiplied by their
/// alpha.
#[derive(Default)]
struct Layer(Vec<(usize, Vec<[u8; 4]>)>);

impl Layer {
    fn new(canvas: &Canvas, size: [usize; 2]) -> Self {
        let mut frame = Frame { size, rgba: vec![0; size[0] * size[1] * 4] };
        canvas.draw_on(&mut frame, 1.0, &[]);
        let (mut runs, mut start) = (Vec::new(), 0);
        for run in frame.rgba.as_chunks::<4>().0.chunk_by(|a, b| (a[3] == 0) == (b[3] == 0)) {
            runs.extend((run[0][3] > 0).then(|| (start, run.to_vec())));
            start += run.len();
        }
        Self(runs)
    }

    fn lay_over(&self, frame: &mut Frame) {
        let pixels = frame.rgba.as_chunks_mut::<4>().0;
        for (start, run) in &self.0 {
            for (pixel, over) in pixels[*start..].iter_mut().zip(run) {
                let (own, over) = (u32::from_le_bytes(*pixel), u32::from_le_bytes(*over));
                let kept = |pairs: u32| ((pairs & 0xff_00ff) * (255 - (over >> 24))) >> 8 & 0xff_00ff;
                *pixel = ((over + (kept(own) | kept(own >> 8) << 8)) | 0xff << 24).to_le_bytes();
            }
        }
    }
}

impl Overlays {
    /// The type shrinks until the captions cover at most a third of the picture.
    pub fn caption(&mut self, frame: &mut Frame, typesetter: &Typesetter, captions: Vec<&str>, is_in_bar: bool) {
        if self.captions.0 != captions {
            let whole = Vec2::new(frame.size[0] as f32, frame.size[1] as f32);
            let set = |size: f32| {
                Vec::from_iter(
                    captions.iter().flat_map(|text| typesetter.paragraph(text, TextStyle::bold(size), whole.x * 0.86)),
                )
            };
            let mut size = if is_in_bar { whole.x / 56.0 } else { (whole.y / 26.0).min(whole.x / 30.0) }.max(9.0);
            while set(size).len() as f32 * size * 1.5 > whole.y / 3.0 && size > 3.0 {
                size *= 0.85;
            }
            let (mut canvas, pitch) = (Canvas::default(), (size * 1.5).round());
            let bottom = if is_in_bar { whole.y - pitch * 0.9 } else { whole.y * 0.93 }.round();
            for (from_last, line) in set(size).iter().rev().enumerate() {
                let centre = Vec2::new(whole.x / 2.0, bottom - pitch * from_last as f32);
                canvas.fill(
                    shape::rounded(Rect::centred(centre, Vec2::new(line.width + size, pitch)), size * 0.2),
                    PLATE,
                );
                canvas.centred_text(line, centre, Color::WHITE);
            }
            self.captions = (captions.into_iter().map(str::to_owned).collect(), Layer::new(&canvas, frame.size));
        }
        self.captions.1.lay_over(frame);
    }

    /// Frames each pane, given by its name and corner, and names it.
    pub fn name_panes<'n>(
        &mut self,
        frame: &mut Frame,
        typesetter: &Typesetter,
        panes: impl Iterator<Item = (&'n str, [usize; 2])>,
        size: [usize; 2],
    ) {
        let draw = || {
            let (mut canvas, size) = (Canvas::default(), Vec2::from(size.map(|pixels| pixels as f32)));
            let height = (size.y / 20.0).max(9.0);
            for (name, corner) in panes {
                let (corner, line) = (
                    Vec2::from(corner.map(|pixels| pixels as f32)),
                    typesetter.line(name, TextStyle::bold(height), size.x * 0.8),
                );
                let plate = Rect::at(corner, Vec2::new(line.width + height, height * 1.6));
                canvas.stroke(shape::rounded(Rect::at(corner, size), 0.0), Color::INK, 3.0);
                canvas.fill(shape::rounded(plate, 0.0), PLATE);
                canvas.centred_text(&line, plate.centre(), Color::WHITE);
            }
            Layer::new(&canvas, frame.size)
        };
        self.names.get_or_insert_with(draw).lay_over(frame);
    }
}
