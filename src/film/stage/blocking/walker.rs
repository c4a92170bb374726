//! Takes a character across rooms and through doors, or over water.

use std::cmp::Ordering;

use glam::{Vec2, Vec3};

use super::MIN_PACE;
use super::exits::{Exit, IN_LANDING};
use crate::base::geometry::turned;
use crate::base::name::EntityId;
use crate::film::kit::Costume;
use crate::film::layout::{Link, Mouth};
use crate::film::stage::open_floor::{OpenFloor, STANDING_ROOM};
use crate::film::stage::set::Waterway;
use crate::film::stage::track::{Motion, Track};
use crate::film::stage::{Placement, Spot, Stage};

/// A walker lines up with a door this far before it, and walks straight at it from this much nearer.
const LINE_UP: f32 = 0.9;
const STRAIGHT_ON: f32 = 0.4;
/// Where there is this much floor beyond that, they swing out further by this much.
const ROOMY: f32 = 0.55;
const SWING_OUT: f32 = 0.3;
/// They stop to turn to a door unless the cosine of their way to it is more than this.
const FACING_DOOR_COSINE: f32 = 0.3;
/// A walk goes this far into a room, to a place with this much floor on each side.
const ARRIVAL: f32 = 2.1;
const ARRIVAL_ROOM: f32 = 0.7;
/// Someone who has no way to their goal walks on this far, and is then cut away from.
const WALK_OFF: f32 = 2.0;
/// A walker is at the height of a sill from this far before it.
const OVER_SILL: f32 = 0.3;
/// The threshold of a marked door with no landing lies this far inside the room.
const BLIND_THRESHOLD: f32 = 0.25;
/// Climbing or crawling takes this multiple of the time that walking does.
const CLIMBING_SLOWNESS: f32 = 1.8;
/// Out of sight of a camera that goes along, a walker has this multiple of their pace.
const HASTE: f32 = 1.2;

/// A door starts to open this long before a walker is at it, and to shut this long after, once a camera has followed.
const DOOR_OPENS_SECONDS: f32 = 1.7;
const DOOR_SHUTS_SECONDS: f32 = 1.9;
/// It shuts this soon behind someone whom no camera follows through it.
const DOOR_SHUTS_SOON_SECONDS: f32 = 0.3;
/// A walker is best seen this long before they leave a doorway, or before they enter one on a longer journey.
const PASSING_LEAD_SECONDS: f32 = 0.06;
const LEAVING_LEAD_SECONDS: f32 = 0.14;
/// One who sinks through the ceiling is best seen this long after, and one who goes into a landing this far before it.
const SINKING_SEEN_SECONDS: f32 = 0.16;
const BEFORE_LANDING: f32 = 0.85;
/// A climber is on their own feet this long before they stop.
const LANDED_LEAD_SECONDS: f32 = 0.3;

/// A cabin is seen to go this far at each end of its ride, and takes this long for it.
const CABIN_RISE: f32 = 1.1;
const CABIN_SECONDS: f32 = 0.75;
/// The rider waits this long before the ride and after it. The door starts to open this long before they step out.
const CABIN_WAIT_SECONDS: [f32; 2] = [0.25, 0.65];
const CABIN_OPENS_SECONDS: f32 = 0.6;

/// A boat goes at this pace in metres a second, or more quickly where the trip would take too long.
const BOAT_PACE: f32 = 2.2;
const MAX_VOYAGE_SECONDS: f32 = 6.0;
/// A passenger sits this far before its middle and a rower this far behind it, both at this height.
const BOW_SEAT: f32 = 0.75;
const STERN_SEAT: f32 = 0.55;
const SEAT_HEIGHT: f32 = 0.14;
/// One boards from this far up the shore, and takes this long to sit down.
const ASHORE: f32 = 0.6;
const SITTING_DOWN_SECONDS: f32 = 0.4;

/// A crossing is one walker's way through one passage.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crossing {
    pub who: EntityId,
    pub passage: usize,
    /// The walker is at the near threshold at the first time, and at the far one at the second.
    pub times: [f32; 2],
    /// They are on their own feet again at this time.
    pub landed: f32,
    /// They are best seen in the doorway at this time. One who sinks through the floor is better seen from below.
    pub passing: f32,
    /// The door at each end of the passage starts to open and to shut at these times.
    pub open: [[f32; 2]; 2],
    /// If this is set, they are in a cabin between the two thresholds.
    pub is_ride: bool,
}

/// A voyage is a trip over a waterway, from one of its sides.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Voyage {
    pub who: EntityId,
    pub waterway: usize,
    pub side: usize,
    pub times: [f32; 2],
}

/// A walker lays down one track, with the crossings and the voyage that it makes.
pub(super) struct Walker<'s, 'a> {
    stage: &'s Stage<'a>,
    placement: &'s Placement,
    pub who: EntityId,
    /// The walker is this multiple of the usual height.
    size: f32,
    pace: f32,
    /// These corners are not yet walked. They are kept so that they are rounded together.
    pending: Vec<Vec2>,
    /// The next glide starts from this way in.
    emerging: Option<Exit>,
    pub track: Track<'a>,
    pub crossings: Vec<Crossing>,
    pub voyage: Option<Voyage>,
}

impl<'s, 'a> Walker<'s, 'a> {
    pub fn new(stage: &'s Stage<'a>, placement: &'s Placement, who: EntityId, start: Spot, pace: f32) -> Self {
        let (pending, crossings, emerging) = Default::default();
        Self {
            stage,
            placement,
            who,
            size: stage.cast.characters.get(who).map_or(1.0, Costume::height),
            pace: pace.max(MIN_PACE),
            pending,
            emerging,
            track: Track::new(start),
            crossings,
            voyage: None,
        }
    }

    fn floor(&self) -> OpenFloor<'s> {
        OpenFloor::new(self.stage, self.placement, self.track.end().room, Some(self.who))
    }

    fn head_for(&mut self, goal: Vec2) {
        let from = self.pending.last().copied().unwrap_or(self.track.end().on_plan());
        self.pending.extend(&self.floor().way(from, goal)[1..]);
    }

    fn flush(&mut self) {
        self.track.walk(&std::mem::take(&mut self.pending), self.pace);
    }

    pub fn walk_to(&mut self, goal: Vec2) {
        self.head_for(goal);
        self.flush();
    }

    /// Walks to the place nearest `wish` that has `reach` of clear floor round it.
    pub fn walk_near(&mut self, wish: Vec2, reach: f32) {
        self.walk_to(self.floor().free_place(reach, wish));
    }

    /// Walks from the door just passed to a free place a little way in, `degrees` to the left of straight on.
    pub fn step_in(&mut self, degrees: f32) {
        let here = self.track.end();
        let (from, outline) = (here.on_plan(), &self.stage.layout.rooms[here.room].outline);
        let ahead = from + turned(here.facing, degrees) * ARRIVAL;
        let wish = if outline.separates(from, ahead) {
            outline.space_at(from).grown(-STANDING_ROOM).nearest(ahead)
        } else {
            ahead
        };
        self.walk_near(wish, ARRIVAL_ROOM);
    }

    /// Returns where a walker is straight before a threshold that is `depth` inside, and short of
    /// any wall that faces it.
    fn line_up(&self, mouth: &Mouth, depth: f32) -> Vec2 {
        let outline = &self.stage.layout.rooms[mouth.room].outline;
        let [near, far] = [LINE_UP - STRAIGHT_ON, LINE_UP].map(|before| depth.max(0.0) + before);
        let is_roomy = outline.contains(mouth.inside(far + ROOMY))
            && !outline.separates(mouth.inside(near), mouth.inside(far + ROOMY));
        mouth.inside(if is_roomy { far + SWING_OUT } else { near })
    }

    fn on_floor(&self, mouth: &Mouth, depth: f32, lift: f32, facing: Vec2) -> Spot {
        let spot = Spot::on_floor(&self.stage.layout, mouth.room, mouth.inside(depth), facing);
        Spot { at: spot.at + Vec3::Z * lift, ..spot }
    }

    fn seconds_for(&self, way: Vec3, motion: Motion) -> f32 {
        way.length() / self.pace * if motion == Motion::Walking { 1.0 } else { CLIMBING_SLOWNESS }
    }

    /// Returns the time that it takes to get out of sight from a threshold.
    fn seconds_beyond(&self, exit: Option<Exit>) -> f32 {
        exit.map_or(0.0, |exit| exit.beyond.length() / self.pace / HASTE)
    }

    /// Returns the point of a way from a threshold that is passed when the whole track is on that threshold.
    /// At a ladder it is straight above or below.
    fn part_way(&self, threshold: Vec3, inner: Vec3, exit: Exit, motion: Motion) -> Vec3 {
        let [within, beyond] = [self.seconds_for(inner - threshold, motion), self.seconds_beyond(Some(exit))];
        let point = threshold.lerp(inner, beyond / (within + beyond).max(1e-6));
        if exit.beyond.truncate() == Vec2::ZERO { threshold.with_z(point.z) } else { point }
    }

    fn glide(&mut self, spot: Spot, motion: Motion<'a>) {
        let from = self.track.end();
        if let Some(exit) = self.emerging.take() {
            let at = self.part_way(from.at, spot.at, exit, motion);
            self.track.go(Spot { at, ..from }, self.seconds_beyond(Some(exit)), motion);
            self.track.reach_further(from.at - at, exit.veil);
        }
        self.track.go(spot, self.seconds_for(spot.at - from.at, motion), motion);
    }

    /// Goes to one end of a passage, and comes out of the other.
    pub fn pass(&mut self, passage: usize, end: usize) {
        let entered = self.enter(passage, end);
        self.leave(passage, end, self.stage.layout.passages[passage].link == Link::Marked, entered);
    }

    fn is_ride(&self, passage: usize) -> bool {
        let way = &self.stage.layout.passages[passage];
        self.stage.set.doors.passage_look(passage).rides && way.ends.iter().all(|end| end.has_alcove)
    }

    /// Returns how far inside its room the threshold of a mouth lies, how high the walker is there, and how they move.
    fn threshold(&self, passage: usize, end: usize) -> (f32, f32, Motion<'a>) {
        let way = &self.stage.layout.passages[passage];
        let look = self.stage.set.doors.passage_look(passage);
        let rise = look.climb * f32::from(self.stage.set.doors.slope(passage, end) as i8);
        let motion = look.pose.as_ref().map_or(Motion::Walking, |pose| Motion::Posed(&pose.value));
        match (look.opening, way.link) {
            (None, _) => (look.foot, rise, motion),
            (Some(_), Link::Marked) if way.ends[end].has_alcove => (-IN_LANDING, look.sill + rise, motion),
            (Some(_), Link::Marked) => (BLIND_THRESHOLD, look.sill, motion),
            _ => (0.0, look.sill.max(look.climb * f32::from(look.pose.is_some())), motion),
        }
    }

    fn has_sill(&self, passage: usize) -> bool {
        self.stage.set.doors.passage_look(passage).sill > 0.0
    }

    /// Returns the time at which the walker is in the doorway.
    fn enter(&mut self, passage: usize, end: usize) -> f32 {
        let mouth = self.stage.layout.passages[passage].ends[end];
        let (depth, lift, motion) = self.threshold(passage, end);
        self.head_for(self.line_up(&mouth, depth));
        self.pending.push(mouth.inside(depth.max(0.0) + LINE_UP - STRAIGHT_ON));
        self.flush();
        if self.track.end().facing.dot(mouth.inward) > -FACING_DOOR_COSINE {
            self.track.turn_to(-mouth.inward);
        }
        if self.has_sill(passage) {
            self.glide(self.on_floor(&mouth, depth.max(0.0) + OVER_SILL, lift, -mouth.inward), motion);
        }
        let (from, threshold) = (self.track.end().at, self.on_floor(&mouth, depth, lift, -mouth.inward));
        let entered = self.track.seconds() + self.seconds_for(threshold.at - from, motion);
        match Exit::of_passage(self.stage, passage, end, threshold.at, self.size).filter(|_| !self.is_ride(passage)) {
            Some(exit) => {
                let at = self.part_way(threshold.at, from, exit, motion);
                self.track.go(Spot { at, ..threshold }, entered - self.track.seconds(), motion);
                self.track.reach_further(threshold.at - at, exit.veil);
                self.track.go(threshold, self.seconds_beyond(Some(exit)), motion);
                self.track.reach_further(exit.beyond, exit.veil);
            }
            None => self.glide(threshold, motion),
        }
        entered
    }

    fn leave(&mut self, passage: usize, end: usize, by_cut: bool, entered: f32) {
        let mouth = self.stage.layout.passages[passage].ends[1 - end];
        let (depth, lift, motion) = self.threshold(passage, 1 - end);
        let has_opening = self.stage.set.doors.passage_look(passage).opening.is_some();
        // One comes down a ladder facing it.
        let facing = if has_opening || lift <= 0.0 { mouth.inward } else { -mouth.inward };
        let (spot, is_ride) = (self.on_floor(&mouth, depth, lift, facing), by_cut && self.is_ride(passage));
        let (left, exit) = (
            self.track.seconds(),
            Exit::of_passage(self.stage, passage, 1 - end, spot.at, self.size).filter(|_| !is_ride),
        );
        if is_ride {
            self.ride_cabin(spot, self.stage.set.doors.slope(passage, end));
        } else if by_cut || !has_opening {
            self.track.go(spot, 0.0, Motion::Cut);
            exit.into_iter().for_each(|exit| self.track.reach_further(exit.beyond, exit.veil));
            self.emerging = exit;
        } else {
            self.glide(spot, motion);
        }
        let (times, sinks) = ([entered, self.track.seconds()], !has_opening && lift > 0.0);
        if sinks {
            self.glide(self.on_floor(&mouth, depth, 0.0, facing), motion);
            self.track.turn_to(mouth.inward);
        }
        if self.has_sill(passage) {
            self.glide(self.on_floor(&mouth, depth.max(0.0) + OVER_SILL, lift, mouth.inward), motion);
        }
        let last_step = if sinks { Motion::Walking } else { motion };
        self.glide(self.on_floor(&mouth, depth.max(0.0) + LINE_UP - STRAIGHT_ON, 0.0, mouth.inward), last_step);
        let passing = match self.stage.layout.passages[passage].ends[end].has_alcove {
            _ if sinks => times[1] + SINKING_SEEN_SECONDS,
            // In a landing behind the wall, they would be out of sight.
            true if by_cut && has_opening => entered - BEFORE_LANDING / self.pace * CLIMBING_SLOWNESS,
            _ => left - PASSING_LEAD_SECONDS,
        };
        let landed = if motion == Motion::Walking {
            times[1] + self.seconds_beyond(exit)
        } else {
            self.track.seconds() - LANDED_LEAD_SECONDS
        };
        let mut open = [[times[0] - DOOR_OPENS_SECONDS, times[1] + self.seconds_beyond(exit) + DOOR_SHUTS_SECONDS]; 2];
        if is_ride {
            (open[end][1], open[1 - end][0]) = (times[0] + DOOR_SHUTS_SOON_SECONDS, times[1] - CABIN_OPENS_SECONDS);
        }
        self.crossings.push(Crossing { who: self.who, passage, times, landed, passing, open, is_ride });
        self.pending.push(self.line_up(&mouth, depth));
    }

    /// Turns to the door, and waits for it to shut, for the ride, and for it to open at `arrival`.
    fn ride_cabin(&mut self, arrival: Spot, slope: Ordering) {
        let rise = Vec3::Z * CABIN_RISE * f32::from(slope as i8);
        self.track.turn_to(-self.track.end().facing);
        self.track.wait_until(self.track.seconds() + CABIN_WAIT_SECONDS[0]);
        self.track.go(Spot { at: self.track.end().at + rise, ..self.track.end() }, CABIN_SECONDS, Motion::Still);
        self.leave_floor(slope);
        self.track.go(Spot { at: arrival.at - rise, ..arrival }, 0.0, Motion::Cut);
        self.leave_floor(slope.reverse());
        self.track.go(arrival, CABIN_SECONDS, Motion::Still);
        self.track.wait_until(self.track.seconds() + CABIN_WAIT_SECONDS[1]);
    }

    fn leave_floor(&mut self, slope: Ordering) {
        let here = self.track.end();
        if slope.is_ne() {
            let exit = Exit::upright(&self.stage.layout.rooms[here.room], here.at, slope.is_gt(), self.size);
            self.track.reach_further(exit.beyond, exit.veil);
        }
    }

    /// Acts a move that the rules make in one go: out by the first door on the way, and in by the last.
    /// With no `goal`, the character leaves the level.
    pub fn travel(&mut self, goal: Option<Spot>) {
        let (here, layout) = (self.track.end(), &self.stage.layout);
        let way = goal.and_then(|goal| layout.way(here.room, goal.room)).unwrap_or_default();
        match (&way[..], goal) {
            (&[(passage, end)], _) => self.pass(passage, end),
            (&[(first, first_end), .., (last, last_end)], _) => {
                let entered = self.enter(first, first_end);
                self.crossings.push(Crossing {
                    who: self.who,
                    open: [[entered - DOOR_OPENS_SECONDS, self.track.seconds() + DOOR_SHUTS_SOON_SECONDS]; 2],
                    is_ride: false,
                    passage: first,
                    times: [entered; 2],
                    landed: entered,
                    passing: entered - LEAVING_LEAD_SECONDS,
                });
                self.leave(last, last_end, true, entered);
            }
            (_, Some(goal)) if self.ride(goal.room, 0.0) => {}
            _ => {
                self.walk_near(here.on_plan() + here.facing * WALK_OFF, STANDING_ROOM);
                goal.into_iter().for_each(|goal| self.track.go(goal, 0.0, Motion::Cut));
            }
        }
        goal.into_iter().for_each(|goal| self.walk_to(goal.on_plan()));
    }

    /// Crosses a waterway to `room`, if there is one. A passenger gives the `departure` of the boat, and a rower 0.
    pub fn ride(&mut self, room: usize, departure: f32) -> bool {
        let from = self.track.end().room;
        let joins = |way: &Waterway| way.rooms == [from, room] || way.rooms == [room, from];
        let Some(index) = self.stage.set.rooms.waterways.iter().position(joins) else { return false };
        let way = &self.stage.set.rooms.waterways[index];
        let (side, ahead) = (usize::from(way.rooms[1] == from), way.outward_from(from).unwrap_or(Vec2::X));
        let poses = &self.stage.workshop.kit.defaults.poses;
        let (seat, pose) = if departure > 0.0 { (BOW_SEAT, &poses.riding) } else { (-STERN_SEAT, &poses.rowing) };
        let aboard = |at: Vec2| Spot {
            at: self.stage.layout.rooms[from].on_floor(at + ahead * seat) + Vec3::Z * SEAT_HEIGHT,
            room: from,
            facing: ahead,
        };
        let [start, end] = [side, 1 - side].map(|side| aboard(way.mooring(side)));
        self.head_for(way.shores[side] - ahead * ASHORE);
        self.flush();
        self.track.turn_to(ahead);
        self.glide(start, Motion::Walking);
        let left = departure.max(self.track.seconds() + SITTING_DOWN_SECONDS);
        let seated = Motion::Posed(&pose.value);
        self.track.go(start, left - self.track.seconds(), seated);
        let seconds = (start.at.distance(end.at) / BOAT_PACE).min(MAX_VOYAGE_SECONDS);
        self.track.go(Spot { room, ..end }, seconds, seated);
        self.voyage = Some(Voyage { who: self.who, waterway: index, side, times: [left, left + seconds] });
        self.glide(
            Spot::on_floor(&self.stage.layout, room, way.shores[1 - side] + ahead * ASHORE, ahead),
            Motion::Walking,
        );
        true
    }
}
