//! The master track: which camera is on air, and when a cut may come.

use super::message_board;
use super::node::{Cut, Mount};
use super::notes::{Order, OrderedShot};
use super::operator::{Camera, OnAir, Operator};
use super::planned_shot::PlannedShot;
use super::style::MIN_SHOT_SECONDS;
use super::unit::Unit;
use crate::base::geometry::{best, lerp, smoothstep};
use crate::base::yaml::keyword;
use crate::film::camera::clip::{Clip, Keyframe, catmull_rom};
use crate::film::camera::grammar::Setup;
use crate::film::camera::reel::Reel;
use crate::film::camera::shot::pinned_lens;
use crate::film::camera::ticks::{EPSILON, Interval, TICK_RATE};
use crate::film::camera::walls::Walls;
use crate::film::stage::Reach;
use crate::graphics::scene::Lens;
use crate::level::pin::PinnedCamera;

const ROOT: &str = "camera";
/// No cut comes within so many seconds before the climax that is on air, or after it.
const ROUND_CLIMAX: [f32; 2] = [0.5, 0.6];
/// A cut is from the frame before it, which is about so many seconds earlier.
const LAST_FRAME: f32 = 1.0 / 24.0;
/// Another event takes the air only if it is more urgent by this much.
const URGENCY_MARGIN: f32 = 0.5;
/// A move that starts later than this after a frame, in seconds, cannot bend the spline that the frame is on.
const RUN_OUT: f32 = 1.0;
/// Of the cameras on one event, each is less urgent by this much than the one that runs the tree before.
const LATER_TREE_URGENCY: f32 = 0.01;
/// A shot that fails within so many seconds of the horizon is held to it.
const HORIZON_SLACK: f32 = 0.3;
/// An event gets no new angle unless it has so many seconds left.
const MIN_EVENT_LEFT: f32 = 0.9;
/// A shot has run its length once it is within so many seconds of it.
const STALE_MARGIN: f32 = 0.1;

/// A shot on the master track.
struct Aired {
    from: f32,
    camera: usize,
    /// The index of the shot among those of its camera.
    shot: usize,
    why: String,
}

struct Master<'m, 's, 'a> {
    unit: &'m Unit<'s, 'a>,
    cameras: Vec<Camera>,
    aired: Vec<Aired>,
    now: f32,
    /// The next ordered cut, or else the end of the film, comes at this time.
    horizon: f32,
    on_air: Option<OnAir>,
}

/// Films the play, and returns the master track and each camera's own.
pub(super) fn film(unit: &Unit, cameras: usize, orders: &[Order]) -> (Reel, Vec<Reel>) {
    let (cameras, seconds) = (Vec::from_iter((0..cameras).map(|_| Camera::default())), unit.previs.play.seconds);
    let mut master = Master { unit, cameras, aired: Vec::new(), now: -1.0, horizon: seconds, on_air: None };
    for tick in 0..(seconds.min(unit.previs.planning.until + RUN_OUT) * TICK_RATE).ceil().max(1.0) as usize {
        // A cut that has to come between two ticks takes the place of the second.
        let (last, time) = (master.now, tick as f32 / TICK_RATE);
        let is_now = |at: &f32| last < *at && *at <= time;
        let ordered = orders.iter().flat_map(|order| [order.from, order.to]).find(is_now);
        master.now = ordered.or(master.shot().map(|shot| shot.good_until).filter(is_now)).unwrap_or(time);
        master.horizon =
            orders.iter().flat_map(|order| [order.from, order.to]).find(|&at| at > master.now).unwrap_or(seconds);
        master.tick(orders.iter().find(|order| (order.from..order.to).contains(&master.now)), ordered.is_some());
    }
    let clip = |Aired { from, camera, shot, why }: &Aired| {
        let clip = &master.cameras[*camera].shots[*shot].0.clip;
        Clip { from: *from, reasons: [std::slice::from_ref(why), &clip.reasons].concat(), ..clip.clone() }
    };
    let feed = |camera: &Camera| Reel { clips: camera.shots.iter().map(|(planned, _)| planned.clip.clone()).collect() };
    (Reel { clips: master.aired.iter().map(clip).collect() }, master.cameras.iter().map(feed).collect())
}

impl Master<'_, '_, '_> {
    fn shot(&self) -> Option<&PlannedShot> {
        self.aired.last().map(|aired| &self.cameras[aired.camera].shots[aired.shot].0)
    }

    fn setup_of(&self, clip: &Clip, time: f32) -> Setup {
        let (previs, key) = (&self.unit.previs, clip.keyframe_at(time));
        clip.setup(previs.play, &previs.instant(key.room, time), &key, previs.aspect)
    }

    fn operate<T>(&mut self, number: usize, may_cut: bool, work: impl FnOnce(&mut Operator) -> T) -> T {
        let is_on_air = self.aired.last().is_some_and(|aired| aired.camera == number);
        let (unit, now, horizon, on_air) = (self.unit, self.now, self.horizon, self.on_air.as_ref());
        work(&mut Operator {
            unit,
            camera: &mut self.cameras[number],
            number,
            now,
            is_on_air,
            may_cut,
            on_air,
            horizon,
        })
    }

    /// Ticks a camera's tree, and returns whether it made a new shot.
    fn run(&mut self, number: usize, may_cut: bool, afresh: bool) -> bool {
        let (count, trees) = (self.cameras[number].shots.len(), self.unit.trees);
        let mut progress =
            Some(std::mem::take(&mut self.cameras[number].progress)).filter(|_| !afresh).unwrap_or_default();
        self.operate(number, may_cut, |operator| progress.tick(trees, ROOT, operator));
        self.cameras[number].progress = progress;
        self.cameras[number].shots.len() > count
    }

    /// Gives a camera a shot, whatever its tree says.
    fn force_shot(&mut self, number: usize, idioms: &[&str], cut: &Cut, seconds: Option<f32>, by: &str) {
        let count = self.cameras[number].shots.len();
        for names in [idioms, &["overhead"], &["wander"]] {
            if self.cameras[number].shots.len() == count {
                let names = Vec::from_iter(names.iter().map(|&name| name.to_owned()));
                self.operate(number, true, |operator| operator.shoot(&names, cut, seconds, true, by));
            }
        }
    }

    fn air(&mut self, camera: usize, why: String) {
        self.aired.push(Aired { from: self.now, camera, shot: self.cameras[camera].shots.len() - 1, why });
    }

    fn urgency(&self, camera: usize) -> f32 {
        self.cameras[camera].assignment.map_or(f32::MIN, |(event, nth)| {
            self.unit.events[event].urgency(self.now) - LATER_TREE_URGENCY * nth as f32
        })
    }

    /// Tests that a camera's shot is of its event, will last, and may follow the one on air.
    fn is_ready(&self, camera: usize) -> bool {
        let Camera { shots, assignment, .. } = &self.cameras[camera];
        shots.last().is_some_and(|(planned, event)| {
            let is_own = *event == assignment.map(|(event, _)| event)
                && planned.good_until >= (self.now + MIN_SHOT_SECONDS).min(self.horizon) - EPSILON;
            is_own
                && (planned.span.from == self.now
                    || self.on_air.as_ref().is_none_or(|on_air| {
                        on_air.setup.broken_by(&self.setup_of(&planned.clip, self.now + EPSILON)).next().is_none()
                    }))
        })
    }

    /// Runs every camera for one tick, and cuts if it should. `is_edge` is set where an order begins or ends.
    fn tick(&mut self, order: Option<&Order>, is_edge: bool) {
        let (now, events, current) = (self.now, &self.unit.events, self.aired.last().map(|aired| aired.camera));
        message_board::assign(&mut self.cameras, events, current, now);
        self.on_air = self.shot().map(|shot| OnAir {
            setup: self.setup_of(&shot.clip, shot.span.clamp(now - LAST_FRAME)),
            idiom: shot.clip.idiom.clone(),
            room: shot.clip.keyframe_at(now).room,
        });
        for camera in (0..self.cameras.len()).filter(|&camera| Some(camera) != current) {
            if !self.run(camera, true, false) && self.cameras[camera].shots.is_empty() {
                self.force_shot(camera, &[], &Cut::default(), None, "want of any other shot");
            }
        }
        let most_urgent = best(0..self.cameras.len(), |&camera| self.urgency(camera)).unwrap_or(0);
        let chosen = match order.map(|order| (order, &order.shot)) {
            Some((_, &OrderedShot::Camera(camera))) => Some(camera),
            Some((order, _)) => {
                return if is_edge {
                    self.cut_as_ordered(order, most_urgent)
                };
            }
            None => None,
        };
        let (Some(current), Some(shot), false) = (current, self.shot(), is_edge) else {
            let why = order.map_or(
                if current.is_some() { "the ordered shot ends" } else { "the film opens" }.to_owned(),
                |order| format!("ordered at line {}", order.line),
            );
            return self.cut_to(chosen.unwrap_or(most_urgent), why);
        };
        let aired = &self.aired[self.aired.len() - 1];
        let event =
            self.cameras[current].shots[aired.shot].1.map(|event| &events[event]).filter(|event| now < event.to);
        let (age, left) = (now - aired.from, self.horizon - now);
        // A shot that would fail too near the horizon has to go while there is still time for another.
        let fails_late = shot.good_until < self.horizon - HORIZON_SLACK && left < MIN_SHOT_SECONDS + 1.0 / TICK_RATE;
        let is_due = (now >= shot.good_until || fails_late) && age >= MIN_SHOT_SECONDS && left >= MIN_SHOT_SECONDS;
        let ends_in_jump =
            shot.good_until == shot.span.to && shot.span.to - now < MIN_SHOT_SECONDS && self.jumps_at(shot);
        let is_at_climax = event
            .and_then(|event| event.climax)
            .is_some_and(|climax| (climax - ROUND_CLIMAX[0]..climax + ROUND_CLIMAX[1]).contains(&now));
        let may_cut = age >= MIN_SHOT_SECONDS && left >= MIN_SHOT_SECONDS && !is_at_climax && !ends_in_jump;
        let own_urgency = event.map_or(f32::MIN, |event| event.urgency(now));
        let is_same_event = |camera: usize| {
            self.cameras[camera]
                .assignment
                .zip(event)
                .is_some_and(|((own, _), event)| std::ptr::eq(&events[own], event))
        };
        let has_time = event.is_none_or(|event| event.to - now > MIN_EVENT_LEFT);
        let is_stale = age
            > event.and_then(|event| event.shot_seconds).unwrap_or(self.unit.style_settings.shot_seconds)
                - STALE_MARGIN
            && has_time;
        let sibling = (0..self.cameras.len()).find(|&camera| camera != current && is_same_event(camera));
        let (wanted, why) = match chosen {
            Some(camera) => (camera, "its tree cuts".to_owned()),
            None if event.is_none() => (most_urgent, "the last event is over".to_owned()),
            None if self.urgency(most_urgent) > own_urgency + URGENCY_MARGIN => {
                (most_urgent, format!("it is more urgent: {:.1} against {own_urgency:.1}", self.urgency(most_urgent)))
            }
            None if !is_same_event(current) => {
                (sibling.unwrap_or(most_urgent), "the camera on air is needed elsewhere".to_owned())
            }
            None => sibling
                .filter(|_| is_stale)
                .map_or((current, "its tree cuts".to_owned()), |camera| (camera, "another angle is due".to_owned())),
        };
        let may_recut = may_cut && (has_time || !is_same_event(current)) && self.cameras[current].assignment.is_some();
        if is_due {
            let cause = if self.jumps_at(shot) && now >= shot.span.to {
                "its subject has left the scene"
            } else {
                "the shot on air would not last"
            };
            self.cut_to(wanted, if wanted == current { cause.to_owned() } else { why });
        } else if wanted != current
            && may_cut
            && (self.is_ready(wanted) || self.run(wanted, true, true) && self.is_ready(wanted))
        {
            self.air(wanted, why);
        } else if self.run(current, may_recut && wanted == current, false) {
            self.air(current, why);
        }
    }

    fn jumps_at(&self, shot: &PlannedShot) -> bool {
        shot.clip.framing.goes_with.is_some_and(|who| self.unit.previs.play.jumps(who).contains(&shot.span.to))
    }

    /// Puts a camera on air, with a new shot if its own will not do.
    fn cut_to(&mut self, camera: usize, why: String) {
        let is_on_air = self.aired.last().is_some_and(|aired| aired.camera == camera);
        if (is_on_air || !self.is_ready(camera)) && !self.run(camera, true, true) {
            self.force_shot(
                camera,
                &["full", "high-angle", "overhead"],
                &Cut::default(),
                None,
                "want of any other shot",
            );
        }
        self.air(camera, why);
    }

    fn cut_as_ordered(&mut self, order: &Order, most_urgent: usize) {
        match &order.shot {
            OrderedShot::Idiom(name, lens) => {
                let cut = Cut { lens: *lens, mount: Mount::Pan, ..Cut::default() };
                self.force_shot(
                    most_urgent,
                    &[&keyword(&name.value)],
                    &cut,
                    Some(order.to - order.from),
                    "the director's order",
                );
            }
            OrderedShot::Path(room, points) => {
                let planned = self.along(order, room.map(|room| room.index()), points, most_urgent);
                self.cameras[most_urgent].shots.push((planned, None));
            }
            OrderedShot::Camera(_) => {}
        }
        self.air(most_urgent, format!("ordered at line {}", order.line));
    }

    /// Moves a camera on a spline through the points, easing in and out. Walls are cut away if it leaves the room.
    fn along(&self, order: &Order, room: Option<usize>, points: &[PinnedCamera], camera: usize) -> PlannedShot {
        let (play, span) = (self.unit.previs.play, Interval { from: order.from, to: order.to });
        let beat =
            self.cameras[camera].assignment.map_or(play.latest(order.from), |(event, _)| self.unit.events[event].beat);
        let room = room.unwrap_or_else(|| play.stage.focus_room(play.beats[beat], order.from - play.starts[beat]));
        let plan = &play.stage.layout.rooms[room];
        let key = |time: f32| {
            let place = smoothstep(span.from, span.to, time) * (points.len() - 1) as f32;
            let lenses = [0, 1, 2, 3]
                .map(|nth| points[(place as usize + nth).saturating_sub(1).min(points.len() - 1)])
                .map(|point| pinned_lens(&point, plan.corner()));
            let between = |of: fn(&Lens) -> f32| lerp(of(&lenses[1]), of(&lenses[2]), place.fract());
            let [position, target] = [lenses.map(|lens| lens.position), lenses.map(|lens| lens.target)]
                .map(|points| catmull_rom(points, place.fract()));
            Keyframe::new(
                Lens {
                    roll: between(|lens| lens.roll),
                    ..Lens::new(position, target, between(|lens| lens.millimetres))
                },
                target,
                room,
            )
        };
        let mut clip = Clip {
            beat,
            camera: Some(camera + 1),
            ..Clip::new(span, "path", "Camera path", span.times().map(key).collect())
        };
        if clip.keyframes.iter().any(|key| !play.stage.set.rooms.is_open_air(room, key.lens.position)) {
            (clip.walls, clip.framing.reach) = (Walls::Sinking, Reach::FROM_OUTSIDE);
        }
        PlannedShot { clip, span, good_until: span.to, score: 0.0 }
    }
}
