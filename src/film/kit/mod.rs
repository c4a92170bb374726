//! The kit turns figures, poses, props, doors and themes from data into meshes. It knows nothing of stories.

mod defaults;
mod entries;
mod figure;
mod lookup;
mod parts;
mod pose;

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::de::DeserializeOwned;

use crate::base::catalog::{self, require};
use crate::base::diagnostic::{Error, Report};
use crate::base::geometry::Color;
use crate::base::yaml::{Fields, Node, keyword};

pub(crate) use defaults::{DefaultPoses, Defaults};
pub(crate) use entries::{
    Casting, Character, DoorLook, FloorPattern, Front, Hair, Name, Palette, Prop, RelationLook, Theme, WallPattern,
};
pub(crate) use figure::{Binding, Costume, Joint, Skeleton, Skin, Visage};
pub(crate) use parts::{Modeller, Part, PartState};
pub(crate) use pose::{Fingers, Grip, Pose, Side};

const SECTIONS: &[&str] = &[
    "props",
    "characters",
    "doors",
    "themes",
    "poses",
    "relations",
    "colors",
    "casting",
    "expressions",
    "visemes",
    "defaults",
];

/// Every name in a kit has been checked, but for those of templates.
pub(crate) struct Kit {
    pub props: BTreeMap<String, Prop>,
    pub characters: BTreeMap<String, Character>,
    pub doors: BTreeMap<String, DoorLook>,
    pub themes: BTreeMap<String, Theme>,
    pub poses: BTreeMap<String, Pose>,
    pub relations: BTreeMap<String, RelationLook>,
    /// Any part may name these colours.
    pub colors: Palette,
    pub casting: BTreeMap<String, Casting>,
    /// These are the narrator's faces, and the mouths of their sounds.
    pub expressions: BTreeMap<String, Visage>,
    pub visemes: BTreeMap<String, Visage>,
    pub defaults: Defaults,
}

impl Kit {
    pub fn load(own_folders: &[PathBuf]) -> Result<Self, Error> {
        let mut report = Report::default();
        let files = catalog::read_files("kit", own_folders, &mut report)?;
        let files: Vec<Fields> =
            files.iter().map(|(_, root)| Fields::read(root, "a kit file", SECTIONS, &mut report)).collect();
        let colors = entries_under("colors", &files, &mut report);
        entries_under("doors", &files, &mut Report::default())
            .iter()
            .for_each(|(_, door)| check_sizes(door, &mut report));
        let written = files
            .iter()
            .filter_map(|file| file.value("defaults", |node| node.entries().map(|_| node.clone()), &mut report));
        let merged = written.reduce(|below, above| catalog::overlay(&below, &above)).expect("defaults are built in");
        let Some(defaults) = report.take(merged.read()) else {
            return Err(report.finish().expect_err("it has an error"));
        };
        let kit = Self {
            defaults,
            props: section("props", &files, &mut report),
            characters: section("characters", &files, &mut report),
            doors: section("doors", &files, &mut report),
            themes: section("themes", &files, &mut report),
            poses: section("poses", &files, &mut report),
            relations: section("relations", &files, &mut report),
            casting: section("casting", &files, &mut report),
            expressions: section("expressions", &files, &mut report),
            visemes: section("visemes", &files, &mut report),
            colors: colors
                .into_iter()
                .filter_map(|(name, node)| Some((name, report.take(node.read::<Color>())?)))
                .collect(),
        };
        if !report.has_errors() {
            kit.check_names(&mut report);
        }
        report.finish().map(|_| kit)
    }

    pub fn prop(&self, name: &str) -> &Prop {
        &self.props[&keyword(name)]
    }

    pub fn pose(&self, name: &str) -> &Pose {
        &self.poses[&keyword(name)]
    }

    pub fn character(&self, name: &str) -> &Character {
        &self.characters[&keyword(name)]
    }

    pub fn standing_pose(&self) -> &Pose {
        self.pose(&self.defaults.poses.standing.value)
    }

    fn check_names(&self, report: &mut Report) {
        self.defaults.check_names(self, report);
        for prop in self.props.values() {
            self.check_parts(&prop.parts, &prop.colors, 0, report);
        }
        for look in self.characters.values() {
            for parts in [&look.face, &look.hat, &look.chest, &look.hips, &look.body] {
                self.check_parts(parts, &look.colors, 0, report);
            }
        }
        for door in self.doors.values() {
            for parts in [&door.frame, &door.leaf, &door.beyond] {
                self.check_parts(parts, &door.colors, 0, report);
            }
            door.between_floors.iter().for_each(|other| require("door", other, &self.doors, report));
            door.pose.iter().for_each(|pose| require("pose", pose, &self.poses, report));
        }
        for theme in self.themes.values() {
            theme.props().for_each(|prop| require("prop", prop, &self.props, report));
            [&theme.door, &theme.locked_door].iter().for_each(|door| require("door", door, &self.doors, report));
        }
        for pose in self.relations.values().filter_map(|relation| relation.pose.as_ref()) {
            require("pose", pose, &self.poses, report);
        }
    }
}

fn entries_under(key: &str, files: &[Fields], report: &mut Report) -> Vec<(String, Node)> {
    let pairs = files.iter().filter_map(|file| file.value(key, Node::entries, report)).flatten();
    pairs.map(|(name, value)| (keyword(name.text().unwrap_or_default()), value.clone())).collect()
}

/// Walls and walks are built to a door's sizes, so those have limits.
fn check_sizes(door: &Node, report: &mut Report) {
    for (key, value) in door.entries().unwrap_or_default() {
        let metres = match keyword(key.text().unwrap_or_default()).as_str() {
            "opening" => 0.3..=6.0,
            "sill" | "foot" | "climb" => 0.0..=6.0,
            _ => continue,
        };
        let numbers = value.items().iter().filter(|size| size.number().is_ok());
        numbers.filter_map(|size| size.within(metres.clone()).err()).for_each(|error| report.add(error));
    }
}

fn section<T: DeserializeOwned>(key: &str, files: &[Fields], report: &mut Report) -> BTreeMap<String, T> {
    catalog::read_entries(&entries_under(key, files, report), report)
}
