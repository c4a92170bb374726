//! What `storyboard.json` says of a panel.

use glam::Vec3;
use serde::Serialize;

use super::id_buffer::{DECIMALS, Subject};
use crate::base::diagnostic::Diagnostic;
use crate::film::camera::{Fault, Shot, Take};
use crate::film::stage::{Instant, Purpose, Stage};
use crate::level::pin::Moment;

#[derive(Serialize)]
pub(super) struct PanelRecord {
    pub steps: Vec<String>,
    pub caption: String,
    /// A panel has a speaker only if someone speaks in it.
    #[serde(skip_serializing_if = "Option::is_none")]
    speaker: Option<String>,
    pub changes: Vec<String>,
    template: String,
    idiom: String,
    pub shot: String,
    pub image: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mask: Option<String>,
    camera: Camera,
    pin: PinForm,
    pub subjects: Vec<Subject>,
    /// The step names these, and they are in the actor's room, but they are nowhere on the set.
    unshown: Vec<String>,
    pub faults: Vec<Fault>,
    /// These characters pass through something.
    clashes: Vec<String>,
    #[serde(skip)]
    pub interest: Interest,
    #[serde(skip)]
    pub pixels: [usize; 2],
    #[serde(skip)]
    unmet_pin: Option<Diagnostic>,
}

#[derive(Serialize)]
struct Camera {
    position: [f64; 3],
    target: [f64; 3],
    /// The field of view is in degrees, from the top of the frame to the bottom.
    fov: f64,
    roll: f64,
}

/// This is the shot, as a level would pin it.
#[derive(Serialize)]
struct PinForm {
    key: String,
    when: Moment,
    camera: PinCamera,
}

#[derive(Serialize)]
struct PinCamera {
    from: [f64; 3],
    to: [f64; 3],
    lens: f64,
    roll: f64,
}

/// Interest says how much a panel tells of what sets its story apart, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Interest {
    Establishing,
    /// Someone walks from room to room, and makes no move.
    Travel,
    Action,
}

fn rounded(value: f32) -> f64 {
    crate::base::geometry::rounded(value, DECIMALS)
}

impl PanelRecord {
    /// The new record has no changes, subjects or faults yet.
    pub fn new(stage: &Stage, take: &Take, shot: &Shot, instant: &Instant, image: String, pixels: [usize; 2]) -> Self {
        let (cue, lens, room) = (&take.beat.cue, shot.view.lens, &stage.layout.rooms[instant.room]);
        let name = |id| stage.rules.entity(id).name.clone();
        let in_room = |point: Vec3| (point - room.corner()).to_array().map(rounded);
        let is_unshown = |&participant: &_| {
            stage.room_of(&cue.before, participant) == Some(instant.room) && instant.find(stage, participant).is_none()
        };
        let pinned =
            cue.pinned.as_ref().filter(|pinned| pinned.camera.is_none()).and_then(|pinned| pinned.idiom.as_ref());
        let unmet_pin =
            pinned.filter(|idiom| crate::base::yaml::keyword(&idiom.value) != take.shot.idiom).map(|idiom| {
                let text = format!(
                    "{image}: `{}` has no place for its camera here, so `{}` stands in",
                    idiom.value, take.shot.idiom
                );
                Diagnostic::warning(text).at(&idiom.span).hint("pin a `camera` instead, or choose another idiom")
            });
        Self {
            steps: cue.steps.iter().map(|step| step.text(stage.rules)).collect(),
            caption: cue.caption.clone(),
            speaker: cue.lines.first().map(|line| name(line.speaker)),
            changes: Vec::new(),
            template: cue.template.name.clone(),
            idiom: shot.idiom.clone(),
            shot: shot.label.clone(),
            image,
            mask: None,
            camera: Camera {
                position: lens.position.to_array().map(rounded),
                target: lens.target.to_array().map(rounded),
                fov: rounded(lens.vertical_degrees(pixels[0] as f32 / pixels[1] as f32)),
                roll: rounded(lens.roll),
            },
            pin: PinForm {
                key: cue.key.clone(),
                when: shot.moment,
                camera: PinCamera {
                    from: in_room(lens.position),
                    to: in_room(lens.target),
                    lens: rounded(lens.millimetres),
                    roll: rounded(lens.roll),
                },
            },
            subjects: Vec::new(),
            unshown: take
                .subjects()
                .filter(is_unshown)
                .filter_map(|participant| participant.entity())
                .map(name)
                .collect(),
            faults: Vec::new(),
            clashes: instant.clashes().filter_map(|figure| figure.participant.entity()).map(name).collect(),
            interest: if cue.purpose == Purpose::Establishing {
                Interest::Establishing
            } else if cue.route.is_empty() || cue.steps.iter().any(|step| step.is_move(stage.rules)) {
                Interest::Action
            } else {
                Interest::Travel
            },
            pixels,
            unmet_pin,
        }
    }

    pub fn warning(&self) -> Option<Diagnostic> {
        let lost =
            self.subjects.iter().find(|subject| subject.is_lost()).filter(|_| !self.steps.is_empty()).map(|lost| {
                let warning =
                    Diagnostic::warning(format!("{}: the camera does not show `{}` well", self.image, lost.name));
                warning.hint(
                    "give the room more space, the action a `panel` that brings them together, or the panel a pin",
                )
            });
        self.unmet_pin.clone().or(lost)
    }
}
