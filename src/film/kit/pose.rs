//! A pose says where the pelvis, wrists and ankles are, in the figure's own frame (X right, Y forward, Z up).

use glam::{Quat, Vec2, Vec3};
use serde::{Deserialize, Deserializer};

use crate::base::geometry::{lerp, rotation, smoothstep};
use crate::level::pin::Expression;

/// A pose that changes sides on the move dwells on each while the cosine of its cycle is beyond this.
const DWELL: f32 = 0.9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::Left, Side::Right];

    /// Returns its direction along X.
    pub fn sign(self) -> f32 {
        if self == Side::Left { -1.0 } else { 1.0 }
    }
}

/// Turns are each measured from the figure's frame: they do not add up along the spine.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pose {
    #[serde(deserialize_with = "vector")]
    pub pelvis: Vec3,
    #[serde(deserialize_with = "turn")]
    pub hips: Quat,
    #[serde(deserialize_with = "turn")]
    pub chest: Quat,
    #[serde(deserialize_with = "turn")]
    pub head: Quat,
    pub face: Expression,
    /// The pupils lie from -1 to 1 to the right and up.
    #[serde(skip)]
    pub gaze: Vec2,
    #[serde(skip)]
    pub blinks: bool,
    /// If held on the move, as on a ladder, it changes sides after so many metres, or becomes `<name>-pass`.
    #[serde(default)]
    pub cycle: f32,
    pub left: Limbs,
    pub right: Limbs,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Limbs {
    #[serde(deserialize_with = "vector")]
    pub ankle: Vec3,
    #[serde(deserialize_with = "turn")]
    pub foot: Quat,
    /// The knee and the elbow bend in these directions.
    #[serde(deserialize_with = "vector")]
    pub knee: Vec3,
    #[serde(deserialize_with = "vector")]
    pub elbow: Vec3,
    #[serde(deserialize_with = "vector")]
    pub wrist: Vec3,
    #[serde(deserialize_with = "fingers")]
    pub hand: Fingers,
    /// The fingers point this way, or follow the forearm if it is zero.
    #[serde(deserialize_with = "vector")]
    pub fingers: Vec3,
    /// The back of the hand faces this way.
    #[serde(deserialize_with = "vector")]
    pub back: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Grip {
    Relax,
    Fist,
    Open,
    Gun,
    Card,
    Hook,
    Point,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fingers {
    /// The three joints of each finger bend by so many degrees. The index finger is first.
    pub bends: [Vec3; 4],
    /// The tip is measured in millimetres across the hand, along it, and out of its back.
    pub thumb_tip: Vec3,
    pub fan_degrees: f32,
}

impl From<Grip> for Fingers {
    fn from(grip: Grip) -> Self {
        const CURLED: [i16; 3] = [70, 90, 50];
        let (bends, thumb_tip) = match grip {
            Grip::Relax => ([[12, 22, 15], [18, 28, 18], [24, 32, 20], [30, 36, 20]], [52, 120, -36]),
            Grip::Fist => ([CURLED; 4], [18, 104, -62]),
            Grip::Open => ([[-6, 6, 6], [0, 8, 6], [4, 10, 8], [8, 12, 8]], [112, 88, -6]),
            Grip::Gun => ([[25, 55, 35], [62, 75, 40], [66, 75, 40], [70, 75, 40]], [36, 118, -58]),
            Grip::Card => ([[35, 40, 22], [48, 58, 30], [60, 72, 35], [68, 78, 35]], [36, 122, -60]),
            Grip::Hook => ([[14, 68, 48], [16, 70, 48], [14, 68, 48], [10, 58, 46]], [52, 88, -62]),
            Grip::Point => ([[4, 4, 4], CURLED, CURLED, CURLED], [24, 108, -60]),
        };
        let vector = |values: [i16; 3]| Vec3::from(values.map(f32::from));
        let fan_degrees = if grip == Grip::Open { 13.0 } else { 2.0 };
        Self { bends: bends.map(vector), thumb_tip: vector(thumb_tip), fan_degrees }
    }
}

fn vector<'de, D: Deserializer<'de>>(from: D) -> Result<Vec3, D::Error> {
    <[f32; 3]>::deserialize(from).map(Vec3::from)
}

fn turn<'de, D: Deserializer<'de>>(from: D) -> Result<Quat, D::Error> {
    <[f32; 3]>::deserialize(from).map(rotation)
}

fn fingers<'de, D: Deserializer<'de>>(from: D) -> Result<Fingers, D::Error> {
    Grip::deserialize(from).map(Fingers::from)
}

fn mirror_vector(vector: Vec3) -> Vec3 {
    vector * Vec3::new(-1.0, 1.0, 1.0)
}

fn mirror_turn(turn: Quat) -> Quat {
    Quat::from_xyzw(turn.x, -turn.y, -turn.z, turn.w)
}

impl Pose {
    pub fn side(&self, side: Side) -> &Limbs {
        if side == Side::Left { &self.left } else { &self.right }
    }

    pub fn side_mut(&mut self, side: Side) -> &mut Limbs {
        if side == Side::Left { &mut self.left } else { &mut self.right }
    }

    /// The phase of a pose that is held on the move runs from 0 to 1 and back.
    pub fn phase(&self, metres: f32) -> f32 {
        let swing = if self.cycle > 0.0 { libm::cosf(metres / self.cycle * std::f32::consts::PI) } else { 1.0 };
        smoothstep(DWELL, -DWELL, swing)
    }

    pub fn blended(&self, other: &Pose, fraction: f32) -> Pose {
        Pose {
            pelvis: self.pelvis.lerp(other.pelvis, fraction),
            hips: self.hips.slerp(other.hips, fraction),
            chest: self.chest.slerp(other.chest, fraction),
            head: self.head.slerp(other.head, fraction),
            face: if fraction < 0.5 { self.face } else { other.face },
            gaze: self.gaze.lerp(other.gaze, fraction),
            left: self.left.blended(&other.left, fraction),
            right: self.right.blended(&other.right, fraction),
            ..*self
        }
    }

    pub fn mirrored(&self) -> Pose {
        Pose {
            pelvis: mirror_vector(self.pelvis),
            hips: mirror_turn(self.hips),
            chest: mirror_turn(self.chest),
            head: mirror_turn(self.head),
            left: self.right.mirrored(),
            right: self.left.mirrored(),
            ..*self
        }
    }
}

impl Fingers {
    pub fn blended(&self, other: &Fingers, fraction: f32) -> Fingers {
        Fingers {
            bends: std::array::from_fn(|finger| self.bends[finger].lerp(other.bends[finger], fraction)),
            thumb_tip: self.thumb_tip.lerp(other.thumb_tip, fraction),
            fan_degrees: lerp(self.fan_degrees, other.fan_degrees, fraction),
        }
    }
}

impl Limbs {
    fn blended(&self, other: &Limbs, fraction: f32) -> Limbs {
        Limbs {
            ankle: self.ankle.lerp(other.ankle, fraction),
            foot: self.foot.slerp(other.foot, fraction),
            knee: self.knee.lerp(other.knee, fraction),
            elbow: self.elbow.lerp(other.elbow, fraction),
            wrist: self.wrist.lerp(other.wrist, fraction),
            hand: self.hand.blended(&other.hand, fraction),
            fingers: self.fingers.lerp(other.fingers, fraction),
            back: self.back.lerp(other.back, fraction),
        }
    }

    fn mirrored(&self) -> Limbs {
        let [ankle, knee, elbow, wrist, fingers, back] =
            [self.ankle, self.knee, self.elbow, self.wrist, self.fingers, self.back].map(mirror_vector);
        Limbs { ankle, foot: mirror_turn(self.foot), knee, elbow, wrist, hand: self.hand, fingers, back }
    }
}
