//! A template's key poses, fitted to what they reach for, and the poses in between them.

use std::collections::BTreeMap;
use std::f32::consts::{PI, TAU};

use glam::Vec3;

use super::holding::{Holding, Item};
use super::reaching::{KNEELING_HEIGHT, look_at, reach_for};
use crate::base::geometry::{placed, smoothstep};
use crate::base::name::EntityId;
use crate::film::kit::{Name, Pose, Side};
use crate::film::stage::blocking::Target;
use crate::film::stage::tuning::ramp;
use crate::film::stage::{Beat, Participant, Placement, Stage};
use crate::film::template::PoseKey;
use crate::level::rules::Place;

/// A hand stops this far short, so that it is the tool in it that touches.
pub(crate) const TOOL_LENGTH: f32 = 0.29;
/// A hand does not reach for what is further away than this.
const MAX_GOAL_DISTANCE: f32 = 3.0;
/// When both hands reach, each goes this far to its own side.
const HANDS_APART: f32 = 0.09;
/// No hand is quicker than this over a whole move, in metres a second.
const MAX_HAND_SPEED: f32 = 3.6;
/// Keys that are moved earlier stay this far apart.
const MIN_KEY_SECONDS: f32 = 0.01;

/// A move gets its wind-up and overshoot over these speeds of the hand. No move counts as shorter than a least time.
const SNAP_SPEEDS: [f32; 2] = [0.6, 1.6];
const MIN_MOVE_SECONDS: f32 = 0.05;
/// This scales the wind-up and the overshoot, as a fraction of the move.
const OVERSHOOT: f32 = 0.27;
/// Feet step to their new places unless the pelvis rises or sinks by this much.
const MAX_STEPPING_DROP: f32 = 0.25;
/// Each foot takes a fraction of the move for its step, and the left one starts late.
const STEP_FRACTION: f32 = 0.65;
const LEFT_FOOT_DELAY: f32 = 0.35;
/// A foot is lifted by a fraction of the length of its step, up to a greatest height.
const LIFT_FRACTION: f32 = 0.35;
const MAX_LIFT: f32 = 0.08;

/// These are the poses of one figure through an act, each with its time, in order.
pub(crate) struct KeyPoses(Vec<(f32, Pose)>);

impl KeyPoses {
    /// Returns the key poses of each figure that has a role to act.
    pub fn all_in(stage: &Stage, beat: &Beat) -> BTreeMap<EntityId, Self> {
        let (cast, mut all) = (&stage.cast, BTreeMap::new());
        for (role, keys) in &beat.cue.template.acting.0 {
            let can_act = |&id: &EntityId| cast.characters.has_hands(id) && !cast.is_down(&beat.before.state, id);
            if let Some(who) = beat.cue.role(role).and_then(Participant::entity).filter(can_act) {
                all.entry(who).or_insert_with(|| Self::new(stage, beat, who, keys));
            }
        }
        all
    }

    fn new(stage: &Stage, beat: &Beat, who: EntityId, keys: &[PoseKey]) -> Self {
        let rest =
            |one: &Placement| stage.workshop.kit.pose(stage.cast.relations.resting_pose(&one.state, who)).clone();
        let mut poses = vec![(beat.act[0], rest(&beat.before))];
        poses.extend(keys.iter().map(|key| (beat.time_at(key.at), fitted(stage, beat, who, key))));
        poses.push((beat.act[1], rest(&beat.after)));
        poses.sort_by(|a, b| a.0.total_cmp(&b.0));
        // A move that would be too quick to follow starts sooner.
        for index in (1..poses.len()).rev() {
            let latest = poses[index].0 - sweep(&poses[index - 1].1, &poses[index].1) / MAX_HAND_SPEED;
            poses[index - 1].0 = poses[index - 1].0.min(latest.max(MIN_KEY_SECONDS * (index - 1) as f32));
        }
        Self(poses)
    }

    /// A quick, wide move winds up first and overshoots a little.
    /// Feet that change places step there, one after the other.
    pub fn at(&self, time: f32) -> Pose {
        let (keys, next) = (&self.0, self.0.partition_point(|(at, _)| *at <= time));
        let ((start, from), (end, to)) = (&keys[next.saturating_sub(1)], &keys[next.min(keys.len() - 1)]);
        let (fraction, eased) =
            (((time - start) / (end - start).max(1e-6)).clamp(0.0, 1.0), smoothstep(*start, *end, time));
        let snap = ramp(SNAP_SPEEDS, sweep(from, to) / (end - start).max(MIN_MOVE_SECONDS));
        let swing = libm::sinf(fraction * TAU) * libm::sinf(fraction * PI);
        let (mut pose, lively) = (from.blended(to, eased), from.blended(to, eased - OVERSHOOT * snap * swing));
        pose.chest = lively.chest;
        for side in Side::BOTH {
            let (here, there) = (from.side(side).ankle, to.side(side).ankle);
            let (limbs, late) = (pose.side_mut(side), LEFT_FOOT_DELAY * f32::from(side == Side::Left));
            limbs.wrist = lively.side(side).wrist;
            if (from.pelvis.z - to.pelvis.z).abs() < MAX_STEPPING_DROP {
                let own = smoothstep(late, late + STEP_FRACTION, fraction);
                let height = (here.truncate().distance(there.truncate()) * LIFT_FRACTION).min(MAX_LIFT);
                limbs.ankle = here.lerp(there, own) + Vec3::Z * (height * 4.0 * own * (1.0 - own));
            }
        }
        pose
    }
}

/// Returns how far the hand that moves most has to go.
fn sweep(from: &Pose, to: &Pose) -> f32 {
    let [left, right] = Side::BOTH.map(|side| from.side(side).wrist.distance(to.side(side).wrist));
    left.max(right)
}

/// Returns where `participant` is to be reached at `time`, in the frame of `who`.
fn seen_by(stage: &Stage, beat: &Beat, who: EntityId, participant: Participant, time: f32) -> Option<Vec3> {
    let spot = beat.spot_of(who, time)?;
    let is_apart = |placement: &&Placement| {
        participant.entity().is_none_or(|id| id != who && placement.state.place(id) != Place::HeldBy(who))
    };
    let mut placements = [beat.placement(time), &beat.before, &beat.after].into_iter().filter(is_apart);
    let target = placements.find_map(|placement| {
        Target::of(stage, placement, participant, spot.room).filter(|target| target.room == spot.room)
    })?;
    Some(placed(spot.at, spot.facing).inverse().transform_point3(target.anchor) / stage.cast.characters[who].height())
}

fn fitted(stage: &Stage, beat: &Beat, who: EntityId, key: &PoseKey) -> Pose {
    let time = beat.time_at(key.at);
    let point = |role: &Option<Name>| seen_by(stage, beat, who, beat.cue.role(role.as_ref()?)?, time);
    let aim = point(&key.right).or(point(&key.left)).or(point(&beat.cue.template.blocking.approach));
    let name = key.low.as_ref().filter(|_| aim.is_some_and(|aim| aim.z < KNEELING_HEIGHT)).unwrap_or(&key.pose);
    let mut pose = stage.workshop.kit.pose(&name.value).clone();
    pose.face = key.face.unwrap_or(pose.face);
    for (side, role) in [(Side::Right, &key.right), (Side::Left, &key.left)] {
        let Some(goal) = point(role).filter(|goal| goal.length() < MAX_GOAL_DISTANCE) else { continue };
        let target = role.as_ref().and_then(|role| beat.cue.role(role)?.entity()).map(Item::Thing);
        let is_tool = |held: &Holding| held.hand == side && held.is_firm(time) && Some(held.item) != target;
        let short = if beat.holdings_of(who).any(is_tool) { TOOL_LENGTH } else { 0.0 };
        let apart = if key.left.is_some() && key.right.is_some() { side.sign() * HANDS_APART } else { 0.0 };
        reach_for(&mut pose, side, goal + Vec3::new(apart, -short, 0.0));
    }
    point(&key.look).into_iter().for_each(|goal| look_at(&mut pose, goal));
    pose
}
