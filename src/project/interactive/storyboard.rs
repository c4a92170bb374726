//! The panels and charts of a playthrough, as data for a front end to lay out.

use serde::Serialize;

use super::outline::corners;
use super::{ASPECT, Move, PanelSketch, Playthrough, Point, point, refusal};
use crate::base::diagnostic::Error;
use crate::base::geometry::Rect;
use crate::film::board::{self, Anchor, Preview, charts_about};
use crate::film::camera::Performance;
use crate::level::rules::Rules;
use crate::level::story::{Cause, Story};
use crate::level::wording::Tone;
use crate::project::Solutions;
use crate::project::drawing::board::solution_storyline;

/// The charts compare so many of the cheapest solutions.
const MAX_CHARTED: usize = 12;

#[derive(Serialize)]
pub(crate) struct BoardPreview {
    rank: String,
    name: String,
    measure: String,
    /// A soft-lock or a story closes with this sentence.
    close: Option<String>,
    moves: Vec<Move>,
    panels: Vec<Panel>,
}

#[derive(Serialize)]
struct Panel {
    image: String,
    caption: String,
    shot: String,
    chips: Vec<Chip>,
    /// The small floor plan is in SVG.
    plan: String,
    /// A pin names the panel by this key.
    key: String,
    is_pinned: bool,
    events: Vec<usize>,
    line: Option<usize>,
    room: usize,
    /// A walk takes these passages, each of which comes with the room that it is entered from.
    route: Vec<[usize; 2]>,
}

#[derive(Serialize)]
struct Chip {
    text: String,
    tone: &'static str,
}

#[derive(Serialize)]
pub(crate) struct Chart {
    title: String,
    key: &'static str,
    svg: String,
    size: Point,
    links: Vec<ChartLink>,
}

/// A box in a chart, which stands for an event of the solution with `number`, or with no event, for its end.
#[derive(Serialize)]
struct ChartLink {
    area: [Point; 2],
    number: usize,
    event: Option<usize>,
    line: Option<usize>,
}

/// Returns the line of the level that has the rule behind an event.
pub(super) fn line_of(rules: &Rules, story: &Story, event: usize) -> Option<usize> {
    Some(rules.span_of(story.events.get(event)?.rule()?).outer_line())
}

fn tone_name(tone: Tone) -> &'static str {
    match tone {
        Tone::Holding => "holding",
        Tone::Gain => "gain",
        Tone::Loss => "loss",
        Tone::Plain => "plain",
    }
}

impl Playthrough<'_> {
    /// Composes the panels, but draws none: `keep` takes each sketch, and returns the address of its image. The work
    /// stops once it no longer `is_wanted`.
    pub fn storyboard(
        &self,
        keep: &dyn Fn(PanelSketch) -> String,
        is_wanted: &dyn Fn() -> bool,
    ) -> Result<BoardPreview, Error> {
        let (stage, storyline, idioms) = (self.stage()?, &self.storyline, &self.level.assets.idioms);
        let performance = Performance::direct_while(&stage, idioms, &storyline.story, ASPECT, is_wanted);
        let performance = performance.ok_or_else(|| refusal("it is no longer wanted"))?;
        let panel = |index: usize| {
            let (take, preview) = (&performance.takes[index], Preview::new(&performance, index, storyline));
            let cue = &take.beat.cue;
            Panel {
                image: keep(PanelSketch(Box::new(preview.sketch))),
                caption: cue.caption.clone(),
                shot: take.shot.label.to_string(),
                chips: preview
                    .chips
                    .into_iter()
                    .map(|chip| Chip { text: chip.text, tone: tone_name(chip.tone) })
                    .collect(),
                plan: preview.plan,
                key: cue.key.clone(),
                is_pinned: cue.pinned.is_some(),
                events: cue.events.clone(),
                line: cue.events.last().and_then(|&event| line_of(stage.rules, &storyline.story, event)),
                room: stage.focus_room(&take.beat, take.shot.time),
                route: cue.route.iter().map(|&(door, from)| [stage.layout.passage_of[door], from]).collect(),
            }
        };
        let moves = storyline.story.events.iter().filter_map(|event| match &event.cause {
            Cause::Step(step) => Some(Move::of(stage.rules, step)),
            _ => None,
        });
        let shown = usize::from(!self.has_establishing_shot)..performance.takes.len();
        Ok(BoardPreview {
            rank: storyline.rank.clone(),
            name: storyline.name.clone(),
            measure: storyline.measure(),
            close: storyline.stuck.clone().or_else(|| storyline.ending.clone()),
            moves: moves.collect(),
            panels: shown.take_while(|_| is_wanted()).map(panel).collect(),
        })
    }

    /// Draws its own charts, and those that compare the cheapest solutions of a list, if one is given.
    pub fn charts(&self, compared: Option<&Solutions>) -> Result<Vec<Chart>, Error> {
        let cheapest = compared.into_iter().flat_map(|listed| {
            (0..listed.solutions.len().min(MAX_CHARTED))
                .map(move |index| solution_storyline(self.level.rules(), listed, index))
        });
        let (solutions, stage, own) = (cheapest.collect::<Result<Vec<_>, _>>()?, self.stage()?, &self.storyline);
        let link = |&(area, Anchor { number, event }): &(Rect, Anchor)| {
            let story = &solutions.iter().find(|one| one.number == number).unwrap_or(own).story;
            let line = event.and_then(|event| line_of(stage.rules, story, event));
            ChartLink { area: corners(area), number, event, line }
        };
        let chart = |chart: &board::Chart| Chart {
            title: chart.title.clone(),
            key: chart.key,
            svg: chart.to_svg(),
            size: point(chart.size.ceil()),
            links: chart.links.iter().map(link).collect(),
        };
        Ok(charts_about(&stage, own, &Vec::from_iter(&solutions)).iter().map(chart).collect())
    }
}
