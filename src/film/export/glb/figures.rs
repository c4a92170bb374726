//! Characters with our joints: a skeleton and a skin for each outfit that they wear.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Affine3A, Mat4, Vec2};
use serde_json::json;

use super::GLTF_FROM_SET;
use super::document::{Document, Usage};
use super::tree::{NodeId, Tree};
use crate::base::geometry::Mesh;
use crate::base::name::EntityId;
use crate::film::kit::{Costume, Fingers, Joint, Modeller, Pose, Side, Skin};
use crate::film::stage::{Figure, Participant, Stage};
use crate::level::pin::Expression;

pub(super) struct Skeletons<'s, 'a> {
    stage: &'s Stage<'a>,
    modeller: Modeller<'s>,
    outfits: BTreeMap<EntityId, Vec<Outfit<'a>>>,
}

struct Outfit<'a> {
    costume: Costume<'a>,
    /// This node holds the skeleton. A skin takes no notice of its own node, so this is what hides it.
    node: NodeId,
    /// The joints are in the order of `Joint::ALL`.
    joints: Vec<NodeId>,
    /// The head is made again when it gains or loses a hat.
    head: CachedMesh<bool>,
    face: CachedMesh<(Expression, Vec2, bool)>,
    hands: [CachedMesh<Fingers>; 2],
}

/// This holds the last mesh of a part, and what it was made from.
struct CachedMesh<T>(Option<(T, Arc<Mesh>)>);

impl<T: PartialEq> CachedMesh<T> {
    fn get(&mut self, from: T, make: impl FnOnce() -> Mesh) -> &Arc<Mesh> {
        self.0.take_if(|(old, _)| *old != from);
        &self.0.get_or_insert_with(|| (from, Arc::new(make()))).1
    }
}

impl<'s, 'a> Skeletons<'s, 'a> {
    pub fn new(stage: &'s Stage<'a>) -> Self {
        Self {
            stage,
            modeller: Modeller::new(&stage.workshop.kit, &stage.workshop.typesetter),
            outfits: BTreeMap::new(),
        }
    }

    /// `node` is the character's own.
    pub fn show(&mut self, tree: &mut Tree, document: &mut Document, frame: usize, node: NodeId, figure: &Figure<'a>) {
        let (Figure { who, costume, pose, .. }, modeller) = (figure, &self.modeller);
        let (name, outfits) = (self.stage.name(Participant::Entity(*who)), self.outfits.entry(*who).or_default());
        let worn = outfits.iter().position(|outfit| outfit.costume.is_dressed_as(costume)).unwrap_or_else(|| {
            let rest = self.stage.workshop.kit.standing_pose();
            outfits.push(Outfit::new(tree, document, (node, &name), costume, (&costume.skin(modeller, rest), rest)));
            outfits.len() - 1
        });
        let (outfit, places) = (&mut outfits[worn], costume.joints(pose));
        let is_jump = tree.show(outfit.node, frame, Affine3A::IDENTITY);
        for ((joint, &id), place) in Joint::ALL.iter().zip(&outfit.joints).zip(places) {
            tree.put(
                id,
                frame,
                joint.parent().map_or(place, |parent| places[parent.index()].inverse() * place),
                is_jump,
            );
        }
        let mut hang = |joint: Joint, part: &str, mesh: &Arc<Mesh>| {
            tree.show_mesh(outfit.joints[joint.index()], &format!("{name} {part}"), frame, mesh, Affine3A::IDENTITY);
        };
        hang(Joint::Head, "skull", outfit.head.get(costume.has_hat, || costume.faceless_head(modeller)));
        hang(
            Joint::Head,
            "face",
            outfit.face.get((pose.face, pose.gaze, pose.blinks), || costume.face(modeller, pose)),
        );
        for (side, kept) in Side::BOTH.into_iter().zip(&mut outfit.hands) {
            let (joint, fingers) = (Joint::Hand(side), pose.side(side).hand);
            hang(
                joint,
                &format!("{} shape", joint.name()),
                kept.get(fingers, || costume.hand(modeller, side, &fingers)),
            );
        }
    }
}

impl<'a> Outfit<'a> {
    /// Adds an outfit under the character's node, and names it after that. The skin comes with the pose that it is in.
    fn new(
        tree: &mut Tree,
        document: &mut Document,
        (character, name): (NodeId, &str),
        costume: &Costume<'a>,
        (skin, rest): (&Skin, &Pose),
    ) -> Self {
        let node = tree.add(Some(character), &format!("{name} outfit"));
        // Blender makes an armature of the joints' parent, and fails if that has no size.
        let (rig, mut joints) = (tree.add(Some(node), &format!("{name} rig")), Vec::new());
        for joint in Joint::ALL {
            let parent = joint.parent().map_or(rig, |parent| joints[parent.index()]);
            let id = tree.add(Some(parent), &format!("{name} {}", joint.name()));
            tree.node(id).is_joint = true;
            joints.push(id);
        }
        let (turn, name) = (Affine3A::from_mat3(GLTF_FROM_SET), format!("{name} body"));
        let unbound =
            costume.joints(rest).map(|joint| Mat4::from(turn * joint.inverse() * turn.inverse()).to_cols_array());
        if let Some(mesh) = document.mesh(&name, &skin.mesh, &[], &skin.bindings) {
            let unbound = document.floats(unbound.as_flattened(), 16, Usage::Other);
            let numbers = Vec::from_iter(joints.iter().map(|id| id.0));
            let skin = json!({"name": name, "joints": numbers, "skeleton": numbers[0], "inverseBindMatrices": unbound});
            // glTF wants a skinned mesh to have no parent.
            let body = tree.add(None, &name);
            tree.set(body, "mesh", mesh);
            tree.set(body, "skin", document.add("skins", skin));
        }
        Self {
            costume: costume.clone(),
            node,
            joints,
            head: CachedMesh(None),
            face: CachedMesh(None),
            hands: [CachedMesh(None), CachedMesh(None)],
        }
    }
}
