//! Acting gives each figure its pose at any instant of a beat: its key poses or its rest, with the
//! walk laid under them.

mod carrying;
mod gait;
mod holding;
mod idle;
mod key_poses;
mod reaching;

use glam::Vec3;

use super::track::Track;
use super::tuning::ramp;
use super::{Beat, Participant, Stage};
use crate::base::geometry::{placed, rotation, smoothstep};
use crate::base::name::EntityId;
use crate::base::yaml::keyword;
use crate::film::kit::{Kit, Pose, Side, Skeleton};
use crate::level::pin::Expression;
use gait::Gait;
use reaching::look_at;

pub(super) use carrying::Load;
pub(super) use holding::{Holding, Item};
pub(super) use idle::{first_person_pose, living_pose};
pub(super) use key_poses::{KeyPoses, TOOL_LENGTH};

/// A feeling of this strength shows through the face that an act has.
const OVERPOWERING: i32 = 6;
/// The eyes follow a point this far above the palm that holds a thing.
const ABOVE_PALM: f32 = 0.15;
/// These are the times that a pinned pose, a change of rest, and the turn and lean of a walker take to set in.
const PINNED_EASE_SECONDS: f32 = 0.2;
const REST_EASE_SECONDS: f32 = 0.4;
const LEAN_EASE_SECONDS: f32 = 0.15;
/// A part in a beat takes this long to set in, and to wear off.
const PART_EASE_SECONDS: f32 = 0.3;

/// A walker anticipates where they will be this soon, and compares their speed with what it was this long ago.
const AHEAD_SECONDS: f32 = 0.2;
const BEHIND_SECONDS: f32 = 0.15;
/// They do not within this time of a cut.
const CUT_MARGIN_SECONDS: f32 = 0.21;
/// The head and the chest lead a turn of up to so many degrees, each by a fraction of it.
const MAX_LEAD_DEGREES: f32 = 70.0;
const HEAD_LEAD: f32 = 0.55;
const CHEST_LEAD: f32 = 0.15;
/// The chest leans by so many degrees for each metre a second of speed that is gained, within these limits.
const LEAN_DEGREES: f32 = 3.0;
const LEAN_LIMITS: [f32; 2] = [-7.0, 9.0];

/// A bystander looks at the actor's eyes, which are at this height.
const EYE_HEIGHT: f32 = 1.6;
/// Their attention fades over these distances, and grows over these cosines of the angle from straight ahead.
const ATTENTION_DISTANCES: [f32; 2] = [4.0, 6.0];
const ATTENTION_COSINES: [f32; 2] = [-0.4, 0.1];
/// A start sets in from this long before the effect until this long after it.
const STARTLE_SECONDS: [f32; 2] = [0.15, 0.1];

/// A performer is one figure in one beat.
pub(super) struct Performer<'s, 'a> {
    stage: &'s Stage<'a>,
    kit: &'a Kit,
    beat: &'s Beat<'a>,
    who: EntityId,
    /// A figure with no role to act has no key poses.
    keys: Option<&'s KeyPoses>,
    track: Option<&'s Track<'a>>,
}

impl<'s, 'a> Performer<'s, 'a> {
    /// With `is_whole`, they go all the way out of sight, for a camera that stays behind.
    pub fn new(stage: &'s Stage<'a>, beat: &'s Beat<'a>, who: EntityId, is_whole: bool) -> Self {
        let (keys, track) = (beat.poses.get(&who), beat.track_of(who, is_whole));
        Self { stage, kit: &stage.workshop.kit, beat, who, keys, track }
    }

    pub fn pose(&self, time: f32) -> Pose {
        let mut pose = self.keys.map_or_else(|| self.idle_pose(time), |keys| keys.at(time));
        self.track.into_iter().for_each(|track| self.set_moving(&mut pose, track, time));
        let holdings = self.beat.holdings_of(self.who);
        holdings.clone().for_each(|holding| holding.present(&mut pose, time));
        // Eyes follow what has been picked up, or is held up to be seen.
        for holding in holdings.filter(|holding| holding.is_watched) {
            let mut watching = pose.clone();
            look_at(&mut watching, Skeleton::solve(&pose, 1.0).palm(holding.hand) + Vec3::Z * ABOVE_PALM);
            pose = pose.blended(&watching, holding.firmness(time));
        }
        pose.face = self.felt_face(pose.face, time);
        self.pinned(pose, time)
    }

    /// An act's own face gives way to a strong feeling, unless it is a start or shut eyes.
    fn felt_face(&self, own: Expression, time: f32) -> Expression {
        let mood = self.stage.cast.relations.mood(&self.beat.placement(time).state, self.who);
        let Some((face, strength)) = mood else { return own };
        let is_acted =
            self.keys.is_some() && (self.beat.act[0]..self.beat.act[1]).contains(&time) && own != Expression::Set;
        let is_kept = matches!(own, Expression::Shock | Expression::Asleep) || is_acted && strength < OVERPOWERING;
        if is_kept { own } else { face }
    }

    /// Lays the pose and the face that a designer has pinned over `pose`.
    fn pinned(&self, mut pose: Pose, time: f32) -> Pose {
        let Some(pinned) = &self.beat.cue.pinned else { return pose };
        let actor = self.beat.cue.actor.and_then(Participant::entity);
        let is_theirs = |whose: Option<EntityId>| whose.or(actor) == Some(self.who);
        let name = pinned.poses.iter().rfind(|(whose, _)| is_theirs(*whose));
        if let Some(held) = name.and_then(|(_, name)| self.kit.poses.get(&keyword(&name.value))) {
            pose = pose.blended(held, smoothstep(0.0, PINNED_EASE_SECONDS, time.min(self.beat.seconds - time)));
        }
        pose.face = pinned.faces.iter().rfind(|(whose, _)| is_theirs(*whose)).map_or(pose.face, |(_, face)| *face);
        pose
    }

    /// Lays the walk, climb or turn of `track` under a pose.
    fn set_moving(&self, pose: &mut Pose, track: &Track, time: f32) {
        let &Self { kit, beat, who, .. } = self;
        let (stance, height) = (track.at(time), self.stage.cast.characters[who].height());
        if let Some(bout) = track.bout(time, &stance, height) {
            let own_gait = beat.cue.template.gait.as_ref().filter(|_| beat.cue.actor == Some(Participant::Entity(who)));
            let gait = own_gait.map_or_else(|| Gait::by_speed(kit, &stance), |names| Gait::named(kit, names));
            let (rest, mut walking) = (pose.clone(), gait.swing(bout.taken));
            if self.keys.is_some() {
                walking = walking.blended(&with_arms_of(&rest, walking.clone()), absorption(beat, time));
            }
            *pose = rest.blended(&walking, stance.walking);
            gait.plant_feet(pose, &rest, &bout, &stance, height);
        }
        if let Some((name, fraction)) = stance.posed {
            let held = kit.pose(name);
            let other = kit.poses.get(&format!("{name}-pass")).cloned().unwrap_or_else(|| held.mirrored());
            *pose = pose.blended(&held.blended(&other, held.phase(stance.travelled)), fraction);
        }
        // The head leads a turn, and the body leans into a start and rocks back at a stop.
        let (soon, lately) = (track.at(time + AHEAD_SECONDS), track.at(time - BEHIND_SECONDS));
        if !track.cuts().any(|cut| (cut - time).abs() < CUT_MARGIN_SECONDS) {
            let eased = smoothstep(0.0, LEAN_EASE_SECONDS, time.min(beat.seconds - time));
            let turn = stance.spot.facing.angle_to(soon.spot.facing).to_degrees();
            let turn = turn.clamp(-MAX_LEAD_DEGREES, MAX_LEAD_DEGREES) * eased;
            let lean = ((soon.speed - lately.speed) * LEAN_DEGREES).clamp(LEAN_LIMITS[0], LEAN_LIMITS[1]) * eased;
            pose.head = rotation([turn * HEAD_LEAD, 0.0, 0.0]) * pose.head;
            pose.chest = rotation([turn * CHEST_LEAD, lean, 0.0]) * pose.chest;
        }
    }

    /// Those with no part to play watch the actor.
    fn idle_pose(&self, time: f32) -> Pose {
        let &Self { stage, kit, beat, who, .. } = self;
        let [from, to] = [&beat.before, &beat.after].map(|one| stage.cast.relations.resting_pose(&one.state, who));
        let mut pose =
            kit.pose(from).blended(kit.pose(to), smoothstep(beat.effect, beat.effect + REST_EASE_SECONDS, time));
        let stays_standing = from == to && to == kit.defaults.poses.standing.value;
        let actor = beat.cue.actor.and_then(Participant::entity).filter(|&actor| actor != who && stays_standing);
        if let Some((own, other)) = beat.spot_of(who, time).zip(actor.and_then(|actor| beat.spot_of(actor, time))) {
            if let Some(name) = beat.cue.template.onlookers.as_ref().filter(|_| beat.startles(stage, who)) {
                let start = smoothstep(beat.effect - STARTLE_SECONDS[0], beat.effect + STARTLE_SECONDS[1], time);
                pose = pose
                    .blended(kit.pose(&name.value), start * smoothstep(0.0, PART_EASE_SECONDS, beat.seconds - time));
            }
            let goal = placed(own.at, own.facing).inverse().transform_point3(other.at + Vec3::Z * EYE_HEIGHT);
            let near = 1.0 - ramp(ATTENTION_DISTANCES, goal.length());
            let ahead = ramp(ATTENTION_COSINES, goal.truncate().normalize_or_zero().y);
            let mut watching = pose.clone();
            look_at(&mut watching, goal);
            pose = pose.blended(&watching, f32::from(own.room == other.room) * near * ahead);
        }
        pose
    }
}

/// Returns how far the act has taken over someone's arms at `time`, from 0 to 1.
fn absorption(beat: &Beat, time: f32) -> f32 {
    smoothstep(0.0, PART_EASE_SECONDS, (time - beat.act[0]).min(beat.act[1] - time))
}

fn with_arms_of(acting: &Pose, mut walking: Pose) -> Pose {
    walking.face = acting.face;
    for side in Side::BOTH {
        let (legs, arm) = (walking.side(side).clone(), acting.side(side).clone());
        let wrist = arm.wrist + walking.pelvis - acting.pelvis;
        *walking.side_mut(side) = arm;
        let limbs = walking.side_mut(side);
        (limbs.ankle, limbs.foot, limbs.knee, limbs.wrist) = (legs.ankle, legs.foot, legs.knee, wrist);
    }
    walking
}
