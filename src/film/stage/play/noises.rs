//! What a play sounds like: its deeds, doors and footsteps, and how high each character speaks.

use crate::audio::{Effect, Register};
use crate::base::name::EntityId;
use crate::film::stage::{Beat, Play, Stage};
use crate::level::setting::Pronoun;

/// Footfalls are looked for so many times a second.
const SAMPLES: f32 = 60.0;

impl Play<'_, '_> {
    /// In the order of their times.
    pub fn noises(&self) -> Vec<(f32, Effect)> {
        let mut noises = Vec::new();
        for (beat, start) in self.beats.iter().zip(&self.starts) {
            let of_deed = beat.cue.template.noise.map(|noise| (beat.climax(), noise));
            let has_leaf = |passage: usize| !self.stage.passage_look(passage).leaf.is_empty();
            let doors = beat.crossings.iter().filter(|crossing| has_leaf(crossing.passage));
            let of_doors = doors.map(|crossing| (crossing.open[0][0].min(crossing.open[1][0]).max(0.0), Effect::Door));
            let steps = self.stage.footfalls(beat).into_iter().map(|time| (time, Effect::Step));
            noises.extend(of_deed.into_iter().chain(of_doors).chain(steps).map(|(time, noise)| (start + time, noise)));
        }
        noises.sort_by(|a, b| a.0.total_cmp(&b.0));
        noises
    }
}

impl Stage<'_> {
    /// Only the actor's. A foot comes down where the stride is widest.
    fn footfalls(&self, beat: &Beat) -> Vec<f32> {
        let actor = beat.cue.actor.and_then(|actor| actor.entity()).filter(|_| !beat.is_voyage());
        let Some((track, costume)) =
            actor.and_then(|actor| beat.tracks.get(&actor).zip(self.looks.costumes.get(&actor)))
        else {
            return Vec::new();
        };
        let strides = |time: f32| track.bout(time, &track.at(time), costume.height()).map(|bout| bout.taken.round());
        let times = Vec::from_iter((0..(beat.seconds * SAMPLES) as usize).map(|nth| nth as f32 / SAMPLES));
        let lands = |&&[earlier, time]: &&[f32; 2]| strides(earlier).zip(strides(time)).is_some_and(|(a, b)| a < b);
        times.array_windows().filter(lands).map(|[_, time]| *time).collect()
    }

    pub fn register(&self, character: EntityId) -> Register {
        match (self.looks.costumes.get(&character), self.pronoun(character)) {
            (Some(costume), _) if costume.is_beast() => Register::Low,
            (Some(costume), _) if costume.height() < 0.85 => Register::Child,
            (_, Some(Pronoun::She)) => Register::High,
            (Some(costume), _) if costume.build() > 1.1 => Register::Low,
            _ => Register::Middle,
        }
    }
}
