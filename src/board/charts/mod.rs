//! Charts of the solutions. Each is drawn once, for the PDF and as SVG.

mod branches;
mod causes;
mod graph;
mod map;

use glam::Vec2;

use super::style::{BODY_TOP, MARGIN, MUTED, TEXT_WIDTH, blank_page};
use super::{Job, Storyline};
use crate::canvas::Canvas;
use crate::geometry::Color;
use crate::narration::captions;
use crate::rules::Step;
use crate::stage::Stage;
use crate::story::{Cause, Story};
use crate::text::Type;

const GOAL: Color = Color::hex(0xFCE57E);
const REACTION: Color = Color::hex(0xDCE9F5);
/// More solutions than this would only tangle the charts that have them all.
const MAX_SOLUTIONS: usize = 12;

pub(super) struct Chart {
    pub file: String,
    pub title: String,
    /// How to read it.
    pub key: &'static str,
    pub canvas: Canvas,
    pub size: Vec2,
}

/// An event in a sentence.
fn deed(stage: &Stage, story: &Story, index: usize) -> String {
    let (rules, setting, event) = (stage.rules, stage.setting, &story.events[index]);
    let (name, wording) = match event.cause {
        Cause::Step(Step::Act { action, .. }) => (&rules.actions[action].name, &setting.actions[action]),
        Cause::Reaction(reaction) => (&rules.reactions[reaction].name, &setting.reactions[reaction]),
        Cause::Step(Step::Walk { door, walker, to, .. }) => {
            let manner = captions::door_label(setting, door).map(|label| format!("takes {label}"));
            return captions::walk(setting, walker, &[to], manner.as_deref());
        }
        Cause::Clock => return String::new(),
    };
    let said = wording.says.as_ref().map(|says| captions::said(setting, says, &event.binding));
    said.unwrap_or_else(|| captions::from_name(setting, name, &event.binding, story.before(index)))
}

impl Job<'_, '_> {
    pub(super) fn level_charts(&self, storylines: &[Storyline]) -> Vec<Chart> {
        let solutions =
            Vec::from_iter(storylines.iter().filter(|storyline| storyline.stuck.is_none()).take(MAX_SOLUTIONS));
        let several = (solutions.len() > 1)
            .then(|| [branches::branches(self.stage, &solutions), causes::dependencies(self.stage, &solutions)]);
        let routes = if solutions.is_empty() { Vec::from_iter(storylines) } else { solutions };
        several.into_iter().flatten().chain([map::floor_plans(self.stage, &routes, &self.room_stages)]).collect()
    }

    pub(super) fn own_chart(&self, storyline: &Storyline) -> Option<Chart> {
        storyline.stuck.is_none().then(|| causes::causal_links(self.stage, storyline))
    }

    /// As large as fits.
    pub(super) fn chart_page(&self, chart: &Chart) -> Canvas {
        let (setting, typesetter) = (self.stage.setting, &self.stage.workshop.typesetter);
        let mut page = blank_page(
            typesetter,
            self.grid.paper,
            [&setting.title, &chart.title],
            TEXT_WIDTH,
            [&setting.byline(), &chart.file],
        );
        page.text(
            &typesetter.line(chart.key, Type::regular(19.0), TEXT_WIDTH),
            Vec2::new(MARGIN, BODY_TOP + 10.0),
            MUTED,
        );
        let (corner, room) = (
            Vec2::new(MARGIN, BODY_TOP + 30.0),
            Vec2::new(TEXT_WIDTH, self.grid.paper.body_bottom() - BODY_TOP - 30.0),
        );
        let scale = (room / chart.size).min_element().min(1.7);
        page.place(&chart.canvas.scaled(scale), corner + (room - chart.size * scale) * Vec2::new(0.5, 0.3));
        page
    }
}
