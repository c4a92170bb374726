//! The entries of a kit file, as docs/kit.md describes them. Models stand on the origin and face +Y.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;

use super::Part;
use crate::base::diagnostic::Spanned;
use crate::base::geometry::Color;
use crate::graphics::model::Model;
use crate::level::setting::{Mount, Pronoun};

/// The name of another entry.
pub(crate) type Name = Spanned<String>;
pub(crate) type Palette = BTreeMap<String, Color>;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Prop {
    pub aliases: Vec<String>,
    pub mount: Mount,
    /// How high its origin hangs on a wall.
    pub height: Option<f32>,
    /// The point that lies in the palm.
    pub grip: Option<[f32; 3]>,
    /// The point that a hand reaches for.
    pub touch: Option<[f32; 3]>,
    /// Where what it holds rests.
    pub top: Option<[f32; 3]>,
    /// What it holds is out of sight until it opens.
    pub hides: bool,
    /// In the hand it points ahead, like a gun, rather than showing its face.
    pub aims: bool,
    /// Things with this look grow in the order of the file, and stack.
    pub graded: bool,
    /// It rolls from room to room, as a ball does.
    pub rolls: bool,
    pub sound: Option<String>,
    /// Its sound is drawn as arcs too.
    pub rings: bool,
    pub colors: Palette,
    pub parts: Vec<Part>,
    /// A level's own, in place of the parts.
    #[serde(skip)]
    pub model: Option<Arc<Model>>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Character {
    pub aliases: Vec<String>,
    /// Its colours are part of its meaning, so casting leaves them alone.
    pub uniform: bool,
    /// For those whose level gives them none.
    pub pronoun: Option<Pronoun>,
    /// Multiples of the usual width and height.
    pub build: Option<f32>,
    pub height: Option<f32>,
    pub hair: Hair,
    pub bare_arms: bool,
    pub bare_legs: bool,
    /// How far a skirt or coat falls: 1 to the knees, 2 to the ankles.
    pub skirt: f32,
    pub colors: Palette,
    /// On the head, and kept under a disguise.
    pub face: Vec<Part>,
    pub hat: Vec<Part>,
    pub chest: Vec<Part>,
    pub hips: Vec<Part>,
    /// A whole beast, in place of the jointed figure.
    pub body: Vec<Part>,
    /// A level's own, in place of all the rest.
    #[serde(skip)]
    pub model: Option<Arc<Model>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Hair {
    #[default]
    Short,
    Quiff,
    Bun,
    Long,
    Bald,
    Hidden,
}

/// Colours handed out in turn, so that no two of a cast look alike.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Casting {
    pub palettes: Vec<Palette>,
}

/// Modelled on the face of a wall: the origin is on the floor, and +Y points into the room.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct DoorLook {
    pub aliases: Vec<String>,
    /// The width and height of the hole in the wall. With none, as for a ladder, the wall stays whole.
    pub opening: Option<[f32; 2]>,
    pub sill: f32,
    /// How far into the room the way through starts, where there is no opening.
    pub foot: f32,
    /// How far one is seen to rise or sink on the way to another floor.
    pub climb: f32,
    /// Held while passing, in place of walking.
    pub pose: Option<Name>,
    /// The look that it has instead, where it leads to another floor.
    pub between_floors: Option<Name>,
    /// What lies `beyond` is a cabin, which rises or sinks with whoever is in it.
    pub rides: bool,
    /// As in "takes the lift to".
    pub verb: Option<String>,
    pub touch: Option<[f32; 3]>,
    pub colors: Palette,
    /// Drawn on each side.
    pub frame: Vec<Part>,
    /// Drawn once, in the thickness of the wall.
    pub leaf: Vec<Part>,
    /// Drawn behind the wall where the door leads to somewhere not next door.
    pub beyond: Vec<Part>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Theme {
    #[serde(default)]
    pub aliases: Vec<String>,
    pub outdoors: bool,
    pub colors: Palette,
    pub walls: WallPattern,
    /// How an indoor room looks from the open air.
    #[serde(default)]
    pub front: Front,
    pub floor: FloorPattern,
    pub rug: bool,
    pub door: Name,
    pub locked_door: Name,
    /// What small things rest on.
    pub stand: Name,
    /// Along the walls.
    pub furniture: Vec<Name>,
    /// On the walls.
    pub hangings: Vec<Name>,
    /// Out on the floor of a large room.
    pub islands: Vec<Name>,
    pub ceiling: Vec<Name>,
    /// Repeated along the open sides of an outdoor room.
    pub edge: Option<Name>,
    /// Beyond those sides.
    pub scenery: Vec<Name>,
}

impl Theme {
    pub fn props(&self) -> impl Iterator<Item = &Name> {
        let lists = [&self.furniture, &self.hangings, &self.islands, &self.ceiling, &self.scenery];
        lists.into_iter().flatten().chain([&self.stand]).chain(&self.edge)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Front {
    /// With windows and upper storeys, in the style of the outdoor room.
    #[default]
    House,
    /// A blind wall like those inside.
    Wall,
    Rock,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum WallPattern {
    Plain,
    Panelled,
    Tiled,
    Brick,
    Stone,
    Planks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum FloorPattern {
    Plain,
    Checker,
    Planks,
    Flagstones,
    Patches,
}

/// How a relation of the designer's shows on the stage.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct RelationLook {
    pub aliases: Vec<String>,
    /// The pose that a character then rests in.
    pub pose: Option<Name>,
    /// Whoever lies down by it is asleep, and not dead.
    pub snores: bool,
    /// Doors and lids move, as their parts' `opens` says.
    pub opens: bool,
    /// What hung from the ceiling lies on the floor.
    pub falls: bool,
    /// The subject puts on the object's clothes.
    pub wears: bool,
    /// For a number: how its subject looks while it is the strongest that has a face.
    pub face: Option<crate::level::pin::Expression>,
}
