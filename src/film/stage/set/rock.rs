//! The outside of a cave: a wall that is a face of rock.

use glam::{Vec2, Vec3};

use super::walls::Wall;
use crate::base::geometry::{Color, Rect, rotation};
use crate::base::random::Random;
use crate::film::layout::{HALF_WALL, WALL_HEIGHT};

impl Wall<'_> {
    fn boulder(&mut self, color: Color, centre: Vec3, radii: Vec3, random: &mut Random) {
        let tilt = rotation([0.0, 0.0, 50.0 * (random.unit() - 0.5)]);
        self.builder.part(color.scaled(0.88 + 0.22 * random.unit()));
        let corner = |ring: u8, nth: u8| {
            let (sine, cosine) = libm::sincosf(f32::from(nth % 6) * std::f32::consts::TAU / 6.0);
            let spread = [1.0, 0.62][usize::from(ring)];
            centre + tilt * (Vec3::new(sine * spread, f32::from(ring), cosine * spread) * radii)
        };
        for nth in 0..6 {
            self.builder.face(&[corner(0, nth), corner(0, nth + 1), corner(1, nth + 1), corner(1, nth)]);
        }
        self.builder.face(&[0, 1, 2, 3, 4, 5].map(|nth| corner(1, nth)));
    }

    /// Draws slabs all over a face of rock, clear of its `holes` and of the signs above them.
    pub fn crags(&mut self, color: Color, holes: &[Rect]) {
        let mut random = Random::new("crags");
        for (course, (left, width)) in
            (0..4_u8).flat_map(|course| self.bays(0.95).map(move |bay| (course, bay))).collect::<Vec<_>>()
        {
            let radius = 0.45 + 0.3 * random.unit();
            let across = (left + width * random.unit()).min(self.length - radius).max(radius);
            let at =
                Vec2::new(across, (0.25 + 0.72 * f32::from(course) + 0.2 * random.unit()).min(WALL_HEIGHT - radius));
            if holes.iter().all(|hole| hole.distance_to(at.with_y(0.0).max(Vec2::Y * hole.min.y)) > radius + 0.2) {
                let radii = Vec3::new(radius, 0.1 + 0.14 * random.unit(), radius * 0.85);
                self.boulder(color, Vec3::new(at.x, HALF_WALL, at.y), radii, &mut random);
            }
        }
    }

    /// Draws what rises above a face of rock, and falls away at its ends.
    pub fn summit(&mut self, color: Color) {
        let mut random = Random::new("summit");
        for (left, width) in self.bays(1.1) {
            let height =
                (left + width / 2.0).min(self.length - left - width / 2.0).min(2.2) * (0.7 + 0.5 * random.unit());
            let rings = [(0.0, 1.0), (0.6, 0.75), (1.0, 0.25)].map(|(up, wide)| {
                let corners = [(-1.0, -1.6), (1.0, -1.6), (1.0, -0.3), (0.2, 0.0), (-1.0, -0.2)];
                corners.map(|(x, y)| {
                    Vec3::new(
                        left + width * (0.5 + 0.85 * x * wide),
                        HALF_WALL - 0.7 + (y + 0.7) * wide,
                        WALL_HEIGHT + up * height,
                    )
                })
            });
            self.builder.part(color.scaled(0.88 + 0.22 * random.unit()));
            for [low, high] in rings.array_windows() {
                (0..5)
                    .for_each(|nth| self.builder.face(&[low[nth], low[(nth + 1) % 5], high[(nth + 1) % 5], high[nth]]));
            }
            self.builder.face(&rings[2]);
        }
    }
}
