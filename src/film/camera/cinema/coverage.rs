//! Films a whole performance in the cinematic mode.

use super::events::{Event, events};
use super::master;
use super::notes::{DirectorNotes, Order, is_first_of_key};
use super::style::{DEFAULT_CAMERAS, StyleSettings};
use super::tree::Trees;
use super::unit::Unit;
use crate::base::diagnostic::{Diagnostic, Error};
use crate::film::camera::idiom::Idioms;
use crate::film::camera::performance::Performance;
use crate::film::camera::previs::{Planning, Previs};
use crate::film::camera::reel::Reel;
use crate::film::stage::Play;
use crate::level::film_settings::FilmStyle;
use crate::level::story::Story;

pub(crate) struct Coverage {
    pub master: Reel,
    /// Each feed has all that one camera saw, on air or not.
    pub feeds: Vec<Reel>,
    /// There is an entry for each beat.
    pub covered: Vec<Covered>,
    /// These are the cuts that the director ordered.
    pub orders: Vec<Order>,
    pub style: FilmStyle,
    pub warnings: Vec<Diagnostic>,
}

/// The main event of a beat.
pub(crate) struct Covered {
    pub priority: f32,
    /// The event's key stands for this time in a cut, unless an earlier event has that key too.
    pub anchor: Option<f32>,
}

impl<'a> Performance<'_, 'a> {
    /// Films the whole of `play`, which must be this performance's own.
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
            (notes.settings.or(self.stage.filming.cinematic), events(play), Vec::new());
        let orders = notes.apply(&mut events, play, story, &mut warnings)?;
        let covered = |event: &Event| Covered {
            priority: event.priority,
            anchor: is_first_of_key(event, &events, play, story).then_some(event.act),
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
