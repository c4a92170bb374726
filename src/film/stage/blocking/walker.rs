//! Takes a character across rooms and through doors, or over water.

use std::cmp::Ordering;

use glam::{Vec2, Vec3};

use crate::base::name::EntityId;
use crate::film::layout::{Link, Mouth, path};
use crate::film::stage::blocking::exits::{Exit, IN_LANDING};
use crate::film::stage::track::{Motion, Track};
use crate::film::stage::{Placement, Spot, Stage};

/// How far before a door a walker lines up with it.
const LINE_UP: f32 = 0.9;
/// How far into a room a walk goes.
const ARRIVAL: f32 = 2.1;
/// A walker is at the height of a sill from this far before it.
const OVER_SILL: f32 = 0.3;
/// A door starts to open this long before a walker is at it, and to shut this long after, once a camera has followed.
const DOOR_TIMES: [f32; 2] = [1.7, 1.9];
/// A cabin is seen to go this far at each end of its ride, and takes this long for it.
const CABIN_RISE: f32 = 1.1;
const CABIN_SECONDS: f32 = 0.75;
const RIDE_PACE: f32 = 2.2;
const ROWING: &str = "row";
const RIDING: &str = "sit";
/// Out of sight of a camera that goes along, a walker is this much quicker.
const HASTE: f32 = 1.2;

#[derive(Clone, Copy, Debug)]
pub(in crate::film::stage) struct Crossing {
    pub who: EntityId,
    pub passage: usize,
    /// When the walker is at the near threshold, and at the far one.
    pub times: [f32; 2],
    /// When they are on their own feet again.
    pub landed: f32,
    /// When they are best seen in the doorway. One who sinks through the floor is better seen from below.
    pub passing: f32,
    /// For each end of the passage, when its door starts to open and to shut.
    pub open: [[f32; 2]; 2],
    /// Between the two times, they are in a cabin.
    pub is_ride: bool,
}

/// A trip over a waterway, from one of its sides.
#[derive(Clone, Copy, Debug)]
pub(in crate::film::stage) struct Voyage {
    pub who: EntityId,
    pub waterway: usize,
    pub side: usize,
    pub times: [f32; 2],
}

pub(in crate::film::stage) struct Walker<'s, 'a> {
    stage: &'s Stage<'a>,
    placement: &'s Placement,
    who: EntityId,
    pace: f32,
    /// Corners not yet walked, kept so that they are rounded together.
    pending: Vec<Vec2>,
    /// The way in that the next glide starts from.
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
            pace: pace.max(0.3),
            pending,
            emerging,
            track: Track::new(start),
            crossings,
            voyage: None,
        }
    }

    fn head_for(&mut self, goal: Vec2) {
        let here = self.track.end();
        let obstacles = self.stage.obstacles(self.placement, here.room, &[self.who]);
        let from = self.pending.last().copied().unwrap_or(here.on_plan());
        self.pending.extend(&path(&self.stage.layout.rooms[here.room].outline, &obstacles, from, goal)[1..]);
    }

    fn flush(&mut self) {
        self.track.walk(&std::mem::take(&mut self.pending), self.pace);
    }

    pub fn walk_to(&mut self, goal: Vec2) {
        self.head_for(goal);
        self.flush();
    }

    /// From the door just passed to a free place a little way in, `degrees` to the left of straight on.
    pub fn step_in(&mut self, degrees: f32) {
        let here = self.track.end();
        let (from, outline) = (here.on_plan(), &self.stage.layout.rooms[here.room].outline);
        let ahead = from + crate::base::geometry::turned(here.facing, degrees) * ARRIVAL;
        let wish =
            if outline.separates(from, ahead) { outline.space_at(from).grown(-0.4).nearest(ahead) } else { ahead };
        self.walk_to(self.stage.free_place(self.placement, here.room, self.who, 0.7, wish));
    }

    /// Where a walker is straight before a threshold that is `depth` inside, and short of any wall that faces it.
    fn line_up(&self, mouth: &Mouth, depth: f32) -> Vec2 {
        let outline = &self.stage.layout.rooms[mouth.room].outline;
        let [near, far] = [LINE_UP - 0.4, LINE_UP].map(|before| depth.max(0.0) + before);
        let is_roomy = outline.contains(mouth.inside(far + 0.55))
            && !outline.separates(mouth.inside(near), mouth.inside(far + 0.55));
        mouth.inside(if is_roomy { far + 0.3 } else { near })
    }

    fn on_floor(&self, mouth: &Mouth, depth: f32, lift: f32, facing: Vec2) -> Spot {
        let spot = self.stage.spot(mouth.room, mouth.inside(depth), facing);
        Spot { at: spot.at + Vec3::Z * lift, ..spot }
    }

    fn seconds_for(&self, way: Vec3, motion: Motion) -> f32 {
        way.length() / self.pace * if motion == Motion::Walking { 1.0 } else { 1.8 }
    }

    /// The seconds that it takes to get out of sight from a threshold.
    fn seconds_beyond(&self, exit: Option<Exit>) -> f32 {
        exit.map_or(0.0, |exit| exit.beyond.length() / self.pace / HASTE)
    }

    /// The point of a way from a threshold that is passed when the whole track is on that threshold. At a ladder it is
    /// straight above or below.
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
        self.stage.passage_look(passage).rides && way.ends.iter().all(|end| end.has_alcove)
    }

    /// How far inside its room the threshold of a mouth lies, how high the walker is there, and how they move.
    fn threshold(&self, passage: usize, end: usize) -> (f32, f32, Motion<'a>) {
        let way = &self.stage.layout.passages[passage];
        let look = self.stage.passage_look(passage);
        let rise = look.climb * f32::from(self.stage.slope(passage, end) as i8);
        let motion = look.pose.as_ref().map_or(Motion::Walking, |pose| Motion::Posed(&pose.value));
        match (look.opening, way.link) {
            (None, _) => (look.foot, rise, motion),
            (Some(_), Link::Marked) if way.ends[end].has_alcove => (-IN_LANDING, look.sill + rise, motion),
            (Some(_), Link::Marked) => (0.25, look.sill, motion),
            _ => (0.0, look.sill.max(look.climb * f32::from(look.pose.is_some())), motion),
        }
    }

    fn has_sill(&self, passage: usize) -> bool {
        self.stage.passage_look(passage).sill > 0.0
    }

    /// Gives the time at which the walker is in the doorway.
    fn enter(&mut self, passage: usize, end: usize) -> f32 {
        let mouth = self.stage.layout.passages[passage].ends[end];
        let (depth, lift, motion) = self.threshold(passage, end);
        self.head_for(self.line_up(&mouth, depth));
        self.pending.push(mouth.inside(depth.max(0.0) + LINE_UP - 0.4));
        self.flush();
        if self.track.end().facing.dot(mouth.inward) > -0.3 {
            self.track.turn_to(-mouth.inward);
        }
        if self.has_sill(passage) {
            self.glide(self.on_floor(&mouth, depth.max(0.0) + OVER_SILL, lift, -mouth.inward), motion);
        }
        let (from, threshold) = (self.track.end().at, self.on_floor(&mouth, depth, lift, -mouth.inward));
        let entered = self.track.seconds() + self.seconds_for(threshold.at - from, motion);
        match self.stage.exit(self.who, passage, end, threshold.at).filter(|_| !self.is_ride(passage)) {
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
        let has_opening = self.stage.passage_look(passage).opening.is_some();
        // One comes down a ladder facing it.
        let facing = if has_opening || lift <= 0.0 { mouth.inward } else { -mouth.inward };
        let (spot, is_ride) = (self.on_floor(&mouth, depth, lift, facing), by_cut && self.is_ride(passage));
        let (left, exit) =
            (self.track.seconds(), self.stage.exit(self.who, passage, 1 - end, spot.at).filter(|_| !is_ride));
        if is_ride {
            self.ride_cabin(spot, self.stage.slope(passage, end));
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
        self.glide(self.on_floor(&mouth, depth.max(0.0) + LINE_UP - 0.4, 0.0, mouth.inward), last_step);
        let passing = match self.stage.layout.passages[passage].ends[end].has_alcove {
            _ if sinks => times[1] + 0.16,
            // In a landing behind the wall, they would be out of sight.
            true if by_cut && has_opening => entered - 0.85 / self.pace * 1.8,
            _ => left - 0.06,
        };
        let landed =
            if motion == Motion::Walking { times[1] + self.seconds_beyond(exit) } else { self.track.seconds() - 0.3 };
        let mut open = [[times[0] - DOOR_TIMES[0], times[1] + self.seconds_beyond(exit) + DOOR_TIMES[1]]; 2];
        if is_ride {
            (open[end][1], open[1 - end][0]) = (times[0] + 0.3, times[1] - 0.6);
        }
        self.crossings.push(Crossing { who: self.who, passage, times, landed, passing, open, is_ride });
        self.pending.push(self.line_up(&mouth, depth));
    }

    /// Turns to the door, and waits for it to shut, for the ride, and for it to open at `arrival`.
    fn ride_cabin(&mut self, arrival: Spot, slope: Ordering) {
        let rise = Vec3::Z * CABIN_RISE * f32::from(slope as i8);
        self.track.turn_to(-self.track.end().facing);
        self.track.wait_until(self.track.seconds() + 0.25);
        self.track.go(Spot { at: self.track.end().at + rise, ..self.track.end() }, CABIN_SECONDS, Motion::Still);
        self.leave_floor(slope);
        self.track.go(Spot { at: arrival.at - rise, ..arrival }, 0.0, Motion::Cut);
        self.leave_floor(slope.reverse());
        self.track.go(arrival, CABIN_SECONDS, Motion::Still);
        self.track.wait_until(self.track.seconds() + 0.65);
    }

    fn leave_floor(&mut self, slope: Ordering) {
        let (here, size) = (self.track.end(), self.stage.looks.costumes.get(&self.who).map_or(1.0, |one| one.height()));
        if slope.is_ne() {
            let exit = self.stage.upright_exit(here.room, here.at, slope.is_gt(), size);
            self.track.reach_further(exit.beyond, exit.veil);
        }
    }

    /// For a move that the rules make in one go: out by the first door on the way, and in by the last.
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
                    open: [[entered - DOOR_TIMES[0], self.track.seconds() + 0.3]; 2],
                    is_ride: false,
                    passage: first,
                    times: [entered; 2],
                    landed: entered,
                    passing: entered - 0.14,
                });
                self.leave(last, last_end, true, entered);
            }
            (_, Some(goal)) if self.ride(goal.room, 0.0) => {}
            _ => {
                self.walk_to(self.stage.free_place(
                    self.placement,
                    here.room,
                    self.who,
                    0.4,
                    here.on_plan() + here.facing * 2.0,
                ));
                goal.into_iter().for_each(|goal| self.track.go(goal, 0.0, Motion::Cut));
            }
        }
        goal.into_iter().for_each(|goal| self.walk_to(goal.on_plan()));
    }

    /// Crosses a waterway to `room`, if there is one. The boat does not leave before `departure`.
    pub fn ride(&mut self, room: usize, departure: f32) -> bool {
        let from = self.track.end().room;
        let joins = |way: &crate::film::stage::Waterway| way.rooms == [from, room] || way.rooms == [room, from];
        let Some(index) = self.stage.waterways.iter().position(joins) else { return false };
        let way = &self.stage.waterways[index];
        let (side, ahead) = (usize::from(way.rooms[1] == from), way.outward_from(from).unwrap_or(Vec2::X));
        // A passenger sits in the bow.
        let seat = ahead * if departure > 0.0 { 0.75 } else { -0.55 };
        let aboard = |at: Vec2| Spot {
            at: self.stage.layout.rooms[from].on_floor(at + seat) + Vec3::Z * 0.14,
            room: from,
            facing: ahead,
        };
        let [start, end] = [side, 1 - side].map(|side| aboard(way.mooring(side)));
        self.head_for(way.shores[side] - ahead * 0.6);
        self.flush();
        self.track.turn_to(ahead);
        self.glide(start, Motion::Walking);
        let left = departure.max(self.track.seconds() + 0.4);
        let seated = Motion::Posed(if departure > 0.0 { RIDING } else { ROWING });
        self.track.go(start, left - self.track.seconds(), seated);
        let seconds = (start.at.distance(end.at) / RIDE_PACE).min(6.0);
        self.track.go(Spot { room, ..end }, seconds, seated);
        self.voyage = Some(Voyage { who: self.who, waterway: index, side, times: [left, left + seconds] });
        self.glide(self.stage.spot(room, way.shores[1 - side] + ahead * 0.6, ahead), Motion::Walking);
        true
    }
}
