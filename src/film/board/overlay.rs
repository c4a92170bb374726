//! The sheet that marks are drawn on. It lets none of them cover a face or another mark.

use glam::{Vec2, Vec3};

use crate::base::geometry::{Rect, best, turned};
use crate::film::camera::Shot;
use crate::film::stage::{Instant, Presence};
use crate::graphics::canvas::Canvas;
use crate::graphics::scene::Projector;

/// Marks are sized for a panel of this area.
const AREA: f32 = 624.0 * 351.0;
const SLICES: usize = 8;
const HEAD_RADIUS: f32 = 0.15;
/// The head of a skinned mesh is taken to be this fraction of the diagonal of its bounds.
const SKINNED_HEAD_FRACTION: f32 = 0.22;
/// A mark is placed at least so many pixels inside the frame.
const FRAME_MARGIN: f32 = 8.0;
const MARK_SPACING: f32 = 3.0;
/// Places for a mark are tried in so many directions, and at each of these distances beyond its gap.
const DIRECTIONS: u8 = 12;
const DISTANCES: [f32; 7] = [0.0, 12.0, 26.0, 44.0, 70.0, 110.0, 150.0];
/// A place costs 1 for each pixel from what the mark is about. It also costs this if it lies wholly over figures.
const COVERING_COST: f32 = 170.0;
/// Each pixel that a place lies lower costs this, so that marks go above things.
const LOWNESS_COST: f32 = 0.15;

pub(super) struct Overlay {
    pub size: Vec2,
    canvas: Canvas,
    projector: Projector,
    /// Marks may cover these areas, but are better placed elsewhere.
    bodies: Vec<Rect>,
    /// No mark may cover these areas, which are faces and finished marks.
    reserved: Vec<Rect>,
    /// The mark in progress covers these areas so far.
    pending: Vec<Rect>,
}

/// Returns `count` values that are `apart`, and centred on zero.
pub(super) fn spread(count: u8, apart: f32) -> impl Iterator<Item = f32> {
    (0..count).map(move |step| (f32::from(step) - f32::from(count - 1) / 2.0) * apart)
}

/// Returns squares that cover a line of `half_width` through `points`.
pub(super) fn along(points: &[Vec2], half_width: f32) -> Vec<Rect> {
    let squares = points.array_windows().flat_map(|&[from, to]| {
        let steps = (from.distance(to) / 3.0).ceil().clamp(1.0, 300.0);
        (0..=steps as u16)
            .map(move |step| Rect::centred(from.lerp(to, f32::from(step) / steps), Vec2::splat(2.0 * half_width + 3.0)))
    });
    squares.collect()
}

impl Overlay {
    pub fn new(instant: &Instant, shot: &Shot, aspect: f32) -> Self {
        let mut overlay = Self::blank(shot.view.lens.projector(aspect), aspect);
        let cast = instant
            .presences
            .iter()
            .filter(|one| one.participant.entity().is_some_and(|id| Some(id) != shot.framing.eyes_of));
        for presence in cast.filter(|one| shot.shows_route || instant.is_at_hand(one)) {
            // Slices follow a figure more closely than one box does.
            let mut points = Vec::from_iter(presence.outline.iter().filter_map(|&point| overlay.point(point)));
            let axis = Rect::around(points.iter().copied()).size().max_position();
            points.sort_by(|a, b| a[axis].total_cmp(&b[axis]));
            let slice = (points.len() / SLICES).max(8);
            let slices = (0..points.len()).step_by(slice).map(|start| points[start..].iter().take(slice + 1).copied());
            overlay.bodies.extend(slices.map(Rect::around));
            let radius = HEAD_RADIUS * shot.framing.figure_scale;
            let face = match presence.body {
                Some(body) => Some(overlay.area(ball(body.head, radius))),
                None => (!presence.bones.is_empty()).then(|| overlay.area(skinned_mesh_head(presence))),
            };
            overlay.reserved.extend(face);
        }
        for door in
            instant.presences.iter().filter(|one| one.participant.entity().is_none() && one.room == instant.room)
        {
            let sign = door.bounds.centre().with_z(door.bounds.max.z - 0.1);
            overlay.bodies.push(
                overlay.area(
                    [-0.6, 0.6].into_iter().flat_map(|by| ball(sign + door.facing.perp().extend(0.0) * by, 0.12)),
                ),
            );
        }
        overlay
    }

    pub fn blank(projector: Projector, aspect: f32) -> Self {
        let (canvas, bodies, reserved, pending) = Default::default();
        Self { size: Vec2::new(aspect, 1.0) * (AREA / aspect).sqrt(), canvas, projector, bodies, reserved, pending }
    }

    pub fn frame(&self) -> Rect {
        Rect::at(Vec2::ZERO, self.size)
    }

    pub fn point(&self, point: Vec3) -> Option<Vec2> {
        Some(self.projector.project(point)? * self.size)
    }

    /// Returns `None` for a point out of the frame.
    pub fn visible_point(&self, point: Vec3) -> Option<Vec2> {
        self.point(point).filter(|at| self.frame().grown(-4.0).contains(*at))
    }

    pub fn area(&self, points: impl IntoIterator<Item = Vec3>) -> Rect {
        Rect::around(points.into_iter().filter_map(|point| self.point(point)))
    }

    /// Returns how large a length at `point` looks.
    pub fn length(&self, point: Vec3, metres: f32) -> f32 {
        self.area(ball(point, metres / 2.0)).size().max_element()
    }

    pub fn avoid(&mut self, area: Rect) {
        self.bodies.push(area);
    }

    /// Returns the fraction of `area` that lies over what is better left clear.
    pub fn covered(&self, area: &Rect) -> f32 {
        let overlaps = self.bodies.iter().map(|other| area.overlap(other).max(Vec2::ZERO).element_product());
        overlaps.sum::<f32>() / area.size().element_product()
    }

    pub fn is_free(&self, cover: &[Rect]) -> bool {
        cover.iter().all(|area| self.reserved.iter().all(|other| !other.intersects(area)))
    }

    /// Returns the canvas for a piece of the mark in progress, if what it would cover is free.
    pub fn claim(&mut self, cover: &[Rect]) -> Option<&mut Canvas> {
        self.is_free(cover).then_some(())?;
        self.pending.extend(cover);
        Some(&mut self.canvas)
    }

    pub fn end_mark(&mut self) {
        self.reserved.append(&mut self.pending);
    }

    /// Returns the clearest free place for something of `size` round `near`, at least `gap` from it, and above it by
    /// choice.
    pub fn place_for(&self, near: Vec2, size: Vec2, gap: f32) -> Option<Rect> {
        let min = size / 2.0 + FRAME_MARGIN;
        let inside = Rect { min, max: (self.size - size / 2.0 - FRAME_MARGIN).max(min) };
        let ways = (0..DIRECTIONS).map(|step| turned(Vec2::NEG_Y, 360.0 / f32::from(DIRECTIONS) * f32::from(step)));
        let centres = ways.flat_map(|way| DISTANCES.map(|more| near + way * (size / 2.0 + gap + more)));
        let areas = centres.map(|centre| Rect::centred(inside.nearest(centre), size));
        let score = |area: &Rect| {
            -self.covered(area) * COVERING_COST - area.distance_to(near) - LOWNESS_COST * (area.centre().y - near.y)
        };
        best(areas.filter(|area| self.is_free(&[area.grown(MARK_SPACING)])), score)
    }

    pub fn finish(self) -> Canvas {
        self.canvas
    }

    #[cfg(test)]
    pub fn with_face(self, face: Rect) -> Self {
        Self { reserved: vec![face], ..self }
    }

    /// Takes what has been drawn so far.
    #[cfg(test)]
    pub fn lift(&mut self) -> Canvas {
        std::mem::take(&mut self.canvas)
    }
}

/// With no joints to go by, the head is taken to be the part that is highest and furthest forward.
fn skinned_mesh_head(figure: &Presence) -> impl Iterator<Item = Vec3> {
    let lead = |point: &Vec3| point.dot(figure.facing.extend(1.0));
    let least = figure.outline.iter().map(lead).fold(f32::MIN, f32::max)
        - SKINNED_HEAD_FRACTION * figure.bounds.size().length();
    figure.outline.iter().filter(move |point| lead(point) > least).copied()
}

fn ball(centre: Vec3, radius: f32) -> impl Iterator<Item = Vec3> {
    let axes = [Vec3::X, Vec3::Y, Vec3::Z, Vec3::new(0.707, 0.707, 0.0), Vec3::new(0.707, -0.707, 0.0)];
    axes.into_iter().flat_map(move |axis| [centre - axis * radius, centre + axis * radius])
}
