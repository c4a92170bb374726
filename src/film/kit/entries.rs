//! The entries of a kit file, as docs/kit.md describes them. Models stand on the origin and face +Y.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;

use super::Part;
use crate::base::diagnostic::Spanned;
use crate::base::geometry::Color;
use crate::graphics::model::Model;
use crate::level::setting::{Mount, Pronoun};

/// One entry refers to another by its name.
pub(crate) type Name = Spanned<String>;
pub(crate) type Palette = BTreeMap<String, Color>;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Prop {
    pub aliases: Vec<String>,
    pub mount: Mount,
    /// Its origin hangs this high on a wall.
    pub height: Option<f32>,
    /// This point lies in the palm.
    pub grip: Option<[f32; 3]>,
    /// A hand reaches for this point.
    pub touch: Option<[f32; 3]>,
    /// What it holds rests on this point.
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
    /// A level's own model takes the place of the parts.
    #[serde(skip)]
    pub model: Option<Arc<Model>>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Character {
    pub aliases: Vec<String>,
    /// Its colours are part of its meaning, so casting leaves them alone.
    pub uniform: bool,
    /// This is for those whose level gives them no pronoun.
    pub pronoun: Option<Pronoun>,
    /// These two are multiples of the usual width and height.
    pub build: Option<f32>,
    pub height: Option<f32>,
    pub hair: Hair,
    pub bare_arms: bool,
    pub bare_legs: bool,
    /// A skirt or coat falls to the knees at 1, and to the ankles at 2.
    pub skirt: f32,
    pub colors: Palette,
    /// These parts are on the head, and are kept under a disguise.
    pub face: Vec<Part>,
    pub hat: Vec<Part>,
    pub chest: Vec<Part>,
    pub hips: Vec<Part>,
    /// These parts make a skinned mesh, which takes the place of the jointed figure.
    pub body: Vec<Part>,
    /// A level's own model takes the place of all the rest.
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

/// These colours are handed out in turn, so that no two of a cast look alike.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Casting {
    pub palettes: Vec<Palette>,
}

/// A door is modelled on the face of a wall: the origin is on the floor, and +Y points into the room.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct DoorLook {
    pub aliases: Vec<String>,
    /// The hole in the wall has this width and height. With none, as for a ladder, the wall stays whole.
    pub opening: Option<[f32; 2]>,
    pub sill: f32,
    /// Where there is no opening, the way through starts this far into the room.
    pub foot: f32,
    /// One is seen to rise or sink this far on the way to another floor.
    pub climb: f32,
    /// This pose is held while passing, in place of walking.
    pub pose: Option<Name>,
    /// It has this look instead, where it leads to another floor.
    pub between_floors: Option<Name>,
    /// What lies `beyond` is a cabin, which rises or sinks with whoever is in it.
    pub rides: bool,
    /// A caption says this, as in "takes the lift to".
    pub verb: Option<String>,
    pub touch: Option<[f32; 3]>,
    pub colors: Palette,
    /// These parts are drawn on each side.
    pub frame: Vec<Part>,
    /// These parts are drawn once, in the thickness of the wall.
    pub leaf: Vec<Part>,
    /// These parts are drawn behind the wall where the door leads to somewhere not next door.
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
    /// An indoor room looks like this from the open air.
    #[serde(default)]
    pub front: Front,
    pub floor: FloorPattern,
    pub rug: bool,
    pub door: Name,
    pub locked_door: Name,
    /// Small things rest on this prop.
    pub stand: Name,
    /// These props stand along the walls.
    pub furniture: Vec<Name>,
    /// These hang on the walls.
    pub hangings: Vec<Name>,
    /// These stand out on the floor of a large room.
    pub islands: Vec<Name>,
    pub ceiling: Vec<Name>,
    /// This is repeated along the open sides of an outdoor room.
    pub edge: Option<Name>,
    /// These stand beyond those sides.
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
    /// It has windows and upper storeys, in the style of the outdoor room.
    #[default]
    House,
    /// It is a blind wall like those inside.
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

/// This says how a relation of the designer's shows on the stage.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct RelationLook {
    pub aliases: Vec<String>,
    /// A character then rests in this pose.
    pub pose: Option<Name>,
    /// Whoever lies down by it is asleep, and not dead.
    pub snores: bool,
    /// Doors and lids move, as their parts' `opens` says.
    pub opens: bool,
    /// What hung from the ceiling lies on the floor.
    pub falls: bool,
    /// The subject puts on the object's clothes.
    pub wears: bool,
    /// The subject of a number has this face, while that is the greatest of their numbers that have one.
    pub face: Option<crate::level::pin::Expression>,
}
