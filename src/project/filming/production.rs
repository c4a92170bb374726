//! Stages a film and plans its cameras, once for the videos and the exports alike.

use std::ops::Range;
use std::path::PathBuf;

use super::cameras::{CameraPlanner, perform};
use super::soundtrack::narrated;
use crate::base::diagnostic::{Diagnostic, Error};
use crate::film::camera::Reel;
use crate::film::narrator::VoiceOver;
use crate::film::stage::Play;
use crate::film::video::frame_count;
use crate::level::story::Cause;
use crate::project::{GivenPlan, Observer, Project, VideoOptions, Videos};

/// This many steps make hours of film.
const MAX_STEPS: usize = 3000;

pub(super) struct Production<'p, 'a> {
    pub play: &'p Play<'p, 'a>,
    /// Each reel comes with its name.
    pub reels: &'p [(String, Reel)],
    pub voice_over: Option<&'p VoiceOver>,
    /// The narration has a voice, and not only subtitles.
    pub is_spoken: bool,
    /// Only these frames are asked for.
    pub frames: Range<usize>,
}

impl Project {
    /// Stages and plans the film, and hands it to `write`, which returns the files that it made and may add warnings.
    /// `write` is not called if the solution is not found.
    pub(super) fn produce(
        &self,
        options: &VideoOptions,
        observer: &mut dyn Observer,
        write: impl FnOnce(&Production, &mut dyn Observer, &mut Vec<Diagnostic>) -> Result<Vec<PathBuf>, Error>,
    ) -> Result<Videos, Error> {
        let (assets, mut warnings) = (self.assets(&options.libraries)?, Vec::new());
        let (follow, notes) = (self.followed(options.follow.as_deref())?, self.director_notes(options, &assets)?);
        let speaker = self.speaker(options, &mut warnings)?;
        let (listed, subject) = self.subject(options.source()?, (&options.question, &options.limits), observer)?;
        let Some(subject) = subject else {
            return Ok(Videos {
                listed,
                plan: None,
                frames: 0,
                files: Vec::new(),
                explanation: String::new(),
                warnings,
            });
        };
        let steps = subject.story.events.iter().filter(|event| matches!(event.cause, Cause::Step(_))).count();
        if steps > MAX_STEPS {
            let error =
                Diagnostic::too_large(format!("this is {steps} steps to film, and a film may have {MAX_STEPS}"));
            return Err(error.hint("film a later part with --after, or a shorter solution or story").into());
        }
        let stage = subject.project(self).stage_observed(&subject.rules, &assets, &mut warnings, observer)?;
        let mut performance = perform(&stage, &assets, &subject.story, options.aspect(), observer);
        // A narrator says this already.
        if let Some(words) =
            subject.plan.as_ref().and_then(GivenPlan::last_words).filter(|_| options.narration.is_none())
        {
            performance.close_with(&words);
        }
        let (play, voice_over) = match options.narration {
            Some(_) => narrated(&performance, &subject, &assets, speaker.as_ref(), observer)
                .map(|(play, over)| (play, Some(over)))?,
            None => (performance.play(), None),
        };
        let count = frame_count(&play, options.fps);
        let frames = options.frames_among(count)?;
        let planner = CameraPlanner {
            performance: &performance,
            play: &play,
            story: &subject.story,
            assets: &assets,
            notes: &notes,
        };
        let (reels, explanation) = planner.reels(options, follow.or(subject.viewer), &mut warnings, observer)?;
        let (voice_over, is_spoken) = (voice_over.as_ref(), speaker.is_some());
        let files =
            write(&Production { play: &play, reels: &reels, voice_over, is_spoken, frames }, observer, &mut warnings)?;
        warnings.extend(assets.workshop.typesetter.missing_glyph_warning());
        Ok(Videos { listed, plan: subject.plan.clone(), frames: count, files, explanation, warnings })
    }
}
