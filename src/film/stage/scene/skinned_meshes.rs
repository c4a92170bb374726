//! Characters without our joints: the kit's beasts, and a designer's own models, which play their own animations.

use std::sync::Arc;

use glam::{Affine3A, Vec3};

use crate::base::geometry::{Bounds, Mesh, lerp, placed, rotation, smoothstep};
use crate::base::name::EntityId;
use crate::film::stage::clash::beast_bones;
use crate::film::stage::meshes::Model;
use crate::film::stage::scene::figures::outline_of;
use crate::film::stage::scene::things::Grasp;
use crate::film::stage::scene::{Detail, SceneBuilder};
use crate::film::stage::set::furnishing::BODY_ROOM;
use crate::film::stage::{Participant, Presence, Spot, Stage};
use crate::graphics::scene::{Contact, Layer, Object};
use crate::level::rules::State;

const MAX_CARRIED: usize = 6;
const METRES_A_CYCLE: f32 = 1.4;
/// Words to look for in the names of animations.
const FALLING: [&str; 4] = ["die", "death", "dead", "dying"];
const WALKING: [&str; 3] = ["walk", "run", "move"];
const ACTING: [&str; 2] = ["interact", "use"];

impl Stage<'_> {
    fn beast_mesh(&self, beast: EntityId, states: &[String]) -> Arc<Mesh> {
        let pose = self.workshop.kit.pose("stand");
        let costume = &self.looks.costumes[&beast];
        let own = costume.person.model.as_deref().filter(|_| states.iter().any(|word| word == "down"));
        let fallen = || own.and_then(|model| Some(model.mesh(Some((model.clip(FALLING)?, 1.0)))));
        self.models.get(Model::Thing(beast), states, 0.0, |modeller| {
            fallen().unwrap_or_else(|| costume.mesh(&modeller, pose, true))
        })
    }

    /// `None` for a jointed figure.
    pub(in crate::film::stage) fn beast_bounds(&self, character: EntityId, state: &State) -> Option<Bounds> {
        let costume = self.looks.costumes.get(&character).filter(|costume| costume.is_beast())?;
        Some(
            self.beast_mesh(character, &self.states_of(state, character))
                .bounds
                .transformed(&Affine3A::from_scale(Vec3::splat(costume.height()))),
        )
    }

    /// How much further ahead of its spot a character's body reaches than a figure's does.
    pub(in crate::film::stage) fn snout(&self, character: EntityId, state: &State) -> f32 {
        self.beast_bounds(character, state).map_or(0.0, |bounds| (bounds.max.y - 0.1).max(0.0))
    }

    /// The clear floor that a character wants on each side.
    pub(in crate::film::stage) fn body_reach(&self, character: EntityId) -> f32 {
        let costume = &self.looks.costumes[&character];
        let length = || self.beast_mesh(character, &[]).bounds.size().truncate().max_element() * costume.height();
        if costume.is_beast() { (length() / 2.0).max(0.8) } else { BODY_ROOM }
    }
}

impl SceneBuilder<'_, '_> {
    /// The animation of a character's own model that suits this instant, and how far through it is.
    /// `fallen` runs from 0 on its feet to 1 on the floor.
    fn animation(&self, who: EntityId, model: &crate::graphics::model::Model, fallen: f32) -> Option<(usize, f32)> {
        let (beat, template) = (self.beat, self.beat.cue.template);
        let stance = self.track_of(who).map(|track| track.at(self.time)).filter(|stance| stance.walking > 0.5);
        let is_actor = beat.cue.actor == Some(Participant::Entity(who));
        let pins = beat.cue.pinned.iter().flat_map(|pinned| &pinned.poses);
        let pinned =
            pins.filter(|(whose, _)| whose.map_or(is_actor, |whose| whose == who)).map(|(_, pose)| pose.value.as_str());
        let share = (self.time - beat.act[0]) / (beat.act[1] - beat.act[0]).max(0.01);
        match (model.clip(pinned), stance) {
            (Some(clip), _) => Some((clip, share)),
            _ if fallen > 0.0 => Some((model.clip(FALLING)?, fallen)),
            (_, Some(stance)) => Some((model.clip(WALKING)?, (stance.travelled / METRES_A_CYCLE).fract())),
            _ if is_actor && !template.acting.0.is_empty() => {
                let own = [&template.name].into_iter().chain(&template.fits.words).map(String::as_str);
                // The panel shows the middle of the animation.
                Some((model.clip(own.chain(ACTING))?, 0.5 + share - template.moment))
            }
            _ => None,
        }
    }

    /// A beast strides as it goes, lunges as it acts, and reels when it is struck.
    pub(in crate::film::stage) fn add_beast(&mut self, who: EntityId, spot: Spot, frame: Affine3A) {
        let (stage, beat) = (self.stage, self.beat);
        let [was_down, is_down] =
            [&beat.before, &beat.after].map(|placement| stage.looks.is_down(&placement.state, who));
        let fall = beat.fall();
        let is_falling = is_down && !was_down && self.time < fall;
        let state = if is_falling { &beat.before.state } else { &beat.placement(self.time).state };
        let lies = stage.looks.is_down(state, who);
        let reel = f32::from(is_falling) * smoothstep(beat.effect - 0.1, beat.effect + 0.1, self.time);
        let acts =
            beat.cue.actor == Some(Participant::Entity(who)) && !beat.cue.template.acting.0.is_empty() && !is_down;
        let lunge = f32::from(acts)
            * smoothstep(beat.act[0], beat.effect, self.time)
            * smoothstep(0.0, 0.4, beat.act[1] - self.time);
        let stance = self.track_of(who).map(|track| track.at(self.time));
        let (walking, phase) = stance.map_or((0.0, 0.0), |stance| (stance.walking, stance.travelled * 5.0));
        let bob = walking * libm::sinf(phase).abs() * 0.04;
        let fallen = if is_falling { smoothstep(beat.effect - 0.2, fall, self.time) } else { f32::from(lies) };
        let own = stage.looks.costumes[&who].person.model.as_deref();
        let (mesh, turn, lift) = match own.map(|model| (model, self.animation(who, model, fallen))) {
            Some((model, Some((clip, share)))) => {
                let mesh = stage.models.get(Model::Animated(who, clip), &[], share, |modeller| {
                    model.mesh(Some((clip, modeller.openness)))
                });
                (mesh, [0.0; 3], 0.0)
            }
            Some(_) if lies => (stage.beast_mesh(who, &[]), [0.0, 0.0, 90.0], 0.0),
            _ => {
                let mesh = stage.beast_mesh(who, &stage.states_of(state, who));
                let is_striding = walking > 0.0 && own.is_none() && !matches!(self.detail, Detail::None);
                (
                    if is_striding { Arc::new(striding(&mesh, walking, phase)) } else { mesh },
                    [0.0, 7.0 * lunge - 9.0 * reel, 0.0],
                    bob,
                )
            }
        };
        // In a film it sinks to the height that it will lie at.
        let sinking =
            f32::from(is_falling && self.play.is_some() && own.is_none()) * smoothstep(fall - 0.4, fall, self.time);
        let lying = || {
            stage.beast_mesh(who, &stage.states_of(&beat.after.state, who)).bounds.max.z / mesh.bounds.max.z.max(0.01)
        };
        let height = if sinking > 0.0 { lerp(1.0, lying(), sinking) } else { 1.0 };
        let turn = Affine3A::from_scale(Vec3::new(1.0, 1.0, height)) * Affine3A::from_quat(rotation(turn));
        // However it is tipped, it rests on the floor.
        let lowest = mesh.positions.iter().map(|&point| turn.transform_point3(point).z).fold(0.0, f32::min);
        let object =
            Object::new(mesh, frame * Affine3A::from_translation(Vec3::Z * (lift - lowest)) * turn, Layer::Subject);
        let radii = object.mesh.bounds.size().truncate() * 0.5 * stage.looks.costumes[&who].height();
        self.add_contact(spot.at, Contact { centre: spot.at, direction: spot.facing, radii });
        let (outline, bounds) = (Vec::from_iter(outline_of(&object)), object.bounds);
        let presence = Presence {
            bones: beast_bones(&outline),
            outline,
            ..Presence::of(Participant::Entity(who), spot.room, &object)
        };
        self.add(Presence { facing: spot.facing, ..presence }, [object]);
        // One that walks upright holds things before it, and one on all fours has them on its back.
        let is_upright = bounds.size().z > 0.8 * bounds.size().max_element();
        let in_use = |thing: &EntityId| beat.cue.named.contains(&Participant::Entity(*thing));
        for (thing, nth) in
            self.carried_by(who).filter(|(thing, nth)| *nth < MAX_CARRIED && (!is_upright || in_use(thing)))
        {
            let (ahead, aside) = (spot.facing.extend(0.0), spot.facing.perp().extend(0.0));
            let at = match is_upright {
                true => {
                    spot.at
                        + Vec3::Z * bounds.size().z * 0.3
                        + ahead * (radii.y + 0.15)
                        + aside * (0.5 * nth as f32 - radii.x * 0.7)
                }
                false => bounds.centre().with_z(bounds.max.z) - ahead * 0.3 * nth as f32,
            };
            // What it gets out for this beat alone grows in its grasp.
            let size = self.size_round([0.0, beat.seconds].into_iter().filter(|_| is_upright));
            let frame = placed(at, spot.facing) * Affine3A::from_scale(Vec3::splat(size));
            self.grasps.push(Grasp { who, veil: self.veil, thing, room: spot.room, frame, firmness: None });
        }
    }
}

/// A body with no joints still strides: what is near the floor swings to and fro, diagonal legs together.
fn striding(mesh: &Mesh, amount: f32, phase: f32) -> Mesh {
    let (middle, size) = (mesh.bounds.centre(), mesh.bounds.size());
    let (hip, is_upright) = ((size.z * 0.38).min(0.6), size.z > 0.8 * size.max_element());
    let (sine, cosine) = libm::sincosf(phase);
    mesh.bent(|point| {
        let end = if is_upright { 1.0 } else { ((point.y - middle.y) * 8.0 / size.y).clamp(-1.0, 1.0) };
        let (leg, below) = ((point.x * 25.0).clamp(-1.0, 1.0) * end, (hip - point.z).max(0.0) * amount);
        point + Vec3::new(0.0, leg * sine * 0.55, (leg * cosine).max(0.0) * 0.2) * below
    })
}
