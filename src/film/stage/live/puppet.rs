//! The player's character between their steps: steered over the floor, round what stands there and through open doors.

use glam::{Vec2, Vec3};

use crate::base::geometry::{Grown, Rect, turn_toward, turned};
use crate::base::name::EntityId;
use crate::film::layout::{Link, Mouth, path};
use crate::film::stage::blocking::walker::Crossing;
use crate::film::stage::set::furnishing::clearance;
use crate::film::stage::track::{Motion, Track, step_length};
use crate::film::stage::{Beat, Live, Spot, Stage};

/// How near they come to a wall, and to anything else.
const FROM_WALLS: f32 = 0.36;
const FROM_THINGS: f32 = 0.2;
/// A door opens for one who heads for it from within so many metres, and stays open so many seconds.
const DOOR_REACH: f32 = 2.4;
const DOOR_SECONDS: f32 = 1.2;
/// The share of a turn that is made in a second.
const TURNING: f32 = 11.0;

pub(in crate::film::stage) struct Puppet {
    pub who: EntityId,
    pub stride: Option<Stride>,
}

pub(in crate::film::stage) struct Stride {
    speed: f32,
    /// In steps since they set off, less some pairs of them.
    taken: f32,
    /// Once they are let go, they finish the step that they are at.
    last: Option<f32>,
}

pub(crate) struct Steering {
    /// In metres a second.
    pub velocity: Vec2,
    /// By default, they turn to where they go.
    pub facing: Option<Vec2>,
}

/// What has happened at a passage.
pub(crate) enum Doorstep {
    Crossed(usize),
    /// It takes more than walking on, as a lift or a ladder does.
    Reached(usize),
    Barred(usize),
}

impl Puppet {
    pub fn new(who: EntityId) -> Self {
        Self { who, stride: None }
    }

    fn step_length(&self, stage: &Stage, speed: f32) -> f32 {
        step_length(speed) * stage.looks.costumes[&self.who].height()
    }

    fn stride_on(&mut self, stage: &Stage, speed: f32, seconds: f32) {
        let old = self.stride.take().filter(|old| speed == 0.0 || old.last.is_none_or(|last| old.taken < last));
        let mut stride = match old {
            _ if speed > 0.0 => Stride { speed, taken: old.map_or(-0.3, |old| old.taken), last: None },
            Some(old) => Stride { last: old.last.or(Some((old.taken + 0.35).ceil().max(1.0))), ..old },
            None => return,
        };
        stride.taken += stride.speed * seconds / self.step_length(stage, stride.speed);
        stride.taken -= 2.0 * f32::from(stride.last.is_none() && stride.taken > 6.0);
        self.stride = Some(stride).filter(|stride| stride.last.is_none_or(|last| stride.taken < last + 0.9));
    }

    /// A straight walk that has them where they are, in mid-stride, and how far into it that is.
    pub fn walk<'a>(&self, stage: &Stage<'a>, backdrop: &Beat<'a>) -> Option<(f32, Beat<'a>)> {
        let (stride, spot) = self.stride.as_ref().zip(backdrop.before.spot(self.who))?;
        let step = self.step_length(stage, stride.speed);
        let metres = step * stride.last.unwrap_or(12.0);
        let from = |start: Vec3| {
            let mut track = Track::new(Spot { at: start, ..spot });
            track.go(
                Spot { at: start + spot.facing.extend(0.0) * metres, ..spot },
                metres / stride.speed,
                Motion::Walking,
            );
            track
        };
        let trial = from(spot.at);
        let time = (trial.sets_off() + stride.taken * step / stride.speed).max(0.0);
        let track = from(spot.at * 2.0 - trial.at(time).spot.at);
        let mut beat = Beat::still(backdrop.cue.clone(), &backdrop.before, track.seconds().max(time) + 0.3);
        beat.tracks.insert(self.who, track);
        Some((time, beat))
    }
}

impl Stage<'_> {
    /// Whether a passage can be walked through like any floor.
    fn is_level(&self, passage: usize) -> bool {
        let way = &self.layout.passages[passage];
        let look = self.passage_look(passage);
        way.link != Link::Marked && look.opening.is_some() && look.sill == 0.0 && look.pose.is_none()
    }

    fn floor_of(&self, room: usize) -> Grown<'_> {
        self.layout.rooms[room].outline.grown(-FROM_WALLS)
    }

    /// The floor of a level passage, from one room's to the other's.
    fn lane(&self, passage: usize) -> Rect {
        let ends = self.layout.passages[passage].ends;
        let aside = ends[0].inward.perp() * (ends[0].width / 2.0 - FROM_THINGS).max(0.15);
        Rect::around([ends[0].inside(FROM_WALLS + 0.3) + aside, ends[1].inside(FROM_WALLS + 0.3) - aside])
    }

    /// How far inside the room one lines up with a passage.
    fn doorstep(&self, passage: usize) -> f32 {
        self.passage_look(passage).foot + 1.3
    }

    fn is_before(&self, mouth: &Mouth, at: Vec2, depth: f32, spare: f32) -> bool {
        let (outline, ahead) = (&self.layout.rooms[mouth.room].outline, (at - mouth.at).dot(mouth.inward));
        // A bent room may have floor behind its own door, or beyond a wall that faces it.
        let is_elsewhere = || outline.grown(-0.1).contains(at) && outline.separates(at, mouth.inside(0.1));
        ahead < depth && (at - mouth.at).perp_dot(mouth.inward).abs() < mouth.width / 2.0 + spare && !is_elsewhere()
    }
}

impl Live<'_, '_> {
    /// Moves the player for so many `seconds`. `may_pass` says whether the rules let them through a passage.
    pub fn steer(&mut self, steering: &Steering, seconds: f32, may_pass: &dyn Fn(usize) -> bool) -> Option<Doorstep> {
        let (stage, puppet) = (self.stage, self.puppet.as_mut()?);
        let who = puppet.who;
        let here = self.shown.spot(who).filter(|_| !stage.looks.is_down(&self.shown.state, who))?;
        let (from, heading, passages) =
            (here.on_plan(), steering.velocity.normalize_or_zero(), stage.layout.passages_of(here.room));
        let far_room = |&(passage, end): &(usize, usize)| stage.layout.passages[passage].ends[1 - end].room;
        let (own_floor, obstacles) = (stage.floor_of(here.room), stage.obstacles(&self.shown, here.room, &[who]));
        // One who is in a doorway as it shuts can still back out of it.
        let is_lane = |way: &(usize, usize), at: Vec2| {
            let is_backing = !own_floor.contains(from) && !stage.floor_of(far_room(way)).contains(at);
            stage.is_level(way.0) && stage.lane(way.0).contains(at) && (is_backing || may_pass(way.0))
        };
        let is_free = |&at: &Vec2| {
            let is_astray = !passages.iter().any(|way| is_lane(way, from));
            let comes_back = is_astray && own_floor.distance_to(at) < own_floor.distance_to(from);
            (own_floor.contains(at) || comes_back || passages.iter().any(|way| is_lane(way, at)))
                && clearance(at, &obstacles) >= clearance(from, &obstacles).min(FROM_THINGS)
        };
        let stride = steering.velocity * seconds;
        let slides =
            [stride, turned(stride, 40.0) * 0.8, turned(stride, -40.0) * 0.8, stride * Vec2::X, stride * Vec2::Y];
        let to = slides
            .into_iter()
            .filter(|slide| slide.length() > 0.2 * stride.length())
            .map(|slide| from + slide)
            .find(is_free);
        puppet.stride_on(stage, if to.is_some() { steering.velocity.length() } else { 0.0 }, seconds);
        let turning = || turn_toward(here.facing, heading.normalize_or(here.facing), (TURNING * seconds).min(1.0));
        let at = to.unwrap_or(from);
        let crossed = passages
            .iter()
            .find(|way| !own_floor.contains(at) && is_lane(way, at) && stage.floor_of(far_room(way)).contains(at));
        let room = crossed.map_or(here.room, far_room);
        self.shown.spots.insert(who, stage.spot(room, at, steering.facing.unwrap_or_else(turning)));
        let mut met = crossed.map(|way| Doorstep::Crossed(way.0));
        for &(passage, end) in passages {
            let mouth = &stage.layout.passages[passage].ends[end];
            let (is_heading, is_level) = (heading.dot(mouth.inward) < -0.5, stage.is_level(passage));
            let is_near = is_heading && stage.is_before(mouth, at, DOOR_REACH, 0.6)
                || stage.is_before(mouth, at, FROM_WALLS - 0.01, 0.0);
            if is_near && is_level && may_pass(passage) {
                self.hold_open(who, passage);
            } else if met.is_none() && is_heading && stage.is_before(mouth, at, stage.doorstep(passage), 0.1) {
                met = Some(if may_pass(passage) { Doorstep::Reached(passage) } else { Doorstep::Barred(passage) });
            }
        }
        met
    }

    fn hold_open(&mut self, who: EntityId, passage: usize) {
        let (now, kept) = (self.now, self.crossings.entry(passage).or_default());
        let last =
            kept.extract_if(.., |(start, one)| *start == 0.0 && one.who == who).last().map(|(_, one)| one.open[0]);
        let opens = last
            .filter(|[_, shuts]| *shuts > now || self.shown.used.contains(&passage))
            .map_or(now, |[opens, _]| opens);
        let (times, open) = ([now; 2], [[opens, now + DOOR_SECONDS]; 2]);
        kept.push((0.0, Crossing { who, passage, times, landed: now, passing: now, open, is_ride: false }));
        // One that anyone may pass stays open.
        if self.stage.layout.passages[passage].doors.iter().all(|&door| !self.stage.setting.doors[door].guarded) {
            self.shown.used.insert(passage);
        }
    }

    /// The place nearest to `wish` where the player has room to stand.
    pub fn standing_room(&self, room: usize, wish: Vec2) -> Vec2 {
        self.puppet.as_ref().map_or(wish, |puppet| self.stage.free_place(&self.shown, room, puppet.who, 0.4, wish))
    }

    /// The way for the player to set off in, for a `goal` in their room.
    pub fn heading_to(&self, goal: Vec2) -> Option<Vec2> {
        let who = self.puppet.as_ref()?.who;
        let (here, stage) = (self.shown.spot(who)?, self.stage);
        let (from, floor) = (here.on_plan(), stage.floor_of(here.room));
        if floor.distance_to(from) > 0.05 {
            return (floor.nearest(from) - from).try_normalize();
        }
        let corners =
            path(&stage.layout.rooms[here.room].outline, &stage.obstacles(&self.shown, here.room, &[who]), from, goal);
        (corners.into_iter().find(|corner| corner.distance(from) > 0.1)? - from).try_normalize()
    }

    /// The same, for going through a passage.
    pub fn heading_through(&self, passage: usize, end: usize) -> Option<Vec2> {
        let (mouth, depth) = (&self.stage.layout.passages[passage].ends[end], self.stage.doorstep(passage));
        let at = self.shown.spot(self.puppet.as_ref()?.who)?.on_plan();
        if !self.stage.is_before(mouth, at, depth + 0.35, -FROM_THINGS.min(mouth.width / 4.0)) {
            return self.heading_to(mouth.inside(depth));
        }
        (mouth.inside((at - mouth.at).dot(mouth.inward) - 0.8) - at).try_normalize()
    }
}
