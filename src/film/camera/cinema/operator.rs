//! One camera and whoever works it: its blackboard, and what the leaves of its tree do.

use std::collections::BTreeMap;

use glam::{Quat, Vec3};

use super::behaviour::{Agent, Progress, Status};
use super::candidates::wandering;
use super::events::{ACT_TAIL, Event};
use super::node::{Cut, Move};
use super::penalty::Penalty;
use super::planned_shot::PlannedShot;
use super::request::{IMMINENT_SECONDS, ShotRequest};
use super::style::MIN_SHOT_SECONDS;
use super::unit::Unit;
use crate::base::geometry::{lerp, smoothstep};
use crate::base::yaml::keyword;
use crate::film::camera::grammar::Setup;
use crate::film::camera::subject::Landmarks;
use crate::film::camera::ticks::{EPSILON, Interval, TICK_RATE};
use crate::film::stage::Participant;

/// Once a shot scores this much, the idioms further down the list are not tried.
const GOOD_ENOUGH: f32 = -1.6;
/// A wandering shot is planned so many seconds longer than it is wanted.
const WANDER_SPARE: f32 = 3.0;
/// Each shot that a camera takes moves it on by so many of the places to wander to.
const WANDER_STEP: usize = 5;
/// A shot is drawn out to include a climax that comes within so many seconds of its end.
const CLIMAX_REACH: f32 = 0.6;
/// A shot is planned at least so many seconds longer than the shortest that is allowed.
const SHOT_MARGIN: f32 = 0.1;
/// Even a shot that is forced at the very end of a film lasts this long.
const MIN_FORCED_SECONDS: f32 = 0.01;

/// The actor is `moving` if they go more than so many metres between these seconds from now.
const MOVING_METRES: f32 = 0.5;
const MOVING_BETWEEN: [f32; 2] = [0.3, 1.3];
/// The test for `new-room` asks where the actor will be so many seconds from now.
const NEW_ROOM_SECONDS: f32 = 0.5;
/// A zoom stays between these focal lengths.
const ZOOM_LIMITS: [f32; 2] = [8.0, 600.0];

#[derive(Default)]
pub(super) struct Camera {
    /// The camera's event, and which of that event's trees it runs.
    pub assignment: Option<(usize, usize)>,
    pub progress: Progress,
    pub blackboard: BTreeMap<String, String>,
    /// The camera has filmed these shots, each for an event or for none.
    pub shots: Vec<(PlannedShot, Option<usize>)>,
    /// These say what the camera has tried in vain since its last shot.
    pub refused: Vec<String>,
}

/// What viewers see now.
pub(super) struct OnAir {
    pub setup: Setup,
    pub idiom: String,
    pub room: usize,
}

/// Works a camera for one tick.
pub(super) struct Operator<'o, 's, 'a> {
    pub unit: &'o Unit<'s, 'a>,
    pub camera: &'o mut Camera,
    pub number: usize,
    pub now: f32,
    pub is_on_air: bool,
    pub may_cut: bool,
    pub on_air: Option<&'o OnAir>,
    /// No shot is wanted past this time.
    pub horizon: f32,
}

impl<'o> Operator<'o, '_, '_> {
    fn event(&self) -> Option<&'o Event> {
        self.camera.assignment.map(|(event, _)| &self.unit.events[event])
    }

    fn cast(&self, roles: &[String]) -> Vec<Participant> {
        let Some(event) = self.event() else { return Vec::new() };
        let (stage, all) = (self.unit.previs.play.stage, &event.participants);
        let is_character = |participant: &&Participant| participant.entity().is_some_and(|id| stage.is_character(id));
        let other = all.iter().skip(1).find(is_character).or(all.get(1));
        let mut cast = Vec::new();
        for role in roles {
            let participants = match role.as_str() {
                "actor" => Vec::from_iter(all.first()),
                "other" => Vec::from_iter(other),
                _ => all.iter().collect(),
            };
            cast.extend(Vec::from_iter(participants.into_iter().filter(|participant| !cast.contains(*participant))));
        }
        cast
    }

    /// Tries each of `idioms`, and keeps the best shot. With `seconds`, it is one that the director has ordered.
    pub fn shoot(&mut self, idioms: &[String], cut: &Cut, seconds: Option<f32>, is_forced: bool, path: &str) -> Status {
        let (unit, play, now) = (self.unit, self.unit.previs.play, self.now);
        let Some(event) = self.event().filter(|_| idioms != ["wander"]) else {
            let span = Interval { from: now, to: now + seconds.unwrap_or(self.shot_seconds()) + WANDER_SPARE };
            let planned = wandering(&unit.previs, span, self.number + self.camera.shots.len() * WANDER_STEP);
            return self.keep(planned, vec![format!("by {path}")]);
        };
        let roles = Vec::from_iter(cut.on.iter().flat_map(|role| self.resolve(role)));
        let subjects = self.cast(&if roles.is_empty() { vec!["all".to_owned()] } else { roles });
        let jumps = subjects.first().and_then(|main| main.entity()).map(|who| play.jumps(who)).unwrap_or_default();
        let limit = jumps.into_iter().find(|&jump| jump > now + 2.0 * EPSILON).unwrap_or(play.seconds);
        let phase_end = if event.act > now + IMMINENT_SECONDS { event.act } else { event.to };
        let mut to = seconds.map_or((now + self.shot_seconds()).min(phase_end), |seconds| now + seconds);
        if let Some(climax) =
            event.climax.filter(|&climax| now < climax && climax < to + CLIMAX_REACH && phase_end == event.to)
        {
            to = to.max(climax + ACT_TAIL);
        }
        // No time is left for another shot before a cut that has to come.
        let end = limit.min(self.horizon);
        to = if to.max(now + MIN_SHOT_SECONDS) > end - MIN_SHOT_SECONDS {
            end
        } else {
            to.max(now + MIN_SHOT_SECONDS + SHOT_MARGIN)
        };
        if subjects.is_empty() || !is_forced && limit - now < MIN_SHOT_SECONDS {
            return Status::Failure;
        }
        let (span, on_air) =
            (Interval { from: now, to: to.max(now + MIN_FORCED_SECONDS) }, self.on_air.map(|on_air| &on_air.setup));
        let request = ShotRequest {
            previs: &unit.previs,
            takes: unit.takes,
            event,
            subjects,
            span,
            limit: limit.max(span.to),
            mount: cut.mount,
            lens: event.lens.or(cut.lens),
            on_air,
            is_forced,
        };
        let mut found: Option<PlannedShot> = None;
        for (rank, name) in idioms.iter().enumerate() {
            let cost = Penalty::LaterIdiom.times(rank as f32)
                + Penalty::RepeatedIdiom.when(self.on_air.is_some_and(|on_air| on_air.idiom == *name));
            match request.place(unit.idioms, name) {
                Ok(planned) if found.as_ref().is_none_or(|best| planned.score - cost > best.score) => {
                    found = Some(PlannedShot { score: planned.score - cost, ..planned })
                }
                Ok(_) => self.camera.refused.push(format!("{name} scored less")),
                Err(cause) => self.camera.refused.push(format!("not {name}: {cause}")),
            }
            if found.as_ref().is_some_and(|best| best.score > GOOD_ENOUGH) {
                break;
            }
        }
        let Some(planned) = found else { return Status::Failure };
        let summary = format!(
            "covers `{}`, of priority {}, in its {} phase, by {path}",
            event.name,
            event.priority,
            event.phase(now)
        );
        self.keep(planned, vec![summary])
    }

    fn keep(&mut self, mut planned: PlannedShot, reasons: Vec<String>) -> Status {
        let mut refused = std::mem::take(&mut self.camera.refused);
        refused.sort();
        refused.dedup();
        (planned.clip.camera, planned.clip.shake) =
            (Some(self.number + 1), self.unit.style_settings.shake * f32::from(!planned.clip.is_overview));
        planned.clip.reasons = [reasons, refused].concat();
        self.camera.shots.push((planned, self.camera.assignment.map(|(event, _)| event)));
        Status::Success
    }

    /// Returns where to aim at a participant now.
    fn position_of(&self, participant: Participant, room: usize) -> Option<Vec3> {
        let instant = self.unit.previs.instant(room, self.now + EPSILON);
        instant
            .find(self.unit.previs.play.stage, participant)
            .map(|found| Landmarks::of(found).head.midpoint(found.anchor))
    }
}

fn answer(is_so: bool) -> String {
    if is_so { "yes" } else { "no" }.to_owned()
}

impl Agent for Operator<'_, '_, '_> {
    fn now(&self) -> f32 {
        self.now
    }

    fn shot_seconds(&self) -> f32 {
        self.event().and_then(|event| event.shot_seconds).unwrap_or(self.unit.style_settings.shot_seconds)
    }

    fn read(&self, key: &str) -> Option<String> {
        let (play, event) = (self.unit.previs.play, self.event());
        let spot = |time: f32| play.spot(event?.participants.first()?.entity()?, time);
        match key {
            "engaged" => Some(answer(event.is_some())),
            "idiom" => self.camera.assignment.map(|(event, nth)| self.unit.events[event].trees[nth].clone()),
            "phase" => event.map(|event| event.phase(self.now).to_owned()),
            "moving" => Some(answer(
                spot(self.now + MOVING_BETWEEN[0])
                    .zip(spot(self.now + MOVING_BETWEEN[1]))
                    .is_some_and(|(a, b)| a.at.distance(b.at) > MOVING_METRES),
            )),
            "in-sight" => Some(answer(self.camera.shots.last().is_some_and(|(shot, _)| self.now < shot.good_until))),
            "on-air" => Some(answer(self.is_on_air)),
            "new-room" => Some(answer(
                spot(self.now + NEW_ROOM_SECONDS)
                    .is_some_and(|spot| self.on_air.is_none_or(|on_air| on_air.room != spot.room)),
            )),
            "has-other" => Some(answer(
                self.cast(&["other".to_owned()])
                    .iter()
                    .any(|one| one.entity().is_some_and(|id| play.stage.is_character(id))),
            )),
            "style" => Some(self.unit.style_settings.style.name().to_owned()),
            "shots" => event.map(|event| {
                Vec::from_iter(play.beats[event.beat].cue.template.shots.iter().map(|wish| keyword(&wish.idiom.value)))
                    .join(" ")
            }),
            _ => self.camera.blackboard.get(key).cloned(),
        }
    }

    fn write(&mut self, key: &str, value: &str) {
        self.camera.blackboard.insert(key.to_owned(), value.to_owned());
    }

    fn cut(&mut self, cut: &Cut, path: &[String]) -> Status {
        if !self.may_cut {
            return Status::Running;
        }
        let (path, ordered) = (
            path.join(" > "),
            self.event().filter(|event| event.act <= self.now + IMMINENT_SECONDS).and_then(|event| event.idiom.clone()),
        );
        if let Some(idiom) = ordered
            && self.shoot(&[idiom], cut, None, true, &format!("{path}, with the director's idiom")) == Status::Success
        {
            return Status::Success;
        }
        self.shoot(&Vec::from_iter(cut.idioms.iter().flat_map(|name| self.resolve(name))), cut, None, false, &path)
    }

    fn start(&mut self, movement: &Move, seconds: f32) -> bool {
        let Some((old, _)) = self.camera.shots.last() else { return false };
        let (mut planned, key) = (old.clone(), old.clip.keyframe_at(self.now));
        let subject = match movement {
            Move::Focus(role, _) => self.cast(&self.resolve(role)).first().copied(),
            _ => planned.clip.subjects.first().copied(),
        };
        let subject = subject.and_then(|participant| self.position_of(participant, key.room));
        let (way, wanted) = (
            key.lens.forward(),
            (subject.unwrap_or(key.lens.target) - key.lens.position).normalize_or(key.lens.forward()),
        );
        let depth_of_field =
            self.event().and_then(|event| event.depth_of_field).unwrap_or(self.unit.style_settings.depth_of_field);
        let ticks = planned.span.times().count().max(planned.clip.keyframes.len());
        planned.clip.keyframes.resize(ticks, planned.clip.keyframes[planned.clip.keyframes.len() - 1]);
        for (index, key) in planned.clip.keyframes.iter_mut().enumerate() {
            let time = (planned.clip.first_tick + index) as f32 / TICK_RATE;
            let fraction = if seconds > 0.0 {
                smoothstep(self.now, self.now + seconds, time)
            } else {
                f32::from(time > self.now - 1.0 / TICK_RATE)
            };
            let (lens, right) = (&mut key.lens, way.cross(Vec3::Z).normalize_or(Vec3::X));
            let mut turn = |axis: Vec3, radians: f32| {
                lens.target =
                    lens.position + Quat::from_axis_angle(axis, radians * fraction) * (lens.target - lens.position)
            };
            match *movement {
                Move::Pan(degrees) => turn(
                    Vec3::Z,
                    degrees.map_or(
                        libm::atan2f(way.truncate().perp_dot(wanted.truncate()), way.truncate().dot(wanted.truncate())),
                        f32::to_radians,
                    ),
                ),
                Move::Tilt(degrees) => {
                    turn(right, degrees.map_or(libm::asinf(wanted.z) - libm::asinf(way.z), f32::to_radians))
                }
                Move::Track(by) => {
                    let offset = (right * by.x + Vec3::Z.cross(right) * by.y + Vec3::Z * by.z) * fraction;
                    (lens.position, lens.target) = (lens.position + offset, lens.target + offset);
                }
                Move::Zoom(factor) => {
                    lens.millimetres =
                        (lens.millimetres * lerp(1.0, factor, fraction)).clamp(ZOOM_LIMITS[0], ZOOM_LIMITS[1])
                }
                Move::Focus(_, blur) => {
                    (key.focus, key.blur) = (
                        key.focus.lerp(subject.unwrap_or(key.focus), fraction),
                        lerp(key.blur, blur * depth_of_field, fraction),
                    );
                }
            }
        }
        let old_end = old.good_until;
        if !matches!(movement, Move::Focus(..)) {
            planned.scan(
                &self.unit.previs,
                self.event().and_then(|event| event.climax).filter(|climax| *climax < planned.span.to),
            );
        }
        let has_room = planned.good_until >= old_end.min(self.now + seconds);
        planned.clip.reasons.push(if has_room {
            described(movement)
        } else {
            format!("no room to {}", described(movement))
        });
        let (kept, _) = self.camera.shots.last_mut().expect("it has a shot");
        if has_room {
            *kept = planned
        } else {
            kept.clip.reasons = planned.clip.reasons
        }
        has_room
    }
}

fn described(movement: &Move) -> String {
    let turn = |degrees: &Option<f32>| degrees.map_or("to the subject".to_owned(), |degrees| format!("by {degrees}°"));
    match movement {
        Move::Pan(degrees) => format!("pan {}", turn(degrees)),
        Move::Tilt(degrees) => format!("tilt {}", turn(degrees)),
        Move::Track(by) => format!("track {:.1} m", by.length()),
        Move::Zoom(factor) => format!("zoom by {factor}"),
        Move::Focus(role, _) => format!("focus on {}", role.value.trim_start_matches('$')),
    }
}
