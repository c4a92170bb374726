//! Keeps each mesh that is used more than once.

use std::hash::Hash;
use std::sync::Arc;

use super::Workshop;
use super::cache::Cache;
use crate::base::geometry::Mesh;
use crate::base::name::EntityId;
use crate::film::kit::Modeller;

/// Doors and lids move in this many steps, so that there are few meshes of each.
const OPENING_STEPS: f32 = 32.0;
/// The meshes that were used last are kept, up to between this many triangles and twice as many.
const KEPT_TRIANGLES: usize = 500_000;

/// A style is all that the leaves and landings of a level's doors differ in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct DoorStyle<'a> {
    /// The look is known by its address.
    pub look: usize,
    pub theme: &'a str,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum MeshKey<'a> {
    /// A prop of the set is coloured by the theme of its room.
    Dressing {
        prop: &'a str,
        theme: &'a str,
    },
    Entity(EntityId),
    /// A character's own model is posed by one of its animations.
    Animated {
        who: EntityId,
        clip: usize,
    },
    Doorway {
        passage: usize,
        end: usize,
    },
    /// A way up is cut into what lies in the ceiling and the rest.
    WayUp {
        passage: usize,
        end: usize,
        is_high: bool,
    },
    Leaf(DoorStyle<'a>),
    /// A landing is cut into its floor and the rest.
    Landing {
        style: DoorStyle<'a>,
        is_floor: bool,
    },
    Shaft,
    Puff,
}

/// A model has a mesh for each list of states that switch its parts, and for each step of its opening.
type Variant<'a> = (MeshKey<'a>, Vec<String>, u8);

/// The cast and the set share one of these, so that one limit bounds the memory of both.
pub(super) struct MeshCache<'a> {
    workshop: &'a Workshop,
    kept: Cache<Variant<'a>, Arc<Mesh>>,
}

impl<'a> MeshCache<'a> {
    pub fn new(workshop: &'a Workshop) -> Self {
        Self { workshop, kept: Cache::new(KEPT_TRIANGLES, |mesh| 1 + mesh.triangles.len()) }
    }

    pub fn modeller(&self) -> Modeller<'a> {
        self.workshop.modeller()
    }

    pub fn get(
        &self,
        key: MeshKey<'a>,
        states: &[String],
        openness: f32,
        build: impl FnOnce(Modeller) -> Mesh,
    ) -> Arc<Mesh> {
        let step = (openness.clamp(0.0, 1.0) * OPENING_STEPS).round();
        self.kept.get((key, states.to_vec(), step as u8), || {
            let mut modeller = self.modeller();
            (modeller.states, modeller.openness) = (states, step / OPENING_STEPS);
            Arc::new(build(modeller))
        })
    }
}
