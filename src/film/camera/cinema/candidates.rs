//! The shots that a camera could take, each with its movement, before they are tested.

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
use crate::film::camera::subject::landmarks;
use crate::film::camera::take::Take;
use crate::film::camera::ticks::{Interval, smoothed};
use crate::film::camera::walls::Walls;
use crate::film::layout::WALL_HEIGHT;
use crate::film::stage::{Framing, Purpose, Reach, Spot};
use crate::graphics::scene::{Lens, View};
use crate::level::film_settings::ThirdPerson;

/// How many of an idiom's best placements are tested with rays.
const TRIED: usize = 14;

impl ShotRequest<'_, '_, '_> {
    fn clip(&self, label: &str, keyframes: Vec<Keyframe>) -> Clip {
        let framing = Framing {
            goes_with: self.subjects.first().and_then(|participant| participant.entity()),
            ..Framing::EYE_LEVEL
        };
        Clip {
            subjects: self.subjects.clone(),
            beat: self.event.beat,
            framing,
            ..Clip::new(self.span, "", label, keyframes)
        }
    }

    /// The shot of the event's panel.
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
        let who = self.subjects.first()?.entity()?;
        let trajectory =
            Trajectory::new(self.previs, who, self.whole_span(), self.previs.play.spot(who, self.span.clamp(0.0))?);
        let (side, ahead, up) = if degrees == 0.0 { (0.55, 2.0, 0.1) } else { (0.0, 0.3, -0.1) };
        let settings = ThirdPerson { lens: self.lens.unwrap_or(24.0), back: 2.7, side, ahead, up, damping: 0.8 };
        let keyframes = Boom { settings, turn: degrees.to_radians(), may_cut: false }
            .clips(self.previs, &trajectory)
            .pop()?
            .keyframes;
        // Pressed up against someone, it shows nothing of where they are.
        let cramped = keyframes.iter().zip(&trajectory.samples).filter(|(_, sample)| sample.time <= self.span.to);
        let shortest = cramped.map(|(key, sample)| key.lens.position.distance(sample.points[0])).fold(9.0, f32::min);
        (shortest > 1.05 || self.is_forced).then(|| (self.clip(label, keyframes), 0.0))
    }

    /// The best first, each with its score so far.
    pub fn by_idiom(&self, idiom: &Idiom) -> Vec<(Clip, f32)> {
        let (previs, play, time) = (self.previs, self.previs.play, self.composition_time());
        let (room, span) = (self.room_at(time), self.whole_span());
        let instant = previs.instant(room, time);
        let subjects = subjects_in(play.stage, &instant, &self.subjects);
        if subjects.len() <= usize::from(idiom.needs_other) {
            return Vec::new();
        }
        // A pan that followed someone into a lift would end on the wall beside it.
        let aim = |spot: Spot| if self.mount == Mount::Pan { play.stage.short_of_lifts(spot) } else { spot.at };
        let at = |time: f32| self.subjects[0].entity().and_then(|who| play.spot(who, time)).map(aim);
        let here = self.subjects[0].entity().and_then(|who| play.spot(who, time)).map_or(Vec3::ZERO, |spot| spot.at);
        let offsets = smoothed(&Vec::from_iter(span.times().map(|time| at(time).unwrap_or(here) - here)), 0.7);
        let (head, ticks) = (landmarks(subjects[0].presence)[0], self.span.times().count().min(offsets.len()));
        let way = offsets[..ticks]
            .iter()
            .step_by(4)
            .filter(|offset| self.mount == Mount::Still && self.climax().is_none() && offset.length() > 0.5);
        let route = Vec::from_iter(way.flat_map(|offset| [here + offset, head + offset + Vec3::Z * 0.2]));
        let mut idiom = idiom.clone();
        // Someone on the move needs room in the frame.
        idiom.fill.value *= if self.mount == Mount::Still { 1.0 } else { 0.85 };
        if let Some(lens) = self.lens {
            idiom.lenses.truncate(1);
            idiom.lenses[0].value = lens;
        }
        let floor = play.stage.layout.rooms[room].elevation();
        let is_free = |lens: &Lens| {
            let is_above_walls = idiom.cutaway && lens.position.z > floor + WALL_HEIGHT + 0.2;
            // A pan whips round if its subject passes close by.
            let is_apart = self.mount != Mount::Pan
                || offsets[..ticks].iter().all(|offset| (head + offset).distance(lens.position) > 1.5);
            is_apart && (is_above_walls || play.stage.is_open_air(room, lens.position))
        };
        let lenses = ranked(&idiom, &subjects, &route, previs.aspect, is_free);
        let mut kept: Vec<(Lens, f32)> = Vec::new();
        for (lens, preference) in lenses {
            let is_like = |(other, _): &(Lens, f32)| {
                other.position.distance(lens.position) < 0.22 * lens.position.distance(lens.target)
            };
            kept.extend((kept.len() < TRIED && !kept.iter().any(is_like)).then_some((lens, preference)));
        }
        let focus = subjects.iter().map(|subject| subject.presence.anchor).sum::<Vec3>() / subjects.len() as f32;
        let (rooms, moves) = (Vec::from_iter(span.times().map(|time| self.room_at(time))), self.mount != Mount::Still);
        let clip = |(lens, preference): (Lens, f32)| {
            let key = |(&offset, &now_in): (&Vec3, &usize)| {
                let position = lens.position + if self.mount == Mount::Track { offset } else { Vec3::ZERO };
                // A pan zooms a little too, to keep its subject about one size.
                let growth =
                    libm::powf((head + offset).distance(position) / head.distance(lens.position), 0.8).clamp(0.55, 1.4);
                let millimetres = if self.lens.is_some() {
                    lens.millimetres
                } else {
                    (lens.millimetres * growth).max(lens.millimetres.min(16.0))
                };
                let lens = Lens {
                    position,
                    millimetres,
                    target: lens.target + offset,
                    roll: idiom.roll.clamp(-45.0, 45.0),
                    ..lens
                };
                Keyframe::new(lens, focus + offset, if self.mount == Mount::Track { now_in } else { room })
            };
            let keyframes =
                if moves { offsets.iter().zip(&rooms).map(key).collect() } else { vec![key((&Vec3::ZERO, &room))] };
            let mut clip = self.clip(&idiom.label, keyframes);
            if idiom.cutaway {
                let points = subjects
                    .iter()
                    .map(|subject| subject.presence.anchor)
                    .chain(offsets[..ticks].iter().step_by(6).map(|offset| focus + offset));
                (clip.walls, clip.framing.reach) =
                    (Walls::CutFor(points.map(Vec3::truncate).collect()), Reach::Cutaway(20.0));
            }
            (clip, preference)
        };
        kept.into_iter().map(clip).collect()
    }
}

/// From a corner of a room, with nobody in mind. `turn` picks among the rooms near the action, and their corners.
pub(super) fn wandering(previs: &Previs, span: Interval, turn: usize) -> PlannedShot {
    let (play, beat) = (previs.play, previs.play.latest(span.from));
    let (rooms, near) =
        (&play.stage.layout.rooms, play.stage.focus_room(play.beats[beat], span.from - play.starts[beat]));
    let nearby = play.stage.layout.rooms_within(near, 1.0_f32.next_down());
    let room = nearby[turn % nearby.len()];
    let (plan, instant) = (&rooms[room], previs.instant(room, span.clamp(span.from)));
    let (middle, obstacles) = (plan.on_floor(plan.outline.centre()) + Vec3::Z, Obstacles::of(&instant, |_| true));
    let area = Rect::centred(plan.outline.centre(), plan.outline.body().size().min(Vec2::splat(12.0)));
    let mut corners = area.grown(-0.8).corners().map(|corner| plan.on_floor(corner) + Vec3::Z * 2.35);
    corners.rotate_left(turn / nearby.len() % 4);
    let position = best(corners, |&at| f32::from(obstacles.are_clear_of(at))).unwrap_or(middle);
    let clip =
        Clip::new(span, "wander", "Wandering", vec![Keyframe::new(Lens::new(position, middle, 24.0), middle, room)]);
    PlannedShot {
        clip: Clip { beat, light: Some(View::new(clip.keyframes[0].lens, middle).light), ..clip },
        span,
        good_until: span.to,
        score: 0.0,
    }
}
