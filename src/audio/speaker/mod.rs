//! Speaks lines, each in the voice of its role.

use std::path::Path;

use super::cache::{Cache, digest};
use super::clauses::{SENTENCE_ENDS, pieces, plain};
use super::delivery::Delivery;
use super::espeak::Espeak;
use super::piper::{Piper, Source};
use super::speech::Take;
use super::{Role, Speech};
use crate::base::diagnostic::{Diagnostic, Error, closest};
use crate::base::mood::Mood;

/// This is part of every key in the cache. Raise it when the same line would come out differently.
const CACHE_VERSION: u32 = 2;
const DEFAULT_ACCENT: &str = "en-gb";
const DEFAULT_HUB: &str = "https://huggingface.co";
/// Text is spoken in pieces of at least so many letters, by Piper and by espeak-ng.
const MIN_PIPER_LETTERS: usize = 8;
const MIN_ESPEAK_LETTERS: usize = 140;
/// A mood moves Piper's pitch by only this fraction of what it moves espeak-ng's.
const PIPER_EXPRESSION: f32 = 0.3;
/// A Piper voice with so many speakers besides the narrator's has one for nearly every character.
const ENOUGH_SPEAKERS: usize = 16;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct VoiceSettings {
    /// The voice is a variant of espeak-ng such as `f3`, `piper:NAME`, or the path of a Piper model or of its folder.
    pub voice: Option<String>,
    /// The accent is a language of espeak-ng, such as `en-gb-scotland`.
    pub accent: Option<String>,
}

pub(crate) struct Speaker {
    espeak: Espeak,
    language: String,
    /// The narrator speaks with this variant of espeak-ng.
    variant: Option<String>,
    piper: Option<Piper>,
    cache: Cache,
}

/// How one role says one line. Its debug form is part of the line's key in the cache.
#[derive(Debug)]
struct Voice<'s> {
    /// Only espeak-ng uses the variant.
    variant: Option<&'s str>,
    /// Only Piper uses the number of the speaker.
    speaker: usize,
    delivery: Delivery,
}

fn unknown_voice(voice: &str, espeak: &Espeak) -> Diagnostic {
    let lower = Vec::from_iter(espeak.variants().map(str::to_lowercase));
    Diagnostic::error(format!("there is no voice `{voice}`")).hint(
        match closest(voice, lower.iter().map(String::as_str)) {
            Some(near) => format!("did you mean `{near}`?"),
            None if voice.matches('-').count() == 2 && voice.contains('_') => format!("did you mean `piper:{voice}`?"),
            None if espeak.language(voice).is_ok() => "that is the name of an accent".to_owned(),
            None => {
                "use m1 to m8, f1 to f5, another of `espeak-ng --voices=variant`, `piper:NAME`, or a Piper voice's path"
                    .to_owned()
            }
        },
    )
}

impl Speaker {
    /// The outer error is a mistake in the settings, or a voice that cannot be fetched. The inner one is a warning that
    /// says what to install.
    pub fn new(settings: &VoiceSettings) -> Result<Result<Self, Diagnostic>, Error> {
        let hub = std::env::var("HF_ENDPOINT").ok().filter(|hub| !hub.is_empty());
        Self::with(settings, Path::new("espeak-ng"), Cache::of_user(), hub.as_deref().unwrap_or(DEFAULT_HUB))
    }

    fn with(
        settings: &VoiceSettings,
        program: &Path,
        cache: Cache,
        hub: &str,
    ) -> Result<Result<Self, Diagnostic>, Error> {
        let (voice, found) = (settings.voice.as_deref(), Espeak::find(program));
        // A folder that happens to be named `max` does not hide the variant.
        let variant =
            found.as_ref().ok().zip(voice).and_then(|(espeak, voice)| espeak.variant(voice)).map(str::to_owned);
        let source = voice.filter(|_| variant.is_none()).map(Source::parse).transpose()?.flatten();
        let espeak = match found {
            Ok(espeak) => espeak,
            Err(warning) => return Ok(Err(warning)),
        };
        if let Some(voice) = voice.filter(|_| variant.is_none() && source.is_none()) {
            return Err(unknown_voice(voice, &espeak).into());
        }
        // The accent is checked before any download.
        let chosen = settings.accent.as_deref().map(|accent| espeak.language(accent)).transpose()?;
        let piper = source.map(|source| source.load(&cache, hub)).transpose()?;
        let language = chosen
            .map_or_else(|| espeak.language(piper.as_ref().map_or(DEFAULT_ACCENT, Piper::accent)), Ok)?
            .to_owned();
        Ok(Ok(Self { espeak, language, variant, piper, cache }))
    }

    /// Text with nothing to pronounce gives speech of no length.
    pub fn say(&self, text: &str, role: Role, expression: Mood) -> Result<Speech, Error> {
        let (text, voice) = (plain(text), self.voice(role, expression));
        let engine =
            (CACHE_VERSION, &self.espeak.version, &self.language, self.piper.as_ref().map(|piper| piper.digest));
        let entry = format!("speech/{:032x}", digest(&[format!("{engine:?} {voice:?}").as_bytes(), text.as_bytes()]));
        if let Some(speech) = self.cache.get(&entry).and_then(|bytes| Speech::from_bytes(&bytes)) {
            return Ok(speech);
        }
        let speech = Speech::join(self.takes(&text, &voice)?.into_iter(), voice.delivery.loudness);
        self.cache.put(&entry, &speech.to_bytes());
        Ok(speech)
    }

    fn takes(&self, text: &str, voice: &Voice) -> Result<Vec<Take>, Error> {
        // Piper learnt from single sentences, while espeak-ng takes as long to start as to speak.
        let pieces =
            pieces(text, SENTENCE_ENDS, if self.piper.is_some() { MIN_PIPER_LETTERS } else { MIN_ESPEAK_LETTERS });
        let take = |piece| match &self.piper {
            Some(piper) => piper.speak(piece, &self.espeak, &self.language, voice.speaker, voice.delivery),
            None => self.espeak.speak(piece, &self.language, voice.variant, voice.delivery),
        };
        pieces.into_iter().map(take).collect()
    }

    fn voice(&self, role: Role, expression: Mood) -> Voice<'_> {
        let mut voice = Voice { variant: self.variant.as_deref(), speaker: 0, delivery: Delivery::of(expression) };
        if self.piper.is_some() {
            // A change of Piper's pitch changes who seems to speak.
            voice.delivery.semitones *= PIPER_EXPRESSION;
        }
        let Role::Character { register, nth } = role else { return voice };
        let free = register
            .variants()
            .iter()
            .filter_map(|name| self.espeak.variant(name))
            .filter(|&name| Some(name) != voice.variant);
        let (round, shares_a_voice) = match (&self.piper, Vec::from_iter(free)) {
            (Some(piper), _) => {
                let others = piper.speakers() - 1;
                voice.speaker = nth
                    .wrapping_mul(4)
                    .wrapping_add(register as usize)
                    .checked_rem(others)
                    .map_or(0, |other| other + 1);
                // With a speaker for nearly everyone, none need be bent far.
                (nth, others < ENOUGH_SPEAKERS)
            }
            (None, free) if free.is_empty() => (nth, true),
            (None, free) => {
                voice.variant = Some(free[nth % free.len()]);
                (nth / free.len(), false)
            }
        };
        voice.delivery.semitones += register.semitones(shares_a_voice);
        Voice { delivery: voice.delivery.varied(round), ..voice }
    }
}

#[cfg(test)]
mod tests;
