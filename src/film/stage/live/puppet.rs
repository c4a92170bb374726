//! The player's character between their steps: steered over the floor, round what stands there and through open doors.

use glam::{Vec2, Vec3};

use super::Live;
use crate::base::geometry::{Grown, Outline, Rect, turn_toward, turned};
use crate::base::name::EntityId;
use crate::film::kit::Costume;
use crate::film::layout::{Layout, Link, Mouth};
use crate::film::stage::blocking::Crossing;
use crate::film::stage::cast::Characters;
use crate::film::stage::open_floor::{OpenFloor, STANDING_ROOM};
use crate::film::stage::set::clearance;
use crate::film::stage::track::{Motion, Track, step_length};
use crate::film::stage::{Beat, Spot, Stage};

/// They come no nearer than this to a wall, and than this to anything else.
const FROM_WALLS: f32 = 0.36;
const FROM_THINGS: f32 = 0.2;
/// Against an obstacle they try to slide so many degrees aside, at a fraction of their speed, and then along an axis.
const SLIDE_DEGREES: f32 = 40.0;
const SLIDE_FRACTION: f32 = 0.8;
/// A slide that is shorter than this fraction of the stride is not taken.
const MIN_SLIDE_FRACTION: f32 = 0.2;
/// They make this fraction of a turn in a second.
const TURNING: f32 = 11.0;

/// They head for a door if the cosine of their way to it is more than this.
const HEADING_COSINE: f32 = 0.5;
/// A door opens for one who heads for it from this far before it and beside it, and stays open this long.
const DOOR_REACH: f32 = 2.4;
const DOOR_SPARE: f32 = 0.6;
const DOOR_SECONDS: f32 = 1.2;
/// It also opens for one who is nearer to it than they could be to a wall.
const IN_DOORWAY: f32 = FROM_WALLS - 0.01;
/// The doorstep of a passage reaches this far before its foot, and this far beside it.
const DOORSTEP: f32 = 1.3;
const DOORSTEP_SPARE: f32 = 0.1;
/// The lane of a passage reaches this far into each room, and at least this far to each side.
const LANE_DEPTH: f32 = FROM_WALLS + 0.3;
const MIN_HALF_LANE: f32 = 0.15;
/// A point is taken to be on the room's side of a wall if it is this far from it.
const INSIDE: f32 = 0.1;

/// Someone who is led to a goal first steps back on the floor if they are this far off it.
const OFF_THE_FLOOR: f32 = 0.05;
/// They have reached a corner of their way once they are this near.
const AT_CORNER: f32 = 0.1;
/// They are lined up with a passage from this far beyond its doorstep, and then aim this far ahead.
const LINED_UP: f32 = 0.35;
const AIM_AHEAD: f32 = 0.8;

/// These numbers count steps. A walk starts this far before its first one, so as to ease in.
const FIRST_STEP: f32 = -0.3;
/// Someone who is let go takes at least this much more of a step, and then takes this much of one to settle.
const LAST_STEP: f32 = 0.35;
const SETTLING: f32 = 0.9;
/// A walk with no end is acted as one of so many steps, and goes back by a pair whenever it passes the middle.
const ENDLESS_WALK: f32 = 12.0;
/// The beat of a walk lasts this much longer than its track.
const WALK_REST_SECONDS: f32 = 0.3;

pub(super) struct Puppet {
    pub who: EntityId,
    pub stride: Option<Stride>,
    /// The character is this multiple of the usual height.
    height: f32,
}

pub(super) struct Stride {
    speed: f32,
    /// This counts the steps since they set off, less some pairs of them.
    taken: f32,
    /// Once they are let go, they finish the step that they are at.
    last: Option<f32>,
}

pub(crate) struct Steering {
    /// The velocity is in metres a second.
    pub velocity: Vec2,
    /// By default, they turn to where they go.
    pub facing: Option<Vec2>,
}

/// This says what has happened at a passage.
pub(crate) enum Doorstep {
    Crossed(usize),
    /// It takes more than walking on, as a lift or a ladder does.
    Reached(usize),
    Barred(usize),
}

impl Puppet {
    pub fn new(characters: &Characters, who: EntityId) -> Self {
        Self { who, stride: None, height: characters.get(who).map_or(1.0, Costume::height) }
    }

    fn stride_on(&mut self, speed: f32, seconds: f32) {
        let old = self.stride.take().filter(|old| speed == 0.0 || old.last.is_none_or(|last| old.taken < last));
        let mut stride = match old {
            _ if speed > 0.0 => Stride { speed, taken: old.map_or(FIRST_STEP, |old| old.taken), last: None },
            Some(old) => Stride { last: old.last.or(Some((old.taken + LAST_STEP).ceil().max(1.0))), ..old },
            None => return,
        };
        stride.taken += stride.speed * seconds / (step_length(stride.speed) * self.height);
        stride.taken -= 2.0 * f32::from(stride.last.is_none() && stride.taken > ENDLESS_WALK / 2.0);
        self.stride = Some(stride).filter(|stride| stride.last.is_none_or(|last| stride.taken < last + SETTLING));
    }

    /// Returns a straight walk that has them where they are, in mid-stride, and how far into it that is.
    pub fn walk<'a>(&self, backdrop: &Beat<'a>) -> Option<(f32, Beat<'a>)> {
        let (stride, spot) = self.stride.as_ref().zip(backdrop.before.spot(self.who))?;
        let step = step_length(stride.speed) * self.height;
        let metres = step * stride.last.unwrap_or(ENDLESS_WALK);
        let from = |start: Vec3| {
            let mut track = Track::new(Spot { at: start, ..spot });
            let end = Spot { at: start + spot.facing.extend(0.0) * metres, ..spot };
            track.go(end, metres / stride.speed, Motion::Walking);
            track
        };
        let trial = from(spot.at);
        let time = (trial.sets_off() + stride.taken * step / stride.speed).max(0.0);
        let track = from(spot.at * 2.0 - trial.at(time).spot.at);
        let mut beat =
            Beat::still(backdrop.cue.clone(), &backdrop.before, track.seconds().max(time) + WALK_REST_SECONDS);
        beat.tracks.insert(self.who, track);
        Some((time, beat))
    }
}

/// This is a passage as a player meets it, from one of its rooms.
struct WayOut<'s> {
    passage: usize,
    mouth: &'s Mouth,
    outline: &'s Outline,
    far_room: usize,
    /// Only a passage that can be walked through like any floor has a lane, from one room's floor to the other's.
    lane: Option<Rect>,
    /// One lines up with the passage this far inside the room.
    doorstep: f32,
}

impl<'s> WayOut<'s> {
    fn new(stage: &'s Stage, passage: usize, end: usize) -> Self {
        let (way, look) = (&stage.layout.passages[passage], stage.set.doors.passage_look(passage));
        let is_level = way.link != Link::Marked && look.opening.is_some() && look.sill == 0.0 && look.pose.is_none();
        let aside = way.ends[0].inward.perp() * (way.ends[0].width / 2.0 - FROM_THINGS).max(MIN_HALF_LANE);
        let lane = Rect::around([way.ends[0].inside(LANE_DEPTH) + aside, way.ends[1].inside(LANE_DEPTH) - aside]);
        Self {
            passage,
            mouth: &way.ends[end],
            outline: &stage.layout.rooms[way.ends[end].room].outline,
            far_room: way.ends[1 - end].room,
            lane: is_level.then_some(lane),
            doorstep: look.foot + DOORSTEP,
        }
    }

    /// Returns whether `at` is less than `depth` before the mouth, and no more than `spare` beside it.
    fn is_before(&self, at: Vec2, depth: f32, spare: f32) -> bool {
        let &Self { mouth, outline, .. } = self;
        // A bent room may have floor behind its own door, or beyond a wall that faces it.
        let is_elsewhere = || outline.grown(-INSIDE).contains(at) && outline.separates(at, mouth.inside(INSIDE));
        (at - mouth.at).dot(mouth.inward) < depth
            && (at - mouth.at).perp_dot(mouth.inward).abs() < mouth.width / 2.0 + spare
            && !is_elsewhere()
    }
}

fn walkable(layout: &Layout, room: usize) -> Grown<'_> {
    layout.rooms[room].outline.grown(-FROM_WALLS)
}

impl Live<'_, '_> {
    /// Moves the player for so many `seconds`. `may_pass` says whether the rules let them through a passage.
    pub fn steer(&mut self, steering: &Steering, seconds: f32, may_pass: &dyn Fn(usize) -> bool) -> Option<Doorstep> {
        let (stage, layout, puppet) = (self.stage, &self.stage.layout, self.puppet.as_mut()?);
        let who = puppet.who;
        let here = self.shown.spot(who).filter(|_| !stage.cast.is_down(&self.shown.state, who))?;
        let (from, heading) = (here.on_plan(), steering.velocity.normalize_or_zero());
        let ways = Vec::from_iter(
            layout.passages_of(here.room).iter().map(|&(passage, end)| WayOut::new(stage, passage, end)),
        );
        let (own_floor, obstacles) =
            (walkable(layout, here.room), OpenFloor::new(stage, &self.shown, here.room, Some(who)).obstacles);
        // One who is in a doorway as it shuts can still back out of it.
        let is_lane = |way: &WayOut, at: Vec2| {
            let is_backing = !own_floor.contains(from) && !walkable(layout, way.far_room).contains(at);
            way.lane.is_some_and(|lane| lane.contains(at)) && (is_backing || may_pass(way.passage))
        };
        let is_free = |&at: &Vec2| {
            let is_astray = !ways.iter().any(|way| is_lane(way, from));
            let comes_back = is_astray && own_floor.distance_to(at) < own_floor.distance_to(from);
            (own_floor.contains(at) || comes_back || ways.iter().any(|way| is_lane(way, at)))
                && clearance(at, &obstacles) >= clearance(from, &obstacles).min(FROM_THINGS)
        };
        let stride = steering.velocity * seconds;
        let [left, right] = [SLIDE_DEGREES, -SLIDE_DEGREES].map(|degrees| turned(stride, degrees) * SLIDE_FRACTION);
        let to = [stride, left, right, stride * Vec2::X, stride * Vec2::Y]
            .into_iter()
            .filter(|slide| slide.length() > MIN_SLIDE_FRACTION * stride.length())
            .map(|slide| from + slide)
            .find(is_free);
        puppet.stride_on(if to.is_some() { steering.velocity.length() } else { 0.0 }, seconds);
        let turning = || turn_toward(here.facing, heading.normalize_or(here.facing), (TURNING * seconds).min(1.0));
        let at = to.unwrap_or(from);
        let crossed = ways
            .iter()
            .find(|way| !own_floor.contains(at) && is_lane(way, at) && walkable(layout, way.far_room).contains(at));
        let room = crossed.map_or(here.room, |way| way.far_room);
        self.shown.spots.insert(who, Spot::on_floor(layout, room, at, steering.facing.unwrap_or_else(turning)));
        let mut met = crossed.map(|way| Doorstep::Crossed(way.passage));
        for way @ &WayOut { passage, .. } in &ways {
            let is_heading = heading.dot(way.mouth.inward) < -HEADING_COSINE;
            let is_near = is_heading && way.is_before(at, DOOR_REACH, DOOR_SPARE) || way.is_before(at, IN_DOORWAY, 0.0);
            if is_near && way.lane.is_some() && may_pass(passage) {
                self.hold_open(who, passage);
            } else if met.is_none() && is_heading && way.is_before(at, way.doorstep, DOORSTEP_SPARE) {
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

    /// Returns the place nearest to `wish` where the player has room to stand.
    pub fn standing_room(&self, room: usize, wish: Vec2) -> Vec2 {
        let floor = |puppet: &Puppet| OpenFloor::new(self.stage, &self.shown, room, Some(puppet.who));
        self.puppet.as_ref().map_or(wish, |puppet| floor(puppet).free_place(STANDING_ROOM, wish))
    }

    /// Returns the direction for the player to set off in, for a `goal` in their room.
    pub fn heading_to(&self, goal: Vec2) -> Option<Vec2> {
        let who = self.puppet.as_ref()?.who;
        let here = self.shown.spot(who)?;
        let (from, floor) = (here.on_plan(), walkable(&self.stage.layout, here.room));
        if floor.distance_to(from) > OFF_THE_FLOOR {
            return (floor.nearest(from) - from).try_normalize();
        }
        let corners = OpenFloor::new(self.stage, &self.shown, here.room, Some(who)).way(from, goal);
        (corners.into_iter().find(|corner| corner.distance(from) > AT_CORNER)? - from).try_normalize()
    }

    /// Returns the direction for the player to set off in, to go through a passage.
    pub fn heading_through(&self, passage: usize, end: usize) -> Option<Vec2> {
        let way = WayOut::new(self.stage, passage, end);
        let (mouth, at) = (way.mouth, self.shown.spot(self.puppet.as_ref()?.who)?.on_plan());
        if !way.is_before(at, way.doorstep + LINED_UP, -FROM_THINGS.min(mouth.width / 4.0)) {
            return self.heading_to(mouth.inside(way.doorstep));
        }
        (mouth.inside((at - mouth.at).dot(mouth.inward) - AIM_AHEAD) - at).try_normalize()
    }
}
