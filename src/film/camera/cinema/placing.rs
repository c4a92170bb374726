//! Places a camera for a shot that lasts: it must stay clear, and keep its subjects in sight, as they move.

use super::SHORTEST_SHOT;
use super::events::Event;
use super::tree::Mount;
use super::watching::{Placed, look};
use crate::film::camera::grammar::Setup;
use crate::film::camera::reel::{Clip, Span, TICKS};
use crate::film::camera::scout::Scout;
use crate::film::camera::sight::Sight;
use crate::film::camera::{Idioms, Take};
use crate::film::stage::Participant;
use crate::graphics::scene::View;

/// A shot is planned this long past the time that it is wanted for, in case it has to be held.
const SPARE_SECONDS: f32 = 2.6;
/// Its main subject must be in sight for this share of it.
const LEAST_SEEN: f32 = 0.7;
const BROKEN_RULE: f32 = 20.0;

/// What is asked of one shot.
pub(super) struct Brief<'b, 's, 'a> {
    pub scout: &'b Scout<'s, 'a>,
    pub takes: &'b [Take<'a>],
    pub event: &'b Event,
    /// The main one first.
    pub subjects: Vec<Participant>,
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

impl Brief<'_, '_, '_> {
    pub fn room_at(&self, time: f32) -> usize {
        let (play, beat) = (self.scout.play, self.event.beat);
        let own =
            self.subjects.first().and_then(|participant| play.spot(participant.entity()?, time)).map(|spot| spot.room);
        own.unwrap_or_else(|| play.stage.focus_room(play.beats[beat], time - play.starts[beat]))
    }

    pub fn whole_span(&self) -> Span {
        Span { to: (self.span.to + SPARE_SECONDS).min(self.limit), ..self.span }
    }

    pub fn climax(&self) -> Option<f32> {
        self.event.climax.filter(|climax| (self.span.from..=self.span.to).contains(climax))
    }

    /// The tick that it is composed for.
    pub fn key_time(&self) -> f32 {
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
            if let Some(spot) = self
                .subjects
                .first()
                .and_then(|participant| self.scout.play.spot(participant.entity()?, self.key_time()))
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
            let time = self
                .span
                .clamp((crate::base::geometry::lerp(self.span.from, self.span.to, share) * TICKS).round() / TICKS);
            look(scout, clip, &clip.key(time), time).1.first().copied().unwrap_or(1.0)
        });
        let (seen, main) = (shares.iter().sum::<f32>() / 5.0, at_key.first().copied().unwrap_or(1.0));
        let others = at_key.iter().skip(1).map(|seen| 1.0 - seen).sum::<f32>() / (at_key.len().max(2) - 1) as f32;
        let is_seen = seen >= LEAST_SEEN && main > 0.5 && shares[0].max(shares[1]) > 0.5 || clip.is_overview;
        (insists || is_seen).then_some(()).ok_or("it loses sight of its subject")?;
        let instant = scout.sketch(key.room, key_time);
        let apart = clip.subjects.iter().zip(&at_key).skip(1).filter(|(participant, _)| {
            instant.find(scout.play.stage, **participant).is_some_and(|one| !one.is_carried && instant.is_at_hand(one))
        });
        let misses_object = self.climax().is_some() && apart.map(|(_, seen)| *seen).reduce(f32::max) == Some(0.0);
        (insists || !misses_object).then_some(()).ok_or("it does not show what is acted on")?;
        let tags = Vec::from_iter(
            clip.subjects.iter().filter_map(|&participant| Some(instant.find(scout.play.stage, participant)?.tag)),
        );
        let clutter = Sight::new(&instant.scene, &clip.view(&key), scout.aspect)
            .clutter(key.lens.position.distance(key.focus) * 0.7, &tags);
        Ok(-5.0 * (1.0 - seen)
            - 3.0 * others
            - 4.0 * clutter
            - 0.8 * f32::from(self.setup_at(clip, key_time).crops_joint)
            - BROKEN_RULE * (f32::from(breaks_rule) + 2.0 * f32::from(!is_clear)))
    }
}
