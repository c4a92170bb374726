//! The cinematic mode. Behaviour trees work several cameras, a message board gives them to events, and a master track
//! cuts between them. It is all played through once, tick by tick, before any frame is drawn.

mod behaviour;
mod candidates;
mod events;
mod live;
mod master;
mod message_board;
mod notes;
mod operator;
mod placing;
mod planned_shot;
mod tree;
mod tree_reading;

use super::previs::{Planning, Previs};
use super::reel::{Reel, TICK_RATE};
use super::{Idioms, Performance, Take};
use crate::base::diagnostic::{Diagnostic, Error};
use crate::film::stage::Play;
use crate::level::film_settings::{Cinematic, FilmStyle};
use crate::level::story::Story;
use events::Event;
use notes::Order;

pub(super) use live::LiveDirector;
pub(crate) use notes::DirectorNotes;
pub(crate) use tree::Trees;

/// A second, and enough over that no rounding to frames makes it less.
const MIN_SHOT_SECONDS: f32 = 13.0 / TICK_RATE - 0.004;
const DEFAULT_CAMERAS: usize = 3;

struct StyleSettings {
    style: FilmStyle,
    shot_seconds: f32,
    shake: f32,
    depth_of_field: f32,
}

impl StyleSettings {
    fn new(settings: Cinematic) -> Self {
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

/// What all the cameras share.
struct Unit<'s, 'a> {
    previs: Previs<'s, 'a>,
    takes: &'s [Take<'a>],
    idioms: &'s Idioms,
    trees: &'s Trees,
    events: Vec<Event>,
    style_settings: StyleSettings,
}

pub(crate) struct Coverage {
    pub master: Reel,
    /// All that each camera saw, on air or not.
    pub feeds: Vec<Reel>,
    /// By beat.
    pub covered: Vec<Covered>,
    /// The director's cuts.
    pub orders: Vec<Order>,
    pub style: FilmStyle,
    pub warnings: Vec<Diagnostic>,
}

/// The main event of a beat.
pub(crate) struct Covered {
    pub priority: f32,
    /// The time that its key stands for in a cut, unless an earlier event has that key too.
    pub anchor: Option<f32>,
}

impl<'a> Performance<'_, 'a> {
    /// `play` is its own.
    pub fn cover(
        &self,
        play: &Play<'_, 'a>,
        story: &Story,
        idioms: &Idioms,
        trees: &Trees,
        notes: &DirectorNotes,
    ) -> Result<Coverage, Error> {
        self.cover_by(Planning::WHOLE, play, story, idioms, trees, notes)
    }

    pub fn cover_by(
        &self,
        planning: Planning,
        play: &Play<'_, 'a>,
        story: &Story,
        idioms: &Idioms,
        trees: &Trees,
        notes: &DirectorNotes,
    ) -> Result<Coverage, Error> {
        let (settings, mut events, mut warnings) =
            (notes.settings.or(self.stage.filming.cinematic), events::events(play), Vec::new());
        let orders = notes.apply(&mut events, play, story, &mut warnings)?;
        let covered = |event: &Event| Covered {
            priority: event.priority,
            anchor: notes::is_first_of_key(event, &events, play, story).then_some(event.act),
        };
        let covered = events.iter().filter(|event| event.is_main).map(covered).collect();
        let unit = Unit {
            previs: Previs::planning(play, self.aspect, planning),
            takes: &self.takes,
            idioms,
            trees,
            events,
            style_settings: StyleSettings::new(settings),
        };
        let (master, feeds) = master::film(&unit, settings.cameras.unwrap_or(DEFAULT_CAMERAS), &orders);
        warnings.extend(notes.unmet(&unit, story, &orders, &master));
        Ok(Coverage { master, feeds, covered, orders, style: unit.style_settings.style, warnings })
    }
}
