//! A camera for each reel. Core glTF cannot animate a lens, so each shot has a camera of its own that rides on it.

use glam::{Affine3A, Mat3, Vec3};
use serde_json::{Value, json};

use super::document::Document;
use super::tree::{NodeId, Tree};
use crate::film::camera::Reel;
use crate::film::export::curve::{Blend, Key, thinned};
use crate::film::export::{Feature, Progress, Shot, rounded};
use crate::film::stage::Participant;
use crate::graphics::scene::Lens;

/// A camera clips what is farther than so many metres.
const FAR_CLIP: f32 = 1000.0;
/// A camera in someone's head clips what is nearer than this, or it would show their nose.
const FIRST_PERSON_NEAR_CLIP: f32 = 0.2;
/// A focal length may be off by so many millimetres.
const LENS_TOLERANCE: f32 = 0.05;

/// Returns the place of a lens with Y ahead and Z up, which glTF's axes turn into how its cameras look.
fn place_of(lens: &Lens) -> Affine3A {
    let turn = lens.eye_from_set().matrix3.transpose();
    Affine3A::from_mat3_translation(Mat3::from_cols(turn * Vec3::X, turn * Vec3::Z, turn * Vec3::Y), lens.position)
}

impl Feature<'_, '_> {
    pub(super) fn add_camera(
        &self,
        tree: &mut Tree,
        document: &mut Document,
        parent: NodeId,
        (name, reel): (&str, &Reel),
        progress: &mut Progress,
    ) {
        let (node, lenses) = (tree.add(Some(parent), name), self.lenses(reel, progress));
        let nearest_on =
            |frame: usize| self.expose(reel, frame).shot.framing.eyes_of.map_or(Lens::NEAR, |_| FIRST_PERSON_NEAR_CLIP);
        tree.set(node, "camera", document.add("cameras", self.camera(name, &lenses, nearest_on(0))));
        for shot in self.shots(reel) {
            for frame in shot.frames.clone() {
                tree.put(node, frame, place_of(&lenses[frame]), frame == shot.frames.start);
            }
            let (name, lenses) = (format!("{name} shot {:03}", shot.number), &lenses[shot.frames.clone()]);
            let own = tree.add(Some(node), &name);
            tree.set(own, "camera", document.add("cameras", self.camera(&name, lenses, nearest_on(shot.frames.start))));
            tree.set(own, "extras", self.extras(reel, &shot, lenses));
        }
    }

    /// Returns a camera with the widest of `lenses`, so that nothing the film shows is cropped.
    fn camera(&self, name: &str, lenses: &[Lens], nearest: f32) -> Value {
        let lens =
            lenses.iter().fold(lenses[0], |wide, &lens| if lens.millimetres < wide.millimetres { lens } else { wide });
        if lens.is_orthographic {
            let half = lens.spread(self.aspect) * lens.position.distance(lens.target).max(Lens::NEAR);
            let frame = json!({"xmag": half.x, "ymag": half.y, "znear": nearest, "zfar": FAR_CLIP});
            return json!({"name": name, "type": "orthographic", "orthographic": frame});
        }
        let yfov = lens.vertical_degrees(self.aspect).to_radians();
        let frame = json!({"yfov": yfov, "aspectRatio": self.aspect, "znear": nearest, "zfar": FAR_CLIP});
        json!({"name": name, "type": "perspective", "perspective": frame})
    }

    /// Says when a shot is on, and all about it that glTF has no words for.
    fn extras(&self, reel: &Reel, shot: &Shot, lenses: &[Lens]) -> Value {
        let (stage, first) = (self.play.stage, self.expose(reel, shot.frames.start));
        let mut extras =
            json!({"first_frame": shot.frames.start, "frames": shot.frames.len(), "idiom": shot.clip.idiom});
        if lenses.iter().any(|lens| (lens.millimetres - lenses[0].millimetres).abs() > LENS_TOLERANCE) {
            let key = |(frame, lens): (usize, &Lens)| Key { time: frame as f32, value: vec![lens.millimetres] };
            let keys = Vec::from_iter(shot.frames.clone().zip(lenses).map(key));
            let (frames, lengths): (Vec<_>, Vec<_>) = thinned(&keys, Blend::Straight, LENS_TOLERANCE)
                .map(|key| (key.time as usize, rounded(key.value[0])))
                .unzip();
            extras["zoom"] = json!({"frames": frames, "millimetres": lengths});
        }
        if first.shot.view.cutaway.is_some() {
            extras["cutaway_floor"] = stage.layout.rooms[first.instant.room].floor.into();
        }
        if let Some(who) = first.shot.framing.eyes_of {
            extras["eyes_of"] = stage.name(Participant::Entity(who)).into();
        }
        extras
    }
}
