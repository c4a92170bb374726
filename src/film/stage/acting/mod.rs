//! Poses over time: a template's keys fitted to what they reach for, with the walk laid under them.

pub(super) mod carrying;
pub(super) mod gait;
pub(super) mod holding;
pub(super) mod idle;

use std::collections::BTreeMap;

use glam::{Quat, Vec3};

use crate::base::geometry::{placed, rotation, smoothstep};
use crate::base::name::EntityId;
use crate::film::kit::{Pose, Side, Skeleton};
use crate::film::stage::acting::gait::{Gait, running};
use crate::film::stage::acting::holding::{Holding, Item, present};
use crate::film::stage::track::Track;
use crate::film::stage::{Beat, Participant, Placement, Stage};
use crate::film::template::PoseKey;
use crate::level::pin::Expression;
use crate::level::rules::Place;

/// Below this, a thing is knelt to.
const LOW: f32 = 0.62;
const ARM_REACH: f32 = 0.53;
/// A hand stops this far short, so that it is the tool in it that touches.
pub(super) const TOOL_LENGTH: f32 = 0.29;
/// In metres a second, over a whole move.
const FASTEST_HAND: f32 = 3.6;
const MAX_HEAD_TURN: f32 = 55.0;
const OVERPOWERING: i32 = 6;

impl<'a> Stage<'a> {
    pub(super) fn key_poses(&self, beat: &Beat) -> BTreeMap<EntityId, Vec<(f32, Pose)>> {
        let mut all = BTreeMap::new();
        for (role, keys) in &beat.cue.template.acting.0 {
            let Some(who) = beat.cue.role(role).and_then(Participant::entity).filter(|&id| self.has_hands(id)) else {
                continue;
            };
            if self.looks.is_down(&beat.before.state, who) || all.contains_key(&who) {
                continue;
            }
            let rest =
                |placement: &Placement| self.workshop.kit.pose(self.looks.resting_pose(&placement.state, who)).clone();
            let mut poses = vec![(beat.act[0], rest(&beat.before))];
            poses.extend(keys.iter().map(|key| (beat.time_at(key.at), self.fitted(beat, who, key))));
            poses.push((beat.act[1], rest(&beat.after)));
            poses.sort_by(|a, b| a.0.total_cmp(&b.0));
            // A move that would be too quick to follow starts sooner.
            for index in (1..poses.len()).rev() {
                let latest = poses[index].0 - sweep(&poses[index - 1].1, &poses[index].1) / FASTEST_HAND;
                poses[index - 1].0 = poses[index - 1].0.min(latest.max(0.01 * (index - 1) as f32));
            }
            all.insert(who, poses);
        }
        all
    }

    /// Where `participant` is to be reached at `time`, in the frame of `who`.
    fn seen_by(&self, beat: &Beat, who: EntityId, participant: Participant, time: f32) -> Option<Vec3> {
        let spot = beat.spot_of(who, time)?;
        let is_apart = |placement: &&Placement| {
            participant.entity().is_none_or(|id| id != who && placement.state.place(id) != Place::HeldBy(who))
        };
        let mut tableaux = [beat.placement(time), &beat.before, &beat.after].into_iter().filter(is_apart);
        let target = tableaux.find_map(|placement| {
            self.target(placement, participant, spot.room).filter(|target| target.room == spot.room)
        })?;
        Some(
            placed(spot.at, spot.facing).inverse().transform_point3(target.anchor) / self.looks.costumes[&who].height(),
        )
    }

    fn fitted(&self, beat: &Beat, who: EntityId, key: &PoseKey) -> Pose {
        let time = beat.time_at(key.at);
        let point =
            |role: &Option<crate::film::kit::Name>| self.seen_by(beat, who, beat.cue.role(role.as_ref()?)?, time);
        let aim = point(&key.right).or(point(&key.left)).or(point(&beat.cue.template.blocking.approach));
        let name = key.low.as_ref().filter(|_| aim.is_some_and(|aim| aim.z < LOW)).unwrap_or(&key.pose);
        let mut pose = self.workshop.kit.pose(&name.value).clone();
        pose.face = key.face.unwrap_or(pose.face);
        for (side, role) in [(Side::Right, &key.right), (Side::Left, &key.left)] {
            let Some(goal) = point(role).filter(|goal| goal.length() < 3.0) else { continue };
            let target = role.as_ref().and_then(|role| beat.cue.role(role)?.entity()).map(Item::Thing);
            let is_tool = |held: &Holding| {
                (held.who, held.hand) == (who, side) && held.firmness(time) > 0.5 && Some(held.item) != target
            };
            let short = if beat.holdings.iter().any(is_tool) { TOOL_LENGTH } else { 0.0 };
            let apart = if key.left.is_some() && key.right.is_some() { side.sign() * 0.09 } else { 0.0 };
            reach(&mut pose, side, goal + Vec3::new(apart, -short, 0.0));
        }
        point(&key.look).into_iter().for_each(|goal| look_at(&mut pose, goal));
        pose
    }

    pub(super) fn pose_of(&self, beat: &Beat, who: EntityId, time: f32, is_whole: bool) -> Pose {
        let kit = &self.workshop.kit;
        let mut pose = match beat.poses.get(&who) {
            Some(keys) => in_between(keys, time),
            None => self.idle_pose(beat, who, time),
        };
        if let Some(track) = beat.track_of(who, is_whole) {
            self.set_moving(&mut pose, beat, who, track, time);
        }
        for holding in beat.holdings.iter().filter(|holding| holding.who == who) {
            present(&mut pose, holding.hand, holding.firmness(time));
        }
        // Eyes follow what has been picked up, or is held up to be seen.
        for holding in beat.holdings.iter().filter(|holding| holding.who == who && holding.is_watched) {
            let mut watching = pose.clone();
            look_at(&mut watching, Skeleton::solve(&pose, 1.0).palm(holding.hand) + Vec3::Z * 0.15);
            pose = pose.blended(&watching, holding.firmness(time));
        }
        if let Some((face, strength)) = self.looks.mood(&beat.placement(time).state, who) {
            // An act's own face gives way to a strong feeling, unless it is a start or shut eyes.
            let is_acted = beat.poses.contains_key(&who)
                && (beat.act[0]..beat.act[1]).contains(&time)
                && pose.face != Expression::Set;
            let is_kept =
                matches!(pose.face, Expression::Shock | Expression::Asleep) || is_acted && strength < OVERPOWERING;
            pose.face = if is_kept { pose.face } else { face };
        }
        if let Some(pinned) = &beat.cue.pinned {
            let is_theirs =
                |whose: Option<EntityId>| whose.or(beat.cue.actor.and_then(Participant::entity)) == Some(who);
            let name = pinned.poses.iter().rfind(|(whose, _)| is_theirs(*whose));
            if let Some(held) = name.and_then(|(_, name)| kit.poses.get(&crate::base::yaml::keyword(&name.value))) {
                let share = smoothstep(0.0, 0.2, time.min(beat.seconds - time));
                pose = pose.blended(held, share);
            }
            pose.face = pinned.faces.iter().rfind(|(whose, _)| is_theirs(*whose)).map_or(pose.face, |(_, face)| *face);
        }
        pose
    }

    /// Lays the walk, climb or turn of `track` under a pose.
    fn set_moving(&self, pose: &mut Pose, beat: &Beat, who: EntityId, track: &Track, time: f32) {
        let (kit, stance, height) = (&self.workshop.kit, track.at(time), self.looks.costumes[&who].height());
        if let Some(bout) = track.bout(time, &stance, height) {
            let own_gait = beat.cue.template.gait.as_ref().filter(|_| beat.cue.actor == Some(Participant::Entity(who)));
            let by_speed = |walk: &str, run: &str| kit.pose(walk).blended(kit.pose(run), running(&stance));
            let gait = match own_gait.map(|names| names.each_ref().map(|name| kit.pose(&name.value).clone())) {
                Some([stride, passing]) => Gait { stride, passing },
                None => Gait { stride: by_speed("walk", "run"), passing: by_speed("walk-pass", "run-pass") },
            };
            let (rest, mut walking) = (pose.clone(), gait.swing(bout.taken));
            if beat.poses.contains_key(&who) {
                let share = smoothstep(0.0, 0.3, (time - beat.act[0]).min(beat.act[1] - time));
                walking = walking.blended(&with_arms_of(&rest, walking.clone()), share);
            }
            *pose = rest.blended(&walking, stance.walking);
            gait.plant_feet(pose, &rest, &bout, &stance, height);
        }
        if let Some((name, share)) = stance.posed {
            let held = kit.pose(name);
            let other = kit.poses.get(&format!("{name}-pass")).cloned().unwrap_or_else(|| held.mirrored());
            *pose = pose.blended(&held.blended(&other, held.phase(stance.travelled)), share);
        }
        // The head leads a turn, and the body leans into a start and rocks back at a stop.
        let (soon, lately) = (track.at(time + 0.2), track.at(time - 0.15));
        if !track.cuts().any(|cut| (cut - time).abs() < 0.21) {
            let eased = smoothstep(0.0, 0.15, time.min(beat.seconds - time));
            let turn = stance.spot.facing.angle_to(soon.spot.facing).to_degrees().clamp(-70.0, 70.0) * eased;
            let lean = ((soon.speed - lately.speed) * 3.0).clamp(-7.0, 9.0) * eased;
            (pose.head, pose.chest) =
                (rotation([turn * 0.55, 0.0, 0.0]) * pose.head, rotation([turn * 0.15, lean, 0.0]) * pose.chest);
        }
    }

    /// Whether `who` is on their feet in the actor's room all through the beat, with no part in it.
    pub(super) fn is_onlooker(&self, beat: &Beat, who: EntityId) -> bool {
        let (cue, room) = (&beat.cue, self.focus_room(beat, beat.effect));
        cue.roles.iter().all(|(_, participant)| *participant != Participant::Entity(who))
            && !self.is_hero(Participant::Entity(who))
            && [&beat.before, &beat.after].iter().all(|placement| {
                self.looks.resting_pose(&placement.state, who) == "stand"
                    && placement.spot(who).is_some_and(|spot| spot.room == room)
            })
    }

    /// Those with no part to play watch the actor.
    fn idle_pose(&self, beat: &Beat, who: EntityId, time: f32) -> Pose {
        let [from, to] = [&beat.before, &beat.after].map(|placement| self.looks.resting_pose(&placement.state, who));
        let kit = &self.workshop.kit;
        let mut pose = kit.pose(from).blended(kit.pose(to), smoothstep(beat.effect, beat.effect + 0.4, time));
        let actor =
            beat.cue.actor.and_then(Participant::entity).filter(|&actor| actor != who && to == "stand" && from == to);
        if let Some((own, other)) = beat.spot_of(who, time).zip(actor.and_then(|actor| beat.spot_of(actor, time))) {
            let goal = placed(own.at, own.facing).inverse().transform_point3(other.at + Vec3::Z * 1.6);
            let (ahead, near) = (goal.truncate().normalize_or_zero().y, 1.0 - smoothstep(4.0, 6.0, goal.length()));
            let startled = beat.cue.template.onlookers.as_ref().filter(|_| self.is_onlooker(beat, who));
            if let Some(name) = startled {
                let share = smoothstep(beat.effect - 0.15, beat.effect + 0.1, time);
                pose = pose.blended(kit.pose(&name.value), share * smoothstep(0.0, 0.3, beat.seconds - time));
            }
            let mut watching = pose.clone();
            look_at(&mut watching, goal);
            pose = pose.blended(&watching, f32::from(own.room == other.room) * near * smoothstep(-0.4, 0.1, ahead));
        }
        pose
    }
}

/// How far the hand that moves most has to go.
fn sweep(from: &Pose, to: &Pose) -> f32 {
    let [left, right] = Side::BOTH.map(|side| from.side(side).wrist.distance(to.side(side).wrist));
    left.max(right)
}

/// A quick, wide move winds up first and overshoots a little. Feet that change places step there, one after the other.
fn in_between(keys: &[(f32, Pose)], time: f32) -> Pose {
    let next = keys.partition_point(|(at, _)| *at <= time);
    let ((start, from), (end, to)) = (&keys[next.saturating_sub(1)], &keys[next.min(keys.len() - 1)]);
    let (share, eased) = (((time - start) / (end - start).max(1e-6)).clamp(0.0, 1.0), smoothstep(*start, *end, time));
    let snap = smoothstep(0.6, 1.6, sweep(from, to) / (end - start).max(0.05));
    let swing = libm::sinf(share * std::f32::consts::TAU) * libm::sinf(share * std::f32::consts::PI);
    let (mut pose, lively) = (from.blended(to, eased), from.blended(to, eased - 0.27 * snap * swing));
    pose.chest = lively.chest;
    for side in Side::BOTH {
        let (here, there) = (from.side(side).ankle, to.side(side).ankle);
        let (limbs, late) = (pose.side_mut(side), 0.35 * f32::from(side == Side::Left));
        limbs.wrist = lively.side(side).wrist;
        if (from.pelvis.z - to.pelvis.z).abs() < 0.25 {
            let own = smoothstep(late, late + 0.65, share);
            let lift = (here.truncate().distance(there.truncate()) * 0.35).min(0.08) * 4.0 * own * (1.0 - own);
            limbs.ankle = here.lerp(there, own) + Vec3::Z * lift;
        }
    }
    pose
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

/// Puts the palm on `goal`, leaning in if the arm is too short.
fn reach(pose: &mut Pose, side: Side, goal: Vec3) {
    let shoulder = |pose: &Pose| Skeleton::solve(pose, 1.0).arms[side as usize][0];
    let wrist = |pose: &Pose| goal.move_towards(shoulder(pose), Skeleton::PALM);
    for _ in 0..8 {
        let (from, to) = (shoulder(pose), wrist(pose));
        if from.distance(to) > ARM_REACH && to.z < from.z + 0.2 {
            pose.chest = rotation([0.0, 3.5, 0.0]) * pose.chest;
            // Someone kneeling can sink no further.
            pose.pelvis += Vec3::new(0.0, 0.012, if pose.pelvis.z > LOW { -0.008 } else { 0.0 });
        }
    }
    let wrist = wrist(pose);
    let limbs = pose.side_mut(side);
    (limbs.wrist, limbs.fingers) = (wrist, Vec3::ZERO);
}

pub(super) fn look_at(pose: &mut Pose, goal: Vec3) {
    let way = goal - Skeleton::solve(pose, 1.0).head;
    let yaw = libm::atan2f(-way.x, way.y).to_degrees().clamp(-MAX_HEAD_TURN, MAX_HEAD_TURN);
    let pitch = libm::atan2f(-way.z, way.truncate().length()).to_degrees();
    // The eyes do part of the work, which keeps the face in view.
    pose.head = Quat::slerp(pose.head, rotation([yaw * 0.75, (pitch * 0.5).clamp(-25.0, 22.0), 0.0]), 0.9);
    let left_to_eyes = pose.head.inverse() * way.normalize_or(Vec3::Y);
    pose.gaze = (glam::Vec2::new(left_to_eyes.x, left_to_eyes.z) * 3.5).clamp_length_max(1.0);
}
