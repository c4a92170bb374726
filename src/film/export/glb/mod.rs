//! A film as binary glTF: the set, the cast and the cameras, with one animation.

mod cameras;
mod document;
mod figures;
mod meshes;
mod morph;
mod scenery;
mod tree;

use glam::{Mat3, Vec3};
use serde_json::json;

use super::{Feature, Progress};
use crate::base::diagnostic::Error;
use crate::film::stage::Inventory;
use document::Document;
use figures::Skeletons;
use scenery::Scenery;
use tree::Tree;

/// glTF has Y up. Blender turns this back, and so shows the level's own coordinates.
const GLTF_FROM_SET: Mat3 = Mat3::from_cols(Vec3::X, Vec3::NEG_Z, Vec3::Y);

impl Feature<'_, '_> {
    pub(super) fn glb(&self, progress: &mut Progress) -> Result<Vec<u8>, Error> {
        let (stage, mut document) = (self.play.stage, Document::default());
        let (mut tree, mut skeletons) = (Tree::new(self.frames, self.frames_a_second), Skeletons::new(stage));
        let mut scenery = Scenery::new(stage);
        Inventory::fixtures(self.play).iter().for_each(|article| scenery.fix(&mut tree, &mut document, article));
        let movers = |frame: usize| Inventory::movers(self.play, self.time_of(frame));
        self.each_frame(progress, movers, |frame, (articles, figures)| {
            articles.iter().for_each(|article| scenery.show(&mut tree, frame, article));
            for figure in &figures {
                let node = scenery.show_entity(&mut tree, frame, figure.who, figure.set_from_figure);
                skeletons.show(&mut tree, &mut document, frame, node, figure);
            }
        });
        let cameras = tree.add(None, "cameras");
        for (name, reel) in self.reels {
            self.add_camera(&mut tree, &mut document, cameras, (name, reel), progress);
        }
        let roots = tree.write(&mut document, self.title());
        let extras = json!({"format": 1, "fps": self.frames_a_second, "frames": self.frames});
        document.add("scenes", json!({"name": self.title(), "nodes": roots, "extras": extras}));
        document.finish()
    }
}
