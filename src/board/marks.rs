//! Draws a panel's marks over its picture, in the pixels of the page.

use glam::{Vec2, Vec3};

use super::style::PANEL;
use crate::camera::{ASPECT, Shot};
use crate::canvas::{Canvas, shape};
use crate::geometry::{Color, Rect, best, turned};
use crate::scene::Projector;
use crate::stage::{Beat, HERO_MOVE, Instant, KEY_PROP, Mark, Stage};
use crate::text::{Type, Typesetter};

/// Knows where things are in the panel, and keeps marks off them.
pub(super) struct Overlay {
    pub canvas: Canvas,
    projector: Projector,
    taken: Vec<Rect>,
    faces: Vec<Rect>,
}

impl Overlay {
    pub fn new(instant: &Instant, shot: &Shot) -> Self {
        let mut overlay = Self {
            canvas: Canvas::default(),
            projector: shot.view.lens.projector(ASPECT),
            taken: Vec::new(),
            faces: Vec::new(),
        };
        let cast = instant
            .presences
            .iter()
            .filter(|one| one.player.entity().is_some() && (shot.shows_route || one.room == instant.room));
        for presence in cast.filter(|one| one.player.entity() != shot.framing.eyes_of) {
            let whole = overlay.area(presence.outline.iter().copied());
            // A face counts three times over.
            let face = presence.body.map(|body| {
                overlay.area(
                    [-0.17, 0.17]
                        .into_iter()
                        .flat_map(|by| [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| body.head + axis * by)),
                )
            });
            overlay.faces.extend(face);
            overlay.taken.extend([Some(whole), face, face].into_iter().flatten());
        }
        overlay
    }

    pub fn point(&self, point: Vec3) -> Option<Vec2> {
        Some(self.projector.project(point)? * PANEL)
    }

    /// `None` for a point out of the frame.
    pub fn visible_point(&self, point: Vec3) -> Option<Vec2> {
        self.point(point).filter(|at| Rect::at(Vec2::ZERO, PANEL).grown(-4.0).contains(*at))
    }

    fn area(&self, points: impl IntoIterator<Item = Vec3>) -> Rect {
        Rect::around(points.into_iter().filter_map(|point| self.point(point)))
    }

    pub fn keep_clear(&mut self, centre: Vec2, size: f32) {
        self.taken.extend([Rect::centred(centre, Vec2::splat(size)); 2]);
    }

    /// Takes the clearest place for something of `size` round `near`, at least `gap` from it, and above it by choice.
    pub fn claim(&mut self, near: Vec2, size: Vec2, gap: f32) -> Rect {
        let inside = Rect { min: size / 2.0 + 8.0, max: (PANEL - size / 2.0 - 8.0).max(size / 2.0 + 8.0) };
        let ways = (0..12_u8).map(|step| turned(Vec2::NEG_Y, 30.0 * f32::from(step)));
        let centres = ways.flat_map(|way| [0.0, 18.0, 40.0, 70.0].map(|more| near + way * (size / 2.0 + gap + more)));
        let merit = |area: &Rect| {
            let covered: f32 =
                self.taken.iter().map(|other| area.overlap(other).max(Vec2::ZERO).element_product()).sum();
            -covered / size.element_product() * 160.0 - area.distance_to(near) - 0.15 * (area.centre().y - near.y)
        };
        let area = best(centres.map(|centre| Rect::centred(inside.nearest(centre), size)), merit).unwrap_or_default();
        self.taken.extend([area.grown(3.0); 3]);
        area
    }

    /// Wedges that point at `centre`.
    fn rays(&mut self, centre: Vec2, [inner, outer]: [f32; 2], degrees: impl Iterator<Item = f32>, color: Color) {
        for (nth, way) in degrees.map(|degrees| turned(Vec2::NEG_Y, degrees)).enumerate() {
            let end = centre + way * if nth % 2 == 0 { outer } else { inner + (outer - inner) * 0.65 };
            if self.faces.iter().any(|face| face.contains(end)) {
                continue;
            }
            self.canvas.outlined(
                shape::polygon(&[centre + way * inner, end + way.perp() * 2.8, end - way.perp() * 2.8]),
                color,
                Color::INK,
                1.1,
            );
        }
    }

    fn arrow(&mut self, ends: [Vec2; 2], bow: f32, color: Color) {
        self.canvas.outlined(shape::arrow(&bowed(ends, bow), [2.8, 7.0]), color, Color::INK, 1.8);
    }

    fn draw(&mut self, mark: &Mark, stage: &Stage) -> Option<()> {
        let steps =
            |count: u8, apart: f32| (0..count).map(move |step| (f32::from(step) - f32::from(count - 1) / 2.0) * apart);
        match mark {
            Mark::Glow(bounds) => {
                let centre = self.visible_point(bounds.centre())?;
                let inner = (self.area(bounds.corners()).size().max_element() * 0.46 + 4.0).min(70.0);
                self.rays(centre, [inner, inner + 15.0], steps(7, 34.0), KEY_PROP);
                self.keep_clear(centre, 2.0 * inner + 24.0);
            }
            Mark::Impact(at) => self.rays(self.visible_point(*at)?, [9.0, 28.0], steps(7, 51.4), Color::WHITE),
            Mark::Blast(at) => {
                let centre = self.visible_point(*at)?;
                let radius = self.point(*at + Vec3::Z * 0.95)?.distance(centre).clamp(40.0, 130.0);
                for (share, color) in [(1.0, HERO_MOVE), (0.68, KEY_PROP), (0.34, Color::WHITE)] {
                    let spike = |nth: u8| {
                        turned(Vec2::X, 15.0 * f32::from(nth) + share * 40.0)
                            * [1.0, 0.6, 0.84, 0.55, 0.92, 0.62][usize::from(nth % 6)]
                    };
                    let star: Vec<Vec2> = (0..24).map(|nth| centre + spike(nth) * radius * share).collect();
                    self.canvas.outlined(
                        shape::polygon(&star),
                        color,
                        Color::INK,
                        if share == 1.0 { 2.0 } else { 0.0 },
                    );
                }
            }
            Mark::Speech(head) => {
                let at = self.visible_point(*head)?;
                let bubble =
                    self.claim(at, Vec2::new(58.0, 34.0), self.point(*head + Vec3::Z * 0.2)?.distance(at) + 10.0);
                let (middle, way) = (bubble.centre(), (at - bubble.centre()).normalize_or(Vec2::Y));
                let tail = || {
                    shape::polygon(&[
                        middle + way.perp() * 10.0,
                        bubble.nearest(at) + way * 14.0,
                        middle - way.perp() * 10.0,
                    ])
                };
                self.canvas.stroke(tail(), Color::INK, 3.6);
                self.canvas.outlined(shape::rounded(bubble, 16.0), Color::WHITE, Color::INK, 1.8);
                self.canvas.fill(tail(), Color::WHITE);
                steps(3, 13.0)
                    .for_each(|along| self.canvas.fill(shape::circle(middle + Vec2::X * along, 3.2), Color::INK));
            }
            Mark::Sound(source, word) => {
                let line = stage.workshop.typesetter.line(word, Type::bold(27.0), PANEL.x / 2.0);
                let area = self.claim(self.visible_point(*source)?, Vec2::new(line.width + 12.0, 36.0), 22.0);
                self.canvas.lettering(&line, area.centre(), -7.0);
            }
            Mark::Motion([from, to], color) => {
                let (from, to) = (self.point(*from)?, self.point(*to)?);
                let way = (to - from).try_normalize()? * from.distance(to).clamp(52.0, 90.0);
                let area = self.claim(from.midpoint(to), way.abs().max(Vec2::splat(30.0)), 14.0);
                self.arrow([area.centre() - way / 2.0, area.centre() + way / 2.0], 0.1, *color);
            }
            Mark::Arrow([from, to], color) => {
                let inside = Rect::at(Vec2::ZERO, PANEL).grown(-26.0);
                let (from, to) = (inside.nearest(self.point(*from)?), inside.nearest(self.point(*to)?));
                let ends = [from.lerp(to, 0.08), from.lerp(to, 0.8)];
                let is_clear = |bow: &f32| {
                    bowed(ends, *bow).iter().all(|&at| self.faces.iter().all(|face| face.distance_to(at) > 10.0))
                };
                let bow = [-0.16, 0.16].map(|bow| bow * (to.x - from.x).signum()).into_iter().find(is_clear)?;
                (from.distance(to) > 50.0).then(|| self.arrow(ends, bow, *color));
            }
            Mark::Trajectory([from, to]) => {
                let (from, to) = (self.visible_point(*from)?, self.visible_point(*to)?);
                for along in
                    (1..).map(|dash| dash as f32 * 17.0 + 6.0).take_while(|along| along + 16.0 < from.distance(to))
                {
                    let dash = || shape::polyline(&[along, along + 9.0].map(|along| from.move_towards(to, along)));
                    self.canvas.stroke(dash(), Color::INK, 5.0);
                    self.canvas.stroke(dash(), Color::WHITE, 2.6);
                }
            }
        }
        Some(())
    }
}

fn bowed([from, to]: [Vec2; 2], bow: f32) -> Vec<Vec2> {
    let at = |share: f32| from.lerp(to, share) + (to - from).perp() * bow * 4.0 * share * (1.0 - share);
    (0..=12_u8).map(|step| at(f32::from(step) / 12.0)).collect()
}

pub(super) fn drawn(stage: &Stage, beat: &Beat, instant: &Instant, shot: &Shot) -> Canvas {
    let mut overlay = Overlay::new(instant, shot);
    for mark in stage.marks(beat, instant) {
        // A mark on something out of the frame is left out.
        overlay.draw(&mark, stage);
    }
    overlay.canvas
}

/// Frames the last panel of a soft-lock in red.
pub(super) fn stamp_stuck(canvas: &mut Canvas, typesetter: &Typesetter) {
    const RED: Color = Color::hex(0xD92B2B);
    let line = typesetter.line("STUCK", Type::bold(26.0), f32::MAX);
    let stamp = Rect::at(Vec2::ZERO, Vec2::new(line.width + 34.0, 46.0));
    canvas.stroke(shape::rectangle(Rect::at(Vec2::ZERO, PANEL)), RED, 14.0);
    canvas.fill(shape::rectangle(stamp), RED);
    canvas.centred_text(&line, stamp.centre(), Color::WHITE);
}
