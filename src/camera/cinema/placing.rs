//! Places a camera for a shot that lasts: it must stay clear, and keep its subjects in sight, as they move.

use glam::{Vec2, Vec3};

use super::SHORTEST_SHOT;
use super::events::Event;
use super::tree::Mount;
use crate::camera::grammar::Setup;
use crate::camera::idiom::Idiom;
use crate::camera::merit::composition;
use crate::camera::placements::round_about;
use crate::camera::reel::{Clip, Key, Span, TICKS, Walls, damped};
use crate::camera::rigs::{Boom, Trail};
use crate::camera::scout::{Scout, Solids, telling_points};
use crate::camera::search::Subject;
use crate::camera::sight::{FRAME, Sight};
use crate::camera::{Idioms, Take};
use crate::filming::ThirdPerson;
use crate::geometry::best;
use crate::layout::Link;
use crate::scene::{Lens, View};
use crate::stage::{Framing, Instant, Player, Presence, Purpose, Reach, Stage};

/// How many of an idiom's best placements are tested with rays.
const TRIED: usize = 14;
/// A shot is planned this long past the time that it is wanted for, in case it has to be held.
const SPARE_SECONDS: f32 = 2.6;
/// Its main subject must be in sight for this share of it.
const LEAST_SEEN: f32 = 0.7;
const BROKEN_RULE: f32 = 20.0;

/// A shot, and how long it will do.
#[derive(Clone)]
pub(super) struct Placed {
    pub clip: Clip,
    pub span: Span,
    /// When its subject is lost or something gets in its way, or else the end of its span.
    pub good_until: f32,
    pub score: f32,
}

/// What is asked of one shot.
pub(super) struct Brief<'b, 's, 'a> {
    pub scout: &'b Scout<'s, 'a>,
    pub takes: &'b [Take<'a>],
    pub event: &'b Event,
    /// The main one first.
    pub subjects: Vec<Player>,
    /// How long it is wanted.
    pub span: Span,
    /// When the main subject jumps, or the film ends.
    pub limit: f32,
    pub mount: Mount,
    pub lens: Option<f32>,
    /// The shot that it will be cut to from.
    pub on_air: Option<&'b Setup>,
    /// Whether to take the best that there is, however poor.
    pub insists: bool,
}

/// For someone who is in a lift or on a landing, the door that they are behind.
fn shown<'i>(stage: &Stage, instant: &'i Instant, player: Player) -> Option<&'i Presence> {
    let own = instant.find(stage, player)?;
    let is_behind = |&&(passage, end): &&(usize, usize)| {
        let (way, at) = (&stage.layout.passages[passage], own.anchor.truncate());
        way.link == Link::Marked && way.ends[end].has_alcove && way.ends[end].apron(0.0, -2.0).contains(at)
    };
    stage
        .layout
        .passages_of(own.room)
        .iter()
        .find(is_behind)
        .and_then(|&(passage, _)| instant.doorway(passage))
        .or(Some(own))
}

/// Whether a lens has room at one time, and how much of each subject it sees, from 0 to 1.
pub(super) fn look(scout: &Scout, clip: &Clip, key: &Key, time: f32) -> (bool, Vec<f32>) {
    let (instant, view, stage) = (scout.sketch(key.room, time), clip.view(key), scout.play.stage);
    let (projector, solids) =
        (key.lens.projector(scout.aspect), Solids::before(&instant, &view, view.focus_distance() + 4.0));
    let seen = |&player: &Player| {
        let Some(subject) = shown(stage, &instant, player) else { return 0.0 };
        let is_seen = |point: Vec3| {
            projector.project(point).is_some_and(|at| FRAME.grown(-0.02).contains(at))
                && solids.let_see(key.lens.position, point, subject.tag)
        };
        let ([head, chest, _], hands) = (telling_points(subject), subject.body.map(|body| body.hands));
        let is_at_work =
            || hands.into_iter().flatten().any(|hand| hand.distance(key.lens.position) < 1.6 && is_seen(hand));
        let cheek = (head - key.lens.position).cross(Vec3::Z).normalize_or_zero() * 0.11 * f32::from(hands.is_some());
        let crown = head + (head - chest) * 0.25;
        match [is_seen(crown + cheek) && is_seen(crown - cheek), is_seen(chest)] {
            [true, true] => 1.0,
            [true, false] => 0.85,
            [false, chest] => f32::from(chest).min(0.4).max(0.75 * f32::from(clip.idiom == "insert" && is_at_work())),
        }
    };
    (solids.leave_room_at(key.lens.position), clip.subjects.iter().map(seen).collect())
}

impl Placed {
    /// Finds how long it will do. It stops moving before it would run into something.
    pub fn scan(&mut self, scout: &Scout, climax: Option<f32>) {
        let mut lost_since = None;
        self.good_until = self.span.to;
        for (index, time) in self.span.times().enumerate() {
            let last = index.min(self.clip.keys.len() - 1);
            let is_near_figure = |instant: &Instant| {
                instant.presences.iter().any(|one| one.bounds.distance_to(self.clip.keys[last].lens.position) < 0.8)
            };
            if index % 3 != 0
                && self.clip.keys.len() == 1
                && !is_near_figure(&scout.sketch(self.clip.keys[last].room, time))
            {
                continue;
            }
            let (is_clear, seen) = look(scout, &self.clip, &self.clip.keys[last], time);
            if !is_clear {
                self.clip.keys.truncate(last.max(1));
                self.good_until = lost_since.unwrap_or(time).min(time - 2.0 / TICKS);
                return;
            }
            // Someone may walk into a shot that waits for them, or pass behind a pillar.
            let is_lost = seen.first().is_some_and(|&seen| seen < 0.5)
                && climax.is_none_or(|climax| time > climax)
                && !self.clip.is_overview;
            lost_since = is_lost.then(|| lost_since.unwrap_or(time));
            if let Some(since) = lost_since.filter(|since| time - since > 0.45) {
                self.good_until = since.max(self.span.from + SHORTEST_SHOT);
                return;
            }
        }
    }
}

impl Brief<'_, '_, '_> {
    fn room_at(&self, time: f32) -> usize {
        let (play, beat) = (self.scout.play, self.event.beat);
        let own = self.subjects.first().and_then(|player| play.spot(player.entity()?, time)).map(|spot| spot.room);
        own.unwrap_or_else(|| play.stage.focus_room(play.beats[beat], time - play.starts[beat]))
    }

    fn whole_span(&self) -> Span {
        Span { to: (self.span.to + SPARE_SECONDS).min(self.limit), ..self.span }
    }

    fn climax(&self) -> Option<f32> {
        self.event.climax.filter(|climax| (self.span.from..=self.span.to).contains(climax))
    }

    /// The tick that it is composed for.
    fn key_time(&self) -> f32 {
        self.span.clamp((self.climax().unwrap_or(self.span.from.midpoint(self.span.to)) * TICKS).round() / TICKS)
    }

    /// `Err` says why it cannot be had.
    pub fn place(&self, idioms: &Idioms, name: &str) -> Result<Placed, &'static str> {
        let tried = match (name, idioms.find(name)) {
            ("storyboard", _) => Vec::from_iter(self.of_storyboard()),
            ("follow", _) => Vec::from_iter(self.on_boom("Following", 0.0)),
            ("lead", _) => {
                Vec::from_iter([150.0, -150.0].into_iter().filter_map(|degrees| self.on_boom("Leading", degrees)))
            }
            ("alongside", _) => {
                Vec::from_iter([80.0, -80.0].into_iter().filter_map(|degrees| self.on_boom("Alongside", degrees)))
            }
            (_, Some(idiom)) if !idiom.through_eyes => self.by_idiom(idiom),
            _ => Vec::new(),
        };
        let is_pinned = self.scout.play.beats[self.event.beat]
            .cue
            .pinned
            .as_ref()
            .is_some_and(|pin| pin.camera.is_some() || pin.idiom.is_some());
        let insists = self.insists || is_pinned && name == "storyboard";
        // The walk up to an act is filmed from where the act's own shot can follow.
        let next = self.of_storyboard().filter(|_| self.event.act > self.span.from + 0.5).map(|(clip, _)| {
            let (clip, time) =
                (Clip { subjects: self.event.participants.clone(), ..clip }, (self.event.act * TICKS).ceil() / TICKS);
            (time, self.setup_at(&clip, time))
        });
        let (mut passed, mut failure) = (Vec::<Placed>::new(), "no room for it");
        for (mut clip, taste) in tried {
            if passed.iter().any(|other| other.score >= taste) {
                break;
            }
            name.clone_into(&mut clip.idiom);
            match self.judge(&clip, insists) {
                Ok(merit) => {
                    let bars_next = next
                        .as_ref()
                        .is_some_and(|(time, next)| self.setup_at(&clip, *time).broken_by(next).next().is_some());
                    passed.push(Placed {
                        clip,
                        span: self.whole_span(),
                        good_until: 0.0,
                        score: taste + merit - 2.5 * f32::from(bars_next),
                    });
                }
                Err(cause) => failure = cause,
            }
        }
        passed.sort_by(|a, b| b.score.total_cmp(&a.score));
        for mut placed in passed {
            let view = placed.clip.view(&placed.clip.key(self.key_time()));
            let mut lit = View::new(view.lens, view.focus);
            if let Some(spot) =
                self.subjects.first().and_then(|player| self.scout.play.spot(player.entity()?, self.key_time()))
            {
                lit.light_toward(spot.facing);
            }
            placed.clip.light =
                (placed.clip.keys.iter().all(|key| key.lens.position == view.lens.position)).then_some(lit.light);
            placed.scan(self.scout, self.climax());
            let needed =
                self.climax().map_or(0.0, |climax| climax + 0.4).max(self.span.from + SHORTEST_SHOT).min(self.span.to);
            if placed.good_until >= needed - 1e-3 || insists {
                return Ok(placed);
            }
            failure = "something comes in its way";
        }
        Err(failure)
    }

    fn setup_at(&self, clip: &Clip, time: f32) -> Setup {
        let key = clip.key(time);
        clip.setup(self.scout.play, &self.scout.sketch(key.room, time), &key, self.scout.aspect)
    }

    /// What it loses by rays and by the rules of cutting.
    fn judge(&self, clip: &Clip, insists: bool) -> Result<f32, &'static str> {
        let (scout, start) = (self.scout, self.span.clamp(self.span.from));
        let breaks_rule =
            self.on_air.is_some_and(|on_air| on_air.broken_by(&self.setup_at(clip, start)).next().is_some());
        (insists || !breaks_rule).then_some(()).ok_or("it would break the 180° or 30° rule")?;
        let (key_time, key) = (self.key_time(), clip.key(self.key_time()));
        let (is_clear, at_key) = look(scout, clip, &key, key_time);
        (insists || is_clear).then_some(()).ok_or("no room for it")?;
        let shares = [0.0, 0.25, 0.5, 0.75, 0.97].map(|share| {
            let time =
                self.span.clamp((crate::geometry::lerp(self.span.from, self.span.to, share) * TICKS).round() / TICKS);
            look(scout, clip, &clip.key(time), time).1.first().copied().unwrap_or(1.0)
        });
        let (seen, main) = (shares.iter().sum::<f32>() / 5.0, at_key.first().copied().unwrap_or(1.0));
        let others = at_key.iter().skip(1).map(|seen| 1.0 - seen).sum::<f32>() / (at_key.len().max(2) - 1) as f32;
        let is_seen = seen >= LEAST_SEEN && main > 0.5 && shares[0].max(shares[1]) > 0.5 || clip.is_overview;
        (insists || is_seen).then_some(()).ok_or("it loses sight of its subject")?;
        let instant = scout.sketch(key.room, key_time);
        let apart = clip.subjects.iter().zip(&at_key).skip(1).filter(|(player, _)| {
            instant.find(scout.play.stage, **player).is_some_and(|one| !one.is_carried && instant.is_at_hand(one))
        });
        let misses_object = self.climax().is_some() && apart.map(|(_, seen)| *seen).reduce(f32::max) == Some(0.0);
        (insists || !misses_object).then_some(()).ok_or("it does not show what is acted on")?;
        let tags = Vec::from_iter(
            clip.subjects.iter().filter_map(|&player| Some(instant.find(scout.play.stage, player)?.tag)),
        );
        let clutter = Sight::new(&instant.scene, &clip.view(&key), scout.aspect)
            .clutter(key.lens.position.distance(key.focus) * 0.7, &tags);
        Ok(-5.0 * (1.0 - seen)
            - 3.0 * others
            - 4.0 * clutter
            - 0.8 * f32::from(self.setup_at(clip, key_time).crops_joint)
            - BROKEN_RULE * (f32::from(breaks_rule) + 2.0 * f32::from(!is_clear)))
    }

    fn clip(&self, label: &str, keys: Vec<Key>) -> Clip {
        let framing =
            Framing { goes_with: self.subjects.first().and_then(|player| player.entity()), ..Framing::EYE_LEVEL };
        Clip {
            subjects: self.subjects.clone(),
            beat: self.event.beat,
            framing,
            ..Clip::new(self.span, "", label, keys)
        }
    }

    /// The shot of the event's panel.
    fn of_storyboard(&self) -> Option<(Clip, f32)> {
        let Take { beat, shot, .. } = &self.takes[self.event.beat];
        (self.event.is_main && shot.framing.eyes_of.is_none()).then_some(())?;
        let lens = Lens { millimetres: self.lens.unwrap_or(shot.view.lens.millimetres), ..shot.view.lens };
        let mut clip = self.clip(
            &shot.label,
            vec![Key::new(lens, shot.view.focus, self.scout.play.stage.focus_room(beat, shot.time))],
        );
        (clip.framing.reach, clip.walls) =
            (shot.framing.reach, shot.view.cutaway.clone().map_or(Walls::Standing, Walls::CutFor));
        clip.is_overview = shot.shows_route || beat.cue.purpose == Purpose::Establishing;
        Some((clip, 0.0))
    }

    fn on_boom(&self, label: &str, degrees: f32) -> Option<(Clip, f32)> {
        let who = self.subjects.first()?.entity()?;
        let trail = Trail::new(self.scout, who, self.whole_span(), self.scout.play.spot(who, self.span.clamp(0.0))?);
        let (side, ahead, up) = if degrees == 0.0 { (0.55, 2.0, 0.1) } else { (0.0, 0.3, -0.1) };
        let settings = ThirdPerson { lens: self.lens.unwrap_or(24.0), back: 2.7, side, ahead, up, damping: 0.8 };
        let keys = Boom { settings, turn: degrees.to_radians(), may_cut: false }.clips(self.scout, &trail).pop()?.keys;
        // Pressed up against someone, it shows nothing of where they are.
        let cramped = keys.iter().zip(&trail.samples).filter(|(_, sample)| sample.time <= self.span.to);
        let shortest = cramped.map(|(key, sample)| key.lens.position.distance(sample.points[0])).fold(9.0, f32::min);
        (shortest > 1.05 || self.insists).then(|| (self.clip(label, keys), 0.0))
    }

    /// The best first, each with its score so far.
    fn by_idiom(&self, idiom: &Idiom) -> Vec<(Clip, f32)> {
        let (scout, play, time) = (self.scout, self.scout.play, self.key_time());
        let (room, span) = (self.room_at(time), self.whole_span());
        let instant = scout.sketch(room, time);
        let found = self.subjects.iter().filter_map(|&player| shown(play.stage, &instant, player));
        let subjects = Vec::from_iter(
            found.filter(|one| instant.is_at_hand(one)).map(|presence| Subject { presence, is_promised: false }),
        );
        if subjects.len() <= usize::from(idiom.needs_other) {
            return Vec::new();
        }
        let at = |time: f32| self.subjects[0].entity().and_then(|who| play.spot(who, time)).map(|spot| spot.at);
        let here = at(time).unwrap_or_default();
        let offsets = damped(&Vec::from_iter(span.times().map(|time| at(time).unwrap_or(here) - here)), 0.7);
        let (head, ticks) = (telling_points(subjects[0].presence)[0], self.span.times().count().min(offsets.len()));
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
            let is_above_walls = idiom.cutaway && lens.position.z > floor + crate::layout::WALL_HEIGHT + 0.2;
            // A pan whips round if its subject passes close by.
            let is_apart = self.mount != Mount::Pan
                || offsets[..ticks].iter().all(|offset| (head + offset).distance(lens.position) > 1.5);
            is_apart && (is_above_walls || play.stage.is_open_air(room, lens.position))
        };
        let lenses = round_about(&idiom, &subjects, &route, scout.aspect).into_iter().filter(|(lens, _)| is_free(lens));
        let mut lenses = Vec::from_iter(
            lenses.map(|(lens, taste)| (lens, taste + composition(&lens, &subjects, &idiom, scout.aspect))),
        );
        lenses.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut kept: Vec<(Lens, f32)> = Vec::new();
        for (lens, taste) in lenses {
            let is_like = |(other, _): &(Lens, f32)| {
                other.position.distance(lens.position) < 0.22 * lens.position.distance(lens.target)
            };
            kept.extend((kept.len() < TRIED && !kept.iter().any(is_like)).then_some((lens, taste)));
        }
        let focus = subjects.iter().map(|subject| subject.presence.anchor).sum::<Vec3>() / subjects.len() as f32;
        let (rooms, moves) = (Vec::from_iter(span.times().map(|time| self.room_at(time))), self.mount != Mount::Still);
        let clip = |(lens, taste): (Lens, f32)| {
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
                Key::new(lens, focus + offset, if self.mount == Mount::Track { now_in } else { room })
            };
            let keys =
                if moves { offsets.iter().zip(&rooms).map(key).collect() } else { vec![key((&Vec3::ZERO, &room))] };
            let mut clip = self.clip(&idiom.label, keys);
            if idiom.cutaway {
                let points = subjects
                    .iter()
                    .map(|subject| subject.presence.anchor)
                    .chain(offsets[..ticks].iter().step_by(6).map(|offset| focus + offset));
                (clip.walls, clip.framing.reach) =
                    (Walls::CutFor(points.map(Vec3::truncate).collect()), Reach::Cutaway(20.0));
            }
            (clip, taste)
        };
        kept.into_iter().map(clip).collect()
    }
}

/// From a corner of a room, with nobody in mind. `turn` picks among the rooms near the action, and their corners.
pub(super) fn wandering(scout: &Scout, span: Span, turn: usize) -> Placed {
    let (play, beat) = (scout.play, scout.play.latest(span.from));
    let (rooms, near) =
        (&play.stage.layout.rooms, play.stage.focus_room(play.beats[beat], span.from - play.starts[beat]));
    let nearby = Vec::from_iter((0..rooms.len()).filter(|&room| rooms[room].distance_to(&rooms[near]) < 1.0));
    let room = nearby[turn % nearby.len()];
    let (plan, instant) = (&rooms[room], scout.sketch(room, span.clamp(span.from)));
    let (middle, solids) = (plan.on_floor(plan.outline.centre()) + Vec3::Z, Solids::of(&instant, |_| true));
    let area = crate::geometry::Rect::centred(plan.outline.centre(), plan.outline.size().min(Vec2::splat(12.0)));
    let mut corners = area.grown(-0.8).corners().map(|corner| plan.on_floor(corner) + Vec3::Z * 2.35);
    corners.rotate_left(turn / nearby.len() % 4);
    let position = best(corners, |&at| f32::from(solids.leave_room_at(at))).unwrap_or(middle);
    let clip = Clip::new(span, "wander", "Wandering", vec![Key::new(Lens::new(position, middle, 24.0), middle, room)]);
    Placed {
        clip: Clip { beat, light: Some(View::new(clip.keys[0].lens, middle).light), ..clip },
        span,
        good_until: span.to,
        score: 0.0,
    }
}
