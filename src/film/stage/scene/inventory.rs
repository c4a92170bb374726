//! All that is on the stage, in every room at once, and whose it is. No camera leaves anything out of this.

use glam::Affine3A;

use super::SceneBuilder;
use crate::base::geometry::placed;
use crate::base::name::EntityId;
use crate::film::kit::{Costume, Pose};
use crate::film::stage::{Detail, Framing, Instant, Play};
use crate::graphics::scene::{Cut, Layer, Object, Scene};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Owner {
    Room(usize),
    /// It is the land round the rooms of a floor.
    Surroundings(i32),
    /// It is part of a passage, at one end.
    Doorway(usize, usize),
    /// It is the character or thing itself.
    Itself(EntityId),
    /// A character holds it or has lost it, but the level has no name for it.
    PropOf(EntityId),
    /// It is brought in for the story.
    Stagehands,
}

pub(crate) struct Article<'a> {
    pub owner: Owner,
    /// The name is such as "wall" or "hat", and need not be unique.
    pub name: &'a str,
    pub object: Object,
}

/// A figure is a character who has joints.
pub(crate) struct Figure<'a> {
    pub who: EntityId,
    pub set_from_figure: Affine3A,
    pub costume: Costume<'a>,
    pub pose: Pose,
}

pub(super) enum Label<'a> {
    Figure(Box<(Costume<'a>, Pose)>),
    Prop(&'a str),
}

/// An inventory takes each object out of a scene as soon as it is added.
pub(crate) struct Inventory<'s, 'a> {
    builder: SceneBuilder<'s, 'a>,
    articles: Vec<Article<'a>>,
    figures: Vec<Figure<'a>>,
}

impl<'s, 'a> Inventory<'s, 'a> {
    /// Lists what never changes: the rooms, the land, and the doors that have no part.
    pub fn fixtures(play: &'s Play<'s, 'a>) -> Vec<Article<'a>> {
        let (layout, mut inventory, mut land) = (&play.stage.layout, Self::new(play, 0.0), Vec::<Article>::new());
        let mut rooms = Vec::from_iter(0..layout.rooms.len());
        rooms.sort_by_key(|&room| layout.rooms[room].floor);
        for room in rooms {
            let [own, surroundings] = play.stage.set.room_and_surroundings(room);
            inventory.add_room(room, own);
            for object in surroundings {
                // Every room in the open air brings its own, and they would lie in each other.
                if land.iter().all(|other| other.object.bounds.min.z != object.bounds.min.z) {
                    let name = if object.cut == Cut::Overhead { "skyline" } else { "ground" };
                    land.push(Article { owner: Owner::Surroundings(layout.rooms[room].floor), name, object });
                }
            }
        }
        inventory.articles.extend(land);
        let used = play.passages_in_use();
        (0..layout.passages.len()).filter(|one| !used.contains(one)).for_each(|one| inventory.add_passage(one));
        inventory.articles
    }

    /// Lists all else that is there at `time`.
    pub fn movers(play: &'s Play<'s, 'a>, time: f32) -> (Vec<Article<'a>>, Vec<Figure<'a>>) {
        let (cast, mut inventory) = (&play.stage.cast, Self::new(play, time));
        play.passages_in_use().into_iter().for_each(|passage| inventory.add_passage(passage));
        for who in cast.characters.ids() {
            inventory.builder.add_character(who);
            inventory.collect(Owner::Itself(who), "body");
        }
        for thing in cast.things.ids() {
            inventory.builder.add_thing(thing);
            inventory.collect(Owner::Itself(thing), "model");
        }
        inventory.builder.add_stands();
        inventory.collect(Owner::Stagehands, "stand");
        inventory.builder.add_boats();
        inventory.collect(Owner::Stagehands, "boat");
        (inventory.articles, inventory.figures)
    }

    fn new(play: &'s Play<'s, 'a>, time: f32) -> Self {
        let rooms = Vec::from_iter(0..play.stage.layout.rooms.len());
        // Everyone is as a camera that goes with them shows them.
        let framing = Framing { eases_jumps: false, ..Framing::EYE_LEVEL };
        let instant = Instant::new(Scene::default(), 0, rooms.clone());
        let builder = SceneBuilder::in_play(play, time, framing, Detail::Jointed, rooms, instant);
        Self { builder, articles: Vec::new(), figures: Vec::new() }
    }

    fn add_room(&mut self, room: usize, objects: Vec<Object>) {
        let pieces = &self.builder.stage.set.furnishings[room].pieces;
        for object in objects.into_iter().filter(|object| !matches!(object.cut, Cut::Stub(_))) {
            let piece = pieces.iter().find(|piece| placed(piece.spot.at, piece.spot.facing) == object.set_from_mesh);
            let name = match (object.layer, object.cut) {
                (Layer::Shell, Cut::Overhead) => "ceiling",
                (Layer::Shell, Cut::With(_)) => "wall",
                (Layer::Shell, _) => "floor",
                _ => piece.map_or("scenery", |piece| piece.prop),
            };
            self.articles.push(Article { owner: Owner::Room(room), name, object });
        }
    }

    fn add_passage(&mut self, passage: usize) {
        for end in 0..2 {
            self.builder.add_doorway(passage, end);
            self.collect(Owner::Doorway(passage, end), "part");
        }
    }

    /// Takes the objects out of the scene. Those with no label get `name`.
    fn collect(&mut self, owner: Owner, name: &'a str) {
        let mut labels = std::mem::take(&mut self.builder.labels).into_iter().peekable();
        for (index, object) in self.builder.instant.scene.objects.drain(..).enumerate() {
            match (labels.next_if(|(at, _)| *at == index), owner) {
                (Some((_, Label::Figure(figure))), Owner::Itself(who)) => {
                    let (costume, pose) = *figure;
                    self.figures.push(Figure { who, set_from_figure: object.set_from_mesh, costume, pose });
                }
                (Some((_, Label::Prop(name))), Owner::Itself(who)) => {
                    self.articles.push(Article { owner: Owner::PropOf(who), name, object });
                }
                _ => self.articles.push(Article { owner, name, object }),
            }
        }
    }
}
