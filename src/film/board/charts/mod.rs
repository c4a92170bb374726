//! Charts of the solutions. Each is drawn once, for the PDF and as SVG.

mod branches;
mod causes;
mod graph;
mod map;
mod pages;
mod tension;
mod watch;

use glam::Vec2;

use super::style::PAPER;
use super::{Job, Storyline};
use crate::base::geometry::{Color, Rect};
use crate::film::stage::Stage;
use crate::graphics::canvas::Canvas;
use crate::level::rules::Outcome;
use crate::level::story::Story;
use crate::level::wording::captions;

pub(crate) use tension::{Curve, Tension};
pub(super) use watch::WATCHED;

const GOAL: Color = Color::hex(0xFCE57E);
const REACTION: Color = Color::hex(0xDCE9F5);
/// More solutions than this would only tangle the charts that have them all.
const MAX_SOLUTIONS: usize = 12;

pub(crate) struct Chart {
    pub file: String,
    pub title: String,
    /// How to read it.
    pub key: &'static str,
    pub canvas: Canvas,
    pub size: Vec2,
    /// Its boxes.
    pub links: Vec<(Rect, Anchor)>,
}

/// What a box stands for: an event of the storyline with this number, or with none, its end.
#[derive(Clone, Copy)]
pub(crate) struct Anchor {
    pub number: usize,
    pub event: Option<usize>,
}

impl Chart {
    pub fn to_svg(&self) -> String {
        self.canvas.to_svg(self.size, PAPER, &self.title)
    }
}

/// That of `own`, and those that compare `solutions`.
pub(crate) fn charts_about(stage: &Stage, own: &Storyline, solutions: &[&Storyline]) -> Vec<Chart> {
    let tension = own.tension.iter().map(|tension| tension.chart(&stage.workshop.typesetter));
    tension.chain(own_chart(stage, own)).chain(comparisons(stage, solutions)).collect()
}

pub(super) fn own_chart(stage: &Stage, storyline: &Storyline) -> Option<Chart> {
    let is_solution = storyline.story.outcome == Outcome::Won && storyline.tension.is_none();
    is_solution.then(|| causes::causal_links(stage, storyline))
}

fn comparisons(stage: &Stage, solutions: &[&Storyline]) -> impl Iterator<Item = Chart> + use<> {
    let both = || [branches::branches(stage, solutions), causes::dependencies(stage, solutions)];
    (solutions.len() > 1).then(both).into_iter().flatten()
}

fn deed(stage: &Stage, story: &Story, index: usize) -> String {
    captions::of_event(stage.rules, stage.setting, story, index)
}

impl Job<'_, '_> {
    pub(super) fn level_charts(&self, storylines: &[Storyline]) -> Vec<Chart> {
        if let Some(tension) = storylines.iter().find_map(|storyline| storyline.tension.as_ref()) {
            return vec![tension.chart(&self.stage.workshop.typesetter)];
        }
        let solutions =
            Vec::from_iter(storylines.iter().filter(|storyline| storyline.stuck.is_none()).take(MAX_SOLUTIONS));
        let several = comparisons(self.stage, &solutions);
        let routes = if solutions.is_empty() { Vec::from_iter(storylines) } else { solutions };
        several.chain([map::floor_plans(self.stage, &routes, &self.room_stages)]).collect()
    }
}
