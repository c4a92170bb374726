//! Storyboards and charts for the page. A panel's address is its fingerprint, so one that has not changed is not drawn again.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::edition::Edition;
use super::outline::point;
use super::subject::Subject;
use super::walk::Move;
use super::{ASPECT, Bench, locked, refusal};
use crate::base::diagnostic::Error;
use crate::base::geometry::Rect;
use crate::film::board::{Anchor, Chart, Medium, Preview, Sketch, Storyline, charts_about};
use crate::film::camera::Performance;
use crate::graphics::canvas;
use crate::level::rules::Rules;
use crate::level::story::{Cause, Story};
use crate::level::wording::Tone;
use crate::project::solution_storyline;

const PIXELS: [usize; 2] = [832, 468];
/// So many panels are kept. One that is not yet drawn holds its meshes.
const MAX_KEPT: usize = 600;
/// The charts compare so many of the cheapest solutions.
const MAX_CHARTED: usize = 12;

enum Panel {
    Composed(Box<Sketch>),
    Drawn(Vec<u8>),
}

type Slot = Arc<Mutex<Panel>>;

/// By fingerprint, and those from the one that was asked for longest ago.
#[derive(Default)]
pub(super) struct Panels(Mutex<(FxHashMap<u128, Slot>, VecDeque<u128>)>);

impl Panels {
    fn keep(&self, sketch: Sketch) -> u128 {
        let (key, (kept, order)) = (sketch.fingerprint(), &mut *locked(&self.0));
        kept.entry(key).or_insert_with(|| Arc::new(Mutex::new(Panel::Composed(Box::new(sketch)))));
        order.retain(|other| *other != key);
        order.push_back(key);
        order.drain(..order.len().saturating_sub(MAX_KEPT)).for_each(|old| drop(kept.remove(&old)));
        key
    }
}

/// As JPEG. `None` if it is not kept.
pub(super) fn picture(bench: &Bench, key: u128) -> Result<Option<Vec<u8>>, Error> {
    let Some(slot) = locked(&bench.panels.0).0.get(&key).cloned() else { return Ok(None) };
    let mut panel = locked(&slot);
    let jpeg = match &*panel {
        Panel::Composed(sketch) => canvas::jpeg(&sketch.draw(&*bench.renderer, PIXELS, Medium::Color, None)?)?,
        Panel::Drawn(jpeg) => jpeg.clone(),
    };
    *panel = Panel::Drawn(jpeg.clone());
    Ok(Some(jpeg))
}

pub(super) fn line_of(rules: &Rules, story: &Story, event: usize) -> Option<usize> {
    Some(rules.span_of(story.events.get(event)?.rule()?).outer_line())
}

pub(super) fn storyboard(bench: &Bench, subject: &Subject, is_wanted: &dyn Fn() -> bool) -> Result<Value, Error> {
    let edition = bench.shelf.edition()?;
    let opened = subject.open(bench, &edition)?;
    let (stage, storyline) = (opened.stage(&edition)?, &opened.storyline);
    let performance = Performance::direct_while(&stage, &edition.assets.idioms, &storyline.story, ASPECT, is_wanted);
    let performance = performance.ok_or_else(|| refusal("it is no longer wanted"))?;
    let panel = |index: usize| {
        let (take, preview) = (&performance.takes[index], Preview::new(&performance, index, storyline));
        let (cue, tone) = (&take.beat.cue, |tone: Tone| ["holding", "gain", "loss", "plain"][tone as usize]);
        json!({
            "image": format!("/panels/{:032x}", bench.panels.keep(preview.sketch)),
            "caption": cue.caption,
            "shot": take.shot.label,
            "chips": Vec::from_iter(preview.chips.iter().map(|chip| json!({"text": chip.text, "tone": tone(chip.tone)}))),
            "plan": preview.plan,
            "key": cue.key,
            "is_pinned": cue.pinned.is_some(),
            "events": cue.events,
            "line": cue.events.last().and_then(|&event| line_of(stage.rules, &storyline.story, event)),
            "room": stage.focus_room(&take.beat, take.shot.time),
            "legs": Vec::from_iter(cue.route.iter().map(|&(door, from)| [stage.layout.passage_of[door], from])),
        })
    };
    let first = usize::from(matches!(subject, Subject::Turn { moves } if !moves.is_empty()));
    let steps = storyline
        .story
        .events
        .iter()
        .filter_map(|event| if let Cause::Step(step) = &event.cause { Some(step) } else { None });
    Ok(json!({
        "rank": storyline.rank,
        "name": storyline.name,
        "measure": storyline.measure(),
        "close": storyline.stuck.as_ref().or(storyline.ending.as_ref()),
        "moves": Vec::from_iter(steps.map(|step| Move::of(stage.rules, step))),
        "panels": Vec::from_iter((first..performance.takes.len()).take_while(|_| is_wanted()).map(panel)),
    }))
}

pub(super) fn charts(bench: &Bench, subject: &Subject) -> Result<Value, Error> {
    let edition = bench.shelf.edition()?;
    let opened = subject.open(bench, &edition)?;
    let solutions = if matches!(subject, Subject::Solution { .. }) { cheapest(&edition)? } else { Vec::new() };
    let (stage, own) = (opened.stage(&edition)?, &opened.storyline);
    let link = |&(area, Anchor { number, event }): &(Rect, Anchor)| {
        let story = &solutions.iter().find(|one| one.number == number).unwrap_or(own).story;
        json!({
            "area": [point(area.min), point(area.max)],
            "number": number,
            "event": event,
            "line": event.and_then(|event| line_of(stage.rules, story, event)),
        })
    };
    let chart = |chart: &Chart| {
        let links = Vec::from_iter(chart.links.iter().map(link));
        json!({"title": chart.title, "key": chart.key, "svg": chart.to_svg(), "size": point(chart.size.ceil()), "links": links})
    };
    Ok(charts_about(&stage, own, &Vec::from_iter(&solutions)).iter().map(chart).collect())
}

fn cheapest(edition: &Edition) -> Result<Vec<Storyline>, Error> {
    let (rules, listing) = (&edition.project.level.rules, edition.listing()?);
    (0..listing.solutions.len().min(MAX_CHARTED)).map(|index| Ok(solution_storyline(rules, listing, index)?)).collect()
}
