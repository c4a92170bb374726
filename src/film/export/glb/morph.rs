//! A mesh whose points move, as morph targets.
//!
//! Each shape that the targets so far cannot make adds the part that they miss. A hinge thus needs two for its whole arc,
//! and a slide one, however many steps they are seen in.

use std::sync::Arc;

use glam::Vec3;

use super::meshes::Target;
use crate::base::geometry::Mesh;
use crate::film::export::curve::Curve;

/// A point may be so many metres from its place.
const TOLERANCE: f32 = 0.003;
/// A normal counts as an arm of this many metres.
const NORMAL_LENGTH: f32 = 0.01;
/// Beyond either bound, shapes are made as well as they can be. Only a designer's own animations come near them.
const MAX_DIRECTIONS: usize = 24;
const MAX_VECTORS: usize = 2_000_000;

pub(super) struct Morph {
    pub base: Arc<Mesh>,
    /// The directions are orthonormal. Each has a vector for every point, and then for every normal.
    directions: Vec<Vec<Vec3>>,
    /// The mesh lies so far along each direction. Early frames know of fewer.
    amounts: Curve,
    last: (Arc<Mesh>, Vec<f32>),
}

fn dot(one: &[Vec3], other: &[Vec3]) -> f32 {
    one.iter().zip(other).map(|(a, b)| f64::from(a.dot(*b))).sum::<f64>() as f32
}

fn longest(vectors: &[Vec3]) -> f32 {
    vectors.iter().map(|vector| vector.length()).fold(0.0, f32::max)
}

impl Morph {
    pub fn new(base: &Arc<Mesh>) -> Self {
        Self { base: base.clone(), directions: Vec::new(), amounts: Curve::default(), last: (base.clone(), Vec::new()) }
    }

    /// Returns whether `mesh` differs from the base only in where its points are.
    pub fn fits(&self, mesh: &Arc<Mesh>) -> bool {
        let (base, mut materials) = (&self.base, self.base.materials.iter().zip(&mesh.materials));
        Arc::ptr_eq(&self.last.0, mesh)
            || base.positions.len() == mesh.positions.len()
                && base.triangles == mesh.triangles
                && materials.all(|(own, other)| (own.color, own.glows) == (other.color, other.glows))
    }

    /// `mesh` must be one that [fits](Self::fits).
    pub fn show(&mut self, frame: usize, mesh: &Arc<Mesh>, is_jump: bool) {
        if !Arc::ptr_eq(&self.last.0, mesh) {
            self.last = (mesh.clone(), self.resolve(mesh));
        }
        self.amounts.push(frame, &self.last.1, is_jump);
    }

    fn resolve(&mut self, mesh: &Mesh) -> Vec<f32> {
        let points = mesh.positions.iter().zip(&self.base.positions).map(|(to, from)| to - from);
        let normals = mesh.normals.iter().zip(&self.base.normals).map(|(to, from)| (to - from) * NORMAL_LENGTH);
        let (mut rest, mut amounts) = (Vec::from_iter(points.chain(normals)), Vec::new());
        for direction in &self.directions {
            let amount = dot(&rest, direction);
            rest.iter_mut().zip(direction).for_each(|(rest, along)| *rest -= along * amount);
            amounts.push(amount);
        }
        let length = dot(&rest, &rest).sqrt();
        let has_room = amounts.len() < MAX_DIRECTIONS && amounts.len() * rest.len() < MAX_VECTORS;
        if has_room && length.is_finite() && longest(&rest) > TOLERANCE {
            self.directions.push(rest.iter().map(|vector| vector / length).collect());
            amounts.push(length);
        }
        amounts
    }

    /// Returns the targets and their weights, and the error in a weight that can be borne. Weights stay between 0 and
    /// 1, which is all that some programs take, so a direction that is used both ways gives two targets.
    pub fn finish(&self) -> (Vec<Target>, Curve, f32) {
        let amount = |amounts: &[f32], nth: usize| amounts.get(nth).copied().unwrap_or(0.0);
        let extremes = (0..self.directions.len()).flat_map(|nth| {
            [f32::max, f32::min]
                .map(|extreme| (nth, self.amounts.values().map(|all| amount(all, nth)).fold(0.0, extreme)))
        });
        let reach = |&(nth, most): &(usize, f32)| most.abs() * longest(&self.directions[nth]);
        let used = Vec::from_iter(extremes.filter(|one| reach(one) > TOLERANCE / 4.0));
        let target = |&(nth, most): &(usize, f32)| {
            let (points, normals) = self.directions[nth].split_at(self.base.positions.len());
            Target {
                positions: points.iter().map(|vector| vector * most).collect(),
                normals: normals.iter().map(|vector| vector * most / NORMAL_LENGTH).collect(),
            }
        };
        let weights =
            self.amounts.mapped(|all| used.iter().map(|&(nth, most)| (amount(all, nth) / most).max(0.0)).collect());
        (used.iter().map(target).collect(), weights, TOLERANCE / 2.0 / used.iter().map(reach).fold(TOLERANCE, f32::max))
    }
}

#[cfg(test)]
mod tests {
    use glam::Affine3A;

    use super::*;
    use crate::base::geometry::MeshBuilder;

    #[test]
    fn a_few_targets_swing_a_leaf_through_its_whole_arc() {
        let leaf = |step: u8| {
            let mut builder = MeshBuilder::default();
            let hinge = Affine3A::from_rotation_z((f32::from(step) * 4.0).to_radians());
            builder.within(hinge, |builder| builder.cuboid(Vec3::ZERO, Vec3::new(1.0, 0.05, 2.0)));
            Arc::new(builder.finish())
        };
        let leaves = Vec::from_iter((0..=25).map(leaf));
        let mut morph = Morph::new(&leaves[0]);
        for (frame, leaf) in leaves.iter().enumerate() {
            assert!(morph.fits(leaf));
            morph.show(frame, leaf, false);
        }
        let (targets, weights, _) = morph.finish();
        assert!((2..=3).contains(&targets.len()) && weights.values().count() == leaves.len());
        for (leaf, weights) in leaves.iter().zip(weights.values()) {
            assert!(weights.iter().all(|weight| (0.0..=1.0).contains(weight)));
            for (point, wanted) in leaf.positions.iter().enumerate() {
                let moved: Vec3 = targets.iter().zip(weights).map(|(one, weight)| one.positions[point] * weight).sum();
                assert!((leaves[0].positions[point] + moved).distance(*wanted) < 2.0 * TOLERANCE);
            }
        }
    }
}
