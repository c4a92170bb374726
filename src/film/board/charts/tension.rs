//! Tension over time: of one story, or of many with their spread.

use glam::Vec2;

use super::chart::Chart;
use crate::base::geometry::{Color, Rect};
use crate::film::board::style::{FAINT, MUTED};
use crate::graphics::canvas::{Brush, Canvas, shape};
use crate::graphics::text::{TextStyle, Typesetter};

const SIZE: Vec2 = Vec2::new(1100.0, 520.0);
const PLOT: Rect = Rect { min: Vec2::new(70.0, 60.0), max: Vec2::new(1070.0, 450.0) };
const COLORS: [u32; 6] = [0x1B1830, 0xD9480F, 0x1971C2, 0x2B8A3E, 0x9C36B5, 0xB08900];

/// A curve is a named line, whose points are seconds and tension.
pub(crate) struct Curve {
    pub name: String,
    pub points: Vec<Vec2>,
}

/// `spread` is a band behind the curves, from its lower edge to its upper.
pub(crate) struct Tension {
    pub curves: Vec<Curve>,
    pub spread: Option<[Curve; 2]>,
}

/// Returns 1, 2 or 5 times a power of ten, such that about `count` of it reach `most`.
fn tick(most: f32, count: f32) -> f32 {
    let ticks = (0..7).flat_map(|power| [1.0, 2.0, 5.0].map(|step| step * 10_u32.pow(power) as f32));
    ticks.into_iter().find(|tick| most / tick <= count).unwrap_or(most)
}

impl Tension {
    pub fn svg(&self, typesetter: &Typesetter) -> String {
        self.chart(typesetter).to_svg()
    }

    pub(super) fn chart(&self, typesetter: &Typesetter) -> Chart {
        let points = self.curves.iter().chain(self.spread.iter().flatten()).flat_map(|curve| &curve.points);
        let most = points.fold(Vec2::ONE, |most, point| most.max(*point));
        let ticks = Vec2::new(tick(most.x, 10.0), tick(most.y, 6.0));
        let (most, mut canvas) = ((most / ticks).ceil() * ticks, Canvas::default());
        let place =
            |point: &Vec2| Vec2::new(PLOT.min.x, PLOT.max.y) + *point / most * PLOT.size() * Vec2::new(1.0, -1.0);
        let line = |text: &str| typesetter.line(text, TextStyle::regular(15.0), 230.0);
        for axis in 0..2 {
            for nth in 0..=(most[axis] / ticks[axis]).round() as u8 {
                let from = Vec2::AXES[axis] * ticks[axis] * f32::from(nth);
                canvas.stroke(
                    shape::polyline(&[place(&from), place(&(from + Vec2::AXES[1 - axis] * most))]),
                    FAINT,
                    1.0,
                );
                let beside = [Vec2::Y * 18.0, Vec2::NEG_X * 22.0][axis];
                canvas.centred_text(&line(&from[axis].to_string()), place(&from) + beside, MUTED);
            }
        }
        canvas.centred_text(&line("Seconds"), Vec2::new(PLOT.centre().x, PLOT.max.y + 46.0), MUTED);
        canvas.text(&line("Tension"), Vec2::new(22.0, 34.0), MUTED);
        let mut left = 150.0;
        let mut name = |canvas: &mut Canvas, text: &str, brush: Brush, width: f32| {
            canvas.stroke(shape::polyline(&[Vec2::new(left, 29.0), Vec2::new(left + 18.0, 29.0)]), brush, width);
            canvas.text(&line(text), Vec2::new(left + 28.0, 34.0), Color::INK);
            left += line(text).width + 52.0;
        };
        if let Some([low, high]) = &self.spread {
            let brush = Brush { color: MUTED, opacity: 0.2 };
            canvas.fill(
                shape::polygon(&Vec::from_iter(low.points.iter().chain(high.points.iter().rev()).map(place))),
                brush,
            );
            name(&mut canvas, &low.name, brush, 11.0);
        }
        for (curve, color) in self.curves.iter().zip(COLORS.map(Color::hex)) {
            canvas.stroke(shape::polyline(&Vec::from_iter(curve.points.iter().map(place))), color, 2.6);
            name(&mut canvas, &curve.name, color.into(), 3.0);
        }
        let key = "Tension is the sum of distress, hope, fear, anger and shame, for the mean character.";
        Chart {
            links: Vec::new(),
            file: "tension.svg".to_owned(),
            title: "Tension over time".to_owned(),
            key,
            canvas,
            size: SIZE,
        }
    }
}
