//! The subjects of a shot, and the points on them that a camera frames and aims at.

use glam::Vec3;

use super::idiom::ShotSize;
use crate::film::stage::{Participant, Presence};

/// A close shot shows only a part of a thing that is larger than this.
const LARGE_THING_METRES: f32 = 1.3;
/// A close-up of a large thing shows so many metres round its anchor.
const DETAIL_RADIUS: f32 = 0.35;
/// A medium shot of a large thing shows it down to so many metres below its anchor.
const UPPER_DROP: f32 = 0.4;
/// The upper body of someone who lies down is what is this near to their head.
const UPPER_BODY_METRES: f32 = 1.0;
/// A medium shot reaches so many metres below the waist.
const HIP_DROP: f32 = 0.1;
/// A close-up is centred so many metres above the middle of the head, to leave room for hair or a hat.
const HAIR_RISE: f32 = 0.04;
/// A close shot shows so many metres round a head or a hand.
const CLOSE_UP_RADIUS: f32 = 0.2;
/// A close-up reaches this fraction of the way from the head to the waist.
const SHOULDER_FRACTION: f32 = 0.55;
/// The head of a character with no human body is taken to be this fraction of its height above its anchor.
const MODEL_HEAD_RISE: f32 = 0.25;

pub(super) struct Subject<'i> {
    pub presence: &'i Presence,
    /// The step names this subject, so it must be clear.
    pub is_required: bool,
}

/// Returns points round the part of a subject that `size` asks for. `interest` is what its hands are busy with.
pub(super) fn framed_points(subject: &Presence, size: ShotSize, interest: Vec3) -> Vec<Vec3> {
    let cube = |middle: Vec3, half: f32| {
        [Vec3::X, Vec3::Y, Vec3::Z].into_iter().flat_map(move |axis| [middle - axis * half, middle + axis * half])
    };
    let outline = subject.outline.iter().copied();
    let Some(body) = subject.body else {
        let is_large = matches!(subject.participant, Participant::Door(_))
            || subject.bounds.size().max_element() > LARGE_THING_METRES;
        return match size {
            ShotSize::Hand | ShotSize::Head if is_large => cube(subject.anchor, DETAIL_RADIUS).collect(),
            ShotSize::Upper if is_large => {
                outline.map(|point| point.with_z(point.z.max(subject.anchor.z - UPPER_DROP))).collect()
            }
            _ => outline.collect(),
        };
    };
    match size {
        ShotSize::Whole => outline.collect(),
        ShotSize::Upper if !body.is_upright => {
            outline.filter(|point| point.distance(body.head) < UPPER_BODY_METRES).collect()
        }
        ShotSize::Upper => outline.filter(|point| point.z > body.waist.z - HIP_DROP).collect(),
        ShotSize::Head => cube(body.head + Vec3::Z * HAIR_RISE, CLOSE_UP_RADIUS)
            .chain([body.head.lerp(body.waist, SHOULDER_FRACTION)])
            .collect(),
        ShotSize::Hand => {
            let [left, right] = body.hands;
            cube(if left.distance(interest) < right.distance(interest) { left } else { right }, CLOSE_UP_RADIUS)
                .collect()
        }
    }
}

/// The points of a subject that a camera aims at and looks for.
#[derive(Clone, Copy)]
pub(super) struct Landmarks {
    pub head: Vec3,
    pub chest: Vec3,
    pub waist: Vec3,
}

impl Landmarks {
    /// A subject with no human body has its anchor for a chest and a waist, and for a head too if it is a thing.
    pub fn of(subject: &Presence) -> Self {
        let (chest, height) = (subject.anchor, if subject.bones.is_empty() { 0.0 } else { subject.bounds.size().z });
        match subject.body {
            Some(body) => Self { head: body.head, chest, waist: body.waist },
            None => Self { head: chest + Vec3::Z * MODEL_HEAD_RISE * height, chest, waist: chest },
        }
    }
}
