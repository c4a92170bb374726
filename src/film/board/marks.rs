//! Draws a panel's marks. One with no free place, or on something out of the frame, is left out.

use glam::{Vec2, Vec3};

use super::overlay::{Overlay, along, spread};
use crate::base::geometry::{Bounds, Color, Rect, best, turned};
use crate::film::stage::{HERO_MOVE, KEY_PROP, Mark};
use crate::graphics::canvas::{Canvas, shape};
use crate::graphics::render::Frame;
use crate::graphics::text::{TextStyle, Typesetter};

/// An arrow's ends stay so many pixels inside the frame.
const ARROW_MARGIN: f32 = 26.0;
const MIN_ARROW_LENGTH: f32 = 50.0;
/// An arrow runs between these fractions of the way, so that it touches neither end.
const ARROW_SPAN: [f32; 2] = [0.08, 0.85];
/// An arrow is tried with each of these bows, as fractions of its length, and shifted aside by each of these pixels.
const ARROW_BOWS: [f32; 4] = [-0.2, 0.2, -0.4, 0.4];
const ARROW_SHIFTS: [f32; 5] = [0.0, 26.0, -26.0, 48.0, -48.0];
/// An arrow costs 1 for each point toward its head that lies over a figure, and 1 for a shift of so many pixels.
const SHIFT_PER_COST: f32 = 16.0;
/// A bow as deep as the arrow is long would cost this.
const BOW_COST: f32 = 3.0;
/// A corner costs the fraction of its label that covers figures, and about this much more at the bottom.
const BOTTOM_CORNER_COST: f32 = 0.3;
/// An arc of ringing is left out if more than this fraction of it covers figures.
const MAX_RINGING_COVER: f32 = 0.6;
/// A blast shrinks by these factors until it has room.
const BLAST_SCALES: [f32; 4] = [1.0, 0.8, 0.6, 0.4];

fn bowed([from, to]: [Vec2; 2], bow: f32) -> Vec<Vec2> {
    let at = |fraction: f32| from.lerp(to, fraction) + (to - from).perp() * bow * 4.0 * fraction * (1.0 - fraction);
    (0..=12_u8).map(|step| at(f32::from(step) / 12.0)).collect()
}

fn arrow_cover(ends: [Vec2; 2], bow: f32) -> Vec<Rect> {
    let spine = bowed(ends, bow);
    let head = [22.0, 12.0].map(|back| ends[1].move_towards(spine[8], back));
    [along(&spine, 8.0), along(&head, 16.0)].concat()
}

/// Lights the set behind a key prop. `is_set` tells its pixels from those of the subjects.
pub(super) fn halo((centre, radius): (Vec2, f32), scale: f32, frame: &mut Frame, is_set: impl Fn(usize) -> bool) {
    const LIGHT: Color = Color::hex(0xFFF0A0);
    let width = frame.size[0];
    let (centre, reach) = (centre * scale, (radius * 1.5 + 34.0) * scale);
    for (index, pixel) in frame.rgba.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        let nearness =
            1.0 - Vec2::new((index % width) as f32, (index / width) as f32).distance_squared(centre) / (reach * reach);
        let color = Color([pixel[0], pixel[1], pixel[2]]);
        // Outlines spill over the set's pixels, and stay dark.
        if nearness > 0.0 && is_set(index) {
            let fraction = 0.8 * nearness * nearness * ((color.luma() - 30.0) / 45.0).clamp(0.0, 1.0);
            pixel[..3].copy_from_slice(&color.mixed(LIGHT, fraction).0);
        }
    }
}

impl Overlay {
    pub fn mark(&mut self, mark: &Mark, typesetter: &Typesetter) {
        self.draw(mark, typesetter);
        self.end_mark();
    }

    fn draw(&mut self, mark: &Mark, typesetter: &Typesetter) -> Option<()> {
        match mark {
            Mark::Glow(bounds) => {
                let (centre, inner) = self.glow_circle(bounds)?;
                self.rays(centre, [inner, inner + 19.0], spread(9, 30.0), KEY_PROP);
                self.avoid(Rect::centred(centre, Vec2::splat(2.0 * inner)));
            }
            Mark::Impact(at) => self.rays(self.visible_point(*at)?, [9.0, 28.0], spread(7, 51.4), Color::WHITE),
            Mark::Startle(head) => {
                let inner = self.length(*head, 0.23) + 3.0;
                self.rays(self.visible_point(*head)?, [inner, inner + 14.0], spread(5, 27.0), Color::WHITE);
            }
            Mark::Ringing(bounds) => self.ringing(bounds)?,
            Mark::Blast(at) => self.blast(*at)?,
            Mark::Speech(head, words) => self.balloon(*head, words.as_deref(), false, typesetter)?,
            Mark::Thought(head, words) => self.balloon(*head, Some(words), true, typesetter)?,
            Mark::Sleep(head) => {
                let size = (self.length(*head, 0.16)).clamp(9.0, 19.0);
                let area =
                    self.place_for(self.visible_point(*head)?, Vec2::new(4.0, 2.9) * size, self.length(*head, 0.15))?;
                let canvas = self.claim(&[area])?;
                for (across, down, growth) in [(0.16, 0.7, 0.85), (0.44, 0.54, 1.15), (0.78, 0.38, 1.5)] {
                    let line = typesetter.line("Z", TextStyle::bold(size * growth), f32::MAX);
                    canvas.lettering(&line, area.min + area.size() * Vec2::new(across, down), -10.0);
                }
            }
            Mark::Sound(source, word) => {
                let line = typesetter.line(word, TextStyle::bold(29.0), self.size.x / 2.0);
                let size = Vec2::new(line.width + 18.0, 34.0 + line.width * 0.125);
                let area = self.place_for(self.visible_point(*source)?, size, 16.0)?;
                self.claim(&[area])?.lettering(&line, area.centre(), -7.0);
            }
            Mark::Motion([from, to], color) => {
                let (from, to) = (self.point(*from)?, self.point(*to)?);
                let way = (to - from).try_normalize()? * from.distance(to).clamp(58.0, 90.0);
                let area = self.place_for(from.midpoint(to), way.abs() + 34.0, 2.0)?;
                self.arrow([area.centre() - way / 2.0, area.centre() + way / 2.0], 0.1, *color)?;
            }
            Mark::Arrow(ends, color) => self.arrow_between(*ends, *color)?,
            Mark::Trajectory([from, to]) => {
                let (from, to) = (self.visible_point(*from)?, self.visible_point(*to)?);
                for start in
                    (1..).map(|dash| dash as f32 * 17.0 - 13.0).take_while(|start| start + 10.0 < from.distance(to))
                {
                    let dash = [start, start + 9.0].map(|distance| from.move_towards(to, distance));
                    if let Some(canvas) = self.claim(&along(&dash, 2.5)) {
                        canvas.stroke(shape::polyline(&dash), Color::INK, 5.0);
                        canvas.stroke(shape::polyline(&dash), Color::WHITE, 2.6);
                    }
                }
            }
        }
        Some(())
    }

    pub fn glow_circle(&self, bounds: &Bounds) -> Option<(Vec2, f32)> {
        Some((
            self.visible_point(bounds.centre())?,
            (self.area(bounds.corners()).size().max_element() * 0.46 + 4.0).min(80.0),
        ))
    }

    /// Draws wedges that point at `centre`.
    fn rays(&mut self, centre: Vec2, [inner, outer]: [f32; 2], degrees: impl Iterator<Item = f32>, color: Color) {
        for (nth, way) in degrees.map(|degrees| turned(Vec2::NEG_Y, degrees)).enumerate() {
            let (tip, end) = (
                centre + way * inner,
                centre + way * if nth % 2 == 0 { outer } else { inner + (outer - inner) * 0.65 },
            );
            if let Some(canvas) = self.claim(&along(&[tip, end], 3.4)) {
                canvas.outlined(
                    shape::polygon(&[tip, end + way.perp() * 3.0, end - way.perp() * 3.0]),
                    color,
                    Color::INK,
                    1.1,
                );
            }
        }
    }

    /// Draws the free arrow between two points of the set that is straightest, nearest and clearest of figures.
    fn arrow_between(&mut self, [from, to]: [Vec3; 2], color: Color) -> Option<()> {
        let inside = self.frame().grown(-ARROW_MARGIN);
        let (from, to) = (inside.nearest(self.point(from)?), inside.nearest(self.point(to)?));
        let ends = ARROW_SPAN.map(|fraction| from.lerp(to, fraction));
        let bows = ARROW_BOWS.map(|bow| bow * (to.x - from.x).signum());
        let aside = (to - from).try_normalize().filter(|_| from.distance(to) > MIN_ARROW_LENGTH)?.perp();
        let candidates = ARROW_SHIFTS
            .into_iter()
            .flat_map(|shift| bows.map(|bow| (ends.map(|end| end + aside * shift), bow, shift)));
        let score = |&(ends, bow, shift): &([Vec2; 2], f32, f32)| {
            let toward_head = bowed(ends, bow).into_iter().skip(4);
            let covering: f32 =
                toward_head.map(|at| self.covered(&Rect::centred(at, Vec2::splat(22.0))).min(1.0)).sum();
            -covering - BOW_COST * bow.abs() - shift.abs() / SHIFT_PER_COST
        };
        let (ends, bow, _) = best(candidates.filter(|&(ends, bow, _)| self.is_free(&arrow_cover(ends, bow))), score)?;
        self.arrow(ends, bow, color)
    }

    fn arrow(&mut self, ends: [Vec2; 2], bow: f32, color: Color) -> Option<()> {
        self.claim(&arrow_cover(ends, bow))?.outlined(
            shape::arrow(&bowed(ends, bow), [2.8, 7.0]),
            color,
            Color::INK,
            1.8,
        );
        Some(())
    }

    fn ringing(&mut self, bounds: &Bounds) -> Option<()> {
        let (centre, radius) = (self.visible_point(bounds.centre())?, self.area(bounds.corners()).size().x * 0.45);
        for (side, gap) in [Vec2::X, Vec2::NEG_X].into_iter().flat_map(|side| [10.0, 21.0, 32.0].map(|gap| (side, gap)))
        {
            let arc = Vec::from_iter(
                spread(7, 7.0_f32.min(600.0 / radius))
                    .map(|degrees| centre + turned(side, degrees - 18.0 * side.x) * (radius + gap)),
            );
            if self.covered(&Rect::around(arc.iter().copied()).grown(1.0)) > MAX_RINGING_COVER {
                continue;
            }
            self.claim(&along(&arc, 1.2))
                .into_iter()
                .for_each(|canvas| canvas.stroke(shape::polyline(&arc), Color::INK, 2.4));
        }
        Some(())
    }

    fn blast(&mut self, at: Vec3) -> Option<()> {
        let (centre, most) = (self.visible_point(at)?, self.length(at, 0.95).clamp(40.0, 130.0));
        let cover = |radius: f32| [Rect::centred(centre, Vec2::splat(2.0 * radius + 5.0))];
        let radius =
            BLAST_SCALES.map(|fraction| most * fraction).into_iter().find(|&radius| self.is_free(&cover(radius)))?;
        let canvas = self.claim(&cover(radius))?;
        for (fraction, color, line) in [(1.0, HERO_MOVE, 2.0), (0.68, KEY_PROP, 0.0), (0.34, Color::WHITE, 0.0)] {
            let spike = |nth: u8| {
                turned(Vec2::X, 15.0 * f32::from(nth) + fraction * 40.0)
                    * [1.0, 0.6, 0.84, 0.55, 0.92, 0.62][usize::from(nth % 6)]
            };
            let star: Vec<Vec2> = (0..24).map(|nth| centre + spike(nth) * radius * fraction).collect();
            canvas.outlined(shape::polygon(&star), color, Color::INK, line);
        }
        Some(())
    }

    /// Frames the last panel of a soft-lock in red.
    pub fn stamp_stuck(&mut self, typesetter: &Typesetter) {
        const RED: Color = Color::hex(0xD92B2B);
        let (line, frame) = (typesetter.line("STUCK", TextStyle::bold(26.0), f32::MAX), self.frame());
        self.claim(&[]).into_iter().for_each(|canvas| canvas.stroke(shape::rectangle(frame), RED, 14.0));
        self.in_corner(Vec2::new(line.width + 34.0, 46.0), |canvas, stamp| {
            canvas.fill(shape::rectangle(stamp), RED);
            canvas.centred_text(&line, stamp.centre(), Color::WHITE);
        });
    }

    /// Draws in the clearest corner that is free, at the top by choice.
    pub fn in_corner(&mut self, size: Vec2, draw: impl FnOnce(&mut Canvas, Rect)) {
        let corners = Rect::at(Vec2::ZERO, self.size - size).corners().map(|corner| Rect::at(corner, size));
        let free = corners.into_iter().filter(|area| self.is_free(&[area.grown(2.0)]));
        if let Some(area) = best(free, |area| -self.covered(area) - BOTTOM_CORNER_COST * area.min.y / self.size.y) {
            self.claim(&[area.grown(2.0)]).into_iter().zip([draw]).for_each(|(canvas, draw)| draw(canvas, area));
        }
        self.end_mark();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;
    use crate::graphics::scene::Lens;

    #[test]
    fn no_pixel_of_a_mark_falls_on_a_face_or_on_another_mark() {
        const BLANK: Color = Color::hex(0x00FF00);
        let (typesetter, mut random, mut drawn) = (Typesetter::new(), Random::new("marks"), 0);
        for round in 0..20 {
            let face = Rect::centred(Vec2::new(312.0, 150.0), Vec2::splat(60.0));
            let projector = Lens::new(Vec3::NEG_Y * 4.0, Vec3::ZERO, 35.0).projector(16.0 / 9.0);
            let mut overlay = Overlay::blank(projector, 16.0 / 9.0).with_face(face);
            let mut point = || Vec3::new(random.unit() * 3.0 - 1.5, 0.0, random.unit() * 1.6 - 0.8);
            let small = |at: Vec3| Bounds::around([at - 0.1, at + 0.1]);
            let mut marks = [
                Mark::Glow(small(point())),
                Mark::Impact(point()),
                Mark::Startle(point()),
                Mark::Ringing(small(point())),
                Mark::Blast(point()),
                Mark::Speech(point(), Some("Who goes there, friend or foe?".to_owned())),
                Mark::Sleep(point()),
                Mark::Sound(point(), "WHACK!".to_owned()),
                Mark::Motion([point(), point()], HERO_MOVE),
                Mark::Arrow([point(), point()], HERO_MOVE),
                Mark::Trajectory([point(), point()]),
            ];
            marks.rotate_left(round % 11);
            let mut is_taken = Vec::from_iter(
                (0..624 * 351).map(|index| face.contains(Vec2::new((index % 624) as f32, (index / 624) as f32) + 0.5)),
            );
            for mark in &marks {
                overlay.mark(mark, &typesetter);
                let frame = overlay.lift().to_frame([624, 351], BLANK, &[]);
                let inked = Vec::from_iter((0..is_taken.len()).filter(|index| frame.rgba[index * 4..][..3] != BLANK.0));
                assert!(inked.iter().all(|&index| !std::mem::replace(&mut is_taken[index], true)), "{mark:?}");
                drawn += usize::from(!inked.is_empty());
            }
        }
        assert!(drawn > 130, "{drawn}");
    }
}
