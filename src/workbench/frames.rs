//! A frame as the page gets it: the picture, and where everyone is.

use super::outline::point;
use super::{Bench, rounded};
use crate::base::diagnostic::Error;
use crate::film::camera::Exposure;
use crate::film::stage::Stage;
use crate::graphics::canvas;
use crate::graphics::render::Quality;
use serde_json::{Value, json};

/// Where the camera and the characters are, for the floor plan.
pub(super) fn whereabouts(stage: &Stage, Exposure { instant, shot }: &Exposure) -> Value {
    let people = instant
        .presences
        .iter()
        .filter_map(|one| Some((one.participant.entity().filter(|&id| stage.is_character(id))?, one)));
    let people = people.map(
        |(id, one)| json!({"name": stage.rules.entity(id).name, "room": one.room, "at": point(one.anchor.truncate())}),
    );
    let (lens, [from, to]) =
        (shot.view.lens, [shot.view.lens.position, shot.view.lens.target].map(|at| at.to_array().map(rounded)));
    json!({
        "room": instant.room,
        "shot": shot.label,
        "lens": {"from": from, "to": to, "lens": rounded(lens.millimetres)},
        "focus": shot.view.focus.to_array().map(rounded),
        "people": Vec::from_iter(people),
    })
}

/// As JPEG.
pub(super) fn developed(bench: &Bench, Exposure { instant, shot }: &Exposure, width: u16) -> Result<Vec<u8>, Error> {
    let width = usize::from(width.clamp(64, 1920));
    canvas::jpeg(&bench.renderer.draw(&instant.scene, &shot.view, [width, width * 9 / 16], Quality::Film)?)
}
