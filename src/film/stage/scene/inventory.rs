//! All that is on the stage, in every room at once, and whose it is. No camera leaves anything out of this.

use glam::Affine3A;

use crate::base::geometry::placed;
use crate::base::name::EntityId;
use crate::film::kit::{Costume, Pose};
use crate::film::stage::scene::SceneBuilder;
use crate::film::stage::{Detail, Framing, Instant, Participant, Play, Stage};
use crate::graphics::scene::{Cut, Layer, Object, Scene};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Owner {
    Room(usize),
    /// The land round the rooms of a floor.
    Surroundings(i32),
    /// A passage, and which end of it.
    Doorway(usize, usize),
    /// The character or thing itself.
    Itself(EntityId),
    /// What a character holds or has lost, but the level has no name for.
    PropOf(EntityId),
    /// What is brought in for the story.
    Stagehands,
}

pub(crate) struct Article<'a> {
    pub owner: Owner,
    /// Such as "wall" or "hat". It need not be the only one.
    pub name: &'a str,
    pub object: Object,
}

/// A character with our joints.
pub(crate) struct Figure<'a> {
    pub who: EntityId,
    pub set_from_figure: Affine3A,
    pub costume: Costume<'a>,
    pub pose: Pose,
}

pub(in crate::film::stage) enum Label<'a> {
    Figure(Box<(Costume<'a>, Pose)>),
    Prop(&'a str),
}

impl<'a> Stage<'a> {
    fn articles_of_room(&self, room: usize, objects: Vec<Object>) -> impl Iterator<Item = Article<'a>> {
        objects.into_iter().filter(|object| !matches!(object.cut, Cut::Stub(_))).map(move |object| {
            let mut pieces = self.furnishings[room].pieces.iter();
            let piece = pieces.find(|piece| placed(piece.spot.at, piece.spot.facing) == object.set_from_mesh);
            let name = match (object.layer, object.cut) {
                (Layer::Shell, Cut::Overhead) => "ceiling",
                (Layer::Shell, Cut::With(_)) => "wall",
                (Layer::Shell, _) => "floor",
                _ => piece.map_or("scenery", |piece| piece.prop),
            };
            Article { owner: Owner::Room(room), name, object }
        })
    }
}

impl<'a> Play<'_, 'a> {
    /// What never changes: the rooms, the land, and the doors that have no part.
    pub fn fixtures(&self) -> Vec<Article<'a>> {
        let (stage, mut articles, mut land) = (self.stage, Vec::new(), Vec::<Article>::new());
        let mut rooms = Vec::from_iter(0..stage.layout.rooms.len());
        rooms.sort_by_key(|&room| stage.layout.rooms[room].floor);
        for room in rooms {
            let [own, surroundings] = stage.room_and_surroundings(room);
            articles.extend(stage.articles_of_room(room, own));
            for object in surroundings {
                // Every room in the open air brings its own, and they would lie in each other.
                if land.iter().all(|other| other.object.bounds.min.z != object.bounds.min.z) {
                    let name = if object.cut == Cut::Overhead { "skyline" } else { "ground" };
                    land.push(Article { owner: Owner::Surroundings(stage.layout.rooms[room].floor), name, object });
                }
            }
        }
        let (mut taking, used) = (Taking::new(self, 0.0), self.passages_in_use());
        (0..stage.layout.passages.len()).filter(|one| !used.contains(one)).for_each(|one| taking.add_passage(one));
        articles.into_iter().chain(land).chain(taking.articles).collect()
    }

    /// All else that is there at `time`.
    pub fn movers(&self, time: f32) -> (Vec<Article<'a>>, Vec<Figure<'a>>) {
        let (stage, mut taking) = (self.stage, Taking::new(self, time));
        self.passages_in_use().into_iter().for_each(|passage| taking.add_passage(passage));
        for &who in stage.looks.costumes.keys() {
            taking.shooting.turn_to(Participant::Entity(who));
            if let Some(spot) = taking.shooting.spot_of(who) {
                taking.shooting.add_character(who, spot);
                taking.collect(Owner::Itself(who), "body");
            }
        }
        for &thing in stage.looks.things.keys() {
            taking.shooting.turn_to(Participant::Entity(thing));
            taking.shooting.add_thing_where_it_is(thing);
            taking.collect(Owner::Itself(thing), "model");
        }
        taking.shooting.add_stands();
        taking.collect(Owner::Stagehands, "stand");
        taking.shooting.add_boats(&taking.shooting.seen.clone());
        taking.collect(Owner::Stagehands, "boat");
        (taking.articles, taking.figures)
    }
}

/// An inventory while it is taken.
struct Taking<'s, 'a> {
    shooting: SceneBuilder<'s, 'a>,
    articles: Vec<Article<'a>>,
    figures: Vec<Figure<'a>>,
}

impl<'s, 'a> Taking<'s, 'a> {
    fn new(play: &'s Play<'s, 'a>, time: f32) -> Self {
        let rooms = Vec::from_iter(0..play.stage.layout.rooms.len());
        // Everyone is as a camera that goes with them shows them.
        let framing = Framing { eases_jumps: false, ..Framing::EYE_LEVEL };
        let instant = Instant::new(Scene::default(), 0, rooms.clone());
        let shooting = SceneBuilder::of_play(play, time, framing, Detail::Jointed, rooms, instant);
        Self { shooting, articles: Vec::new(), figures: Vec::new() }
    }

    fn add_passage(&mut self, passage: usize) {
        self.shooting.turn_to(Participant::Door(self.shooting.stage.layout.passages[passage].doors[0]));
        for end in 0..2 {
            self.shooting.add_doorway(passage, end);
            self.collect(Owner::Doorway(passage, end), "part");
        }
    }

    /// Takes the objects out of the scene. Those with no label get `name`.
    fn collect(&mut self, owner: Owner, name: &'a str) {
        let mut labels = std::mem::take(&mut self.shooting.labels).into_iter().peekable();
        for (index, object) in self.shooting.instant.scene.objects.drain(..).enumerate() {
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

impl<'a> SceneBuilder<'_, 'a> {
    /// Says what the next object is, if this is for an inventory.
    pub fn label(&mut self, label: impl FnOnce() -> Label<'a>) {
        if matches!(self.detail, Detail::Jointed) {
            self.labels.push((self.instant.scene.objects.len(), label()));
        }
    }
}
