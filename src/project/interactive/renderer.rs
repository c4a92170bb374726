//! Draws frames and panels as JPEG, and says where everyone in a frame is.

use serde::Serialize;

use super::{Point, point, rounded};
use crate::base::diagnostic::Error;
use crate::film::board::{Medium, Sketch};
use crate::film::camera::Exposure;
use crate::film::stage::Stage;
use crate::graphics::canvas;
use crate::graphics::render::{Backend, Quality, Renderer};

const PANEL_PIXELS: [usize; 2] = [832, 468];

pub(crate) struct JpegRenderer(pub(super) Box<dyn Renderer>);

/// A panel that is composed but not yet drawn. It holds its meshes.
pub(crate) struct PanelSketch(pub(super) Box<Sketch>);

impl PanelSketch {
    /// Panels with the same fingerprint have the same pixels.
    pub fn fingerprint(&self) -> u128 {
        self.0.fingerprint()
    }
}

impl JpegRenderer {
    pub fn open(backend: Backend) -> Result<Self, Error> {
        Ok(Self(backend.open()?))
    }

    pub fn panel(&self, sketch: &PanelSketch) -> Result<Vec<u8>, Error> {
        canvas::jpeg(&sketch.0.draw(&*self.0, PANEL_PIXELS, Medium::Color, None)?)
    }

    pub(super) fn frame(&self, Exposure { instant, shot }: &Exposure, width: u16) -> Result<Vec<u8>, Error> {
        let width = usize::from(width.clamp(64, 1920));
        canvas::jpeg(&self.0.draw(&instant.scene, &shot.view, [width, width * 9 / 16], Quality::Film)?)
    }
}

/// Where the camera and the characters are in a frame, for a floor plan to show.
#[derive(Serialize)]
pub(crate) struct Whereabouts {
    room: usize,
    shot: String,
    lens: CameraPose,
    focus: [f64; 3],
    people: Vec<Person>,
}

#[derive(Serialize)]
struct CameraPose {
    from: [f64; 3],
    to: [f64; 3],
    /// The focal length is in millimetres.
    lens: f64,
}

#[derive(Serialize)]
struct Person {
    name: String,
    room: usize,
    at: Point,
}

impl Whereabouts {
    pub(super) fn new(stage: &Stage, Exposure { instant, shot }: &Exposure) -> Self {
        let people = instant.presences.iter().filter_map(|one| {
            let id = one.participant.entity().filter(|&id| stage.is_character(id))?;
            Some(Person { name: stage.rules.entity(id).name.clone(), room: one.room, at: point(one.anchor.truncate()) })
        });
        let lens = shot.view.lens;
        let [from, to, focus] = [lens.position, lens.target, shot.view.focus].map(|at| at.to_array().map(rounded));
        Self {
            room: instant.room,
            shot: shot.label.to_string(),
            lens: CameraPose { from, to, lens: rounded(lens.millimetres) },
            focus,
            people: people.collect(),
        }
    }
}
