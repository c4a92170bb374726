//! Gives each room, door, thing and character its place and name among the nodes.

use std::collections::BTreeMap;

use glam::Affine3A;
use serde_json::json;

use super::document::Document;
use super::tree::{NodeId, Tree};
use crate::base::name::EntityId;
use crate::film::stage::{Article, Owner, Participant, Stage};
use crate::graphics::scene::Cut;

/// A group is a node that only holds others.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    Top(&'static str),
    Floor(i32),
    /// This holds all of a floor that a view from above leaves out, so that it can be hidden at once.
    Overhead(i32),
    Room(usize),
    Passage(usize),
    Entity(EntityId),
}

pub(super) struct Scenery<'s, 'a> {
    stage: &'s Stage<'a>,
    groups: BTreeMap<Group, NodeId>,
}

/// What has shrunk to nothing has no turn that could be written.
fn has_size(place: &Affine3A) -> bool {
    place.is_finite() && place.matrix3.determinant().abs() > 1e-15
}

impl<'s, 'a> Scenery<'s, 'a> {
    pub fn new(stage: &'s Stage<'a>) -> Self {
        Self { stage, groups: BTreeMap::new() }
    }

    /// Adds what never changes.
    pub fn fix(&mut self, tree: &mut Tree, document: &mut Document, article: &Article) {
        let (object, (group, name)) = (&article.object, self.home_of(article));
        if let Some(mesh) =
            has_size(&object.set_from_mesh).then(|| document.mesh(article.name, &object.mesh, &[], &[])).flatten()
        {
            let parent = self.group(tree, group);
            let node = tree.add(Some(parent), &name);
            tree.set(node, "mesh", mesh);
            tree.put(node, 0, object.set_from_mesh, false);
        }
    }

    pub fn show(&mut self, tree: &mut Tree, frame: usize, article: &Article) {
        let (object, (group, name)) = (&article.object, self.home_of(article));
        if object.mesh.triangles.is_empty() || !has_size(&object.set_from_mesh) {
            return;
        }
        let (parent, place) = match article.owner {
            Owner::Itself(entity) => (self.show_entity(tree, frame, entity, object.set_from_mesh), Affine3A::IDENTITY),
            _ => (self.group(tree, group), object.set_from_mesh),
        };
        tree.show_mesh(parent, &name, frame, &object.mesh, place);
    }

    /// Moves the node of a character or thing, and returns it.
    pub fn show_entity(&mut self, tree: &mut Tree, frame: usize, entity: EntityId, place: Affine3A) -> NodeId {
        let node = self.group(tree, Group::Entity(entity));
        tree.show(node, frame, place);
        node
    }

    /// Returns the parent and the name of an article's node.
    fn home_of(&self, article: &Article) -> (Group, String) {
        let (stage, layout) = (self.stage, &self.stage.layout);
        let (group, whose) = match article.owner {
            Owner::Room(room) if article.object.cut == Cut::Overhead => {
                (Group::Overhead(layout.rooms[room].floor), stage.room_name(room).to_owned())
            }
            Owner::Room(room) => (Group::Room(room), stage.room_name(room).to_owned()),
            Owner::Surroundings(floor) if article.object.cut == Cut::Overhead => {
                return (Group::Overhead(floor), article.name.to_owned());
            }
            Owner::Surroundings(_) => return (Group::Top("set"), article.name.to_owned()),
            Owner::Doorway(passage, end) => {
                let way = &layout.passages[passage];
                let (door, room) = (stage.name(Participant::Door(way.doors[0])), stage.room_name(way.ends[end].room));
                (Group::Passage(passage), format!("{door} {room}"))
            }
            Owner::Itself(entity) => (Group::Entity(entity), stage.name(Participant::Entity(entity))),
            Owner::PropOf(who) => (Group::Top("props"), stage.name(Participant::Entity(who))),
            Owner::Stagehands => return (Group::Top("props"), article.name.to_owned()),
        };
        (group, format!("{whose} {}", article.name))
    }

    fn group(&mut self, tree: &mut Tree, group: Group) -> NodeId {
        if let Some(&node) = self.groups.get(&group) {
            return node;
        }
        let (stage, layout) = (self.stage, &self.stage.layout);
        let (parent, name, kind) = match group {
            Group::Top(name) => (None, name.to_owned(), None),
            Group::Floor(floor) => (Some(Group::Top("set")), format!("floor {floor}"), None),
            Group::Overhead(floor) => (Some(Group::Floor(floor)), format!("floor {floor} overhead"), None),
            Group::Room(room) => {
                (Some(Group::Floor(layout.rooms[room].floor)), stage.room_name(room).to_owned(), Some("room"))
            }
            Group::Passage(passage) => (
                Some(Group::Top("doors")),
                stage.name(Participant::Door(layout.passages[passage].doors[0])),
                Some("door"),
            ),
            Group::Entity(entity) => {
                let (top, kind) = if stage.is_character(entity) { ("cast", "character") } else { ("things", "thing") };
                (Some(Group::Top(top)), stage.name(Participant::Entity(entity)), Some(kind))
            }
        };
        let parent = parent.map(|parent| self.group(tree, parent));
        let node = tree.add(parent, &name);
        if let Some(kind) = kind {
            tree.node(node).is_level_name = true;
            tree.set(node, "extras", json!({"kind": kind}));
        }
        self.groups.insert(group, node);
        node
    }
}
