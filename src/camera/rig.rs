//! The camera modes: a view for any instant of a performance.
//!
//! A rig smooths by averaging over the instants round the one asked for, and keeps no state, so frames can be made in
//! any order.

use glam::{Vec2, Vec3};

use super::{Performance, Shot};
use crate::geometry::{Ray, Rect, best, raised, smoothstep, turned};
use crate::name::EntityId;
use crate::scene::{Layer, Lens, View};
use crate::stage::{Framing, Instant, Player, Presence, Reach, Spot};

/// How a story is seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum CameraMode {
    /// A camera idiom is chosen for each step.
    #[default]
    Cinematic,
    /// Through the eyes of whoever acts.
    FirstPerson,
    /// From behind their shoulder.
    ThirdPerson,
    /// From high above, with ceilings and near walls cut away.
    Godlike,
    /// From a corner of each room.
    Fixed,
}

impl CameraMode {
    /// Every mode.
    pub const ALL: &[Self] = &[Self::Cinematic, Self::FirstPerson, Self::ThirdPerson, Self::Godlike, Self::Fixed];

    /// As on the command line, and in the names of files: `first-person`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cinematic => "cinematic",
            Self::FirstPerson => "first-person",
            Self::ThirdPerson => "third-person",
            Self::Godlike => "godlike",
            Self::Fixed => "fixed",
        }
    }
}

/// Right, back and up from the feet.
const SHOULDER: Vec3 = Vec3::new(0.8, 2.5, 1.85);
/// One fixed camera covers a part of a room up to this wide.
const FIXED_CELL: f32 = 12.0;
/// A cinematic shot is held from this long before its panel's instant, if the actor walks through it.
const PASSING_SHOT: f32 = 0.7;
const SHORTEST_SHOT: f32 = 1.0;

/// One instant, and whom the camera follows in it.
struct Rig<'p, 's, 'a> {
    performance: &'p Performance<'s, 'a>,
    take: usize,
    time: f32,
    who: EntityId,
    spot: Spot,
}

impl Performance<'_, '_> {
    /// `time` is from the start of the take.
    pub fn shoot(&self, mode: CameraMode, take: usize, time: f32) -> (Instant, Shot) {
        let (beat, shot) = (&self.takes[take].beat, &self.takes[take].shot);
        let actor = beat.cue.actor.and_then(Player::entity).filter(|&actor| self.stage.is_character(actor));
        let rig =
            actor.and_then(|who| Some(Rig { performance: self, take, time, who, spot: beat.spot_of(who, time)? }));
        match (rig, mode) {
            (Some(rig), CameraMode::FirstPerson) => rig.first_person(),
            (Some(rig), CameraMode::ThirdPerson) => rig.third_person(),
            (Some(rig), CameraMode::Godlike) => rig.godlike(),
            (Some(rig), CameraMode::Fixed) => rig.fixed(),
            (Some(rig), CameraMode::Cinematic) if !rig.is_in_chosen_shot() => rig.third_person(),
            _ => {
                let room = self.stage.focus_room(beat, shot.time);
                (self.stage.instant_in(room, beat, time, shot.framing), Shot { time, ..shot.clone() })
            }
        }
    }
}

impl Rig<'_, '_, '_> {
    fn is_in_chosen_shot(&self) -> bool {
        let super::Take { beat, shot, .. } = &self.performance.takes[self.take];
        let [from, to] = match beat.doors_passed() {
            _ if shot.shows_route => [0.0, beat.seconds],
            0 if !beat.is_voyage() => [beat.act[0] - 0.4, beat.seconds],
            _ => [shot.time - PASSING_SHOT, shot.time + PASSING_SHOT],
        };
        (from < SHORTEST_SHOT || self.time >= from) && (beat.seconds - to < SHORTEST_SHOT || self.time <= to)
    }

    /// Where the character is at each of the instants within `seconds`, as far as no cut lies between.
    fn around(&self, seconds: f32) -> impl Iterator<Item = Spot> {
        let now = self.performance.start_of(self.take) + self.time;
        let one_way = move |sign: f32| {
            (1..=8_u8).scan(self.spot, move |last, step| {
                let (take, time) = self.performance.locate(now + sign * seconds * f32::from(step) / 8.0);
                let spot = self.performance.takes[take].beat.spot_of(self.who, time);
                *last = spot.filter(|spot| spot.at.distance(last.at) < seconds * 0.6 + 0.05).unwrap_or(*last);
                Some(*last)
            })
        };
        one_way(-1.0).chain([self.spot]).chain(one_way(1.0))
    }

    fn smoothed(&self, seconds: f32) -> Spot {
        let (at, facing, count) = self
            .around(seconds)
            .fold((Vec3::ZERO, Vec2::ZERO, 0.0), |sum, spot| (sum.0 + spot.at, sum.1 + spot.facing, sum.2 + 1.0));
        Spot { room: self.spot.room, at: at / count, facing: facing.normalize_or(self.spot.facing) }
    }

    fn instant(&self, framing: Framing) -> Instant {
        self.performance.stage.instant(&self.performance.takes[self.take].beat, self.time, framing)
    }

    fn shot(&self, mode: CameraMode, label: &str, view: View, framing: Framing) -> Shot {
        Shot {
            idiom: mode.name().to_owned(),
            label: label.to_owned(),
            time: self.time,
            moment: self.performance.takes[self.take].shot.moment,
            view,
            framing,
            shows_route: false,
        }
    }

    /// A point ahead, drawn toward what the step names while the act lasts.
    fn attention(&self, instant: &Instant, ahead: Vec3) -> Vec3 {
        let beat = &self.performance.takes[self.take].beat;
        let named = beat
            .cue
            .named
            .iter()
            .filter(|_| beat.cue.route.is_empty())
            .filter_map(|&player| instant.find(self.performance.stage, player));
        let anchors: Vec<Vec3> = named.filter(|found| found.room == instant.room).map(|found| found.anchor).collect();
        let share = smoothstep(beat.act[0] - 0.6, beat.act[0] + 0.1, self.time)
            * (1.0 - smoothstep(beat.act[1] - 0.4, beat.seconds, self.time));
        if anchors.is_empty() {
            ahead
        } else {
            ahead.lerp(anchors.iter().sum::<Vec3>() / anchors.len() as f32, share * 0.9)
        }
    }

    fn first_person(&self) -> (Instant, Shot) {
        let framing = Framing { eyes_of: Some(self.who), ..Framing::EYE_LEVEL };
        let (instant, facing) = (self.instant(framing), self.smoothed(0.35).facing.extend(0.0));
        let own = instant.find(self.performance.stage, Player::Entity(self.who));
        let height = own.map_or(1.6, |own| {
            own.body.map_or(own.bounds.max.z + 0.1, |body| body.head.z.max(self.spot.at.z + 0.4)) - self.spot.at.z
        });
        // Set a little back, so that the hands are in view.
        let eye = self.spot.at + Vec3::Z * (height + 0.04) - facing * 0.1;
        let target = self.attention(&instant, eye + facing * 1.6 - Vec3::Z * 0.25);
        let view = View::new(Lens::new(eye, target, 20.0), eye + facing * 2.5);
        (instant, self.shot(CameraMode::FirstPerson, "First person", view, framing))
    }

    fn third_person(&self) -> (Instant, Shot) {
        let (mut instant, smooth) = (self.instant(Framing::EYE_LEVEL), self.smoothed(0.7));
        let boom = (-smooth.facing.perp() * SHOULDER.x - smooth.facing * SHOULDER.y).extend(SHOULDER.z - 1.55);
        let free_share = |spot: Spot| {
            let ray = Ray::new(spot.at + Vec3::Z * 1.55, boom);
            let solids = instant.scene.objects.iter().filter(|object| object.layer != Layer::Subject);
            solids.filter_map(|object| object.hit(&ray, 1.1)).fold(1.1, f32::min) - 0.1
        };
        let shares: Vec<f32> = self.around(0.5).map(free_share).collect();
        let share = (shares.iter().sum::<f32>() / shares.len() as f32).min(free_share(self.spot)).max(0.0);
        let position = self.spot.at + Vec3::Z * 1.55 + boom * share;
        let ahead = self.spot.at + (smooth.facing * 2.2).extend(1.15);
        let view = View::new(
            Lens::new(position, ahead.lerp(self.attention(&instant, ahead), 0.6), 26.0),
            self.spot.at + Vec3::Z,
        );
        // Pressed up against the head, the camera would see only its inside.
        instant.scene.objects.retain(|object| share > 0.2 || object.tag != Presence::tag_of(self.who));
        (instant, self.shot(CameraMode::ThirdPerson, "Third person - over the shoulder", view, Framing::EYE_LEVEL))
    }

    fn godlike(&self) -> (Instant, Shot) {
        let framing = Framing { reach: Reach::Cutaway(14.0), ..Framing::EYE_LEVEL };
        let floor = self.performance.stage.layout.rooms[self.spot.room].elevation();
        let target = self.smoothed(1.0).at.with_z(floor + 0.8);
        let lens = Lens::new(target + raised(turned(Vec2::NEG_Y, 28.0), 42.0) * 13.5, target, 45.0);
        let view = View { cutaway: Some(vec![self.spot.on_plan()]), ..View::new(lens, target) };
        (self.instant(framing), self.shot(CameraMode::Godlike, "Godlike", view, framing))
    }

    /// It hangs in the corner farthest from the doors, and pans and zooms.
    fn fixed(&self) -> (Instant, Shot) {
        let (layout, instant) = (&self.performance.stage.layout, self.instant(Framing::EYE_LEVEL));
        let room = &layout.rooms[self.spot.room];
        let cells = (room.outline.size() / FIXED_CELL).ceil().max(Vec2::ONE);
        let size = room.outline.size() / cells;
        let index = ((self.spot.on_plan() - room.outline.min) / size).floor().clamp(Vec2::ZERO, cells - 1.0);
        let corners = Rect::at(room.outline.min + index * size, size)
            .grown(-0.45)
            .corners()
            .map(|corner| room.on_floor(corner) + Vec3::Z * 2.6);
        let merit = |corner: &Vec3| {
            let furniture =
                instant.scene.objects.iter().filter(|object| object.layer == Layer::Furniture && object.tag == 0);
            let clear = furniture.map(|object| object.bounds.distance_to(*corner)).fold(1.0, f32::min);
            4.0 * clear
                + layout.mouths_of(self.spot.room).map(|mouth| mouth.at.distance(corner.truncate())).fold(5.0, f32::min)
        };
        let position = best(corners, merit).unwrap_or(corners[0]);
        let target = self.smoothed(1.0).at + Vec3::Z * 0.95;
        let view = View::new(Lens::new(position, target, (position.distance(target) * 5.5).clamp(14.0, 40.0)), target);
        (instant, self.shot(CameraMode::Fixed, "Fixed camera", view, Framing::EYE_LEVEL))
    }
}
