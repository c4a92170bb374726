//! A room that is the designer's own model: its parts for a cutaway, and the floor that it takes up.

use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3};

use super::line_of;
use crate::base::geometry::{Bounds, Mesh, Rect};
use crate::film::layout::{Edge, Room};
use crate::graphics::scene::{Cut, Layer, Object};

/// What lies this near the room's edge, and rises above a skirting, goes with the wall. What lies overhead is ceiling.
const WALL_DEPTH: f32 = 0.45;
const SKIRTING_HEIGHT: f32 = 0.5;
const OVERHEAD: f32 = 2.4;
/// The model is lifted a little, so that its floor does not flicker with ours.
const LIFT: f32 = 0.015;
/// A walker steps over what is lower than the first height, and under what is higher than the second.
const IN_THE_WAY: [f32; 2] = [0.15, 1.9];
/// Obstacles are found on a grid of cells, which leaves out a margin where the walls are.
const CELL: f32 = 0.35;
const MAX_CELLS: f32 = 64.0;
const WALL_MARGIN: f32 = 0.3;

pub(super) struct ImportedRoom<'s> {
    pub mesh: &'s Mesh,
    pub plan: &'s Room,
    /// If this is set, the model stands in for the floor, the walls and the ceiling too.
    pub is_shell: bool,
}

impl ImportedRoom<'_> {
    pub fn objects(&self) -> Vec<Object> {
        let &Self { mesh, plan, is_shell } = self;
        let shift = plan.on_floor(plan.outline.bounds.centre()) + Vec3::Z * LIFT;
        let edges = plan.edges();
        let cut_of = |corners: [Vec3; 3]| {
            let is_along = |edge: &&Edge| {
                let is_behind = |at: Vec2| {
                    let depth = (at - edge.start).dot(edge.inward());
                    // In a bent room, there may be more floor behind a wall's line, or beyond its ends.
                    let foot = edge.at(edge.distance_along(at).clamp(0.0, edge.length));
                    depth < WALL_DEPTH && (at.distance(foot) < 2.0 * WALL_DEPTH || !plan.outline.contains(at))
                };
                corners.iter().all(|&corner| is_behind((corner + shift).truncate()))
            };
            let Bounds { min, max } = Bounds::around(corners);
            match edges.iter().find(is_along) {
                Some(edge) if max.z > SKIRTING_HEIGHT => Cut::With(line_of(edge)),
                _ if min.z > OVERHEAD => Cut::Overhead,
                _ => Cut::Never,
            }
        };
        let cuts = edges.iter().map(|edge| Cut::With(line_of(edge))).chain([Cut::Overhead, Cut::Never]);
        let object = |cut: Cut| {
            let layer = if cut == Cut::Never && !is_shell { Layer::Furniture } else { Layer::Shell };
            let part = mesh.part(|corners| cut_of(corners) == cut);
            (!part.triangles.is_empty())
                .then(|| Object::new(Arc::new(part), Affine3A::from_translation(shift), layer).with_cut(cut))
        };
        cuts.filter_map(object).collect()
    }

    /// Returns few rectangles, as paths are found round their corners.
    pub fn obstacles(&self) -> Vec<Rect> {
        let (mesh, outline) = (self.mesh, self.plan.outline.bounds);
        let inner = outline.grown(-WALL_MARGIN);
        let counts = (inner.size() / CELL).ceil().clamp(Vec2::ONE, Vec2::splat(MAX_CELLS));
        let (cell, [columns, rows]) = (inner.size() / counts, counts.to_array().map(|count| count as usize));
        let area = |column: usize, row: usize| Rect::at(inner.min + cell * Vec2::new(column as f32, row as f32), cell);
        let mut is_taken = vec![vec![false; columns]; rows];
        for Bounds { min, max } in (0..mesh.triangles.len()).map(|index| Bounds::around(mesh.corners(index))) {
            let [from, to] = [min, max].map(|corner| (corner.truncate() + outline.centre() - inner.min) / cell);
            if max.z > IN_THE_WAY[0] && min.z < IN_THE_WAY[1] && to.min_element() >= 0.0 {
                let rows = is_taken.iter_mut().take(to.y as usize + 1).skip(from.y as usize);
                rows.flat_map(|row| row.iter_mut().take(to.x as usize + 1).skip(from.x as usize))
                    .for_each(|cell| *cell = true);
            }
        }
        let mut obstacles = Vec::new();
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
            let run = column..column + is_taken[row][column..].iter().take_while(|&&cell| cell).count();
            let mut last = None;
            for below in (row..rows).filter(|_| !run.is_empty()) {
                if is_taken[below][run.clone()].contains(&false) {
                    break;
                }
                is_taken[below][run.clone()].fill(false);
                last = Some(area(run.end - 1, below));
            }
            obstacles.extend(last.map(|last| Rect { min: area(column, row).min, max: last.max }));
        }
        obstacles
    }
}
