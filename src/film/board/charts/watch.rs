//! Watched rooms and the rounds of patrols, on a floor plan.

use glam::Vec2;

use crate::base::geometry::{Color, Rect};
use crate::film::board::style::WATCHED;
use crate::film::stage::{Stage, Watch, patrol_lines, patrol_post};
use crate::graphics::canvas::{Brush, Canvas, shape};
use crate::graphics::text::TextStyle;

const SHADES: [(Watch, f32, &str); 2] =
    [(Watch::Always, 0.36, "Always watched"), (Watch::Sometimes, 0.15, "Watched at times")];
const ROW: f32 = 27.0;

pub(super) struct WatchLayer<'w, 'a> {
    pub stage: &'w Stage<'a>,
    /// Each room has an entry, which says when it is watched.
    pub watches: Vec<Watch>,
}

impl WatchLayer<'_, '_> {
    /// `point` takes a room and a place in it to the canvas.
    pub fn draw(&self, point: &dyn Fn(usize, Vec2) -> Vec2) -> Canvas {
        let (stage, mut canvas) = (self.stage, Canvas::default());
        for (index, (room, watch)) in stage.layout.rooms.iter().zip(&self.watches).enumerate() {
            if let Some(&(_, opacity, _)) = SHADES.iter().find(|(own, ..)| own == watch) {
                canvas.fill(
                    shape::outline(&room.outline, |corner| point(index, corner)),
                    Brush { color: WATCHED, opacity },
                );
            }
        }
        for patrol in &stage.setting.patrols {
            for (room, stretch) in patrol_lines(stage, patrol) {
                let points = Vec::from_iter(stretch.into_iter().map(|at| point(room, at)));
                canvas.stroke(shape::dashed(&points, 6.0), stage.color_of(patrol.who), 3.0);
            }
        }
        let mut taken = vec![0.0; stage.layout.rooms.len()];
        for patrol in &stage.setting.patrols {
            let mut rooms = patrol.rooms.clone();
            rooms.sort_unstable();
            rooms.dedup();
            for room in rooms {
                let steps = (1..).zip(&patrol.rooms).filter(|(_, own)| **own == room).map(|(step, _)| step.to_string());
                let line =
                    stage.workshop.typesetter.line(&Vec::from_iter(steps).join(", "), TextStyle::bold(12.0), 110.0);
                let at =
                    point(room.index(), patrol_post(&stage.layout.rooms[room.index()])) + Vec2::Y * taken[room.index()];
                taken[room.index()] += 22.0;
                let size = Vec2::new(line.width + 13.0, 19.0);
                let tag = shape::rounded(Rect::at(at - size / 2.0, size), 9.0);
                canvas.outlined(tag, Color::WHITE, stage.color_of(patrol.who), 2.5);
                canvas.centred_text(&line, at, Color::INK);
            }
        }
        canvas
    }

    /// Draws the key from `at` downward, and returns its far corner.
    pub fn draw_key(&self, canvas: &mut Canvas, mut at: Vec2) -> Vec2 {
        let (stage, mut widest) = (self.stage, 0.0_f32);
        let mut row = |canvas: &mut Canvas, at: &mut Vec2, words: &str| {
            let line = stage.workshop.typesetter.line(words, TextStyle::regular(15.0), 380.0);
            canvas.text(&line, *at + Vec2::new(40.0, 5.0), Color::INK);
            (widest, at.y) = (widest.max(40.0 + line.width), at.y + ROW);
        };
        for patrol in &stage.setting.patrols {
            canvas.stroke(shape::dashed(&[at, at + Vec2::X * 30.0], 6.0), stage.color_of(patrol.who), 3.0);
            row(canvas, &mut at, &format!("Round of {}, by steps", stage.setting.entity(patrol.who).label));
        }
        for (_, opacity, words) in SHADES.into_iter().filter(|(watch, ..)| self.watches.contains(watch)) {
            canvas.fill(
                shape::rectangle(Rect::at(at - Vec2::Y * 8.0, Vec2::new(30.0, 16.0))),
                Brush { color: WATCHED, opacity },
            );
            row(canvas, &mut at, words);
        }
        at + Vec2::X * widest
    }
}
