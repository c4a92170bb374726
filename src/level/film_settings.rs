//! Holds how a designer wants a level filmed, as docs/film.md describes it. Lengths are in metres, and angles in
//! degrees.

use serde::Deserialize;

use crate::base::diagnostic::{Report, Spanned};
use crate::base::name::EntityId;
use crate::base::yaml::{Fields, Node};
use crate::level::pin::PinnedCamera;

#[derive(Clone, Debug, Default)]
pub(crate) struct FilmSettings {
    pub pace: Pace,
    pub first_person: FirstPerson,
    pub third_person: ThirdPerson,
    pub godlike: Godlike,
    pub fixed: Fixed,
    pub cinematic: Cinematic,
    pub narrator: Narrator,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Narrator {
    pub voice: Option<String>,
    pub accent: Option<String>,
    pub look: Option<Spanned<String>>,
}

/// A setting has a key, a default and a range.
pub(crate) type SettingRange = (&'static str, f32, std::ops::RangeInclusive<f32>);

/// Declares a group of numbers, each with its key, default and range, and a reader for it.
macro_rules! settings {
    ($name:ident { $($(#[$note:meta])* $field:ident: $key:literal = $usual:literal in $range:expr,)* }
     $($more:ident: $kind:ty,)*) => {
        #[derive(Clone, Debug)]
        pub(crate) struct $name {
            $($(#[$note])* pub $field: f32,)*
            $(pub $more: $kind,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $usual,)* $($more: Default::default(),)* }
            }
        }

        impl $name {
            pub const RANGES: &[SettingRange] = &[$(($key, $usual, $range)),*];

            /// Reads the numbers, and returns the fields, from which the caller reads the `more` keys.
            pub fn read<'n>(&mut self, node: &'n Node, owner: &str, more: &[&'static str], report: &mut Report) -> Fields<'n> {
                let fields = Fields::read(node, owner, &[&[$($key),*][..], more].concat(), report);
                $(self.$field = fields.value($key, |node| node.within($range), report).unwrap_or(self.$field);)*
                fields
            }
        }
    };
}

settings!(Pace {
    /// This factor multiplies the speed of every walk.
    speed: "speed" = 1.0 in 0.25..=3.0,
    /// A walk that would take more seconds is hurried.
    longest_walk: "longest-walk" = 8.0 in 1.0..=600.0,
    /// Hurrying multiplies a speed by at most this much.
    hurry: "hurry" = 1.9 in 1.0..=4.0,
});

settings!(FirstPerson {
    lens: "lens" = 20.0 in 10.0..=100.0,
    /// The camera looks down by this angle.
    pitch: "pitch" = 9.0 in -30.0..=45.0,
    /// A turn is spread over this many seconds.
    damping: "damping" = 0.5 in 0.0..=2.0,
});

settings!(ThirdPerson {
    lens: "lens" = 26.0 in 10.0..=100.0,
    back: "back" = 2.4 in 0.8..=10.0,
    /// The camera is this far above the head.
    up: "up" = 0.25 in -1.0..=5.0,
    /// The camera is this far to the right.
    side: "side" = 0.8 in -3.0..=3.0,
    ahead: "ahead" = 6.0 in 0.0..=20.0,
    damping: "damping" = 0.6 in 0.0..=2.0,
});

settings!(Godlike {
    lens: "lens" = 45.0 in 20.0..=200.0,
    distance: "distance" = 15.0 in 6.0..=60.0,
    pitch: "pitch" = 44.0 in 30.0..=88.0,
    /// The camera starts at this angle round from the south.
    bearing: "bearing" = 28.0 in -360.0..=360.0,
    /// The camera circles by this angle each second.
    orbit: "orbit" = 2.0 in -45.0..=45.0,
    /// An act is seen this many times nearer than a walk.
    zoom: "zoom" = 1.45 in 1.0..=4.0,
} projection: Projection,);

settings!(Fixed {
    lens: "lens" = 19.0 in 10.0..=100.0,
    height: "height" = 2.55 in 0.5..=2.7,
    /// At least this many seconds pass between two switches.
    hold: "hold" = 1.5 in 0.5..=30.0,
} cameras: Vec<(EntityId, PinnedCamera)>,);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Projection {
    #[default]
    Perspective,
    Orthographic,
}

/// A style sets the manner of a cinematic film.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FilmStyle {
    /// The shots are long, and taken from a tripod.
    #[default]
    Calm,
    /// The camera is on the shoulder, and zooms.
    Documentary,
    /// The shots are short and shaky.
    Action,
}

impl FilmStyle {
    /// Returns the word for the style in a level and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Calm => "calm",
            Self::Documentary => "documentary",
            Self::Action => "action",
        }
    }
}

/// The style decides each setting that is left out.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cinematic {
    pub style: Option<FilmStyle>,
    pub cameras: Option<usize>,
    pub shot_seconds: Option<f32>,
    pub shake: Option<f32>,
    pub depth_of_field: Option<f32>,
}

impl Cinematic {
    pub const KEYS: [&'static str; 5] = ["style", "cameras", "shot-seconds", "shake", "depth-of-field"];

    pub fn read(fields: &Fields, report: &mut Report) -> Self {
        let count = |node: &Node| node.whole(1..=8).map(|count| count as usize);
        Self {
            style: fields.value("style", Node::read, report),
            cameras: fields.value("cameras", count, report),
            shot_seconds: fields.value("shot-seconds", |node| node.within(1.0..=600.0), report),
            shake: fields.value("shake", |node| node.within(0.0..=5.0), report),
            depth_of_field: fields.value("depth-of-field", |node| node.within(0.0..=1.0), report),
        }
    }

    /// Returns these settings with the gaps filled from `other`.
    pub fn or(self, other: Self) -> Self {
        Self {
            style: self.style.or(other.style),
            cameras: self.cameras.or(other.cameras),
            shot_seconds: self.shot_seconds.or(other.shot_seconds),
            shake: self.shake.or(other.shake),
            depth_of_field: self.depth_of_field.or(other.depth_of_field),
        }
    }
}
