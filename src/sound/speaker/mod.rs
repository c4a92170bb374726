//! Speaks lines, each in the voice of its part.

use super::{Expression, Speech};
use crate::diagnostic::{Diagnostic, Error};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct VoiceSettings {
    /// A variant of espeak-ng such as `f3`, `piper:NAME`, or the path of a Piper model or of its folder.
    pub voice: Option<String>,
    /// A language of espeak-ng, such as `en-gb-scotland`.
    pub accent: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    Narrator,
    /// `nth` counts the characters of this register, from 0.
    Character {
        register: Register,
        nth: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Register {
    Low,
    Middle,
    High,
    Child,
}

pub(crate) struct Speaker;

impl Speaker {
    /// The outer error is a mistake in the settings. The inner one is a warning that says what to install.
    pub fn new(_: &VoiceSettings) -> Result<Result<Self, Diagnostic>, Error> {
        Ok(Err(Diagnostic::warning("there is no means of speech")))
    }

    pub fn say(&self, _text: &str, _: Part, _: Expression) -> Result<Speech, Error> {
        Err(Diagnostic::error("there is no means of speech").into())
    }
}
