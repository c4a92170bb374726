//! Speaks the passages, and puts them on the clock of a play, which waits for them.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::{Passage, Utterance};
use crate::audio::{Role, Speaker, Speech};
use crate::base::diagnostic::Error;
use crate::base::mood::Mood;
use crate::film::stage::{Beat, Play, Speaking, Stage};

/// There are so many seconds of silence after each utterance, and at the end of the film.
const PAUSE: f32 = 0.25;
const TAIL: f32 = 1.2;
/// A deed's sentence begins so long before its act.
const LEAD_SECONDS: f32 = 0.6;
/// With no voice, an utterance shows for as long as it takes to read.
const LETTERS_PER_SECOND: f32 = 16.0;
const MIN_READING_SECONDS: f32 = 1.3;
/// The music goes back to its usual mood once another has been over for so long.
const MOOD_HOLD_SECONDS: f32 = 5.0;

pub(crate) struct TimedUtterance {
    pub times: Range<f32>,
    pub utterance: Utterance,
    pub speech: Option<Arc<Speech>>,
}

/// The utterances of each beat, timed from its start.
pub(crate) struct Recording(Vec<Vec<TimedUtterance>>);

/// The utterances of a whole film. They are in order, and no two overlap.
pub(crate) struct VoiceOver(pub Vec<TimedUtterance>);

impl Recording {
    pub fn new(
        stage: &Stage,
        beats: &[&Beat],
        passages: Vec<Passage>,
        speaker: Option<&Speaker>,
        on_passage: &(dyn Fn() + Sync),
    ) -> Result<Self, Error> {
        let cast = Vec::from_iter(stage.rules.characters().map(|id| (id, stage.cast.characters.register(id))));
        let role = |utterance: &Utterance| {
            let Some(place) = cast.iter().position(|(id, _)| Some(*id) == utterance.speaker) else {
                return Role::Narrator;
            };
            let register = cast[place].1;
            Role::Character { register, nth: cast[..place].iter().filter(|(_, other)| *other == register).count() }
        };
        let say = |utterance: &Utterance| {
            speaker.map(|speaker| speaker.say(&utterance.text, role(utterance), utterance.mood).map(Arc::new))
        };
        let speeches: Vec<Vec<_>> = passages
            .par_iter()
            .inspect(|_| on_passage())
            .map(|passage| passage.utterances.iter().map(|utterance| say(utterance).transpose()).collect())
            .collect::<Result<_, Error>>()?;
        let timed = |((beat, passage), speeches): ((&&Beat, Passage), Vec<Option<Arc<Speech>>>)| {
            let length = |(utterance, speech): (&Utterance, &Option<Arc<Speech>>)| {
                let reading = (utterance.text.chars().count() as f32 / LETTERS_PER_SECOND).max(MIN_READING_SECONDS);
                speech.as_ref().map_or(reading, |speech| speech.seconds())
            };
            let lengths = Vec::from_iter(passage.utterances.iter().zip(&speeches).map(length));
            let mut time = (beat.act[0] - LEAD_SECONDS).max(PAUSE)
                - lengths[..passage.lead].iter().map(|one| one + PAUSE).sum::<f32>();
            let spoken = |((utterance, speech), length): ((Utterance, _), f32)| {
                time += length + PAUSE;
                TimedUtterance { times: time - length - PAUSE..time - PAUSE, utterance, speech }
            };
            passage.utterances.into_iter().zip(speeches).zip(lengths).map(spoken).collect()
        };
        Ok(Self(beats.iter().zip(passages).zip(speeches).map(timed).collect()))
    }

    pub fn speaking(&self) -> Vec<Speaking> {
        let span = |(index, spoken): (usize, &Vec<TimedUtterance>)| {
            let rest = if index + 1 == self.0.len() { TAIL } else { PAUSE };
            spoken.first().zip(spoken.last()).map_or(0.0..0.0, |(first, last)| first.times.start..last.times.end + rest)
        };
        self.0.iter().enumerate().map(span).collect()
    }

    /// Puts the recording on the clock of `play`, which must have been made with its `speaking`.
    pub fn over(self, play: &Play) -> VoiceOver {
        let shifted = |(spoken, &start): (Vec<TimedUtterance>, &f32)| {
            spoken
                .into_iter()
                .map(move |one| TimedUtterance { times: start + one.times.start..start + one.times.end, ..one })
        };
        VoiceOver(self.0.into_iter().zip(&play.starts).flat_map(shifted).collect())
    }
}

impl VoiceOver {
    /// Returns the last utterance to have begun.
    pub(super) fn latest(&self, time: f32) -> Option<&TimedUtterance> {
        self.0[..self.0.partition_point(|spoken| spoken.times.start <= time)].last()
    }

    pub fn speeches(&self) -> Vec<(f32, Arc<Speech>)> {
        self.0.iter().filter_map(|spoken| Some((spoken.times.start, spoken.speech.clone()?))).collect()
    }

    /// Returns the moods for the music, which changes more slowly than a face.
    pub fn moods(&self) -> Vec<(f32, Mood)> {
        let (mut moods, mut until) = (vec![(0.0, Mood::Natural)], 0.0);
        for TimedUtterance { times, utterance, .. } in &self.0 {
            if utterance.mood != Mood::Natural {
                until = times.end + MOOD_HOLD_SECONDS;
            }
            moods.extend(
                (utterance.mood != Mood::Natural || times.start > until).then_some((times.start, utterance.mood)),
            );
        }
        moods.dedup_by_key(|(_, mood)| *mood);
        moods
    }
}
