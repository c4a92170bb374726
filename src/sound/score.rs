//! All that is heard in a film, and when.

use std::io::Write;
use std::ops::Range;
use std::sync::Arc;

use super::{Expression, Speech};
use crate::diagnostic::{Diagnostic, Error};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Effect {
    Step,
    Door,
    Take,
    Drop,
    Hit,
    Shot,
    Blast,
    Break,
    Splash,
    Click,
    Chime,
    Alarm,
    Fall,
    Whoosh,
}

impl Effect {
    pub const ALL: &[(&str, Self)] = &[
        ("step", Self::Step),
        ("door", Self::Door),
        ("take", Self::Take),
        ("drop", Self::Drop),
        ("hit", Self::Hit),
        ("shot", Self::Shot),
        ("blast", Self::Blast),
        ("break", Self::Break),
        ("splash", Self::Splash),
        ("click", Self::Click),
        ("chime", Self::Chime),
        ("alarm", Self::Alarm),
        ("fall", Self::Fall),
        ("whoosh", Self::Whoosh),
    ];
}

/// Times are seconds from the start of the whole film, in any order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Score {
    pub seconds: f32,
    pub speech: Vec<(f32, Arc<Speech>)>,
    /// Each lasts until the next. With none, there is no music.
    pub moods: Vec<(f32, Expression)>,
    pub effects: Vec<(f32, Effect)>,
}

/// AAC, for `mp4::Writer::with_sound`.
pub(crate) struct Track;

impl Score {
    pub fn encode(&self, _span: Range<f64>) -> Result<Track, Error> {
        Err(Diagnostic::error("there is no encoder").into())
    }

    pub fn wav(&self, _span: Range<f64>, _writer: impl Write) -> Result<(), Error> {
        Err(Diagnostic::error("there is no encoder").into())
    }
}
