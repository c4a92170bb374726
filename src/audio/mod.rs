//! Makes speech with its visemes, music and effects, and mixes them as AAC or WAV. Knows nothing of levels or pictures.

mod aac;
mod cache;
mod clauses;
mod delivery;
mod effect;
mod espeak;
mod mix;
mod music;
mod piper;
mod score;
mod signal;
mod speaker;
mod speech;
mod viseme;

pub(crate) use aac::Track;
pub(crate) use delivery::{Register, Role};
pub(crate) use effect::Effect;
pub(crate) use score::Score;
pub(crate) use speaker::{Speaker, VoiceSettings};
pub(crate) use speech::Speech;
pub(crate) use viseme::Viseme;
