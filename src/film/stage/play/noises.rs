//! What a play sounds like: its deeds, doors and footsteps.

use super::Play;
use crate::audio::Effect;
use crate::film::stage::Beat;
use crate::film::stage::cast::Characters;

/// Footfalls are looked for so many times a second.
const SAMPLES: f32 = 60.0;

impl Play<'_, '_> {
    /// Lists the noises in the order of their times.
    pub fn noises(&self) -> Vec<(f32, Effect)> {
        let mut noises = Vec::new();
        for (beat, start) in self.beats.iter().zip(&self.starts) {
            let of_deed = beat.cue.template.noise.map(|noise| (beat.climax(), noise));
            let has_leaf = |passage: usize| !self.stage.set.doors.passage_look(passage).leaf.is_empty();
            let doors = beat.crossings.iter().filter(|crossing| has_leaf(crossing.passage));
            let of_doors = doors.map(|crossing| (crossing.open[0][0].min(crossing.open[1][0]).max(0.0), Effect::Door));
            let steps = footfalls(&self.stage.cast.characters, beat).into_iter().map(|time| (time, Effect::Step));
            noises.extend(of_deed.into_iter().chain(of_doors).chain(steps).map(|(time, noise)| (start + time, noise)));
        }
        noises.sort_by(|a, b| a.0.total_cmp(&b.0));
        noises
    }
}

/// Lists the times at which the actor's feet come down, which is where the stride is widest.
fn footfalls(characters: &Characters, beat: &Beat) -> Vec<f32> {
    let actor = beat.cue.actor.and_then(|actor| actor.entity()).filter(|_| !beat.is_voyage());
    let Some((track, costume)) = actor.and_then(|actor| beat.tracks.get(&actor).zip(characters.get(actor))) else {
        return Vec::new();
    };
    let strides = |time: f32| track.bout(time, &track.at(time), costume.height()).map(|bout| bout.taken.round());
    let times = Vec::from_iter((0..(beat.seconds * SAMPLES) as usize).map(|nth| nth as f32 / SAMPLES));
    let lands = |&&[earlier, time]: &&[f32; 2]| strides(earlier).zip(strides(time)).is_some_and(|(a, b)| a < b);
    times.array_windows().filter(lands).map(|[_, time]| *time).collect()
}
