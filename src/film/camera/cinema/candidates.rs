//! Lists the shots that a camera could take, each with its movement, before they are tested.

use glam::{Vec2, Vec3};

use super::node::Mount;
use super::planned_shot::{PlannedShot, subjects_in};
use super::request::ShotRequest;
use crate::base::geometry::{Rect, best};
use crate::film::camera::clip::{Clip, Keyframe};
use crate::film::camera::idiom::Idiom;
use crate::film::camera::occlusion::Obstacles;
use crate::film::camera::placements::ranked;
use crate::film::camera::previs::Previs;
use crate::film::camera::rigs::boom::Boom;
use crate::film::camera::rigs::trajectory::Trajectory;
use crate::film::camera::subject::Landmarks;
use crate::film::camera::take::Take;
use crate::film::camera::ticks::{Interval, smoothed};
use crate::film::camera::walls::{Walls, is_above_walls};
use crate::film::stage::{Framing, Purpose, Reach, Spot};
use crate::graphics::scene::{Lens, View};
use crate::level::film_settings::ThirdPerson;

/// At most so many of an idiom's best placements are tested with rays.
const MAX_RAY_TESTS: usize = 14;
/// Two placements are alike if they are nearer to each other than this fraction of the distance to the target.
const ALIKE_FRACTION: f32 = 0.22;
/// A cutaway shows the rooms within so many metres.
pub(super) const CUTAWAY_REACH: f32 = 20.0;
/// Walls are cut away for the subject's place at one in so many ticks.
const CUTAWAY_STRIDE: usize = 6;

/// The boom of a camera that follows its subject looks past their shoulder.
const FOLLOWING: ThirdPerson = ThirdPerson { lens: 24.0, back: 2.7, side: 0.55, ahead: 2.0, up: 0.1, damping: 0.8 };
/// The boom of a camera that leads its subject or goes alongside looks at them.
const ACCOMPANYING: ThirdPerson = ThirdPerson { side: 0.0, ahead: 0.3, up: -0.1, ..FOLLOWING };
/// A boom that has to pull in closer than this is refused.
const MIN_BOOM_METRES: f32 = 1.05;

/// The way that a pan or a track follows is smoothed over this long.
const FOLLOW_SECONDS: f32 = 0.7;
/// A still camera frames its subject at one in so many ticks, once they have gone so many metres.
const ROUTE_STRIDE: usize = 4;
const MIN_ROUTE_METRES: f32 = 0.5;
/// The frame then holds so many metres above their head.
const HEADROOM: f32 = 0.2;
/// A camera that moves fills its frame by this fraction of what the idiom asks.
const MOVING_FILL: f32 = 0.85;
/// A camera that pans keeps this far from its subject's way.
const MIN_PAN_METRES: f32 = 1.5;
/// A pan's focal length follows its subject's distance to this power, within these factors.
const PAN_ZOOM_POWER: f32 = 0.8;
const PAN_ZOOMS: [f32; 2] = [0.55, 1.4];
/// A pan does not zoom out past this focal length.
const MIN_PAN_MILLIMETRES: f32 = 16.0;

/// An idle camera wanders among the rooms that are this near to the action.
const NEIGHBOUR_METRES: f32 = 1.0_f32.next_down();
/// In a large room, it keeps to a square of so many metres in the middle.
const WANDER_WIDTH: f32 = 12.0;
/// It stands so many metres in from a corner and above the floor, with this focal length.
const WANDER_INSET: f32 = 0.8;
const WANDER_HEIGHT: f32 = 2.35;
const WANDER_MILLIMETRES: f32 = 24.0;

impl ShotRequest<'_, '_, '_> {
    fn clip(&self, label: &str, keyframes: Vec<Keyframe>) -> Clip {
        let framing = Framing { goes_with: self.main_entity(), ..Framing::EYE_LEVEL };
        Clip {
            subjects: self.subjects.clone(),
            beat: self.event.beat,
            framing,
            ..Clip::new(self.span, "", label, keyframes)
        }
    }

    /// Returns the shot of the event's panel.
    pub fn of_storyboard(&self) -> Option<(Clip, f32)> {
        let Take { beat, shot, .. } = &self.takes[self.event.beat];
        (self.event.is_main && shot.framing.eyes_of.is_none()).then_some(())?;
        let lens = Lens { millimetres: self.lens.unwrap_or(shot.view.lens.millimetres), ..shot.view.lens };
        let mut clip = self.clip(
            &shot.label,
            vec![Keyframe::new(lens, shot.view.focus, self.previs.play.stage.focus_room(beat, shot.time))],
        );
        (clip.framing.reach, clip.walls) =
            (shot.framing.reach, shot.view.cutaway.clone().map_or(Walls::Standing, Walls::CutFor));
        clip.is_overview = shot.shows_route || beat.cue.purpose == Purpose::Establishing;
        Some((clip, 0.0))
    }

    pub fn on_boom(&self, label: &str, degrees: f32) -> Option<(Clip, f32)> {
        let who = self.main_entity()?;
        let trajectory =
            Trajectory::new(self.previs, who, self.whole_span(), self.previs.play.spot(who, self.span.clamp(0.0))?);
        let usual = if degrees == 0.0 { FOLLOWING } else { ACCOMPANYING };
        let settings = ThirdPerson { lens: self.lens.unwrap_or(usual.lens), ..usual };
        let keyframes = Boom { settings, turn: degrees.to_radians(), may_cut: false }
            .clips(self.previs, &trajectory)
            .pop()?
            .keyframes;
        // A camera that is pressed up against someone shows nothing of where they are.
        let cramped = keyframes.iter().zip(&trajectory.samples).filter(|(_, sample)| sample.time <= self.span.to);
        let shortest =
            cramped.map(|(key, sample)| key.lens.position.distance(sample.landmarks.head)).fold(f32::MAX, f32::min);
        (shortest > MIN_BOOM_METRES || self.is_forced).then(|| (self.clip(label, keyframes), 0.0))
    }

    /// Lists the shots in an idiom, the best first, each with its score so far.
    pub fn by_idiom(&self, idiom: &Idiom) -> Vec<(Clip, f32)> {
        let (previs, play, time) = (self.previs, self.previs.play, self.composition_time());
        let (room, span) = (self.room_at(time), self.whole_span());
        let instant = previs.instant(room, time);
        let subjects = subjects_in(play.stage, &instant, &self.subjects);
        if subjects.len() <= usize::from(idiom.needs_other) {
            return Vec::new();
        }
        // A pan that followed someone into a lift would end on the wall beside it.
        let aim =
            |spot: Spot| if self.mount == Mount::Pan { play.stage.set.doors.short_of_lifts(spot) } else { spot.at };
        let at = |time: f32| self.spot_at(time).map(aim);
        let here = self.spot_at(time).map_or(Vec3::ZERO, |spot| spot.at);
        let offsets =
            smoothed(&Vec::from_iter(span.times().map(|time| at(time).unwrap_or(here) - here)), FOLLOW_SECONDS);
        let (head, ticks) = (Landmarks::of(subjects[0].presence).head, self.span.times().count().min(offsets.len()));
        let way = offsets[..ticks].iter().step_by(ROUTE_STRIDE).filter(|offset| {
            self.mount == Mount::Still && self.climax().is_none() && offset.length() > MIN_ROUTE_METRES
        });
        let route = Vec::from_iter(way.flat_map(|offset| [here + offset, head + offset + Vec3::Z * HEADROOM]));
        let mut idiom = idiom.clone();
        // Someone on the move needs room in the frame.
        idiom.fill.value *= if self.mount == Mount::Still { 1.0 } else { MOVING_FILL };
        if let Some(lens) = self.lens {
            idiom.lenses.truncate(1);
            idiom.lenses[0].value = lens;
        }
        let floor = play.stage.layout.rooms[room].elevation();
        let is_free = |lens: &Lens| {
            // A pan whips round if its subject passes close by.
            let is_apart = self.mount != Mount::Pan
                || offsets[..ticks].iter().all(|offset| (head + offset).distance(lens.position) > MIN_PAN_METRES);
            is_apart
                && (idiom.cutaway && is_above_walls(lens.position, floor)
                    || play.stage.set.rooms.is_open_air(room, lens.position))
        };
        let lenses = ranked(&idiom, &subjects, &route, previs.aspect, is_free);
        let mut kept: Vec<(Lens, f32)> = Vec::new();
        for (lens, preference) in lenses {
            let is_like = |(other, _): &(Lens, f32)| {
                other.position.distance(lens.position) < ALIKE_FRACTION * lens.position.distance(lens.target)
            };
            kept.extend((kept.len() < MAX_RAY_TESTS && !kept.iter().any(is_like)).then_some((lens, preference)));
        }
        let focus = subjects.iter().map(|subject| subject.presence.anchor).sum::<Vec3>() / subjects.len() as f32;
        let (rooms, moves) = (Vec::from_iter(span.times().map(|time| self.room_at(time))), self.mount != Mount::Still);
        let clip = |(lens, preference): (Lens, f32)| {
            let key = |(&offset, &now_in): (&Vec3, &usize)| {
                let position = lens.position + if self.mount == Mount::Track { offset } else { Vec3::ZERO };
                // A pan zooms a little too, to keep its subject about one size.
                let growth =
                    libm::powf((head + offset).distance(position) / head.distance(lens.position), PAN_ZOOM_POWER)
                        .clamp(PAN_ZOOMS[0], PAN_ZOOMS[1]);
                let millimetres = if self.lens.is_some() {
                    lens.millimetres
                } else {
                    (lens.millimetres * growth).max(lens.millimetres.min(MIN_PAN_MILLIMETRES))
                };
                let lens =
                    Lens { position, millimetres, target: lens.target + offset, roll: idiom.clamped_roll(), ..lens };
                Keyframe::new(lens, focus + offset, if self.mount == Mount::Track { now_in } else { room })
            };
            let keyframes =
                if moves { offsets.iter().zip(&rooms).map(key).collect() } else { vec![key((&Vec3::ZERO, &room))] };
            let mut clip = self.clip(&idiom.label, keyframes);
            if idiom.cutaway {
                let points = subjects
                    .iter()
                    .map(|subject| subject.presence.anchor)
                    .chain(offsets[..ticks].iter().step_by(CUTAWAY_STRIDE).map(|offset| focus + offset));
                (clip.walls, clip.framing.reach) =
                    (Walls::CutFor(points.map(Vec3::truncate).collect()), Reach::Cutaway(CUTAWAY_REACH));
            }
            (clip, preference)
        };
        kept.into_iter().map(clip).collect()
    }
}

/// Films a room from a corner, with nobody in mind. `turn` picks among the rooms near the action, and their corners.
pub(super) fn wandering(previs: &Previs, span: Interval, turn: usize) -> PlannedShot {
    let (play, beat) = (previs.play, previs.play.latest(span.from));
    let (rooms, near) =
        (&play.stage.layout.rooms, play.stage.focus_room(play.beats[beat], span.from - play.starts[beat]));
    let nearby = play.stage.layout.rooms_within(near, NEIGHBOUR_METRES);
    let room = nearby[turn % nearby.len()];
    let (plan, instant) = (&rooms[room], previs.instant(room, span.clamp(span.from)));
    let (middle, obstacles) = (plan.on_floor(plan.outline.centre()) + Vec3::Z, Obstacles::of(&instant, |_| true));
    let area = Rect::centred(plan.outline.centre(), plan.outline.body().size().min(Vec2::splat(WANDER_WIDTH)));
    let mut corners = area.grown(-WANDER_INSET).corners().map(|corner| plan.on_floor(corner) + Vec3::Z * WANDER_HEIGHT);
    corners.rotate_left(turn / nearby.len() % 4);
    let position = best(corners, |&at| f32::from(obstacles.are_clear_of(at))).unwrap_or(middle);
    let clip = Clip::new(
        span,
        "wander",
        "Wandering",
        vec![Keyframe::new(Lens::new(position, middle, WANDER_MILLIMETRES), middle, room)],
    );
    PlannedShot {
        clip: Clip { beat, light: Some(View::new(clip.keyframes[0].lens, middle).light), ..clip },
        span,
        good_until: span.to,
        score: 0.0,
    }
}
