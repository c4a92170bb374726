//! What an interactive front end needs of a level: its floor plan, previews of storyboards, a look ahead from any
//! state, a film to edit, and a game to play. Requests and answers are plain data. Knows nothing of HTTP or of threads.

mod choices;
mod film_editor;
mod game;
mod lookahead;
mod open_level;
mod outline;
mod playthrough;
mod renderer;
mod storyboard;
mod walk;

use glam::Vec2;

use crate::base::diagnostic::{Diagnostic, Error};

pub(crate) use choices::Choice;
pub(crate) use film_editor::{FilmEditor, Viewpoint};
pub(crate) use game::{GameSetup, PlayerInput};
pub(crate) use lookahead::{Lookahead, OutlookCache};
pub(crate) use open_level::OpenLevel;
pub(crate) use playthrough::Playthrough;
pub(crate) use renderer::{JpegRenderer, PanelSketch};
pub(crate) use walk::{Move, Walk};

/// Every picture has this width over its height.
const ASPECT: f32 = 16.0 / 9.0;

type Point = [f64; 2];

fn refusal(message: impl Into<String>) -> Error {
    Diagnostic::bad_option(message).into()
}

/// Rounds to a centimetre, or to a hundredth of a second.
fn rounded(value: f32) -> f64 {
    crate::base::geometry::rounded(value, 2)
}

fn point(at: Vec2) -> Point {
    at.to_array().map(rounded)
}
