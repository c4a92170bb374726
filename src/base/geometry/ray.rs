//! Intersects rays with boxes and meshes.

use glam::{Affine3A, Vec3, Vec3A};

use super::{Bounds, Mesh};

/// Distances are in lengths of `direction`, so that they survive a change of frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ray {
    origin: Vec3A,
    direction: Vec3A,
    inverse: Vec3A,
}

impl Ray {
    pub fn new(origin: Vec3, direction: Vec3) -> Self {
        // A zero would make NaN at the very face of a box.
        let direction = Vec3A::from(direction).map(|d| if d == 0.0 { 1e-20 } else { d });
        Self { origin: origin.into(), direction, inverse: direction.recip() }
    }

    pub fn at(&self, distance: f32) -> Vec3 {
        (self.origin + self.direction * distance).into()
    }

    pub fn transformed(&self, transform: &Affine3A) -> Self {
        Self::new(transform.transform_point3a(self.origin).into(), transform.transform_vector3a(self.direction).into())
    }

    pub fn enters(&self, bounds: &Bounds, limit: f32) -> bool {
        let a = (Vec3A::from(bounds.min) - self.origin) * self.inverse;
        let b = (Vec3A::from(bounds.max) - self.origin) * self.inverse;
        a.min(b).max_element().max(0.0) <= a.max(b).min_element().min(limit)
    }

    /// Makes Möller and Trumbore's test, for front faces only, as the renderer draws them.
    fn meets(&self, [a, b, c]: &[Vec3; 3]) -> Option<f32> {
        let (edge1, edge2) = (Vec3A::from(b - a), Vec3A::from(c - a));
        let p = self.direction.cross(edge2);
        let determinant = edge1.dot(p);
        let offset = self.origin - Vec3A::from(*a);
        let q = offset.cross(edge1);
        let (u, v) = (offset.dot(p), self.direction.dot(q));
        (determinant > 0.0 && u >= 0.0 && v >= 0.0 && u + v <= determinant)
            .then(|| edge2.dot(q) / determinant)
            .filter(|&distance| distance > 0.0)
    }
}

/// A bounding volume hierarchy, stored in depth-first order and split at the median.
#[derive(Debug)]
pub(super) struct Bvh {
    nodes: Vec<BvhNode>,
    triangles: Vec<[Vec3; 3]>,
}

#[derive(Debug)]
struct BvhNode {
    bounds: Bounds,
    /// Only a leaf has triangles.
    triangles: std::ops::Range<usize>,
    /// The node's two children lie along this axis.
    axis: usize,
    /// A search that misses the node goes on at this index.
    skip_to: usize,
}

impl Bvh {
    const MAX_LEAF_TRIANGLES: usize = 8;

    pub fn new(mesh: &Mesh) -> Self {
        let triangles = (0..mesh.triangles.len()).map(|index| mesh.corners(index)).collect();
        let mut tree = Self { nodes: Vec::new(), triangles };
        tree.split(0, mesh.triangles.len());
        tree
    }

    fn split(&mut self, from: usize, to: usize) {
        let bounds = Bounds::around(self.triangles[from..to].iter().flatten().copied());
        let index = self.nodes.len();
        let axis = bounds.size().max_position();
        self.nodes.push(BvhNode { bounds, triangles: from..to, axis, skip_to: 0 });
        if to - from > Self::MAX_LEAF_TRIANGLES {
            let half = (to - from) / 2;
            let key = |[a, b, c]: &[Vec3; 3]| a[axis] + b[axis] + c[axis];
            self.triangles[from..to].select_nth_unstable_by(half, |a, b| key(a).total_cmp(&key(b)));
            self.nodes[index].triangles = 0..0;
            self.split(from, from + half);
            self.split(from + half, to);
        }
        self.nodes[index].skip_to = self.nodes.len();
    }

    pub fn is_near(&self, point: Vec3, radius: f32) -> bool {
        let mut index = 0;
        while let Some(node) = self.nodes.get(index) {
            let is_near = node.bounds.distance_to(point) < radius;
            if is_near && self.triangles[node.triangles.clone()].iter().any(|corners| distance(point, corners) < radius)
            {
                return true;
            }
            index = if is_near { index + 1 } else { node.skip_to };
        }
        false
    }

    pub fn hit(&self, ray: &Ray, limit: f32) -> Option<f32> {
        // Each level halves the triangles, so there are fewer levels than this.
        let (mut stack, mut count, mut nearest) = ([0_u32; 32], 1, limit);
        while count > 0 {
            count -= 1;
            let index = stack[count] as usize;
            let node = &self.nodes[index];
            if !ray.enters(&node.bounds, nearest) {
                continue;
            }
            if node.skip_to == index + 1 {
                let hits = self.triangles[node.triangles.clone()].iter().filter_map(|corners| ray.meets(corners));
                nearest = hits.fold(nearest, f32::min);
                continue;
            }
            // The nearer half is tried first, as a hit there rules out most of the other.
            let [low, high] = [index + 1, self.nodes[index + 1].skip_to].map(|half| half as u32);
            [stack[count], stack[count + 1]] = if ray.direction[node.axis] > 0.0 { [high, low] } else { [low, high] };
            count += 2;
        }
        (nearest < limit).then_some(nearest)
    }
}

fn distance(point: Vec3, &[a, b, c]: &[Vec3; 3]) -> f32 {
    let (normal, edges) = ((b - a).cross(c - a), [(a, b - a), (b, c - b), (c, a - c)]);
    if edges.iter().all(|&(from, along)| along.cross(point - from).dot(normal) > 0.0) {
        return (point - a).dot(normal).abs() / normal.length();
    }
    let to_edge = |(from, along): (Vec3, Vec3)| {
        point.distance(from + along * ((point - from).dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 1.0))
    };
    edges.into_iter().map(to_edge).fold(f32::MAX, f32::min)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::geometry::MeshBuilder;

    #[test]
    fn a_point_touches_a_box_from_inside_or_near_it_but_not_from_between_two() {
        let mut builder = MeshBuilder::default();
        builder.cuboid(Vec3::ZERO, Vec3::ONE);
        builder.cuboid(Vec3::X * 3.0, Vec3::new(4.0, 1.0, 1.0));
        let mesh = builder.finish();
        let touches = |x: f32, y: f32| mesh.touches(Vec3::new(x, y, 0.4), 0.1);
        assert_eq!([touches(0.5, 0.45), touches(1.05, 0.5), touches(1.05, 1.05)], [true; 3]);
        assert_eq!([touches(2.0, 0.45), touches(1.09, 1.09)], [false; 2]);
    }
}
