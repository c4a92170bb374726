//! The subjects of a shot, and the points on them that a camera frames and aims at.

use glam::Vec3;

use super::idiom::ShotSize;
use crate::film::stage::{Participant, Presence};

pub(super) struct Subject<'i> {
    pub presence: &'i Presence,
    /// The step names it, so it must be clear.
    pub is_required: bool,
}

/// The part of a subject that `size` asks for. `interest` is what its hands are busy with.
pub(super) fn framed_points(subject: &Presence, size: ShotSize, interest: Vec3) -> Vec<Vec3> {
    let cube = |middle: Vec3, half: f32| {
        [Vec3::X, Vec3::Y, Vec3::Z].into_iter().flat_map(move |axis| [middle - axis * half, middle + axis * half])
    };
    let outline = subject.outline.iter().copied();
    let Some(body) = subject.body else {
        let is_large = matches!(subject.participant, Participant::Door(_)) || subject.bounds.size().max_element() > 1.3;
        return match size {
            ShotSize::Hand | ShotSize::Head if is_large => cube(subject.anchor, 0.35).collect(),
            ShotSize::Upper if is_large => {
                outline.map(|point| point.with_z(point.z.max(subject.anchor.z - 0.4))).collect()
            }
            _ => outline.collect(),
        };
    };
    match size {
        ShotSize::Whole => outline.collect(),
        ShotSize::Upper if !body.is_upright => outline.filter(|point| point.distance(body.head) < 1.0).collect(),
        ShotSize::Upper => outline.filter(|point| point.z > body.waist.z - 0.1).collect(),
        ShotSize::Head => cube(body.head + Vec3::Z * 0.04, 0.2).chain([body.head.lerp(body.waist, 0.55)]).collect(),
        ShotSize::Hand => {
            let [left, right] = body.hands;
            cube(if left.distance(interest) < right.distance(interest) { left } else { right }, 0.2).collect()
        }
    }
}

/// The head, chest and waist, or their like.
pub(super) fn landmarks(subject: &Presence) -> [Vec3; 3] {
    let (middle, height) = (subject.anchor, if subject.bones.is_empty() { 0.0 } else { subject.bounds.size().z });
    subject.body.map_or([middle + Vec3::Z * 0.25 * height, middle, middle], |body| [body.head, middle, body.waist])
}
