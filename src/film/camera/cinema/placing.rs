//! Places a camera for a shot that lasts: it must stay clear, and keep its subjects in sight, as they move.

use super::penalty::Penalty;
use super::planned_shot::{IN_SIGHT, PlannedShot, check_visibility};
use super::request::{IMMINENT_SECONDS, ShotRequest};
use super::style::MIN_SHOT_SECONDS;
use crate::base::geometry::lerp;
use crate::film::camera::clip::Clip;
use crate::film::camera::grammar::Setup;
use crate::film::camera::idiom::Idioms;
use crate::film::camera::occlusion::VisibilityProbe;
use crate::film::camera::ticks::{EPSILON, TICK_RATE};
use crate::graphics::scene::View;

/// A shot's main subject must be in sight for this fraction of it.
const MIN_SEEN_FRACTION: f32 = 0.7;
/// The main subject is looked for at these fractions of the way through a shot.
const SIGHT_CHECKS: [f32; 5] = [0.0, 0.25, 0.5, 0.75, 0.97];
/// A shot of a climax must stay good for so many seconds after it.
const CLIMAX_HOLD: f32 = 0.4;
/// Whatever is nearer than this fraction of the distance to the focus is in the foreground.
const FOREGROUND_DEPTH: f32 = 0.7;
/// A camera that leads its subject, or goes alongside, stands at one of these angles from straight behind.
const LEAD_DEGREES: [f32; 2] = [150.0, -150.0];
const ALONGSIDE_DEGREES: [f32; 2] = [80.0, -80.0];

impl ShotRequest<'_, '_, '_> {
    /// Returns the best shot in the idiom called `name`, or says why none can be had.
    pub fn place(&self, idioms: &Idioms, name: &str) -> Result<PlannedShot, &'static str> {
        let tried = match (name, idioms.find(name)) {
            ("storyboard", _) => Vec::from_iter(self.of_storyboard()),
            ("follow", _) => Vec::from_iter(self.on_boom("Following", 0.0)),
            ("lead", _) => {
                Vec::from_iter(LEAD_DEGREES.into_iter().filter_map(|degrees| self.on_boom("Leading", degrees)))
            }
            ("alongside", _) => {
                Vec::from_iter(ALONGSIDE_DEGREES.into_iter().filter_map(|degrees| self.on_boom("Alongside", degrees)))
            }
            (_, Some(idiom)) if !idiom.through_eyes => self.by_idiom(idiom),
            _ => Vec::new(),
        };
        let is_pinned = self.previs.play.beats[self.event.beat]
            .cue
            .pinned
            .as_ref()
            .is_some_and(|pin| pin.camera.is_some() || pin.idiom.is_some());
        let is_forced = self.is_forced || is_pinned && name == "storyboard";
        // The walk up to an act is filmed from where the act's own shot can follow.
        let next =
            self.of_storyboard().filter(|_| self.event.act > self.span.from + IMMINENT_SECONDS).map(|(clip, _)| {
                let (clip, time) = (
                    Clip { subjects: self.event.participants.clone(), ..clip },
                    (self.event.act * TICK_RATE).ceil() / TICK_RATE,
                );
                (time, self.setup_at(&clip, time))
            });
        let (mut passed, mut failure) = (Vec::<PlannedShot>::new(), "no room for it");
        for (mut clip, preference) in tried {
            if passed.iter().any(|other| other.score >= preference) {
                break;
            }
            name.clone_into(&mut clip.idiom);
            match self.judge(&clip, is_forced) {
                Ok(visibility_score) => {
                    let bars_next = next
                        .as_ref()
                        .is_some_and(|(time, next)| self.setup_at(&clip, *time).broken_by(next).next().is_some());
                    passed.push(PlannedShot {
                        clip,
                        span: self.whole_span(),
                        good_until: 0.0,
                        score: preference + visibility_score - Penalty::BarsNextCut.when(bars_next),
                    });
                }
                Err(cause) => failure = cause,
            }
        }
        passed.sort_by(|a, b| b.score.total_cmp(&a.score));
        for mut planned in passed {
            let view = planned.clip.view(&planned.clip.keyframe_at(self.composition_time()));
            let mut lit = View::new(view.lens, view.focus);
            if let Some(spot) = self.spot_at(self.composition_time()) {
                lit.light_toward(spot.facing);
            }
            planned.clip.light =
                (planned.clip.keyframes.iter().all(|key| key.lens.position == view.lens.position)).then_some(lit.light);
            planned.scan(self.previs, self.climax());
            let needed = self
                .climax()
                .map_or(0.0, |climax| climax + CLIMAX_HOLD)
                .max(self.span.from + MIN_SHOT_SECONDS)
                .min(self.span.to);
            if planned.good_until >= needed - EPSILON || is_forced {
                return Ok(planned);
            }
            failure = "something comes in its way";
        }
        Err(failure)
    }

    fn setup_at(&self, clip: &Clip, time: f32) -> Setup {
        let key = clip.keyframe_at(time);
        clip.setup(self.previs.play, &self.previs.instant(key.room, time), &key, self.previs.aspect)
    }

    /// Scores a clip by rays and by the rules of cutting, or says why it will not do.
    fn judge(&self, clip: &Clip, is_forced: bool) -> Result<f32, &'static str> {
        let (previs, start) = (self.previs, self.span.clamp(self.span.from));
        let breaks_rule =
            self.on_air.is_some_and(|on_air| on_air.broken_by(&self.setup_at(clip, start)).next().is_some());
        (is_forced || !breaks_rule).then_some(()).ok_or("it would break the 180° or 30° rule")?;
        let (composition_time, key) = (self.composition_time(), clip.keyframe_at(self.composition_time()));
        let (is_clear, at_key) = check_visibility(previs, clip, &key, composition_time);
        (is_forced || is_clear).then_some(()).ok_or("no room for it")?;
        let fractions = SIGHT_CHECKS.map(|fraction| {
            let time = self.span.clamp((lerp(self.span.from, self.span.to, fraction) * TICK_RATE).round() / TICK_RATE);
            check_visibility(previs, clip, &clip.keyframe_at(time), time).1.first().copied().unwrap_or(1.0)
        });
        let (seen, main) =
            (fractions.iter().sum::<f32>() / SIGHT_CHECKS.len() as f32, at_key.first().copied().unwrap_or(1.0));
        let others = at_key.iter().skip(1).map(|seen| 1.0 - seen).sum::<f32>() / (at_key.len().max(2) - 1) as f32;
        let is_seen = seen >= MIN_SEEN_FRACTION && main > IN_SIGHT && fractions[0].max(fractions[1]) > IN_SIGHT
            || clip.is_overview;
        (is_forced || is_seen).then_some(()).ok_or("it loses sight of its subject")?;
        let instant = previs.instant(key.room, composition_time);
        let apart = clip.subjects.iter().zip(&at_key).skip(1).filter(|(subject, _)| {
            instant.find(previs.play.stage, **subject).is_some_and(|one| !one.is_carried && instant.is_at_hand(one))
        });
        let misses_object = self.climax().is_some() && apart.map(|(_, seen)| *seen).reduce(f32::max) == Some(0.0);
        (is_forced || !misses_object).then_some(()).ok_or("it does not show what is acted on")?;
        let tags = Vec::from_iter(
            clip.subjects.iter().filter_map(|&subject| Some(instant.find(previs.play.stage, subject)?.tag)),
        );
        let clutter = VisibilityProbe::new(&instant.scene, &clip.view(&key), previs.aspect)
            .foreground_fraction(key.lens.position.distance(key.focus) * FOREGROUND_DEPTH, &tags);
        Ok(-Penalty::MainSubjectOccluded.times(1.0 - seen)
            - Penalty::SubjectsOccluded.times(others)
            - Penalty::Foreground.times(clutter)
            - Penalty::CropsJoint.when(self.setup_at(clip, composition_time).crops_joint)
            - (Penalty::BrokenCuttingRule.when(breaks_rule) + Penalty::LensBlocked.when(!is_clear)))
    }
}
