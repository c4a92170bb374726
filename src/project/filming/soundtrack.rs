//! Gives a film its narrator, and the score of its sound.

use crate::audio::{Score, Speaker, VoiceSettings};
use crate::base::diagnostic::{Diagnostic, Error};
use crate::film::camera::Performance;
use crate::film::narrator::{Narrator, Recording, VoiceOver};
use crate::film::stage::Play;
use crate::project::drawing::assets::Assets;
use crate::project::drawing::subject::Subject;
use crate::project::progress::Counter;
use crate::project::{Narration, Observer, Phase, Project, VideoOptions};

impl Project {
    /// Returns `None` if no speech is wanted, or there is no means of it.
    pub(crate) fn speaker(
        &self,
        options: &VideoOptions,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Option<Speaker>, Error> {
        let Some(asked) = options.narration.as_ref().filter(|narration| narration.speech) else { return Ok(None) };
        let own = &self.level.film_settings.narrator;
        // A level names the file of a voice from its own folder.
        let beside_level = |voice: &String| {
            let path = self.folder.as_ref().map(|folder| folder.join(voice)).filter(|path| path.exists());
            path.map_or_else(|| voice.clone(), |path| path.display().to_string())
        };
        let settings = VoiceSettings {
            voice: asked.voice.clone().or_else(|| own.voice.as_ref().map(beside_level)),
            accent: asked.accent.clone().or_else(|| own.accent.clone()),
        };
        let is_asked_for = asked.voice.is_some() || asked.accent.is_some();
        let blame = |error: Error| if is_asked_for { error.map(Diagnostic::in_option) } else { error };
        Ok(Speaker::new(&settings).map_err(blame)?.map_err(|missing| warnings.push(missing)).ok())
    }
}

/// Returns a play whose events wait for their sentences, and the voice-over that has them.
pub(super) fn narrated<'p, 'a>(
    performance: &'p Performance<'p, 'a>,
    subject: &Subject,
    assets: &Assets,
    speaker: Option<&Speaker>,
    observer: &mut dyn Observer,
) -> Result<(Play<'p, 'a>, VoiceOver), Error> {
    let (stage, beats) = (performance.stage, performance.beats());
    let cues = Vec::from_iter(beats.iter().map(|beat| &beat.cue));
    let passages = Narrator::tell(stage, &subject.story, &cues, &assets.phrasing, subject.ending.as_deref());
    let spoken = Counter::new(observer);
    let on_passage = || spoken.add(1, |observer, done| observer.preparing(Phase::Speech, done, cues.len()));
    let recording = Recording::new(stage, &beats, passages, speaker, &on_passage)?;
    let play = Play::new(stage, beats, &recording.speaking());
    let voice_over = recording.over(&play);
    Ok((play, voice_over))
}

/// Returns `None` if the film would be silent.
pub(super) fn score(play: &Play, voice_over: &VoiceOver, narration: &Narration) -> Option<Score> {
    let score = Score {
        seconds: play.seconds,
        speech: voice_over.speeches(),
        moods: if narration.music { voice_over.moods() } else { Vec::new() },
        effects: if narration.effects { play.noises() } else { Vec::new() },
    };
    (!(score.speech.is_empty() && score.moods.is_empty() && score.effects.is_empty())).then_some(score)
}
