//! Hair is a shell over the skull from a hairline up, and tufts.

use glam::{Vec2, Vec3};

use super::head::Skull;
use super::{MILLIMETRE, millimetres};
use crate::base::geometry::{MeshBuilder, Ring, lerp, turned};
use crate::film::kit::Hair;

const SIDES: usize = 24;

/// A hairline gives its height at every 15°, from the front to the back.
fn hairline(hair: Hair) -> [i16; 13] {
    match hair {
        Hair::Bun => [95, 84, 70, 55, 30, -10, -30, -50, -70, -80, -90, -90, -90],
        Hair::Long => [92, 80, 68, 48, -60, -170, -190, -200, -210, -215, -220, -220, -220],
        Hair::Bald => [60, 60, 60, 60, 60, 0, 9, 4, -28, -54, -62, -66, -70],
        _ => [85, 84, 83, 80, 45, -30, 25, 15, -50, -72, -90, -96, -100],
    }
}

pub(super) fn draw(builder: &mut MeshBuilder, skull: &Skull, hair: Hair, is_under_hat: bool) {
    if hair == Hair::Hidden {
        return;
    }
    let is_open_on_top = is_under_hat || hair == Hair::Bald;
    let crown = if hair == Hair::Bald {
        0.06
    } else if is_under_hat {
        0.085
    } else {
        0.148
    };
    let hairline = hairline(hair);
    let mut points = Vec::new();
    // The first and last loops tuck into the skull.
    for (fraction, bulk) in
        [(0.0, 0.9), (0.0, 1.1), (0.25, 1.12), (0.5, 1.12), (0.7, 1.12), (0.88, 1.12), (1.0, 1.12), (1.0, 0.5)]
    {
        points.extend((0..SIDES).map(|side| {
            let low = (f32::from(hairline[side.min(SIDES - side)]) * MILLIMETRE).min(crown);
            let z = lerp(low, crown, fraction);
            // Hair hangs straight below the ears, where the jaw turns in.
            let ring = Ring::slice(&skull.rings, z.max(-0.05));
            let bulk = if low >= crown { 0.9 } else { bulk };
            let around = turned(Vec2::Y, side as f32 * 15.0) * ring.radii * bulk + Vec2::Y * ring.shift;
            around.extend(if z > 0.0 && !is_open_on_top { z * 1.1 } else { z })
        }));
    }
    builder.capped_skin(&points, SIDES);
    match hair {
        Hair::Bun if !is_under_hat => builder.ellipsoid(millimetres(0, -70, 175), Vec3::splat(0.062), 12),
        Hair::Quiff if is_under_hat => {
            for x in [-55, -10, 40] {
                builder.tube(
                    &[
                        (millimetres(x, 88, 85), 0.022),
                        (millimetres(x + 8, 112, 68), 0.018),
                        (millimetres(x + 20, 118, 52), 0.003),
                    ],
                    6,
                    true,
                );
            }
        }
        Hair::Quiff => {
            for (x, rise) in [(-58, -12), (-20, 6), (20, 12), (56, -6)] {
                let path = [(-60, 105, 18), (0, 122, 38), (62, 122, 43), (112, 140, 28), (140, 182, 3)];
                let lock = path.map(|(y, z, radius)| {
                    (millimetres(x + y / 12, y - x.abs() / 4, z + rise), radius as f32 * MILLIMETRE)
                });
                builder.tube(&lock, 8, true);
            }
            for x in [-45, 0, 45] {
                builder.tube(
                    &[
                        (millimetres(x, -92, -50), 0.026),
                        (millimetres(x, -108, -95), 0.018),
                        (millimetres(x, -122, -122), 0.003),
                    ],
                    6,
                    true,
                );
            }
        }
        _ => {}
    }
}
