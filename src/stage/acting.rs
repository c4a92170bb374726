//! Poses over time: a template's keys fitted to what they reach for, with the walk laid under them.

use std::collections::BTreeMap;

use glam::{Quat, Vec3};

use super::{Beat, Cue, Player, Stage, Tableau};
use crate::geometry::{placed, rotation, smoothstep};
use crate::kit::{Grip, Pose, Prop, Side, Skeleton};
use crate::name::EntityId;
use crate::rules::Place;
use crate::story::{Change, changes_between};
use crate::template::{Hold, PoseKey};

pub(super) const METRES_A_STEP: f32 = 0.71;
/// Below this, a thing is knelt to.
const LOW: f32 = 0.62;
const ARM_REACH: f32 = 0.53;
/// A hand stops this far short, so that it is the tool in it that touches.
pub(super) const TOOL_LENGTH: f32 = 0.29;
const MAX_HEAD_TURN: f32 = 55.0;
/// A thing takes this long to come into the hand.
const GRASP_SECONDS: f32 = 0.14;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Item<'a> {
    Thing(EntityId),
    /// A prop that stands for nothing in the level.
    Prop(&'a str),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Holding<'a> {
    pub item: Item<'a>,
    pub role: Option<&'a str>,
    pub who: EntityId,
    pub hand: Side,
    pub times: [f32; 2],
    pub tilt: f32,
    pub is_watched: bool,
    /// What it is used on, if the hand that holds it reaches for something else.
    pub works: Option<Player>,
}

impl Holding<'_> {
    /// From 0 out of the hand to 1 in it.
    pub fn firmness(&self, time: f32) -> f32 {
        let [from, to] = self.times;
        smoothstep(from - GRASP_SECONDS, from, time) * (1.0 - smoothstep(to, to + GRASP_SECONDS, time))
    }
}

impl<'a> Stage<'a> {
    fn has_hands(&self, id: EntityId) -> bool {
        self.looks.costumes.get(&id).is_some_and(|costume| !costume.is_beast())
    }

    /// The template's, and then any other thing that the step names and someone holds, while there are hands for it.
    pub(super) fn holdings(&self, beat: &Beat<'a>) -> Vec<Holding<'a>> {
        let cue = &beat.cue;
        let holding = |hold: &'a Hold| {
            let who = hold
                .who
                .as_ref()
                .map_or(cue.actor, |role| cue.role(role))?
                .entity()
                .filter(|&id| self.has_hands(id))?;
            let played = hold.what.as_ref().and_then(|role| cue.role(role)?.entity());
            let thing = played.filter(|id| self.looks.things.contains_key(id)).map(Item::Thing);
            let counted = || {
                self.counted_prop(beat, who)
                    .filter(|_| hold.what.is_some() && std::ptr::eq(hold, &cue.template.holds[0]))
            };
            let item =
                thing.or_else(|| Some(Item::Prop(counted().or(hold.or.as_ref().map(|prop| prop.value.as_str()))?)))?;
            Some(Holding {
                item,
                role: hold.what.as_ref().map(|role| role.value.as_str()),
                who,
                hand: hold.hand,
                times: [hold.from, hold.to].map(|share| beat.time_at(share)),
                tilt: hold.tilt,
                is_watched: hold.watched,
                works: worked(cue, who, hold.hand).filter(|target| target.entity().map(Item::Thing) != Some(item)),
            })
        };
        let mut holdings: Vec<Holding> = cue.template.holds.iter().filter_map(holding).collect();
        for thing in
            cue.named.iter().filter_map(|player| player.entity()).filter(|id| self.looks.things.contains_key(id))
        {
            let holder = |tableau: &Tableau| match tableau.state.place(thing) {
                Place::HeldBy(holder) if self.has_hands(holder) => Some(holder),
                _ => None,
            };
            let Some(who) = holder(&beat.before).or(holder(&beat.after)) else { continue };
            let is_free = |hand: &Side| !holdings.iter().any(|other| other.who == who && other.hand == *hand);
            if let Some(hand) = Side::BOTH.into_iter().find(is_free)
                && !holdings.iter().any(|other| other.item == Item::Thing(thing))
            {
                let from = if holder(&beat.before).is_some() { beat.time_at(0.08) } else { beat.effect };
                holdings.push(Holding {
                    item: Item::Thing(thing),
                    role: None,
                    who,
                    hand,
                    times: [from, beat.time_at(0.94)],
                    tilt: 0.0,
                    is_watched: false,
                    works: None,
                });
            }
        }
        holdings
    }

    /// A number that changes stands for things, if the kit has one by its name: `keys`, `coins`.
    fn counted_prop(&self, beat: &Beat, who: EntityId) -> Option<&'a str> {
        changes_between(self.rules, &beat.cue.before, &beat.cue.after).into_iter().find_map(|change| match change {
            Change::Number { key, .. } if key.entities == [who] => {
                let (name, prop): (_, &Prop) =
                    self.workshop.kit.guess([self.rules.relation(key.relation).name.as_str()])?;
                prop.grip.and(Some(name))
            }
            _ => None,
        })
    }

    pub(super) fn key_poses(&self, beat: &Beat) -> BTreeMap<EntityId, Vec<(f32, Pose)>> {
        let mut all = BTreeMap::new();
        for (role, keys) in &beat.cue.template.acting.0 {
            let Some(who) = beat.cue.role(role).and_then(Player::entity).filter(|&id| self.has_hands(id)) else {
                continue;
            };
            if self.looks.is_down(&beat.before.state, who) || all.contains_key(&who) {
                continue;
            }
            let rest = |tableau: &Tableau| self.workshop.kit.pose(self.looks.resting_pose(&tableau.state, who)).clone();
            let mut poses = vec![(beat.act[0], rest(&beat.before))];
            poses.extend(keys.iter().map(|key| (beat.time_at(key.at), self.fitted(beat, who, key))));
            poses.push((beat.act[1], rest(&beat.after)));
            poses.sort_by(|a, b| a.0.total_cmp(&b.0));
            all.insert(who, poses);
        }
        all
    }

    /// Where `player` is to be reached at `time`, in the frame of `who`.
    fn seen_by(&self, beat: &Beat, who: EntityId, player: Player, time: f32) -> Option<Vec3> {
        let spot = beat.spot_of(who, time)?;
        let is_apart = |tableau: &&Tableau| {
            player.entity().is_none_or(|id| id != who && tableau.state.place(id) != Place::HeldBy(who))
        };
        let mut tableaux = [beat.tableau(time), &beat.before, &beat.after].into_iter().filter(is_apart);
        let target = tableaux
            .find_map(|tableau| self.target(tableau, player, spot.room).filter(|target| target.room == spot.room))?;
        Some(
            placed(spot.at, spot.facing).inverse().transform_point3(target.anchor) / self.looks.costumes[&who].height(),
        )
    }

    fn fitted(&self, beat: &Beat, who: EntityId, key: &PoseKey) -> Pose {
        let time = beat.time_at(key.at);
        let point = |role: &Option<crate::kit::Name>| self.seen_by(beat, who, beat.cue.role(role.as_ref()?)?, time);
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

    pub(super) fn pose_of(&self, beat: &Beat, who: EntityId, time: f32) -> Pose {
        let kit = &self.workshop.kit;
        let mut pose = match beat.poses.get(&who) {
            Some(keys) => {
                let next = keys.partition_point(|(at, _)| *at <= time);
                let (from, to) = (&keys[next.saturating_sub(1)], &keys[next.min(keys.len() - 1)]);
                from.1.blended(&to.1, smoothstep(from.0, to.0, time))
            }
            None => self.idle_pose(beat, who, time),
        };
        if let Some(stance) = beat.tracks.get(&who).map(|track| track.at(time)) {
            let own_gait = beat.cue.template.gait.as_ref().filter(|_| beat.cue.actor == Some(Player::Entity(who)));
            let [stride, passing] = own_gait
                .map_or(["walk", "walk-pass"], |gait| [&gait[0].value, &gait[1].value])
                .map(|name| kit.pose(name));
            let mut walking = gait(stride, passing, stance.walked);
            if beat.poses.contains_key(&who) && (beat.act[0]..beat.act[1]).contains(&time) {
                lay_arms_over(&mut walking, &pose);
            }
            pose = pose.blended(&walking, stance.walking);
            pose = stance.posed.map_or(pose.clone(), |(name, share)| pose.blended(kit.pose(name), share));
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
        if let Some(pinned) = &beat.cue.pinned {
            let is_theirs = |whose: Option<EntityId>| whose.or(beat.cue.actor.and_then(Player::entity)) == Some(who);
            let name = pinned.poses.iter().rfind(|(whose, _)| is_theirs(*whose));
            if let Some(held) = name.and_then(|(_, name)| kit.poses.get(&crate::yaml::keyword(&name.value))) {
                let share = smoothstep(0.0, 0.2, time.min(beat.seconds - time));
                pose = pose.blended(held, share);
            }
            pose.face = pinned.faces.iter().rfind(|(whose, _)| is_theirs(*whose)).map_or(pose.face, |(_, face)| *face);
        }
        pose
    }

    /// Whether `who` is on their feet in the actor's room all through the beat, with no part in it.
    pub(super) fn is_onlooker(&self, beat: &Beat, who: EntityId) -> bool {
        let (cue, room) = (&beat.cue, self.focus_room(beat, beat.effect));
        cue.roles.iter().all(|(_, player)| *player != Player::Entity(who))
            && !self.is_hero(Player::Entity(who))
            && [&beat.before, &beat.after].iter().all(|tableau| {
                self.looks.resting_pose(&tableau.state, who) == "stand"
                    && tableau.spot(who).is_some_and(|spot| spot.room == room)
            })
    }

    /// Those with no part to play watch the actor.
    fn idle_pose(&self, beat: &Beat, who: EntityId, time: f32) -> Pose {
        let [from, to] = [&beat.before, &beat.after].map(|tableau| self.looks.resting_pose(&tableau.state, who));
        let kit = &self.workshop.kit;
        let mut pose = kit.pose(from).blended(kit.pose(to), smoothstep(beat.effect, beat.effect + 0.4, time));
        let actor =
            beat.cue.actor.and_then(Player::entity).filter(|&actor| actor != who && to == "stand" && from == to);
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

/// What the template has a hand of `who` reach for.
fn worked(cue: &Cue, who: EntityId, hand: Side) -> Option<Player> {
    let own = cue.template.acting.0.iter().filter(|(role, _)| cue.role(role) == Some(Player::Entity(who)));
    own.flat_map(|(_, keys)| keys)
        .find_map(|key| cue.role(if hand == Side::Left { &key.left } else { &key.right }.as_ref()?))
}

fn gait(stride: &Pose, passing: &Pose, walked: f32) -> Pose {
    let phase = (walked / METRES_A_STEP * 2.0 + 3.0).rem_euclid(4.0);
    let key = |nth: usize| match nth % 4 {
        0 => stride.clone(),
        1 => passing.clone(),
        2 => stride.mirrored(),
        _ => passing.mirrored(),
    };
    key(phase as usize).blended(&key(phase as usize + 1), phase.fract())
}

fn lay_arms_over(walking: &mut Pose, acting: &Pose) {
    walking.face = acting.face;
    for side in Side::BOTH {
        let (legs, arm) = (walking.side(side).clone(), acting.side(side).clone());
        let wrist = arm.wrist + walking.pelvis - acting.pelvis;
        *walking.side_mut(side) = arm;
        let limbs = walking.side_mut(side);
        (limbs.ankle, limbs.foot, limbs.knee, limbs.wrist) = (legs.ankle, legs.foot, legs.knee, wrist);
    }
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

fn look_at(pose: &mut Pose, goal: Vec3) {
    let way = goal - Skeleton::solve(pose, 1.0).head;
    let yaw = libm::atan2f(-way.x, way.y).to_degrees().clamp(-MAX_HEAD_TURN, MAX_HEAD_TURN);
    let pitch = libm::atan2f(-way.z, way.truncate().length()).to_degrees();
    // The eyes do part of the work, which keeps the face in view.
    pose.head = Quat::slerp(pose.head, rotation([yaw * 0.75, (pitch * 0.5).clamp(-25.0, 22.0), 0.0]), 0.9);
    let left_to_eyes = pose.head.inverse() * way.normalize_or(Vec3::Y);
    pose.gaze = (glam::Vec2::new(left_to_eyes.x, left_to_eyes.z) * 3.5).clamp_length_max(1.0);
}

/// Brings a hanging hand forward, so that what it holds shows.
fn present(pose: &mut Pose, side: Side, firmness: f32) {
    let held_out = pose.pelvis + pose.chest * Vec3::new(side.sign() * 0.33, 0.33, 0.24);
    let from_pelvis = pose.side(side).wrist - pose.pelvis;
    let share = firmness * (1.0 - smoothstep(0.12, 0.3, from_pelvis.y)) * (1.0 - smoothstep(0.2, 0.35, from_pelvis.z));
    let limbs = pose.side_mut(side);
    limbs.wrist = limbs.wrist.lerp(held_out, share);
    if share > 0.5 {
        limbs.elbow = Vec3::new(side.sign() * 0.5, -0.6, -1.0);
    }
    // The fingers close, and unless they point up, the thumb comes on top.
    if firmness > 0.5 {
        limbs.hand = Grip::Gun.into();
        limbs.back = if limbs.fingers.z > 0.5 { limbs.back } else { Vec3::new(side.sign(), 0.0, 0.15) };
    }
}
