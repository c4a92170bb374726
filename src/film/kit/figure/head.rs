//! The head, and the face drawn on it.

use glam::{Vec2, Vec3};

use super::{Costume, MILLIMETRE, Visage, hair, millimetres, rings};
use crate::base::geometry::{Color, MeshBuilder, Ring};
use crate::film::kit::parts::Surface;
use crate::film::kit::{Modeller, Pose};
use crate::level::pin::Expression;

const SIDES: usize = 20;
pub(super) const MOUTH: Color = Color::hex(0x6B2530);

pub(super) struct Skull {
    pub rings: [Ring; 9],
}

impl Skull {
    pub fn new() -> Self {
        let rings = rings([
            [-150, 26, 18, 66],
            [-136, 52, 44, 50],
            [-100, 85, 82, 23],
            [-50, 100, 106, 6],
            [0, 106, 116, 0],
            [50, 108, 119, -2],
            [95, 98, 108, -6],
            [130, 68, 78, -8],
            [148, 20, 25, -8],
        ]);
        Self { rings }
    }

    /// Paints a polygon given in millimetres. Higher layers lie over lower ones.
    pub fn paint(&self, builder: &mut MeshBuilder, polygon: &[Vec2], layer: f32) {
        builder.decal(polygon, 24.0, |at| self.point(at * MILLIMETRE, 0.002 + 0.0012 * layer, false));
    }

    pub fn stroke(&self, builder: &mut MeshBuilder, line: &[Vec2], thickness: f32, layer: f32) {
        let half = Vec2::Y * thickness / 2.0;
        for &[a, b] in line.array_windows() {
            self.paint(builder, &[a - half, b - half, b + half, a + half], layer);
        }
    }
}

impl Surface for Skull {
    fn point(&self, at: Vec2, lift: f32, on_back: bool) -> Vec3 {
        let (ring, side) = (Ring::slice(&self.rings, at.y), if on_back { -1.0 } else { 1.0 });
        Vec3::new(at.x * side, ring.shift + (ring.depth_at(at.x, 2.0) + lift) * side, at.y)
    }

    fn band(&self, builder: &mut MeshBuilder, [low, high]: [f32; 2], lift: f32) {
        let slices = [low, low.midpoint(high), high].map(|z| Ring::slice(&self.rings, z));
        builder.loft(&slices.map(|ring| Ring { radii: ring.radii + lift, ..ring }), SIDES, 2.0);
    }
}

/// A `visage` takes the place of the pose's face.
pub(super) fn draw(
    builder: &mut MeshBuilder,
    costume: &Costume,
    modeller: &Modeller,
    pose: &Pose,
    visage: Option<&Visage>,
) {
    let skull = Skull::new();
    draw_skull(builder, &skull, modeller);
    draw_face(builder, &skull, modeller, pose, visage);
    draw_trimmings(builder, &skull, costume, modeller);
}

pub(super) fn draw_skull(builder: &mut MeshBuilder, skull: &Skull, modeller: &Modeller) {
    let skin = modeller.color("skin");
    builder.part(skin).loft(&skull.rings, SIDES, 2.0);
    builder.pattern(skin.scaled(0.97)).loft(
        &rings([[-56, 8, 6, 113], [-46, 20, 24, 117], [-25, 13, 18, 115], [14, 6, 5, 113]]),
        8,
        2.0,
    );
}

/// Draws the eyes, the brows and the mouth.
pub(super) fn draw_face(
    builder: &mut MeshBuilder,
    skull: &Skull,
    modeller: &Modeller,
    pose: &Pose,
    visage: Option<&Visage>,
) {
    let (skin, hair_color) = (modeller.color("skin"), modeller.color("hair"));
    for side in [-1.0, 1.0] {
        let opening = visage.map_or_else(|| eye_opening(pose.face), |visage| Some(visage.eye_opening()));
        eye(builder, skull, opening.filter(|_| !pose.blinks), pose.gaze, side);
        let (inner, outer) = visage.map_or_else(|| brow(pose.face, side), |visage| visage.brow(side));
        let line =
            [(20.0, inner), (48.0, inner.midpoint(outer) + 4.0), (74.0, outer)].map(|(x, z)| Vec2::new(x * side, z));
        skull.stroke(builder.pattern(hair_color.scaled(0.55)), &line, 12.4, 4.0);
    }
    match visage {
        Some(visage) => visage.draw_mouth(builder, skull, skin),
        None => mouth(builder, skull, pose.face),
    }
}

/// Draws the ears, the hair, and all that is worn on the head.
pub(super) fn draw_trimmings(builder: &mut MeshBuilder, skull: &Skull, costume: &Costume, modeller: &Modeller) {
    let (skin, hair_color) = (modeller.color("skin"), modeller.color("hair"));
    for x in [-107, 107] {
        builder.part(skin).ellipsoid(millimetres(x, -5, -15), millimetres(14, 22, 32), 8);
    }
    hair::draw(builder.part(hair_color), skull, costume.hair, costume.has_hat);
    modeller.draw_on(builder, &costume.person.face, Some(skull), hair_color);
    if costume.has_hat {
        modeller.draw_on(builder, &costume.clothes.hat, Some(skull), modeller.color("top"));
    }
}

/// Lists points of an ellipse, a twelfth of a turn apart, from its right end.
fn arc(centre: Vec2, radii: Vec2, twelfths: std::ops::Range<u8>) -> Vec<Vec2> {
    twelfths.map(|step| centre + Vec2::from_angle(f32::from(step) * std::f32::consts::FRAC_PI_6) * radii).collect()
}

/// Returns an eye's half-height and the radii of its pupil, or `None` if it is shut.
fn eye_opening(face: Expression) -> Option<(f32, Vec2)> {
    match face {
        Expression::Asleep => None,
        Expression::Shock => Some((25.0, Vec2::new(8.0, 9.0))),
        Expression::Worry => Some((23.0, Vec2::new(11.0, 13.0))),
        Expression::Angry | Expression::Sad => Some((14.0, Vec2::new(11.0, 12.5))),
        _ => Some((17.0, Vec2::new(11.5, 14.5))),
    }
}

fn eye(builder: &mut MeshBuilder, skull: &Skull, opening: Option<(f32, Vec2)>, gaze: Vec2, side: f32) {
    let centre = Vec2::new(46.0 * side, 0.0);
    let Some((half_height, pupil)) = opening else {
        return skull.stroke(builder.pattern(Color::INK), &arc(centre, Vec2::new(23.5, 10.0), 6..13), 6.0, 1.0);
    };
    let radii = Vec2::new(23.5, half_height);
    skull.paint(builder.pattern(Color::WHITE).glowing(true), &arc(centre, radii, 0..12), 1.0);
    skull.paint(builder.pattern(Color::INK), &arc(centre + gaze * Vec2::new(10.0, 5.0), pupil, 0..12), 2.0);
    skull.stroke(builder, &arc(centre, radii + Vec2::X, 0..7), 5.5, 3.0);
}

/// Returns the heights of a brow's inner and outer end.
fn brow(face: Expression, side: f32) -> (f32, f32) {
    match face {
        Expression::Set => (29.0, 42.0),
        Expression::Sly if side > 0.0 => (28.0, 40.0),
        Expression::Sly => (40.0, 52.0),
        Expression::Shock => (58.0, 46.0),
        Expression::Worry => (56.0, 40.0),
        Expression::Happy => (46.0, 44.0),
        Expression::Angry => (18.0, 44.0),
        Expression::Sad => (50.0, 24.0),
        Expression::Asleep => (40.0, 32.0),
    }
}

fn mouth(builder: &mut MeshBuilder, skull: &Skull, face: Expression) {
    let oval = |half_height: f32| arc(Vec2::new(0.0, -100.0), Vec2::new(21.0, half_height), 0..12);
    builder.pattern(MOUTH);
    match face {
        Expression::Set => {
            skull.stroke(builder, &[(-25.0, -92.0), (0.0, -90.0), (25.0, -92.0)].map(Vec2::from), 6.0, 1.0)
        }
        Expression::Sly => {
            skull.stroke(
                builder,
                &[(-36.0, -78.0), (-18.0, -90.0), (5.0, -93.0), (26.0, -89.0)].map(Vec2::from),
                6.0,
                1.0,
            );
        }
        Expression::Sad => skull.stroke(builder, &arc(Vec2::new(0.0, -104.0), Vec2::new(27.0, 15.0), 0..7), 6.5, 1.0),
        Expression::Shock => skull.paint(builder, &oval(21.0), 1.0),
        Expression::Worry | Expression::Asleep => skull.paint(builder, &oval(11.0), 1.0),
        Expression::Happy => skull.paint(builder, &arc(Vec2::new(0.0, -82.0), Vec2::new(34.0, 24.0), 6..13), 1.0),
        Expression::Angry => {
            let snarl = |grow: f32| arc(Vec2::new(0.0, -101.0 - grow), Vec2::new(27.0 + grow, 14.0 + 2.0 * grow), 0..7);
            skull.paint(builder, &snarl(4.0), 1.0);
            skull.paint(builder.pattern(Color::WHITE), &snarl(0.0), 2.0);
        }
    }
}
