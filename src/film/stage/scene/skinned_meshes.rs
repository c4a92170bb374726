//! Adds a character who is a skinned mesh to a scene. A designer's model plays its own animations. One from the kit
//! strides as it goes, lunges as it acts, and reels when it is struck.

use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::things::Grasp;
use super::{SceneBuilder, outline_of, scaled_at};
use crate::base::geometry::{Mesh, lerp, rotation, smoothstep};
use crate::base::name::EntityId;
use crate::film::stage::clash::Bone;
use crate::film::stage::{Detail, Participant, Presence, Spot};
use crate::graphics::model::Model;
use crate::graphics::scene::{Contact, Layer, Object};
use crate::level::rules::State;

/// A model's own walk repeats after this distance, and the stride of one from the kit goes on by so
/// many radians a metre.
const WALK_CYCLE: f32 = 1.4;
const RADIANS_A_METRE: f32 = 5.0;
const BOB_HEIGHT: f32 = 0.04;
const LUNGE_DEGREES: f32 = 7.0;
const LUNGE_END_SECONDS: f32 = 0.4;
/// It reels from this long before the effect until as long after, and starts to fall this long before it.
const REEL_SECONDS: f32 = 0.1;
const REEL_DEGREES: f32 = 9.0;
const FALL_LEAD_SECONDS: f32 = 0.2;
/// In a film it takes this long to sink to the height that it will lie at.
const SINKING_SECONDS: f32 = 0.4;
const MIN_HEIGHT: f32 = 0.01;
/// It walks upright if its height is more than this fraction of its greatest side, and otherwise on all fours.
const UPRIGHT_FRACTION: f32 = 0.8;
/// It shows no more than so many things. They lie this far apart on its back, or this far apart before it.
const MAX_CARRIED: usize = 6;
const PITCH_ON_BACK: f32 = 0.3;
const PITCH_IN_FRONT: f32 = 0.5;
/// A row in front starts this far before it, at these fractions of its height and of the way to its side.
const HELD_AHEAD: f32 = 0.15;
const HELD_HEIGHT_FRACTION: f32 = 0.3;
const HELD_ASIDE_FRACTION: f32 = 0.7;

/// These numbers bend a body with no joints into a stride.
mod stride {
    /// The legs are what lies below this fraction of the height, up to a greatest length.
    pub const HIP_FRACTION: f32 = 0.38;
    pub const MAX_LEG: f32 = 0.6;
    /// These say how sharply the front legs part from the hind ones, and the left from the right.
    pub const LENGTHWISE_SHARPNESS: f32 = 8.0;
    pub const SIDEWAYS_SHARPNESS: f32 = 25.0;
    /// A point swings and lifts by these fractions of its depth below the hip.
    pub const SWING: f32 = 0.55;
    pub const LIFT: f32 = 0.2;
}

/// This is how a skinned mesh is shown at one instant.
struct Attitude {
    mesh: Arc<Mesh>,
    turn: Affine3A,
    lift: f32,
}

impl SceneBuilder<'_, '_> {
    pub(super) fn add_skinned_mesh(&mut self, who: EntityId, spot: Spot, scale: f32) {
        let Attitude { mesh, turn, lift } = self.attitude(who);
        // However it is tipped, it rests on the floor.
        let lowest = mesh.positions.iter().map(|&point| turn.transform_point3(point).z).fold(0.0, f32::min);
        let frame = scaled_at(spot, scale) * Affine3A::from_translation(Vec3::Z * (lift - lowest)) * turn;
        let object = Object::new(mesh, frame, Layer::Subject);
        let radii = object.mesh.bounds.size().truncate() * 0.5 * self.stage.cast.characters[who].height();
        self.add_contact(spot.at, Contact { centre: spot.at, direction: spot.facing, radii });
        let (outline, bounds) = (Vec::from_iter(outline_of(&object)), object.bounds);
        let own = Presence::of(Participant::Entity(who), spot.room, &object);
        self.add(Presence { bones: Bone::of_outline(&outline), outline, facing: spot.facing, ..own }, [object]);
        // One that walks upright holds things before it, and one on all fours has them on its back.
        let (beat, is_upright) = (self.beat, is_upright(bounds.size()));
        let is_shown = |&(thing, nth): &(EntityId, usize)| {
            nth < MAX_CARRIED && (!is_upright || beat.cue.named.contains(&Participant::Entity(thing)))
        };
        for (thing, nth) in self.placement().carried_by(who).filter(is_shown) {
            let (ahead, aside) = (spot.facing.extend(0.0), spot.facing.perp().extend(0.0));
            let at = match is_upright {
                true => {
                    spot.at
                        + Vec3::Z * bounds.size().z * HELD_HEIGHT_FRACTION
                        + ahead * (radii.y + HELD_AHEAD)
                        + aside * (PITCH_IN_FRONT * nth as f32 - radii.x * HELD_ASIDE_FRACTION)
                }
                false => bounds.centre().with_z(bounds.max.z) - ahead * PITCH_ON_BACK * nth as f32,
            };
            // What it gets out for this beat alone grows in its grasp.
            let size = self.size_round([0.0, beat.seconds].into_iter().filter(|_| is_upright));
            let frame = scaled_at(Spot { at, ..spot }, size);
            self.grasps.push(Grasp { who, veil: self.veil, thing, room: spot.room, frame, firmness: None });
        }
    }

    fn attitude(&self, who: EntityId) -> Attitude {
        let (cast, beat, time) = (&self.stage.cast, self.beat, self.time);
        let at_rest = |state: &State| cast.characters.skinned_mesh(who, &cast.states_of(state, who));
        let [was_down, is_down] = [&beat.before, &beat.after].map(|placement| cast.is_down(&placement.state, who));
        let fall = beat.skinned_fall();
        let is_falling = is_down && !was_down && time < fall;
        let state = if is_falling { &beat.before.state } else { &self.placement().state };
        let lies = cast.is_down(state, who);
        let reel = f32::from(is_falling) * smoothstep(beat.effect - REEL_SECONDS, beat.effect + REEL_SECONDS, time);
        let acts =
            beat.cue.actor == Some(Participant::Entity(who)) && !beat.cue.template.acting.0.is_empty() && !is_down;
        let lunge = f32::from(acts)
            * smoothstep(beat.act[0], beat.effect, time)
            * smoothstep(0.0, LUNGE_END_SECONDS, beat.act[1] - time);
        let stance = self.track_of(who).map(|track| track.at(time));
        let (walking, phase) = stance.map_or((0.0, 0.0), |stance| (stance.walking, stance.travelled * RADIANS_A_METRE));
        let fallen = if is_falling { smoothstep(beat.effect - FALL_LEAD_SECONDS, fall, time) } else { f32::from(lies) };
        let own = cast.characters[who].person.model.as_deref();
        let (mesh, turn, lift) = match own.map(|model| (model, self.animation(who, model, fallen))) {
            Some((model, Some((clip, fraction)))) => {
                (cast.characters.animated_mesh(who, model, clip, fraction), [0.0; 3], 0.0)
            }
            Some(_) if lies => (cast.characters.skinned_mesh(who, &[]), [0.0, 0.0, 90.0], 0.0),
            _ => {
                let is_striding = walking > 0.0 && own.is_none() && !matches!(self.detail, Detail::None);
                let mesh =
                    if is_striding { Arc::new(striding(&at_rest(state), walking, phase)) } else { at_rest(state) };
                let pitch = LUNGE_DEGREES * lunge - REEL_DEGREES * reel;
                (mesh, [0.0, pitch, 0.0], walking * libm::sinf(phase).abs() * BOB_HEIGHT)
            }
        };
        let sinking = f32::from(is_falling && self.play.is_some() && own.is_none())
            * smoothstep(fall - SINKING_SECONDS, fall, time);
        let lying = || at_rest(&beat.after.state).bounds.max.z / mesh.bounds.max.z.max(MIN_HEIGHT);
        let height = if sinking > 0.0 { lerp(1.0, lying(), sinking) } else { 1.0 };
        let turn = Affine3A::from_scale(Vec3::new(1.0, 1.0, height)) * Affine3A::from_quat(rotation(turn));
        Attitude { mesh, turn, lift }
    }

    /// Returns the animation of a character's own model that suits this instant, and how far through it is.
    /// `fallen` runs from 0 on its feet to 1 on the floor.
    fn animation(&self, who: EntityId, model: &Model, fallen: f32) -> Option<(usize, f32)> {
        let (beat, template, words) = (self.beat, self.beat.cue.template, &self.stage.workshop.kit.defaults.animations);
        let clip = |words: &[String]| model.clip(words.iter().map(String::as_str));
        let stance = self.track_of(who).map(|track| track.at(self.time)).filter(|stance| stance.walking > 0.5);
        let is_actor = beat.cue.actor == Some(Participant::Entity(who));
        let pins = beat.cue.pinned.iter().flat_map(|pinned| &pinned.poses);
        let pinned =
            pins.filter(|(whose, _)| whose.map_or(is_actor, |whose| whose == who)).map(|(_, pose)| pose.value.as_str());
        let fraction = beat.fraction_at(self.time);
        match (model.clip(pinned), stance) {
            (Some(clip), _) => Some((clip, fraction)),
            _ if fallen > 0.0 => Some((clip(&words.falling)?, fallen)),
            (_, Some(stance)) => Some((clip(&words.walking)?, (stance.travelled / WALK_CYCLE).fract())),
            _ if is_actor && !template.acting.0.is_empty() => {
                let names = [&template.name].into_iter().chain(&template.fits.words).chain(&words.acting);
                // The panel shows the middle of the animation.
                Some((model.clip(names.map(String::as_str))?, 0.5 + fraction - template.moment))
            }
            _ => None,
        }
    }
}

fn is_upright(size: Vec3) -> bool {
    size.z > UPRIGHT_FRACTION * size.max_element()
}

/// A body with no joints still strides: what is near the floor swings to and fro, diagonal legs together.
fn striding(mesh: &Mesh, amount: f32, phase: f32) -> Mesh {
    let (middle, size) = (mesh.bounds.centre(), mesh.bounds.size());
    let (hip, is_upright) = ((size.z * stride::HIP_FRACTION).min(stride::MAX_LEG), is_upright(size));
    let (sine, cosine) = libm::sincosf(phase);
    mesh.bent(|point| {
        let end = if is_upright {
            1.0
        } else {
            ((point.y - middle.y) * stride::LENGTHWISE_SHARPNESS / size.y).clamp(-1.0, 1.0)
        };
        let (leg, below) =
            ((point.x * stride::SIDEWAYS_SHARPNESS).clamp(-1.0, 1.0) * end, (hip - point.z).max(0.0) * amount);
        point + Vec3::new(0.0, leg * sine * stride::SWING, (leg * cosine).max(0.0) * stride::LIFT) * below
    })
}
