//! The cinematic mode's settings, with the defaults of each style filled in.

use crate::film::camera::ticks::TICK_RATE;
use crate::level::film_settings::{Cinematic, FilmStyle};

/// No shot is shorter than a second, with enough over that no rounding to frames makes it less.
pub(super) const MIN_SHOT_SECONDS: f32 = 13.0 / TICK_RATE - 0.004;

pub(super) const DEFAULT_CAMERAS: usize = 3;

pub(super) struct StyleSettings {
    pub style: FilmStyle,
    pub shot_seconds: f32,
    pub shake: f32,
    pub depth_of_field: f32,
}

impl StyleSettings {
    pub fn new(settings: Cinematic) -> Self {
        let style = settings.style.unwrap_or_default();
        let (shot_seconds, shake, depth_of_field) = match style {
            FilmStyle::Calm => (4.5, 0.0, 0.7),
            FilmStyle::Documentary => (3.2, 0.45, 0.4),
            FilmStyle::Action => (1.5, 1.1, 0.7),
        };
        Self {
            style,
            shot_seconds: settings.shot_seconds.unwrap_or(shot_seconds),
            shake: settings.shake.unwrap_or(shake),
            depth_of_field: settings.depth_of_field.unwrap_or(depth_of_field),
        }
    }
}
