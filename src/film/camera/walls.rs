//! Removes the walls that would hide the action from a camera outside the room.

use glam::{Affine3A, Vec2, Vec3};

use crate::base::geometry::lerp;
use crate::film::layout::WALL_HEIGHT;
use crate::graphics::scene::{Cut, Layer, Scene, View, WallLine};

/// A lens this many metres above the tops of the walls is clear of them.
const WALL_TOP_CLEARANCE: f32 = 0.2;

#[derive(Clone, Debug)]
pub(super) enum Walls {
    Standing,
    /// The walls that would hide one of these points are cut away.
    CutFor(Vec<Vec2>),
    /// The walls that would hide the focus sink, and rise again.
    Sinking,
}

/// A wall takes this long to sink before it would hide someone, and to rise after.
const SINKING_SECONDS: f32 = 0.5;

/// A sunk wall's stub is this fraction of its height.
const STUB_FRACTION: f32 = 0.5 / WALL_HEIGHT;

/// Tests that a lens at `position` looks over the walls that stand on a floor of this elevation.
pub(super) fn is_above_walls(position: Vec3, floor: f32) -> bool {
    position.z > floor + WALL_HEIGHT + WALL_TOP_CLEARANCE
}

/// Lowers each wall, with what hangs on it, by how much of the time around now it is cut. `view_after` gives the view
/// so many seconds from now.
pub(super) fn sink_walls(scene: &mut Scene, floor: f32, view_after: impl Fn(f32) -> View) {
    const SAMPLES: u8 = 25;
    let lags = (0..SAMPLES).map(|nth| (f32::from(nth) / f32::from(SAMPLES - 1) - 0.5) * 2.0 * SINKING_SECONDS);
    let (views, mut last) = (Vec::from_iter(lags.map(view_after)), None);
    let mut sunk = |wall: WallLine| {
        let count = || {
            views.iter().filter(|view| view.cuts(wall)).count().min(SAMPLES as usize / 2 + 1) as f32
                / f32::from(SAMPLES / 2 + 1)
        };
        last.insert(last.filter(|(other, _)| *other == wall).unwrap_or_else(|| (wall, count()))).1
    };
    scene.objects.retain_mut(|object| {
        let (Cut::With(wall) | Cut::Stub(wall)) = object.cut else { return true };
        let (fraction, is_stub) = (sunk(wall), matches!(object.cut, Cut::Stub(_)));
        object.cut = Cut::Never;
        if fraction > 0.0 && !is_stub {
            let height = lerp(1.0, if object.layer == Layer::Shell { STUB_FRACTION } else { 0.0 }, fraction);
            let squash = Affine3A::from_translation(Vec3::Z * floor * (1.0 - height))
                * Affine3A::from_scale(Vec3::new(1.0, 1.0, height));
            (object.set_from_mesh, object.bounds) = (squash * object.set_from_mesh, object.bounds.transformed(&squash));
        }
        is_stub == (fraction == 1.0)
    });
}
