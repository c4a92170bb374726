//! Camera idioms: the kinds of shot, as docs/cameras.md describes them.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use serde::Deserialize;

use crate::base::catalog::{self, require};
use crate::base::diagnostic::{Diagnostic, Error, Report, Spanned};
use crate::base::yaml::keyword;
use crate::film::template::Templates;
use crate::level::pin::Pin;

/// Every mix of a lens, a pitch and a bearing is tried, so each list may have only so many entries.
const MAX_CHOICES: usize = 12;
/// An idiom's `roll` is held within so many degrees.
const MAX_ROLL: f32 = 45.0;
/// A designer may ask for lenses of these millimetres.
pub(super) const FOCAL_LENGTHS: RangeInclusive<f32> = 10.0..=300.0;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Idiom {
    #[serde(skip)]
    pub name: String,
    pub label: String,
    /// The focal lengths are in millimetres. In each of these three lists, the best comes first.
    pub lenses: Vec<Spanned<f32>>,
    /// Each pitch is in degrees of looking down.
    pub pitches: Vec<Spanned<f32>>,
    /// Each bearing is in degrees round from the actor's front, and is tried on both sides.
    pub bearings: Vec<Spanned<f32>>,
    /// The fraction of the frame that the subjects take up.
    pub fill: Spanned<f32>,
    pub actor: ShotSize,
    pub others: ShotSize,
    #[serde(default)]
    pub roll: f32,
    /// The idiom makes no sense with the actor alone.
    #[serde(default)]
    pub needs_other: bool,
    /// Ceilings and near walls are left out.
    #[serde(default)]
    pub cutaway: bool,
    #[serde(default)]
    pub through_eyes: bool,
    /// The actor's whole way must be in the frame.
    #[serde(default)]
    pub route: bool,
}

/// How much of a figure must be in the frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ShotSize {
    Whole,
    /// The frame holds the figure from the hips up.
    Upper,
    /// The frame holds the head and shoulders.
    Head,
    /// The frame holds the hand that is at work.
    Hand,
}

impl Idiom {
    pub fn clamped_roll(&self) -> f32 {
        self.roll.clamp(-MAX_ROLL, MAX_ROLL)
    }
}

pub(crate) struct Idioms(BTreeMap<String, Idiom>);

impl Idioms {
    pub fn load(own_folders: &[PathBuf], templates: &Templates) -> Result<Self, Error> {
        let mut report = Report::default();
        let files = catalog::read_files("camera-idioms", own_folders, &mut report)?;
        let mut idioms: BTreeMap<String, Idiom> = catalog::read_entries(&files, &mut report);
        for (name, idiom) in &mut idioms {
            idiom.name.clone_from(name);
            check(idiom, &mut report);
        }
        if !report.has_errors() {
            let wishes = templates.all().flat_map(|template| &template.shots);
            wishes.for_each(|wish| require("camera idiom", &wish.idiom, &idioms, &mut report));
        }
        report.finish().map(|_| Self(idioms))
    }

    pub fn check_pins(&self, pins: &[Pin]) -> Result<(), Error> {
        let mut report = Report::default();
        for idiom in pins.iter().filter_map(|pin| pin.pinned.idiom.as_ref()) {
            require("camera idiom", idiom, &self.0, &mut report);
        }
        report.finish().map(drop)
    }

    /// Reports an error unless `name` is an idiom, or one of `also`.
    pub(super) fn require(&self, name: &Spanned<String>, also: &[&str], report: &mut Report) {
        let known = self.0.keys().map(String::as_str).chain(also.iter().copied());
        require("camera idiom", name, &known.map(|name| (name.to_owned(), ())).collect(), report);
    }

    pub fn all(&self) -> impl Iterator<Item = &Idiom> {
        self.0.values()
    }

    pub(super) fn find(&self, name: &str) -> Option<&Idiom> {
        self.0.get(&keyword(name))
    }

    /// Returns an idiom that is built in, or whose name has been checked.
    pub fn named(&self, name: &str) -> &Idiom {
        &self.0[&keyword(name)]
    }
}

fn check(idiom: &Idiom, report: &mut Report) {
    let lists = [
        ("lenses", &idiom.lenses[..], FOCAL_LENGTHS),
        ("pitches", &idiom.pitches, -60.0..=85.0),
        ("bearings", &idiom.bearings, 0.0..=180.0),
        ("fill", std::slice::from_ref(&idiom.fill), 0.1..=1.0),
    ];
    for (key, values, range) in lists {
        if !(1..=MAX_CHOICES).contains(&values.len()) {
            let error = Diagnostic::error(format!("idiom `{}` needs from 1 to {MAX_CHOICES} `{key}`", idiom.name));
            report.add(error.at(&values.first().unwrap_or(&idiom.fill).span));
        }
        for Spanned { span, .. } in values.iter().filter(|one| !range.contains(&one.value)) {
            let message = format!("`{key}` takes numbers from {} to {}", range.start(), range.end());
            report.add(Diagnostic::error(message).at(span));
        }
    }
}
