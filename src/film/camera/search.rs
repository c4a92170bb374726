//! Lists the good shots of one beat: for each idiom, the best from each sector, so that the sequence has a choice.

use glam::Vec3;

use super::candidate::Candidate;
use super::grammar::Setup;
use super::idiom::{Idiom, Idioms, ShotSize};
use super::penalty::Penalty;
use super::placements::{around_subjects, through_eyes};
use super::shot::{Shot, pinned_lens};
use super::shot_score::{composition, occlusion_cost};
use super::subject::Subject;
use super::walls::is_above_walls;
use crate::film::stage::{Beat, Framing, Instant, Participant, Purpose, Reach, Stage};
use crate::film::template::ShotWish;
use crate::graphics::scene::{Layer, Lens, View};
use crate::level::pin::{Moment, PinnedCamera};

/// A shot that its template marks as a fallback counts as being this far down the list.
const FALLBACK_RANK: f32 = 9.0;
/// These idioms are tried after the template's own, in this order.
const FALLBACK_IDIOMS: [&str; 5] = ["full", "medium", "high-angle", "insert", "overhead"];
/// A shot that scores this much less than the best is not worth keeping to save a cut.
const KEPT_WITHIN: f32 = 2.6;
/// The circle of directions is split into so many sectors, and the best shot from each is kept.
const SECTORS: usize = 12;
/// Rays are slow, so only this many placements of an idiom are tested with them, in all and in one sector.
const MAX_RAY_TESTS: usize = 36;
const MAX_RAY_TESTS_PER_SECTOR: usize = 6;
/// A panel's instant may move by these seconds, to keep a figure clear of the set.
const NUDGES: [f32; 7] = [0.0, -0.37, 0.37, -0.15, 0.15, -0.74, 0.74];
/// Figures seen from far above are drawn as much larger than life as there is room for.
const FIGURE_SCALES: [f32; 4] = [1.8, 1.5, 1.25, 1.0];
/// Someone who is passing a door has to stay in it, so that instant moves by fewer seconds.
const DOORWAY_NUDGES: [f32; 4] = [0.0, -0.06, 0.06, -0.12];
/// A panel's instant stays so many seconds before the end of its beat.
const END_MARGIN: f32 = 0.01;

/// A pinned camera that is lower than this, in metres, is tested for being outside its room as if it were this high.
const MIN_PINNED_HEIGHT: f32 = 0.3;
/// A cutaway of a whole route shows the rooms within so many metres.
const ROUTE_REACH: f32 = 22.0;
/// Any other cutaway shows the rooms within so many metres.
const CUTAWAY_REACH: f32 = 9.0;
/// A shot of a route also frames the characters who are this near to its end.
const MEETING_METRES: f32 = 5.0;
/// One in so many of the points of a route is framed.
const ROUTE_STRIDE: usize = 6;
/// A lens keeps so many metres from the bounds of furniture, things and figures.
const LENS_CLEARANCE: f32 = 0.12;

pub(super) struct Search<'s, 'a> {
    pub stage: &'s Stage<'a>,
    pub beat: &'s Beat<'a>,
    pub aspect: f32,
}

/// An instant that is ready to be shot.
pub(super) struct Staged {
    pub instant: Instant,
    pub time: f32,
    pub framing: Framing,
    has_clash: bool,
}

impl Search<'_, '_> {
    /// Lists the good shots, each with `bonus` added to its score. There are none only if nobody and nothing of the cue
    /// is on stage.
    pub fn candidates(&self, idioms: &Idioms, bonus: f32) -> Vec<Candidate> {
        let pinned = self.beat.cue.pinned.clone().unwrap_or_default();
        let when = pinned.when.filter(|&moment| self.beat.time_of(moment).is_some());
        if let Some(camera) = pinned.camera {
            let usual = if self.beat.doors_passed() > 0 { Moment::Arriving } else { Moment::Acting };
            return Vec::from_iter(self.through_pinned(camera, when.unwrap_or(usual), bonus));
        }
        let own = self.beat.cue.template.shots.iter().map(|wish| (wish.idiom.value.as_str(), wish.when));
        // A hand says nothing of a walk.
        let fallbacks = FALLBACK_IDIOMS
            .into_iter()
            .filter(|name| self.beat.doors_passed() == 0 || idioms.named(name).actor != ShotSize::Hand);
        let wishes = Vec::from_iter(own.chain(fallbacks.map(|name| (name, Moment::Acting))));
        let listed = |only: Option<&str>| {
            let mut wishes =
                Vec::from_iter(wishes.iter().map(|&(name, moment)| (only.unwrap_or(name), when.unwrap_or(moment))));
            let (mut found, mut top, mut rank): (Vec<Candidate>, _, _) = (Vec::new(), f32::MIN, 0.0);
            while let Some(&(name, moment)) = wishes.first() {
                wishes.retain(|&wish| wish != (name, moment));
                let is_fallback =
                    |wish: &ShotWish| wish.fallback && (wish.idiom.value.as_str(), wish.when) == (name, moment);
                if self.beat.cue.template.shots.iter().any(is_fallback) && !found.is_empty() {
                    rank = FALLBACK_RANK.max(rank);
                }
                let bonus = bonus - Penalty::LaterIdiom.times(rank);
                if bonus > top - KEPT_WITHIN {
                    found
                        .extend(self.best_by_sector(idioms.named(name), moment, bonus, &mut top).into_iter().flatten());
                }
                rank += f32::from(!found.is_empty() && self.beat.time_of(moment).is_some());
            }
            found.retain(|one| one.score >= top - KEPT_WITHIN);
            found
        };
        let asked = pinned.idiom.as_ref().map(|idiom| listed(Some(&idiom.value)));
        asked.filter(|found| !found.is_empty()).unwrap_or_else(|| listed(None))
    }

    /// Stages the first instant near `moment` at which every figure is clear of the set, or else the one asked for.
    pub fn staged(&self, moment: Moment, framing: Framing, enlarges_figures: bool) -> Option<Staged> {
        let asked = self.beat.time_of(moment)?;
        let stage = |(nudge, figure_scale): (f32, f32)| {
            let (time, framing) =
                ((asked + nudge).clamp(0.0, self.beat.seconds - END_MARGIN), Framing { figure_scale, ..framing });
            let instant = self.stage.instant(self.beat, time, framing);
            let has_clash = instant.clashes().next().is_some();
            Staged { instant, time, framing, has_clash }
        };
        // An act is posed for its own moment, but one step of a walk is as good as the next.
        let nudges: &[f32] = match moment {
            _ if self.beat.doors_passed() == 0 => &[0.0],
            Moment::Passing => &DOORWAY_NUDGES,
            _ => &NUDGES,
        };
        let scales = &FIGURE_SCALES[if enlarges_figures { 0 } else { FIGURE_SCALES.len() - 1 }..];
        let mut tries = scales.iter().flat_map(|&scale| nudges.iter().map(move |&nudge| (nudge, scale))).map(stage);
        tries.find(|staged| !staged.has_clash).or_else(|| Some(stage((0.0, 1.0))))
    }

    fn candidate(&self, staged: &Staged, subjects: &[Subject], shot: Shot, score: f32) -> Candidate {
        let presences = Vec::from_iter(subjects.iter().map(|subject| subject.presence));
        let setup = Setup::of(self.stage, self.beat, &staged.instant, &presences, &shot, self.aspect);
        let goes_left = setup.actor.is_some_and(|actor| self.stage.is_hero(actor.who) && actor.across < 0.0);
        let cost = Penalty::FigureClashes.when(staged.has_clash)
            + Penalty::CropsJoint.when(setup.crops_joint)
            + Penalty::HeroFacesLeft.when(goes_left && !shot.shows_route);
        Candidate { shot, score: score - cost, setup }
    }

    fn through_pinned(&self, camera: PinnedCamera, moment: Moment, bonus: f32) -> Option<Candidate> {
        let room = self.stage.focus_room(self.beat, self.beat.time_of(moment)?);
        let corner = self.stage.layout.rooms[room].corner();
        let lens = pinned_lens(&camera, corner);
        let is_outside = !self
            .stage
            .set
            .rooms
            .is_open_air(room, lens.position.with_z(lens.position.z.max(corner.z + MIN_PINNED_HEIGHT)));
        let shows_route = self.beat.cue.purpose == Purpose::Establishing || is_outside && self.beat.doors_passed() > 1;
        let reach = if is_outside || shows_route { Reach::FROM_OUTSIDE } else { Reach::EyeLevel };
        let staged = self.staged(moment, Framing { reach, ..Framing::EYE_LEVEL }, shows_route && is_outside)?;
        let Staged { time, framing, .. } = staged;
        let subjects = self.subjects(&staged.instant, time, shows_route);
        let anchors = subjects.iter().map(|subject| subject.presence.anchor).chain([lens.target]);
        let view =
            View { cutaway: is_outside.then(|| anchors.map(Vec3::truncate).collect()), ..View::new(lens, lens.target) };
        let (idiom, label) = ("pinned".to_owned(), "Set camera".to_owned());
        let shot = Shot { idiom, label, time, moment, view, framing, shows_route };
        let score = bonus - occlusion_cost(&shot, &staged.instant, &subjects, None, self.aspect, |_| false)?;
        Some(self.candidate(&staged, &subjects, shot, score))
    }

    /// Returns the best shot of an idiom from each sector. `top` is the best score so far, and is raised by any better
    /// one.
    fn best_by_sector(&self, idiom: &Idiom, moment: Moment, bonus: f32, top: &mut f32) -> Option<Vec<Candidate>> {
        let framing = Framing {
            reach: if idiom.cutaway {
                Reach::Cutaway(if idiom.route { ROUTE_REACH } else { CUTAWAY_REACH })
            } else {
                Reach::EyeLevel
            },
            eyes_of: self.beat.cue.actor.and_then(Participant::entity).filter(|_| idiom.through_eyes),
            ..Framing::EYE_LEVEL
        };
        (!idiom.route || self.beat.doors_passed() > 1).then_some(())?;
        let staged = self.staged(moment, framing, idiom.route)?;
        let &Staged { ref instant, time, framing, .. } = &staged;
        let (subjects, route) = (self.subjects(instant, time, idiom.route), self.route(instant, time, idiom)?);
        (subjects.len() > usize::from(idiom.needs_other)).then_some(())?;
        let way = if idiom.route {
            self.beat.cue.actor.and_then(|actor| self.beat.trails(actor.entity()?, 0.0).pop())
        } else {
            Some(self.beat.way_ahead(time))
        };
        let tip = way.and_then(|way| Some(way.last()?.at));
        let anchors = || subjects.iter().map(|subject| subject.presence.anchor);
        let candidate = |(lens, preference): (Lens, f32)| {
            let focus = anchors().sum::<Vec3>() / subjects.len() as f32;
            let mut view = View::new(Lens { roll: idiom.clamped_roll(), ..lens }, focus);
            view.light_toward(subjects[0].presence.facing);
            view.cutaway = idiom.cutaway.then(|| anchors().chain(route.iter().copied()).map(Vec3::truncate).collect());
            let (name, label) = (idiom.name.clone(), idiom.label.clone());
            let shot = Shot { idiom: name, label, time, moment, view, framing, shows_route: idiom.route };
            self.candidate(
                &staged,
                &subjects,
                shot,
                bonus + preference + composition(&lens, &subjects, idiom, self.aspect),
            )
        };
        let lenses = match idiom.through_eyes {
            true => through_eyes(idiom, &subjects, self.aspect),
            false => around_subjects(idiom, &subjects, &route, self.aspect),
        };
        let is_free =
            |(lens, _): &(Lens, f32)| idiom.through_eyes || self.has_room(instant, lens.position, idiom.cutaway);
        let mut candidates: Vec<Candidate> = lenses.into_iter().filter(is_free).map(candidate).collect();
        candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
        let (mut by_sector, mut tests): ([Option<Candidate>; SECTORS], _) = (Default::default(), [0; SECTORS]);
        for mut candidate in candidates {
            let way = candidate.shot.view.lens.forward();
            let sector =
                ((libm::atan2f(way.y, way.x) / std::f32::consts::TAU + 1.0) * SECTORS as f32) as usize % SECTORS;
            let to_beat = by_sector[sector].as_ref().map_or(f32::MIN, |best| best.score).max(*top - KEPT_WITHIN);
            if candidate.score <= to_beat
                || tests[sector] >= MAX_RAY_TESTS_PER_SECTOR
                || tests.iter().sum::<usize>() >= MAX_RAY_TESTS
            {
                continue;
            }
            tests[sector] += 1;
            let (seen, loses) =
                (&subjects[usize::from(idiom.through_eyes)..], |cost: f32| candidate.score - cost <= to_beat);
            let Some(cost) = occlusion_cost(&candidate.shot, instant, seen, tip, self.aspect, loses) else {
                continue;
            };
            candidate.score -= cost;
            if candidate.score > to_beat {
                *top = top.max(candidate.score);
                by_sector[sector] = Some(candidate);
            }
        }
        Some(by_sector.into_iter().flatten().collect())
    }

    /// Lists the subjects of the beat that are in the instant, with the actor first.
    fn subjects<'i>(&self, instant: &'i Instant, time: f32, shows_route: bool) -> Vec<Subject<'i>> {
        let cue = &self.beat.cue;
        let named = cue
            .actor
            .into_iter()
            .chain(cue.named.iter().copied())
            .filter(|participant| cue.route.is_empty() || participant.entity().is_some());
        let wished = cue.template.subjects.iter().filter_map(|role| instant.in_role(self.stage, cue, role));
        let door = self.beat.passages_near(time).filter(|_| !shows_route).find_map(|passage| instant.doorway(passage));
        let found = named
            .filter_map(|participant| Some((instant.find(self.stage, participant)?, participant.entity().is_some())));
        let mut subjects: Vec<Subject> = Vec::new();
        for (presence, is_required) in found.chain(wished.chain(door).map(|presence| (presence, false))) {
            let is_new = subjects.iter().all(|other| other.presence.tag != presence.tag);
            subjects.extend((is_new && instant.is_at_hand(presence)).then_some(Subject { presence, is_required }));
        }
        subjects
    }

    /// Returns as much of the actor's way as the idiom shows, or `None` if it wants a whole route and there is no
    /// unbroken one.
    fn route(&self, instant: &Instant, time: f32, idiom: &Idiom) -> Option<Vec<Vec3>> {
        if !idiom.route {
            return Some(self.beat.way_ahead(time).last().map(|spot| spot.at).into_iter().collect());
        }
        let [trail] = &self.beat.trails(self.beat.cue.actor?.entity()?, 0.0)[..] else { return None };
        let floor = self.stage.layout.rooms[instant.room].elevation();
        let end = trail.last()?;
        let met = instant.presences.iter().filter(|one| {
            !one.bones.is_empty() && one.room == end.room && one.anchor.distance(end.at) < MEETING_METRES
        });
        let way = trail.iter().step_by(ROUTE_STRIDE).chain([end]).map(|spot| spot.at.with_z(floor));
        Some(way.chain(met.flat_map(|one| [one.bounds.min, one.bounds.max])).collect())
    }

    fn has_room(&self, instant: &Instant, position: Vec3, is_cutaway: bool) -> bool {
        let obstacles = instant.scene.objects.iter().filter(|object| object.layer != Layer::Shell);
        let floor = self.stage.layout.rooms[instant.room].elevation();
        (is_cutaway && is_above_walls(position, floor) || self.stage.set.rooms.is_open_air(instant.room, position))
            && obstacles.into_iter().all(|object| object.bounds.distance_to(position) > LENS_CLEARANCE)
    }
}
