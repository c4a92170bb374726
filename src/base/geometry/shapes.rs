//! Builds the solids that everything is modelled from.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Quat, Vec2, Vec3};

use super::{MeshBuilder, lerp};

/// A level slice of a loft.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ring {
    pub z: f32,
    pub radii: Vec2,
    /// The ring's centre lies this far forward.
    pub shift: f32,
}

impl Ring {
    pub const fn new(z: f32, across: f32, deep: f32, shift: f32) -> Self {
        Self { z, radii: Vec2::new(across, deep), shift }
    }

    /// Returns the loops of a loft, for [`MeshBuilder::skin`].
    pub fn points(rings: &[Ring], sides: usize, squareness: f32) -> Vec<Vec3> {
        let outline = if rings.is_empty() { Vec::new() } else { outline(sides, squareness) };
        let on_ring = |ring: &Ring, unit: &Vec2| (unit * ring.radii + Vec2::Y * ring.shift).extend(ring.z);
        rings.iter().flat_map(|ring| outline.iter().map(|unit| on_ring(ring, unit))).collect()
    }

    /// Returns the slice of a loft at height `z`.
    pub fn slice(rings: &[Ring], z: f32) -> Ring {
        let above = rings.partition_point(|ring| ring.z < z).clamp(1, rings.len() - 1);
        let (a, b) = (rings[above - 1], rings[above]);
        let fraction = ((z - a.z) / (b.z - a.z)).clamp(0.0, 1.0);
        Ring { z, radii: a.radii.lerp(b.radii, fraction), shift: lerp(a.shift, b.shift, fraction) }
    }

    /// Returns how far the outline lies before and behind the centre at `x`.
    pub fn depth_at(&self, x: f32, squareness: f32) -> f32 {
        let across = (x / self.radii.x).abs().min(1.0);
        self.radii.y * libm::powf(1.0 - libm::powf(across, squareness), 1.0 / squareness)
    }
}

/// Returns points round a superellipse, anticlockwise. A `squareness` of 2 gives a circle, and more gives a rounded
/// square.
fn outline(sides: usize, squareness: f32) -> Vec<Vec2> {
    let bulge = |v: f32| if squareness == 2.0 { v } else { libm::powf(v.abs(), 2.0 / squareness).copysign(v) };
    (0..sides).map(|side| Vec2::from_angle(TAU * side as f32 / sides as f32).map(bulge)).collect()
}

impl MeshBuilder {
    /// Joins closed loops of `sides` points each. The outside is to the right of a loop that runs anticlockwise and rises.
    pub fn skin(&mut self, points: &[Vec3], sides: usize) {
        let quads = (0..points.len().saturating_sub(sides)).flat_map(|here| {
            let next = here - here % sides + (here + 1) % sides;
            [[here, next, next + sides], [here, next + sides, here + sides]]
        });
        self.surface(points, quads);
    }

    /// Adds a skin with both ends closed.
    pub fn capped_skin(&mut self, points: &[Vec3], sides: usize) {
        if points.len() >= sides {
            self.skin(points, sides);
            self.face(&points[..sides].iter().rev().copied().collect::<Vec<_>>());
            self.face(&points[points.len() - sides..]);
        }
    }

    /// Adds a surface through stacked rings, with each point moved by `bend`. A ring given twice makes a sharp edge.
    pub fn bent_loft(&mut self, rings: &[Ring], sides: usize, squareness: f32, bend: impl Fn(Vec3) -> Vec3) {
        let points: Vec<Vec3> = Ring::points(rings, sides, squareness).into_iter().map(bend).collect();
        self.capped_skin(&points, sides);
    }

    pub fn loft(&mut self, rings: &[Ring], sides: usize, squareness: f32) {
        self.bent_loft(rings, sides, squareness, |point| point);
    }

    pub fn ellipsoid(&mut self, centre: Vec3, radii: Vec3, sides: usize) {
        let bands = (sides / 2).max(3);
        let ring = |band: usize| {
            let (sine, cosine) = libm::sincosf(PI * (band as f32 / bands as f32).clamp(0.02, 0.98));
            Ring { z: -cosine * radii.z, radii: radii.truncate() * sine, shift: 0.0 }
        };
        self.bent_loft(&(0..=bands).map(ring).collect::<Vec<_>>(), sides, 2.0, |point| point + centre);
    }

    /// Sweeps a circle along a polyline whose points each have a radius.
    pub fn tube(&mut self, path: &[(Vec3, f32)], sides: usize, round_ends: bool) {
        let direction = |from: usize| (path[from + 1].0 - path[from].0).normalize_or(Vec3::Z);
        let Some(last) = path.len().checked_sub(1).filter(|&last| last > 0) else { return };
        let outline = outline(sides, 2.0);
        let mut points = Vec::with_capacity((path.len() + 4) * sides);
        let mut frame = Quat::from_rotation_arc(Vec3::Z, direction(0));
        for (index, &(centre, radius)) in path.iter().enumerate() {
            let along = (direction(index.max(1) - 1) + direction(index.min(last - 1))).normalize_or(frame * Vec3::Z);
            frame = (Quat::from_rotation_arc(frame * Vec3::Z, along) * frame).normalize();
            let slices: &[(f32, f32)] = match index {
                0 if round_ends => &[(-0.95, 0.25), (-0.6, 0.78), (0.0, 1.0)],
                _ if round_ends && index == last => &[(0.0, 1.0), (0.6, 0.78), (0.95, 0.25)],
                _ => &[(0.0, 1.0)],
            };
            for (ahead, width) in slices {
                points.extend(outline.iter().map(|unit| centre + frame * ((unit * width).extend(*ahead) * radius)));
            }
        }
        self.capped_skin(&points, sides);
    }

    /// Adds the box between two opposite corners.
    pub fn cuboid(&mut self, corner: Vec3, opposite: Vec3) {
        let corners = super::Bounds::around([corner, opposite]).corners();
        for face in [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]] {
            self.face(&face.map(|index| corners[index]));
        }
    }

    /// Adds a box about the origin with its edges rounded.
    pub fn rounded_cuboid(&mut self, size: Vec3, radius: f32) {
        let radius = radius.min(size.min_element() * 0.49);
        let core = size / 2.0 - radius;
        let mut points = Vec::new();
        for (z, degrees) in [(-1.0, -90.0), (-1.0, -45.0), (-1.0, 0.0), (1.0, 0.0), (1.0, 45.0), (1.0, 90.0_f32)] {
            for (quarter, (x, y)) in [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)].into_iter().enumerate() {
                let out = |step: f32| super::raised(Vec2::from_angle(FRAC_PI_2 * (quarter as f32 + step)), degrees);
                points.extend([0.0, 0.5, 1.0].map(|step| core * Vec3::new(x, y, z) + out(step) * radius));
            }
        }
        self.capped_skin(&points, 12);
    }

    /// Extrudes a simple polygon in X and Z, to be `depth` thick about Y = 0.
    pub fn prism(&mut self, polygon: &[Vec2], depth: f32) {
        let (polygon, triangles) = triangulate(polygon);
        let at = |y: f32| -> Vec<Vec3> { polygon.iter().map(|point| Vec3::new(point.x, y, point.y)).collect() };
        let (back, front) = (at(-depth / 2.0), at(depth / 2.0));
        self.surface(&back, triangles.iter().copied());
        self.surface(&front, triangles.iter().map(|&[a, b, c]| [a, c, b]));
        for (here, next) in (0..polygon.len()).map(|here| (here, (here + 1) % polygon.len())) {
            self.face(&[back[here], front[here], front[next], back[next]]);
        }
    }

    /// Lays a polygon on a curved surface by `project`, in triangles no longer than `step`. With its points as X and Z,
    /// it faces +Y.
    pub fn decal(&mut self, polygon: &[Vec2], step: f32, project: impl Fn(Vec2) -> Vec3) {
        let (polygon, triangles) = triangulate(polygon);
        for [a, b, c] in triangles.into_iter().map(|corners| corners.map(|index| polygon[index])) {
            let longest = a.distance(b).max(b.distance(c)).max(c.distance(a));
            let cuts = ((longest / step).ceil() as usize).clamp(1, 8);
            let grid = (0..=cuts).flat_map(|row| (0..=cuts - row).map(move |column| (row as f32, column as f32)));
            let points: Vec<Vec3> = grid.map(|(u, v)| project(a + ((b - a) * u + (c - a) * v) / cuts as f32)).collect();
            let index = |row: usize, column: usize| row * (2 * cuts + 3 - row) / 2 + column;
            let cells = (0..cuts).flat_map(|row| (0..cuts - row).map(move |column| (row, column)));
            self.surface(
                &points,
                cells.flat_map(|(row, column)| {
                    let (right, up) = (index(row, column + 1), index(row + 1, column));
                    let second = (row + column + 1 < cuts).then(|| [right, index(row + 1, column + 1), up]);
                    [[index(row, column), right, up]].into_iter().chain(second)
                }),
            );
        }
    }
}

/// Returns the polygon turned anticlockwise, and its triangles by ear clipping.
fn triangulate(polygon: &[Vec2]) -> (Vec<Vec2>, Vec<[usize; 3]>) {
    let mut polygon = polygon.to_vec();
    if polygon.iter().zip(polygon.iter().cycle().skip(1)).map(|(a, b)| a.perp_dot(*b)).sum::<f32>() < 0.0 {
        polygon.reverse();
    }
    let turn = |a: usize, b: usize, c: usize| (polygon[b] - polygon[a]).perp_dot(polygon[c] - polygon[a]);
    let mut left: Vec<usize> = (0..polygon.len()).collect();
    let mut triangles = Vec::new();
    while left.len() >= 3 {
        let around = |at: usize| [left[(at + left.len() - 1) % left.len()], left[at], left[(at + 1) % left.len()]];
        let is_ear = |&at: &usize| {
            let [a, b, c] = around(at);
            let is_inside = |&p: &usize| turn(a, b, p) > 0.0 && turn(b, c, p) > 0.0 && turn(c, a, p) >= 0.0;
            turn(a, b, c) > 0.0 && !left.iter().any(is_inside)
        };
        // A polygon that crosses itself has no ear, and is closed off anyhow.
        let ear = (0..left.len()).find(is_ear).unwrap_or(0);
        triangles.push(around(ear));
        left.remove(ear);
    }
    (polygon, triangles)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::geometry::Ray;

    /// The volume is positive only if the faces close the solid and point outward.
    fn volume(draw: impl FnOnce(&mut MeshBuilder)) -> f32 {
        let mut builder = MeshBuilder::default();
        draw(&mut builder);
        let mesh = builder.finish();
        (0..mesh.triangles.len()).map(|i| mesh.corners(i)).map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
    }

    #[test]
    fn solids_face_outward_and_have_their_volumes() {
        let corner = [(0.0, 0.0), (0.0, 2.0), (1.0, 2.0), (1.0, 1.0), (2.0, 1.0), (2.0, 0.0)].map(Vec2::from);
        let mirror = glam::Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0));
        for (got, want) in [
            (volume(|m| m.cuboid(Vec3::ONE, Vec3::new(0.0, 3.0, 4.0))), 6.0),
            (volume(|m| m.within(mirror, |m| m.cuboid(Vec3::ZERO, Vec3::ONE))), 1.0),
            (volume(|m| m.rounded_cuboid(Vec3::splat(2.0), 0.02)), 8.0),
            (volume(|m| m.ellipsoid(Vec3::X, Vec3::ONE, 64)), 4.0 * PI / 3.0),
            (volume(|m| m.tube(&[(Vec3::ZERO, 1.0), (Vec3::X * 2.0, 1.0)], 64, false)), TAU),
            (volume(|m| m.prism(&corner, 2.0)), 6.0),
        ] {
            assert!((got / want - 1.0).abs() < 0.01, "{got} is not {want}");
        }
    }

    #[test]
    fn a_ray_stops_at_the_near_side_of_a_ball() {
        let mut builder = MeshBuilder::default();
        builder.ellipsoid(Vec3::Y * 5.0, Vec3::ONE, 64);
        let ball = builder.finish();
        let distance = ball.hit(&Ray::new(Vec3::new(0.01, 0.0, 0.01), Vec3::Y), 100.0).unwrap();
        assert!((distance - 4.0).abs() < 0.01);
        assert_eq!(ball.hit(&Ray::new(Vec3::ZERO, Vec3::Y), 3.0), None);
        assert_eq!(ball.hit(&Ray::new(Vec3::ZERO, Vec3::X), 100.0), None);
    }
}
