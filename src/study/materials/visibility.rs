//! Measures how long and how large each action is on screen under each camera, and whether its result can be seen.

use std::collections::BTreeMap;
use std::ops::Range;

use rayon::prelude::*;

use crate::base::name::{EntityId, Sort};
use crate::film::camera::{Exposure, Reel};
use crate::film::stage::{Participant, Play, Purpose};
use crate::graphics::render::tags;
use crate::level::rules::{Place, Step};
use crate::level::story::{Change, changes_between};
use crate::level::story_spec::StorySpec;

/// A film is sampled this many times a second, in a picture of `ROWS` rows.
const SAMPLES_PER_SECOND: f32 = 6.0;
const ROWS: usize = 180;
/// Whatever fills less of the frame does not count as on screen. At 720p, this is about 14 pixels square.
const MIN_FRACTION: f32 = 0.0002;
/// An action is seen if it shows for this long within the window round its effect, or if its result shows for long
/// enough.
const MIN_ACTION_SECONDS: f32 = 0.5;
const EFFECT_WINDOW_SECONDS: f32 = 1.0;
const MIN_RESULT_SECONDS: f32 = 1.0;

/// Something that a character does, other than walking.
pub(crate) struct FilmedAction {
    pub actor: EntityId,
    pub caption: String,
    pub times: Range<f32>,
    pub is_in_mind: bool,
    effect: f32,
    /// The objects are all that the action names, but for what is in another room.
    objects: Vec<Participant>,
    /// The results are what the action visibly changes, each with the time at which that changes again.
    results: Vec<(Participant, f32)>,
    /// Each camera has one entry.
    pub visibilities: Vec<Visibility>,
}

#[derive(Clone, Copy)]
pub(crate) struct Visibility {
    pub seconds: f32,
    /// The actor and the objects fill this fraction of the frame meanwhile, on average.
    pub size: f32,
    pub shows_result: bool,
}

/// The participants that are on screen at one time, each with its fraction of the frame.
struct FrameSample {
    fractions: BTreeMap<Participant, f32>,
    eyes_of: Option<EntityId>,
}

impl FrameSample {
    fn new(play: &Play, reel: &Reel, time: f32, aspect: f32) -> Self {
        let Exposure { instant, shot } = reel.expose(play, time, aspect, |view| view.lens);
        let (seen, mut pixels) =
            (tags(&instant.scene, &shot.view, [((ROWS as f32 * aspect) as usize).max(1), ROWS]), BTreeMap::new());
        seen.chunk_by(|a, b| a == b).for_each(|run| *pixels.entry(run[0]).or_insert(0) += run.len());
        let fractions = instant
            .presences
            .iter()
            .filter_map(|one| Some((one.participant, *pixels.get(&one.tag)? as f32 / seen.len() as f32)));
        Self {
            fractions: fractions.filter(|(_, fraction)| *fraction >= MIN_FRACTION).collect(),
            eyes_of: shot.framing.eyes_of,
        }
    }

    fn shows(&self, participant: Participant) -> bool {
        self.fractions.contains_key(&participant)
            || self.eyes_of.is_some_and(|own| participant == Participant::Entity(own))
    }
}

impl FilmedAction {
    /// Returns all the actions of a play, as each of `reels` shows them.
    pub fn all(play: &Play, premise: &StorySpec, reels: &[&Reel], aspect: f32) -> Vec<Self> {
        let mut actions = Vec::from_iter((0..play.beats.len()).filter_map(|index| Self::of_beat(play, premise, index)));
        for reel in reels {
            let samples = (0..(play.seconds * SAMPLES_PER_SECOND) as usize).into_par_iter();
            let frames: Vec<FrameSample> =
                samples.map(|nth| FrameSample::new(play, reel, nth as f32 / SAMPLES_PER_SECOND, aspect)).collect();
            actions.iter_mut().for_each(|action| action.visibilities.push(action.visibility(&frames)));
        }
        actions
    }

    fn of_beat(play: &Play, premise: &StorySpec, index: usize) -> Option<Self> {
        let (stage, beat, start) = (play.stage, play.beats[index], play.starts[index]);
        let (cue, caption) = (&beat.cue, beat.cue.deed());
        let actor = cue.actor?.entity().filter(|&actor| stage.is_character(actor))?;
        let is_walk = !cue.route.is_empty() && !cue.steps.iter().any(|step| step.is_move(stage.rules));
        (cue.purpose == Purpose::Event && !is_walk && !caption.is_empty()).then_some(())?;
        let visible_changes = |index: usize| {
            let cue = &play.beats[index].cue;
            changes_between(stage.rules, &cue.before, &cue.after)
                .into_iter()
                .filter(|change| stage.cast.is_visible(change))
        };
        // Nothing is left to see of what has gone.
        let lasting =
            visible_changes(index).filter(|change| !matches!(change, Change::Moved { to: Place::OffStage, .. }));
        let of_others =
            lasting.filter(|change| !matches!(change, Change::Moved { what, .. } if stage.is_character(*what)));
        let result = |change: Change| {
            let undoes = |&later: &usize| visible_changes(later).any(|other| other.subject() == change.subject());
            let next = (index + 1..play.beats.len()).find(undoes);
            (
                stage.participant(change.subject()),
                next.map_or(play.seconds, |next| play.starts[next] + play.beats[next].effect),
            )
        };
        let is_object = |participant: &&Participant| {
            participant.entity().is_none_or(|id| id != actor && stage.rules.entity(id).sort != Sort::Room)
                && (participant.entity().is_none()
                    || stage.room_of(&cue.before, **participant)
                        == stage.room_of(&cue.before, Participant::Entity(actor)))
        };
        Some(Self {
            times: start + beat.act[0]..start + beat.act[1],
            effect: start + beat.climax(),
            is_in_mind: matches!(cue.steps[..], [Step::Act { action, .. }] if premise.forms.get(action).is_some_and(|form| form.interprets)),
            objects: cue.named.iter().filter(is_object).copied().collect(),
            results: of_others.map(result).collect(),
            visibilities: Vec::new(),
            actor,
            caption,
        })
    }

    fn visibility(&self, frames: &[FrameSample]) -> Visibility {
        let during = |from: f32, to: f32| {
            frames
                .iter()
                .take((to * SAMPLES_PER_SECOND).ceil() as usize)
                .skip((from * SAMPLES_PER_SECOND).ceil() as usize)
        };
        let shows_action = |frame: &&FrameSample| {
            frame.shows(Participant::Entity(self.actor))
                && (self.objects.is_empty() || self.objects.iter().any(|&object| frame.shows(object)))
        };
        let size = |frame: &FrameSample| {
            self.objects
                .iter()
                .chain([&Participant::Entity(self.actor)])
                .filter_map(|participant| frame.fractions.get(participant))
                .sum::<f32>()
        };
        let sizes = Vec::from_iter(during(self.times.start, self.times.end).filter(shows_action).map(size));
        let at_effect = during(self.effect - EFFECT_WINDOW_SECONDS, self.effect + EFFECT_WINDOW_SECONDS)
            .filter(shows_action)
            .count();
        let is_seen_later = |&(participant, until): &(Participant, f32)| {
            during(self.effect, until).filter(|frame| frame.fractions.contains_key(&participant)).count() as f32
                >= MIN_RESULT_SECONDS * SAMPLES_PER_SECOND
        };
        Visibility {
            seconds: sizes.len() as f32 / SAMPLES_PER_SECOND,
            size: sizes.iter().sum::<f32>() / sizes.len().max(1) as f32,
            shows_result: !self.is_in_mind
                && (at_effect as f32 >= MIN_ACTION_SECONDS * SAMPLES_PER_SECOND
                    || self.results.iter().any(is_seen_later)),
        }
    }

    pub fn is_shown_by_all(&self) -> bool {
        self.visibilities.iter().all(|visibility| visibility.shows_result)
    }

    /// Says why the action cannot be asked about. `cameras` are the cameras' names.
    pub fn exclusion_reason(&self, cameras: &[&str]) -> Option<String> {
        let blind = cameras.iter().zip(&self.visibilities).filter(|(_, one)| !one.shows_result).map(|(name, _)| *name);
        match Vec::from_iter(blind) {
            _ if self.is_in_mind => Some("it happens in a mind".to_owned()),
            blind if blind.is_empty() => None,
            blind => Some(format!("not shown by {}", crate::level::wording::listed(&blind))),
        }
    }
}
