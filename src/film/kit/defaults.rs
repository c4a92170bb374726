//! A kit's `defaults` name the entries that the stage uses where neither a level nor a template names one.
//!
//! `kit/defaults.yaml` says what each key is for. They are a section of their own, and not keys of the entries, so that
//! an entry keeps its job when a designer replaces it.

use serde::Deserialize;

use super::{Kit, Name};
use crate::base::catalog::require;
use crate::base::diagnostic::Report;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Defaults {
    pub looks: DefaultLooks,
    pub poses: DefaultPoses,
    pub panels: DefaultPanels,
    pub verbs: DoorVerbs,
    pub colors: ThingColors,
    pub animations: AnimationWords,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct DefaultLooks {
    pub theme: Name,
    pub character: Name,
    pub thing: Name,
    pub between_floors: Name,
    pub narrator: Name,
    pub stripped: Name,
    pub cast_offs: Name,
    pub post: Name,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct DefaultPoses {
    pub standing: Name,
    pub lying: Name,
    pub crouching: Name,
    pub walking: [Name; 2],
    pub running: [Name; 2],
    pub carrying: Name,
    pub rowing: Name,
    pub riding: Name,
}

/// These names are checked when the templates are loaded.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct DefaultPanels {
    pub fallback: Name,
    pub establishing: Name,
    pub meanwhile: Name,
    pub leaving: Name,
    pub collapsing: Name,
    pub opening: Name,
    pub speaking: Name,
    pub listener: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct DoorVerbs {
    pub walking: String,
    pub climbing: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ThingColors {
    pub named: Vec<Name>,
    pub spare: Vec<Name>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct AnimationWords {
    pub falling: Vec<String>,
    pub walking: Vec<String>,
    pub acting: Vec<String>,
}

impl DefaultPanels {
    pub fn templates(&self) -> [&Name; 7] {
        let Self { fallback, establishing, meanwhile, leaving, collapsing, opening, speaking, listener: _ } = self;
        [fallback, establishing, meanwhile, leaving, collapsing, opening, speaking]
    }
}

impl Defaults {
    pub(super) fn check_names(&self, kit: &Kit, report: &mut Report) {
        let DefaultLooks { theme, character, thing, between_floors, narrator, stripped, cast_offs, post } = &self.looks;
        require("theme", theme, &kit.themes, report);
        require("door", between_floors, &kit.doors, report);
        [character, narrator, stripped].iter().for_each(|look| require("character", look, &kit.characters, report));
        [thing, cast_offs, post].iter().for_each(|prop| require("prop", prop, &kit.props, report));
        let DefaultPoses { standing, lying, crouching, walking, running, carrying, rowing, riding } = &self.poses;
        for pose in [standing, lying, crouching, carrying, rowing, riding].into_iter().chain(walking).chain(running) {
            require("pose", pose, &kit.poses, report);
        }
        let ThingColors { named, spare } = &self.colors;
        named.iter().chain(spare).for_each(|color| require("colour", color, &kit.colors, report));
    }
}
