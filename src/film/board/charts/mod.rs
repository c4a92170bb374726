//! Charts of the solutions. Each is drawn once, for the PDF and as SVG.

mod branches;
mod causes;
mod chart;
mod graph;
mod map;
mod pages;
pub(super) mod tension;
mod watch;

use super::storyline::Storyline;
use crate::film::stage::Stage;
use crate::level::rules::Outcome;

pub(crate) use chart::{Anchor, Chart};
pub(super) use pages::paginate;
pub(crate) use tension::{Curve, Tension};

/// More solutions than this would only tangle the charts that have them all.
const MAX_SOLUTIONS: usize = 12;

/// Returns the charts of the storyline `own`, and those that compare `solutions`.
pub(crate) fn charts_about(stage: &Stage, own: &Storyline, solutions: &[&Storyline]) -> Vec<Chart> {
    let tension = own.tension.iter().map(|tension| tension.chart(&stage.workshop.typesetter));
    tension.chain(of_storyline(stage, own)).chain(comparisons(stage, solutions)).collect()
}

pub(super) fn of_storyline(stage: &Stage, storyline: &Storyline) -> Option<Chart> {
    let is_solution = storyline.story.outcome == Outcome::Won && storyline.tension.is_none();
    is_solution.then(|| causes::causal_links(stage, storyline))
}

fn comparisons(stage: &Stage, solutions: &[&Storyline]) -> impl Iterator<Item = Chart> + use<> {
    let both = || [branches::branches(stage, solutions), causes::dependencies(stage, solutions)];
    (solutions.len() > 1).then(both).into_iter().flatten()
}

/// Returns the charts that concern all of a storyboard's storylines together.
pub(super) fn of_level(stage: &Stage, storylines: &[Storyline], room_stages: &[Option<u64>]) -> Vec<Chart> {
    if let Some(tension) = storylines.iter().find_map(|storyline| storyline.tension.as_ref()) {
        return vec![tension.chart(&stage.workshop.typesetter)];
    }
    let solutions = Vec::from_iter(storylines.iter().filter(|storyline| storyline.stuck.is_none()).take(MAX_SOLUTIONS));
    let several = comparisons(stage, &solutions);
    let routes = if solutions.is_empty() { Vec::from_iter(storylines) } else { solutions };
    several.chain([map::floor_plans(stage, &routes, room_stages)]).collect()
}
